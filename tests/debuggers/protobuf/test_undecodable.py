"""A field or message that cannot be decoded shows why, and costs only itself. The headers are edited stand-ins."""

import pytest

from natvis.walking import complete_types, walk
from support.harness.caching import once, scratch_directory
from support.harness.debuggers import ON_CORES, observe
from support.harness.processes import describe
from support.harness.programs import Variant, generated_code, message_program
from support.harness.tool import dbgviz, schema_visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import assert_quiet
from support.oracles.reports import reports_of
from support.subjects.undecodable import NO_VIEW, edited_shop

FIELD = f"<not shown: {NO_VIEW}>"
NO_ITEM = "shop.Item cannot be decoded: the comments in its class do not declare its fields"
ITEM = f"<not shown: {NO_ITEM}>"

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("gcc-full")]


def program():
    return message_program("messages/messages.cc", ("inventory", "shop"), obtain(SYSTEM), Variant())


@once
def generated():
    out = scratch_directory()
    result = dbgviz("generate", "-o", out, "--natvis-stl", "libstdc++", edited_shop(scratch_directory()))
    assert result.returncode == 0, describe(result)
    return out


def texts(shown, path=""):
    found = {path: shown.text}
    for child in shown.children:
        found.update(texts(child, f"{path}.{child.name}"))
    return found


@pytest.mark.parametrize("setting", ON_CORES, ids=str)
def test_the_reason_stands_in_its_place(setting):
    expressions = ("order", "on_arena", "extremes")
    usual = observe(setting, program(), schema_visualizers("shop", obtain(SYSTEM)), expressions)
    seen = observe(setting, program(), generated(), expressions, ("viz text order", "viz text order.note"))
    for name, also in (("order", {}), ("on_arena", {".voucher": FIELD})):
        expected = {path: text for path, text in texts(usual.shown[name]).items() if not path.startswith(".items.")}
        expected.update({".note": FIELD, ".shelf.roomName": FIELD, ".items.[0]": ITEM, ".items.[1]": ITEM, **also})
        assert {**texts(seen.shown[name]), "": ""} == {**expected, "": ""}
    assert seen.shown["extremes"] == usual.shown["extremes"]
    assert f"note = {FIELD}" in seen.printed["order"]
    assert ITEM in seen.printed["order"]
    for line in ("id: 7", f"# items: {ITEM}", f"# note: {FIELD}", f"  # roomName: {FIELD}", '  label: "top"'):
        assert line in seen.replies["viz text order"].splitlines()
    assert NO_VIEW in seen.replies["viz text order.note"]
    assert_quiet(seen)


@pytest.mark.parametrize("setting", ON_CORES, ids=str)
def test_only_what_may_hold_it_is_refused(setting, tmp_path):
    # Nothing tells whether `note` is set, so even an empty order may hold it. `roomName` has a has-bit.
    refusals = {"order.shelf": FIELD, "empty": FIELD, "order.items[0]": NO_ITEM, "order": ITEM}
    forms = ("viz json {}", f"viz save {{}} {tmp_path}/no.pb", f"viz save {{}} {tmp_path}/no.txtpb")
    refused = {form.format(name): reason for name, reason in refusals.items() for form in forms}
    accepted = (f"viz save defaults {tmp_path}/defaults.pb", f"viz save extremes {tmp_path}/extremes.pb")
    below = "viz json order.shelf.below"
    replies = observe(setting, program(), generated(), (), (*refused, *accepted, below)).replies
    for command, reason in refused.items():
        assert "error" in replies[command], command
        assert reason in replies[command], command
    assert {path.stem: path.read_bytes() for path in tmp_path.iterdir()} == {
        name: reports_of(program()).content(name) for name in ("defaults", "extremes")
    }
    assert replies[below] == '{"label":"middle","below":{"capacity":12}}\n'


def test_accessors_answer_what_is_known_and_leave_the_rest_to_the_program():
    calls = {"order.id()": "7", "order.shelf().has_roomname()": "true", "order.has_voucher()": "false"}
    commands = tuple(f"output {call}" for call in (*calls, "order.note()", "order.items(0)"))
    *known, note, item = observe(ON_CORES[0], program(), generated(), (), commands).replies.values()
    assert known == list(calls.values())
    assert note.startswith("error: ")
    assert ITEM in item


def test_natvis_shows_the_reason_too():
    release = obtain(SYSTEM)
    types = complete_types(generated_code(release) / "shop.pb.h", release.compile_flags)
    seen = walk(program(), types, generated() / "visualizers.natvis", ("order",))
    assert not seen.problems, "\n".join(seen.problems)
    shown = texts(seen.shown["order"])
    assert [shown[path] for path in (".id", ".note", ".shelf.roomName", ".items.[0]")] == ["7", FIELD, FIELD, ITEM]
    assert not {".voucher", ".shelf.below.roomName"} & shown.keys()
