"""What works with generated files works with the universal ones: variables, accessors, secrets and watching."""

import re

import pytest
from google.protobuf import text_format

from support.checks import messages
from support.harness.debuggers import ON_CORES, SETTINGS, Setting, observe
from support.harness.programs import Variant, message_program
from support.harness.tool import universal_files
from support.harness.transcripts import replies, settings, transcript
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import assert_quiet, assert_shows_field, assert_shows_message
from support.oracles.reports import reports_of
from support.subjects.everyday import line_of, service
from support.subjects.sink import dynamic_build, sink_build

SHOW = {"gdb": "p *request", "lldb": "v -P1 request"}
VARIANTS = [Variant(complete_types=False), Variant("clang", complete_types=False), Variant()]

pytestmark = pytest.mark.thorough


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_every_way_to_hold_a_message(variant, setting):
    release = obtain(SYSTEM)
    expressions = tuple(case.expression for case in messages.CASES)
    seen = observe(setting, messages.program(release, variant), universal_files(), expressions)
    assert_quiet(seen)
    for case in messages.CASES:
        shown, held = seen.shown[case.expression], messages.reported(release, variant, case.report or case.expression)
        if case.field:
            assert_shows_field(shown, held.DESCRIPTOR.fields_by_name[case.field], getattr(held, case.field), case.field)
        elif not case.is_refused(variant, setting, shown.text):
            assert_shows_message(shown, held)


@pytest.mark.parametrize("complete_types", [False, True])
def test_accessors_agree_with_the_compiled_ones(complete_types):
    variant = Variant(complete_types=complete_types)
    program = message_program("messages/accessors.cc", ("shop", "inventory"), obtain(SYSTEM), variant)
    expected = {f"p {name}": reports_of(program).content(name).decode() for name in reports_of(program).names()}
    seen = observe(Setting("gdb", on_core=True), program, universal_files(), (), tuple(expected))
    assert {command: re.sub(r'^\$\d+ = "?|"?\n$', "", seen.replies[command]) for command in expected} == expected


@pytest.mark.parametrize("build", [lambda release: sink_build(release, False), dynamic_build], ids=["tables", "heap"])
@pytest.mark.every_stored_release
@pytest.mark.also_in_ci("7.35.1")
def test_a_field_that_is_not_set_has_the_schemas_default(build, release):
    expected = {"int": "-7", "double": '"Infinity"', "bool": "true", "string": r'"say \"hi\""', "bytes": '"AP8="'}
    expected = {
        f"viz json untouched.default_{name}": text for name, text in {**expected, "colour": '"INFRARED"'}.items()
    }
    assert replies(Setting("gdb", on_core=True), build(release).program, universal_files(), list(expected)) == expected


@pytest.mark.parametrize("setting", ON_CORES, ids=str)
def test_a_bare_address_or_a_void_pointer_is_enough(setting):
    release, variant = obtain(SYSTEM), Variant(complete_types=False)
    program, order = messages.program(release, variant), messages.reported(release, variant, "order")
    show = "p pointer" if setting.debugger == "gdb" else "v pointer"
    [address] = re.findall(r"0x\w+", replies(setting, program, universal_files(), [show])[show])
    commands = [f"viz text {address}", "viz text opaque", f"viz text {address}.items[1].sku", f"viz find {address} A-1"]
    commands += [f"viz text {int(address, 16) + 8:#x}", "viz text 0x10"]
    whole, opaque, part, found, inside, nowhere = replies(setting, program, universal_files(), commands).values()
    assert whole == opaque == text_format.MessageToString(order).strip()
    assert (part, found) == (f'"{order.items[1].sku}"', f"{address}.items[0].sku")
    assert "no message's vtable is there; use TYPE@0x" in inside
    assert nowhere.endswith("viz text: 0x10: <unreadable 0x10>")


@pytest.mark.only_releases("7.35.1")
@pytest.mark.also_in_ci("7.35.1")
@pytest.mark.parametrize("setting", ON_CORES, ids=str)
def test_debug_redact_hides_a_field_unasked(setting, release):
    commands = (SHOW[setting.debugger], "viz text request", "viz text request --redact")
    hidden, whole, redacted = transcript(setting, service(release), universal_files(), commands)
    assert ("password = [REDACTED]" in hidden, "hunter2" in hidden) == (True, False)
    assert redacted == whole.replace("hunter2", "[REDACTED]") != whole


@pytest.mark.parametrize("setting", ON_CORES, ids=str)
def test_fields_can_be_hidden_by_name(setting):
    commands = ("viz redact password bank.Item.sku limits pasword", SHOW[setting.debugger])
    answer, shown = transcript(setting, service(), universal_files(), commands)
    assert answer.endswith("did you mean password?\nHidden: fields with debug_redact, password, bank.Item.sku, limits.")
    assert not re.search(r"hunter2|A-1|\b500\b", shown)  # An address may have those digits too.
    assert shown.count("[REDACTED]") == 6  # The Any holds an item as well.


@pytest.mark.parametrize("setting", settings("gdb", "lldb"))
def test_a_field_can_be_watched(setting):
    commands = ("viz watch amended.fee.units", "continue")
    said = transcript(setting, service(complete_types=False), universal_files(), commands, line_of("before amending"))
    assert "Old value = 0\nNew value = 3" in said[1]


@pytest.mark.parametrize("setting", settings("gdb"))
def test_a_condition_may_call_accessors_before_the_program_has_started(setting):
    condition = "break handle if request->items(0).sku().size() == 3 && depth == 1"
    commands = ("kill", "starti", "set may-call-functions off", condition, "continue", "p depth", "p request->id()")
    said = transcript(setting, service(complete_types=False, frames=3), universal_files(), commands)
    assert said[-2:] == ["$1 = 1", "$2 = 7"], said
