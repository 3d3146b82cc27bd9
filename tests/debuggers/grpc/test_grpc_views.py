"""gRPC's classes in a real call, against what their own interfaces give."""

import pytest

from support.harness.debuggers import ON_CORES, observe, output_before_core
from support.oracles.message_expectations import assert_quiet
from support.oracles.reports import Reports
from support.subjects.grpc_service import VERSIONS, contexts

BYTES = ("short_slice", "long_slice", "buffer", "no_buffer", "empty_buffer", "compressed")
VARIABLES = ("fine", "failed", *BYTES, "server", "client", "finished")

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.xdist_group("grpc views"),
    pytest.mark.parametrize("setting", ON_CORES, ids=str),
    pytest.mark.parametrize("version", VERSIONS),
]


def entries(shown, name):
    [child] = [each for each in shown.children if each.name == name]
    return [(each.name, each.text) for each in child.children] if "metadata" in name else child.text


def reports_in(version):
    return Reports(output_before_core(contexts(version)[0]).read_text())


def test_statuses_and_bytes(version, setting):
    seen = observe(setting, *contexts(version), VARIABLES)
    texts, size = {name: each.text for name, each in seen.shown.items()}, len(reports_in(version).content("bytes"))
    assert (texts["fine"], texts["failed"]) == ("OK", 'NOT_FOUND: "no such SKU"')
    assert entries(seen.shown["failed"], "details") == r'"\010\005"'
    assert (texts["short_slice"], texts["no_buffer"], texts["empty_buffer"]) == (r'"\010\007"', "no buffer", '""')
    for name in ("long_slice", "buffer"):
        assert texts[name].startswith(r'"\022\003Ada')
        assert texts[name].endswith(f"({size} bytes)")
    assert texts["compressed"].endswith(f" {size} bytes, compressed with GZIP")
    assert_quiet(seen)


def test_slices_and_buffers_are_decoded_and_saved(version, setting, tmp_path):
    commands = [f"viz save {name} {tmp_path}/{name}.binpb" for name in ("long_slice", "buffer", "compressed")]
    commands += ["viz decode short_slice shop.Order", "viz decode buffer shop.Order"]
    *_, refusal, short, long = observe(setting, *contexts(version), (), tuple(commands)).replies.values()
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [reports_in(version).content("bytes")] * 2
    assert "compressed is not a message" in refusal
    assert short == "id: 7\n"
    assert long == 'customer: "Ada"\n' + "".join(f"items {{\n  quantity: {n + 1}\n}}\n" for n in range(1500))


def test_contexts_have_their_metadata_and_deadlines(version, setting):
    shown, reports = observe(setting, *contexts(version), VARIABLES).shown, reports_in(version)
    received = [
        (f'["{name.split()[1]}"]', "[REDACTED]" if "authorization" in name else f'"{value}"')
        for name in reports.names()
        if name.startswith("metadata ")
        for value in reports.texts(name)
    ]
    assert sorted(entries(shown["server"], "client_metadata")) == sorted(received)
    assert entries(shown["client"], "metadata") == [each for each in received if "user-agent" not in each[0]]
    assert entries(shown["server"], "initial_metadata") == [('["region"]', '"eu"')]
    trailing = [('["authorization"]', "[REDACTED]"), ('["cost"]', '"3"')]
    assert entries(shown["server"], "trailing_metadata") == trailing
    assert set(trailing) <= set(entries(shown["finished"], "server_trailing_metadata"))
    assert (entries(shown["finished"], "deadline"), entries(shown["client"], "deadline")) == (
        "never",
        "2100-01-01T00:00:00.250Z",
    )
    assert entries(shown["server"], "deadline").partition(".")[0].rstrip("s") == reports.content("deadline").decode()
    assert entries(shown["server"], "deadline").endswith("s on the monotonic clock")


def test_secrets_are_shown_only_on_request(version, setting):
    printing = "print" if setting.debugger == "gdb" else "frame variable"
    commands = (f"{printing} *server", f"{printing} client", "viz text server --redact", "viz text server")
    commands += ("viz redact x-api-key", f"{printing}  *server")
    *passive, explicit, reply, named = observe(setting, *contexts(version), (), commands).replies.values()
    assert [("k-123" in each, "Bearer" in each) for each in passive] == [(True, False)] * 3
    assert '["authorization"] = "Bearer open-sesame"' in explicit
    assert reply.endswith("Hidden: fields with debug_redact, credentials in metadata, x-api-key.\n")
    assert '["x-api-key"] = [REDACTED]' in named
