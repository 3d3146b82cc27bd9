"""History, watchpoints, returned values and copies show the message as it was, and say what is current."""

import re

import pytest

from support.harness.transcripts import replies, settings, transcript
from support.subjects.everyday import line_of, service, service_visualizers

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("everyday")]

BEFORE = 'bank.Account (saved) = {name (current) = "Grace", balance = 5}'


def on_one_line(text):
    return " ".join(text.split())


@pytest.mark.parametrize("setting", settings("gdb"))
def test_gdb_shows_what_it_saved(setting):
    commands = ("finish", "p account", "set $before = account", "next", "p $2", "p $before", "p account", "viz text $2")
    said = transcript(setting, service(), service_visualizers(), commands, "open_account")
    returned, first, _, _, history, copy, now, refusal = said

    assert returned.endswith(f"Value returned is $1 = {BEFORE}")
    assert first == '$2 = bank.Account = {name = "Grace", balance = 5}'
    assert (history, copy) == (f"$3 = {BEFORE}", f"$4 = {BEFORE}")
    assert now == '$5 = bank.Account = {name = "Grace", balance = 100, flags = 9}'
    assert "this is a saved copy" in refusal


@pytest.mark.parametrize("setting", settings("gdb"))
def test_a_watchpoint_shows_the_old_message(setting):
    commands = ("set can-use-hw-watchpoints 0", "watch *account", "continue")
    hit = transcript(setting, service(), service_visualizers(), commands, "pay")[-1]
    assert f'Old value = {BEFORE}\nNew value = bank.Account = {{name = "Grace", balance = 100}}' in hit


@pytest.mark.parametrize("setting", settings("gdb"))
def test_what_a_copy_only_points_at_is_marked(setting):
    commands = ("p amended", "next", "p $1")
    then = transcript(setting, service(), service_visualizers(), commands, line_of("before amending"))[-1]
    assert re.search(r'\(saved\) = \{id = 7, customer \(current\) = \{name = "Ada Lovelace', then)
    assert "dry_run" not in then
    assert "scores (current) = {" in then


@pytest.mark.parametrize("setting", settings("lldb"))
def test_lldb_shows_what_it_saved(setting):
    commands = ("finish", "expr account", "next", "expr $1", "v account")
    returned, _, _, history, now = map(
        on_one_line, transcript(setting, service(), service_visualizers(), commands, "open_account")
    )
    assert re.search(r'Return value: .* = bank.Account \{ name = "Grace" balance = 5 \}', returned)
    assert re.search(r'\(saved\) \{ name \(current\) = "Grace" balance = 5\b', history)
    assert "balance = 100" in now


@pytest.mark.parametrize("setting", settings("lldb", on_core=(True,)))
def test_an_expression_on_a_core_shows_what_the_variable_does(setting):
    commands = ("v *request", "p *request", "up", "v account", "expr account")
    said = {
        name: reply.partition("{")[2]
        for name, reply in replies(setting, service(), service_visualizers(), commands).items()
    }
    assert "units = 60" in said["v *request"]
    assert (said["p *request"], said["expr account"]) == (said["v *request"], said["v account"])


@pytest.mark.parametrize("setting", settings("gdb", on_core=(True,)))
def test_nothing_is_marked_on_a_core(setting):
    said = replies(setting, service(), service_visualizers(), ("set $copy = *request", "p $copy", "p *request"))
    assert said["p $copy"] == said["p *request"]
