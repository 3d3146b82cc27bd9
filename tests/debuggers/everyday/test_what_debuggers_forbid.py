"""Each test shows, with a few lines of Python and without dbgviz, a limit of a debugger that the manual names.

When one fails, a newer debugger has lifted the limit, and dbgviz can do better there.
"""

import re
from contextlib import closing

import pytest

from support.checks.function_calls import skip_if_calls_fail
from support.harness.dap_pane import lldb_dap_pane
from support.harness.mi_pane import MiPane
from support.harness.panes import Scene
from support.harness.transcripts import lldb_tab_after, settings, transcript
from support.subjects.everyday import line_of, service

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("everyday")]

PRINTER = """
class Printer:
    def to_string(self): return "printed"
    def children(self): yield "child", gdb.parse_and_eval("depth")
gdb.pretty_printers.append(lambda value: Printer() if value.type.strip_typedefs().tag == "bank::Account" else None)
"""
CHARACTERS = """
class Worker:
    def get_arg_types(self): return None
    def get_result_type(self, this): return gdb.lookup_type("char").array(1)
    def __call__(self, this): return gdb.Value(b"a\\0", self.get_result_type(this))
class Matcher:
    name, enabled, methods = "characters", True, None
    def match(self, type_, name): return Worker() if name in ("characters", "size") else None
gdb.xmethods.append(Matcher())
"""
FORMATTER = """
class Children:
    def __init__(self, value, _): self.value = value
    def num_children(self): return 1
    def get_child_index(self, name): return 0
    def get_child_at_index(self, index): return self.value.CreateValueFromExpression("child", "1")
    def get_type_name(self): return "Renamed"
class Command:
    def __init__(self, *_): pass
    def __call__(self, *_): pass
    def handle_argument_completion(self, *_): return {"values": ["offered", "offered_too"]}
"""


def loading(directory, text):
    (directory / "few_lines.py").write_text(text)
    return f"{'command script import' if text is FORMATTER else 'source'} {directory / 'few_lines.py'}"


@pytest.mark.parametrize("setting", settings("gdb"))
def test_info_locals_asks_no_printer_about_an_incomplete_type(setting, tmp_path):
    commands = (loading(tmp_path, PRINTER.replace('"depth"', '"1"')), "info locals", "p account")
    _, locals_, printed = transcript(setting, service(complete_types=False), None, commands, line_of("before paying"))
    assert "printed" in printed
    assert ("account = <incomplete type>" in locals_) == (setting.version is None), locals_


@pytest.mark.parametrize("setting", settings("gdb"))
def test_no_value_serves_both_printf_and_a_method(setting, tmp_path):
    skip_if_calls_fail(setting)
    commands = (
        'printf "%s", customer.name()',
        loading(tmp_path, CHARACTERS),
        'printf "%s", customer.characters()',
        "p customer.characters().size()",
    )
    string, _, characters, method = transcript(setting, service(), None, commands)
    assert ("can't be converted" in string, characters, "not a struct" in method) == (True, "a", True)


@pytest.mark.parametrize("setting", settings("gdb"))
def test_gdb_18_applies_no_operator_to_a_methods_result_after_and(setting):
    skip_if_calls_fail(setting)
    first, later = transcript(setting, service(), None, ("p customer.name()[0] && 1", "p 1 && customer.name()[0]"))
    assert first == "$1 = true"
    assert ("Attempt to take address" in later) == (setting.version == 18), later


def test_mi_has_no_path_for_a_printers_child(tmp_path):
    with closing(MiPane(scene=Scene(service(), None))) as pane:
        pane.console(loading(tmp_path, PRINTER))
        [child] = pane.children(pane.watch("request->_impl_.customer_[0]"))
        assert "child of a dynamic varobj" in pane.reply_to(f"-var-info-path-expression {child.handle}")


@pytest.mark.parametrize("setting", settings("lldb"))
def test_lldb_asks_for_neither_a_returned_values_children_nor_a_raw_commands_completions(setting, tmp_path):
    commands = (
        loading(tmp_path, FORMATTER),
        "type synthetic add -l few_lines.Children bank::Account",
        "command script add -c few_lines.Command few",
        *("finish", "v account", lldb_tab_after("few o")),
    )
    *_, returned, variable, offers = transcript(setting, service(), None, commands, "open_account")
    assert re.search(r"\bchild = ", variable)
    assert "balance_" in returned
    assert "offered" not in offers


def test_lldb_dap_shows_the_real_type_of_a_formatted_value(tmp_path):
    with closing(lldb_dap_pane(scene=Scene(service(), None))) as pane:
        pane.console(loading(tmp_path, FORMATTER))
        pane.console("type synthetic add -l few_lines.Children bank::Account")
        assert "Renamed" in pane.console("v customer")
        assert "bank::Account" in pane.watch("customer").type
