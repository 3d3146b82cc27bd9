"""Whatever works without dbgviz gives the same answer with it. The oracle is the same debugger with nothing loaded."""

import re

import pytest

from support.checks.function_calls import skip_if_calls_fail
from support.harness.caching import scratch_directory
from support.harness.transcripts import replies, settings, transcript
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects.everyday import line_of, service, service_visualizers
from support.subjects.parcels import parcel_program, parcel_visualizers

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("everyday")]

# The bare GDB answers these by calling the program's own methods.
CALLS = (
    "p request->id()",
    "p customer.flags()",
    "p customer.name().size()",
    "p customer.name().c_str()",
    "p customer.name().find('d', 0)",
    "p length_of(customer.name())",
    "p request->items_size()",
    "p request->items().size()",
    "p request->items().empty()",
    "p request->items().begin()",
    "p request->items().Get(1).sku().length()",
    "p request->labels().size()",
    "p request->scores()[1] + 0",
    "p request->notes(0).size()",
    "call request->customer().name().size() + depth",
    "p request->ByteSizeLong()",
    "whatis customer.name().size() > 2",
    "p sizeof(*request)",
    "p &request->_impl_.id_ == 0",
    "p customer._impl_.flags_",
    "p/x customer._impl_.flags_",
    'printf "%d %s\\n", request->id(), "text"',
    'printf "%s %d\\n", customer.name().c_str(), length_of(request->notes(0))',
    'p $_streq("a", "a") + $_strlen("abc") + $_regex("abc", "a.c")',
    "complete p custom",
    "info line",
    "display customer.flags()",
    "set var customer._impl_.flags_ = 4",
    "p customer.flags() + 0",
)
IN_LLDB = (
    "p request->id()",
    "p customer.name().size()",
    "p request->items_size()",
    "p request->items().Get(1).sku().length()",
    "p length_of(customer.name())",
    "p request == nullptr",
    "v depth",
    "v --raw customer",
    "expr depth = 3",
    "v depth sum",
)
# The bare GDB cannot answer these, or not on a core.
BETTER = {
    'p customer.name() == "Ada"': "true",
    'p customer.name() == "Ad"': "false",
    'p customer.name() != "Ada"': "false",
    "p customer.name() == request->customer().name()": "true",
    "p customer.name() == request->items(0).sku()": "false",
    "p customer.name().size()": "3",
    "p customer.name()[1]": "100 'd'",
    "p request->voucher().size()": "0",
    'p request->voucher() == ""': "true",
    "p request->items().size()": "3",
    "p request->items()[2].sku()": '"C-3"',
    'p request->labels().at("eu")': "3",
    "p request->limits().at(5).units()": "500",
    "p request->limits().contains(6)": "false",
    "p request->notes().Get(0).size()": "48",
    'p $_streq(customer.name(), "Ada")': "true",
    'p $_regex(customer.name(), "A.a")': "true",
    "p $_strlen(customer.name())": "3",
    'printf "%s %c %d\\n", customer.name(), customer.name()[1], $_streq(customer.name(), "Ada")': "Ada d 1",
    'printf "%s", nothing_of_this_name': 'No symbol "nothing_of_this_name" in current context.',
    'p customer.name()  == "Ada"': "true",  # The error before it skipped the hook that follows `printf`.
}


def without_addresses(text):
    return re.sub(r"0x[0-9a-f]{9,}", "ADDRESS", text)


@pytest.mark.parametrize("setting", settings("gdb", "lldb"))
def test_the_answers_are_those_of_the_bare_debugger(setting):
    skip_if_calls_fail(setting)
    commands = CALLS if setting.debugger == "gdb" else IN_LLDB
    bare, loaded = (transcript(setting, service(), each, commands) for each in (None, service_visualizers()))
    worked = [index for index, reply in enumerate(bare) if not re.search("error|Couldn't|Cannot|Attempt", reply)]

    assert len(worked) > len(commands) * 2 / 3, bare
    assert {commands[i]: without_addresses(loaded[i]).split(" = ")[-1] for i in worked} == {
        commands[i]: without_addresses(bare[i]).split(" = ")[-1] for i in worked
    }


@pytest.mark.parametrize("complete_types", [True, False], ids=["complete", "incomplete"])
@pytest.mark.parametrize("setting", settings("gdb", on_core=(False, True)))
def test_strings_and_containers_behave_like_the_real_ones(setting, complete_types):
    program = service(complete_types=complete_types)
    said = replies(setting, program, service_visualizers(), ["set may-call-functions off", *BETTER])
    assert {command: said[command] for command in BETTER} == BETTER


@pytest.mark.parametrize("setting", settings("gdb"))
def test_conditions_and_dprintf(setting):
    script = scratch_directory() / "script"
    script.write_text("define hook-printf\necho mine:\nend\n")
    commands = (
        'dprintf pay,"<%s>\\n", account->name().c_str()',
        'dprintf handle,"[%s]\\n", request->items(1).sku()',
        'break handle if customer.name() == "Bob"',
        'break amend if request->items(0).sku() == "A-1" && request->labels().size() == 1',
        "continue",
        f"source {script}",
        'printf "%s\\n", request->items(0).sku()',
        "p request->items(0).sku().size()",
    )
    *_, run, _, hooked, size = transcript(setting, service(), service_visualizers(), commands, "open_account")
    assert re.search(r"<Grace>\n\[B-2\]\n+Breakpoint \d, amend ", run), run
    assert (hooked, size) == ("mine:A-1", "$1 = 3")


@pytest.mark.parametrize("setting", settings("gdb"))
def test_a_comparison_inside_printf_is_right_or_warns(setting, tmp_path):
    skip_if_calls_fail(setting)
    (tmp_path / "seen").write_text('printf "%d\\n", customer.name() == "Ada"\n')
    (tmp_path / "unseen.py").write_text("""gdb.execute('printf "%d", request->password() == "hunter2"')""")
    commands = [f"source {tmp_path / name}" for name in ("seen", "unseen.py")]
    seen, unseen = transcript(setting, service(), service_visualizers(), commands)
    assert seen == "1"
    assert "password() is an array, so == and != compare addresses" in unseen


@pytest.mark.only_releases(SYSTEM, "4.25.3", "7.35.1")  # The last has hint bits.
@pytest.mark.parametrize("setting", settings("gdb"))
def test_a_field_can_be_watched_and_set_through_its_accessor(setting, release):
    commands = (
        *("set var account.flags() = 4", "set var account.tier() = 1", "p account"),
        *("watch -l account.flags()", "continue", "delete"),
        *(f"tbreak {line_of('after paying')}", "continue", "p account.ByteSizeLong()"),
    )
    said = transcript(setting, service(release), service_visualizers(release), commands, line_of("before paying"))
    assert said[2] == '$1 = bank.Account = {name = "Grace", balance = 5, flags = 4, tier = GOLD}'
    assert "Old value = 4\nNew value = 9" in said[4]
    skip_if_calls_fail(setting)
    assert said[-1].endswith(f" = {7 + 2 + 2 + 2}")  # The program's own serializer sees all four fields.


@pytest.mark.parametrize("complete_types", [True, False], ids=["complete", "incomplete"])
@pytest.mark.parametrize("is_remote", [False, True], ids=["starti", "gdbserver"])
@pytest.mark.parametrize("setting", settings("gdb"))
def test_a_condition_that_was_set_before_main_holds(setting, is_remote, complete_types):
    program = service(complete_types=complete_types)
    start = f"target remote | gdbserver - {program.executable} 3 2>/dev/null" if is_remote else "starti 3 >/dev/null"
    commands = (
        *("set confirm off", "set sysroot /", "kill", start),
        'break handle if customer.name() == "Ada" && request->has_fee() && depth == 2',
        *("break handle", "condition $bpnum request->items_size() > 2 && depth == 0"),
        *("continue", "p depth", "continue", "p depth"),
    )
    said = transcript(setting, program, service_visualizers(), commands, "main")
    assert (said[-3], said[-1]) == ("$1 = 2", "$2 = 0"), said


@pytest.mark.parametrize("setting", settings("gdb"))
def test_a_mismatched_type_keeps_the_programs_own_methods(setting):
    skip_if_calls_fail(setting)
    release = obtain(SYSTEM)
    program, stale = parcel_program(release, True, True), parcel_visualizers(release, True, "grown")
    whole, fragile = transcript(setting, program, stale, ["p parcel", "p label->fragile()"])
    assert re.search(r"(?m)^warning: .*`dbgviz generate` again", whole), whole
    assert fragile == "$2 = true"
