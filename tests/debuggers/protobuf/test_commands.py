"""The `viz` command in real debuggers, live and on a core, against what the fixtures themselves serialized."""

import json
import re

import pytest
from google.protobuf import text_format

from support.checks.commands import (
    assert_every_spelling_leads_to_its_message,
    assert_find_gives_the_paths,
    assert_help_and_status_answer,
    assert_messages_are_printed_and_saved_in_every_format,
    assert_mistakes_are_errors_that_say_why,
    expected,
    shop_program,
    shop_visualizers,
)
from support.harness.caching import scratch_directory
from support.harness.debuggers import SETTINGS, Setting, observe
from support.harness.paths import ONNX_SCHEMA
from support.harness.programs import onnx_program
from support.harness.tool import onnx_visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import assert_quiet
from support.oracles.reports import reports_of, schema_pool

pytestmark = pytest.mark.xdist_group("commands")
every_setting = pytest.mark.parametrize("setting", SETTINGS, ids=str)
on_cores = pytest.mark.parametrize("setting", [each for each in SETTINGS if each.on_core], ids=str)


@every_setting
def test_messages_are_printed_and_saved_in_every_format(setting):
    assert_messages_are_printed_and_saved_in_every_format(setting)


@every_setting
def test_every_spelling_leads_to_its_message(setting):
    assert_every_spelling_leads_to_its_message(setting)


@every_setting
def test_mistakes_are_errors_that_say_why(setting):
    assert_mistakes_are_errors_that_say_why(setting)


@every_setting
def test_find(setting):
    assert_find_gives_the_paths(setting)


@every_setting
def test_help_and_status(setting):
    assert_help_and_status_answer(setting)


@every_setting
def test_a_real_model_is_saved_as_the_program_would(setting):
    program, file = onnx_program("gcc", "node/test_loop11"), scratch_directory() / "model.onnx"
    commands = (f"viz save model {file}", "viz text model.graph.node[0]", "viz find model Loop")
    replies = observe(setting, program, onnx_visualizers(), (), commands).replies
    assert file.read_bytes() == reports_of(program).content("model")
    node = reports_of(program).message("node", schema_pool(obtain(SYSTEM), ONNX_SCHEMA))
    assert text_format.Parse(replies[commands[1]], type(node)()) == node
    assert replies[commands[2]] == "model.graph.node[0].op_type\n"


@on_cores
def test_one_command_serves_files_with_different_runtimes(setting):
    name, load = ("printers.py", "source") if setting.debugger == "gdb" else ("formatters.py", "command script import")
    source = (onnx_visualizers() / name).read_text()
    other_source, count = re.subn(r"(load_runtime\(\s*['\"])", r"\1other", source)
    assert count == 1
    other = scratch_directory() / f"other_{name}"
    other.write_text(other_source)
    asked = ("viz json order.items[0]", "viz json shop.Order@base.items[0]", "viz json base->items[0]")
    commands = (f"{load} {other}", *asked, "viz status", f"{load} {shop_visualizers() / name}", "viz text items[0]")
    seen = observe(setting, shop_program(), shop_visualizers(), (), commands)
    assert [json.loads(seen.replies[command]) for command in asked] == [{"sku": "A-1"}] * len(asked)
    assert "shop.pb.h" in seen.replies["viz status"]
    assert "onnx" in seen.replies["viz status"]
    assert seen.replies["viz text items[0]"] == 'sku: "A-1"\n'
    assert_quiet(seen)


def test_gdb_completes_casts_and_keeps_to_ascii_where_it_must():
    commands = (
        "complete viz s",
        "viz text shop.Order@(void *) pointer",
        "viz text shop.Order@(unsigned long) pointer + 0",
        "viz text order.items[1 - 1]",
        "viz text (pointer = 0)",
        "viz text fixture::stop_here()",
        "set host-charset ASCII",
        "viz json extremes",
    )
    replies = observe(Setting("gdb", on_core=False), shop_program(), shop_visualizers(), (), commands).replies
    assert replies[commands[0]].split("\n")[:3] == ["viz save", "viz stats", "viz status"]
    assert replies[commands[1]] == replies[commands[2]] == text_format.MessageToString(expected("order"))
    assert replies[commands[3]] == 'sku: "A-1"\n'
    assert "would change the program" in replies[commands[4]]
    assert "may-call-functions is off" in replies[commands[5]]
    assert replies[commands[7]].isascii()
    assert json.loads(replies[commands[7]])["fString"] == expected("extremes").f_string


def test_lldb_completes_subcommands():
    file = scratch_directory() / "completions"
    commands = (
        "script found = lldb.SBStringList()",
        "script lldb.debugger.GetCommandInterpreter().HandleCompletion('viz s', 5, 0, -1, found)",
        f"script import pathlib; pathlib.Path({str(file)!r}).write_text(' '.join(found))",
    )
    observe(Setting("lldb", on_core=True), shop_program(), shop_visualizers(), (), commands)
    assert file.read_text().split() == ["save", "stats", "status"]
