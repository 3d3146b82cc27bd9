"""Replays the examples of the pages about messages."""

import shutil
from pathlib import Path

import pytest
from google.protobuf import message_factory, text_format

from support.checks.pages import assert_replays
from support.harness.debuggers import Setting
from support.harness.processes import output_of
from support.harness.programs import Program
from support.harness.tool import dbgviz, generate, universal_files
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.pages import assert_reads_as, example, examples
from support.oracles.reports import schema_pool
from support.subjects.manual import SOURCES, generated_code, program_around, scene, scene_visualizers
from support.subjects.undecodable import with_odd_strings

BEFORE = """items { sku: "A-1" quantity: 2 } items { sku: "C-3" quantity: 3 } items { sku: "B-2" quantity: 5 }
            customer { name: "Ada" } coupon: "\\n\\006SPRING\\020\\017" """

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("message pages")]


def test_printing():
    assert_replays(examples("docs/guide/printing.md", "(gdb) p order"), scene("printing"), scene_visualizers())
    old_values = examples("docs/guide/printing.md", "(gdb) p account")
    assert_replays(old_values, scene("printing"), scene_visualizers(), before=["down", "finish"])


def test_commands(tmp_path):
    order = schema_pool(obtain(SYSTEM), SOURCES / "shop.proto").FindMessageTypeByName("shop.Order")
    before = text_format.Parse(BEFORE, message_factory.GetMessageClass(order)())
    (tmp_path / "before.binpb").write_bytes(before.SerializeToString())
    blocks = examples(
        "docs/reference/commands.md",
        "(gdb) viz text order",
        "(gdb) viz decode",
        "(gdb) viz diff order",
        "(gdb) viz save",
        "(gdb) viz watch",
    )
    blocks += examples("docs/reference/limits.md")
    assert_replays(blocks, scene("commands"), scene_visualizers(), before=[f"cd {tmp_path}"])


def test_accessors():
    asking = examples("docs/reference/accessors.md", "(gdb) p ")
    stopped = assert_replays(asking, scene("accessors"), scene_visualizers(), after=["continue", "p node.op_type()"])
    assert stopped[-1] == '$3 = "Conv"'
    logging = examples("docs/reference/accessors.md", "(gdb) dprintf")
    logged = assert_replays(logging, scene("accessors"), scene_visualizers(), after=["continue"])
    assert logged[-1].startswith("Pad\nConv\nRelu\nMax\n")


def test_staleness(tmp_path):
    (tmp_path / "bank.proto").write_text((SOURCES / "bank.proto").read_text().replace("Debit op", "Credit op"))
    output_of(["protoc", "--cpp_out=.", "bank.proto"], tmp_path)
    earlier = generate(tmp_path / "viz", tmp_path / "bank.pb.h")
    assert_replays(examples("docs/guide/staleness.md", "(gdb) print tx"), scene("staleness"), earlier)
    assert_replays(examples("docs/guide/staleness.md", "(gdb) print *stale"), scene("staleness"), scene_visualizers())


def test_what_cannot_be_decoded(tmp_path):
    header = shutil.copytree(generated_code(), tmp_path / "gen") / "shop.pb.h"
    header.write_text(with_odd_strings(header.read_text(), "note"))
    warned = dbgviz("generate", "gen/shop.pb.h", "-o", "viz", cwd=tmp_path).stderr
    assert_reads_as(
        example("docs/libraries/protobuf.md", "/src/gen/shop.pb.h"), warned.replace(str(tmp_path), "/src"), r"(?<=:)\d+"
    )
    assert_replays(examples("docs/libraries/protobuf.md", "(gdb) p order"), scene("undecodable"), tmp_path / "viz")


def test_debians_protoc(tmp_path):
    shutil.copy(SOURCES / "shop.proto", tmp_path / "order.proto")
    start, session = example("docs/guide/any-program.md", "$ gdb --args protoc ").split("\n", 1)
    protoc = Program(Path("/usr/bin/protoc"), tuple(start.split()[4:]))
    assert_replays([session], protoc, universal_files(), before=[f"cd {tmp_path}"], stop=None)


def recent_program(release):
    schemas = {
        "auth": 'syntax = "proto3";\npackage auth;\n'
        f"message Login {{ string user = 1; {example('docs/guide/secrets.md', 'string password')} }}",
        "demo": 'syntax = "proto3";\npackage demo;\nmessage M { repeated int32 nums = 1; }',
    }
    statements = 'auth::Login login;\nlogin.set_user("ada");\nlogin.set_password("sesame");\ndemo::M m;\n'
    return program_around(statements + example("docs/libraries/protobuf.md", "auto* nums"), schemas, release)


@pytest.mark.only_releases("7.35.1")
@pytest.mark.also_in_ci("7.35.1")
def test_secrets_and_skipped_fields(release, tmp_path):
    on_core = Setting("gdb", on_core=True)
    secrets = examples("docs/guide/secrets.md", "(gdb)")
    assert_replays(secrets, *recent_program(release), before=[f"cd {tmp_path}"], setting=on_core)
    assert (tmp_path / "for-the-ticket.txtpb").read_text() == 'user: "ada"\npassword: "[REDACTED]"\n'
    assert_replays(examples("docs/libraries/protobuf.md", "(gdb) p m"), *recent_program(release), setting=on_core)
