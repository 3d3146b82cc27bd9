"""`viz` reaches a message wherever it lies, helps with what is mistyped, and finds who changes a field."""

import json
import platform
import re

import pytest
from google.protobuf import json_format, text_format

from support.harness.programs import Program, objcopy
from support.harness.tool import visualizers
from support.harness.transcripts import lldb_tab_after, replies, settings, transcript
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.reports import reports_of, schema_pool
from support.subjects.everyday import SOURCES, generated_code, line_of, service, service_visualizers

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("everyday")]

NAMES = {
    **dict.fromkeys(("unique", "*unique", "unique.get()"), "unique"),
    "shared->main": "shared",
    "maybe": "maybe",
    "many[1]": "second",
    "many[argc]": None,
    "many[-2]": "first",
    "queue[0]": "waiting 0",
    "queue[23]": "waiting 23",
    "queue[-1]": "waiting 29",
    "chain[1]": "tail",
    "pair[1]": "right",
    'by_name["b"]': "by b",
    "by_number[40]": "forty",
    "call.main": "plain",
}
VALUES = {
    "shared->request->id": "7",
    "request.dry_run": "false",
    "request.payment": "units: 60",
    "request.items[-1].sku": '"C-3"',
    "request.items(1).price().units()": "20",
}
ERRORS = {
    "nothing": "nothing is null or empty",
    "many[argc]": "many has no child [argc]; its size is 2",
    "many": "name a message inside it",
    "call.mian": "did you mean main?",
    "request.custmer": "did you mean customer?",
    "request.voucher": "request.voucher is not set; payment holds cash",
    "request.items[3]": "its size is 3",
    "request.items(3)": "its size is 3",
    "request.labels[5]": "has no child [5]; its keys are strings",
    'request.limits["5"]': 'has no child ["5"]; its keys are numbers',
}


def request():
    return reports_of(service()).message("request", schema_pool(obtain(SYSTEM), SOURCES / "service.proto"))


@pytest.mark.parametrize("complete_types", [True, False], ids=["complete", "incomplete"])
@pytest.mark.parametrize("setting", settings("gdb", "lldb", on_core=(True,)))
def test_paths(setting, complete_types):
    expected = {**{path: f'name: "{name}"' for path, name in NAMES.items() if name}, **VALUES}
    commands = ["up", *(f"viz text {path}" for path in (*expected, *ERRORS))]
    said = replies(setting, service(complete_types=complete_types), service_visualizers(), commands)
    assert {path: said[f"viz text {path}"] for path in expected} == expected
    assert {
        path: said[f"viz text {path}"] for path, text in ERRORS.items() if text not in said[f"viz text {path}"]
    } == {}


@pytest.mark.parametrize("setting", settings("gdb", "lldb", on_core=(True,)))
def test_fields_as_json_and_the_usual_suffixes(setting, tmp_path):
    fields = ("items", "labels", "limits", "scores", "token", "id", "ttl")
    saves = [f"viz save request {tmp_path}/request.{suffix}" for suffix in ("binpb", "textproto")]
    commands = [*(f"viz json request.{name}" for name in fields), *saves]
    said, message = transcript(setting, service(), service_visualizers(), commands), request()
    pool = message.DESCRIPTOR.file.pool
    whole = json_format.MessageToDict(message, descriptor_pool=pool)

    assert [json.loads(reply) for reply in said[: len(fields)]] == [whole[name] for name in fields]
    assert type(message).FromString((tmp_path / "request.binpb").read_bytes()) == message
    assert (
        text_format.Parse((tmp_path / "request.textproto").read_text(), type(message)(), descriptor_pool=pool)
        == message
    )


@pytest.mark.parametrize("setting", settings("gdb", on_core=(True,)))
def test_tab_in_gdb(setting, tmp_path):
    (tmp_path / "earlier.binpb").touch()
    offers = {
        "viz wa": ["viz watch"],
        "viz text request.cu": ["viz text request.customer"],
        "viz json request->items[0].": ["viz json request->items[0].price", "viz json request->items[0].sku"],
        "viz watch request.pa": ["viz watch request.password", "viz watch request.payment"],
        "viz save request --r": ["viz save request --range", "viz save request --redact"],
        f"viz save request {tmp_path}/ear": [f"viz save request {tmp_path}/earlier.binpb"],
    }
    said = transcript(setting, service(), service_visualizers(), [f"complete {line}" for line in offers])
    assert [reply.splitlines() for reply in said] == list(offers.values())


@pytest.mark.parametrize("setting", settings("lldb", on_core=(True,)))
def test_tab_in_lldb(setting, tmp_path):
    (tmp_path / "earlier.binpb").touch()
    lines = ("viz text custo", f"viz save request {tmp_path}/ear")
    variable, file = transcript(setting, service(), service_visualizers(), list(map(lldb_tab_after, lines)))
    assert "customer" in variable
    assert f"{tmp_path}/earlier.binpb" in file


@pytest.mark.parametrize("setting", settings("gdb", "lldb", on_core=(True,)))
def test_the_debuggers_help_describes_each_command(setting):
    text, refusal = transcript(setting, service(), service_visualizers(), ["help viz save", "viz watch request.id"])
    assert all(part in text for part in ("Example: viz save request", "--slice", ".textproto"))
    assert "needs a running program" in refusal


CHANGES = {
    "customer.name": ['""', '"Ada Lovelace, Countess of Lovelace"', '"Ada Lovelace, Countess of LOVELACE"'],
    "dry_run": ["false", "true"],
    "scores": ["size=2", "size=3"],
    "fee.units": ["0", "3"],
}


@pytest.mark.parametrize("path", CHANGES)
@pytest.mark.parametrize("setting", settings("gdb", "lldb"))
def test_viz_watch_stops_at_each_change(setting, path):
    values = CHANGES[path]
    commands = (f"viz watch amended.{path}", *(["continue", "bt"] * (len(values) - 1)))
    program = service(complete_types=False)
    first, *said = transcript(setting, program, service_visualizers(), commands, line_of("before amending"))
    assert f"Watching amended.{path}, which is {values[0]}" in first
    assert re.findall(r"Old value = (.*)\nNew value = (.*)", "\n".join(said)) == list(zip(values, values[1:])), said
    assert all("amend" in trace for trace in said[1::2])


@pytest.mark.parametrize("setting", settings("gdb", "lldb"))
def test_viz_watch_follows_a_oneof_to_its_new_string(setting):
    commands = ("viz watch amended.voucher", f"b {line_of('after amending')}", "continue", "continue", "continue")
    said = transcript(setting, service(), service_visualizers(), commands, line_of("before amending"))
    assert "which is <not set>" in said[0]
    assert 'New value = "free"' in "".join(said), said


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it names the register of an x86-64 function's argument")
@pytest.mark.parametrize("setting", settings("gdb", "lldb"))
def test_viz_watch_needs_no_debug_info_at_all(setting):
    commands = ("viz watch bank.Account@$rdi.balance", "continue", "bt")
    program = Program(objcopy(service(complete_types=False).executable, "--strip-debug"))
    first, change, trace = transcript(setting, program, service_visualizers(), commands, "pay")
    assert "which is 5" in first
    assert "Old value = 5\nNew value = 100" in change
    assert "pay(bank::Account*)" in trace


@pytest.mark.parametrize("setting", settings("gdb", "lldb", on_core=(True,)))
def test_the_heading_of_viz_status_stays_short(setting):
    release = obtain(SYSTEM)
    names = ("any", "duration", "empty", "timestamp", "wrappers")
    headers = [generated_code(release) / "service.pb.h", *(f"/usr/include/google/protobuf/{n}.pb.h" for n in names)]
    [said] = transcript(setting, service(), visualizers(*headers, "--", *release.compile_flags), ["viz status"])
    heading, rest = said.split("\n", 1)
    assert re.fullmatch(r"(\w+\.pb\.h,? ){3}and 3 more@\w{8}", heading), heading
    assert all(f"{name}.pb.h" in rest for name in names)
