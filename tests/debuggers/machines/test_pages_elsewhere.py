"""Replays the commands of docs/guide/other-machines.md."""

import json
import re
import shlex
from dataclasses import dataclass

import pytest

from support.harness.debuggers import STOP, each
from support.harness.emulation import stub
from support.harness.processes import output_of
from support.harness.tool import at_home, in_shell
from support.obtain.machines import AARCH64, S390X, Machine
from support.obtain.protobuf_releases import release_for
from support.oracles.pages import example
from support.subjects.manual import program_around

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("aarch64")]

ORDER = example("docs/guide/visual-studio.md", "syntax")
ASKING = ("up", "viz text order")


@dataclass(frozen=True)
class InItsOwnRoot(Machine):
    """Its programs know their libraries by the paths that those have on a real machine."""

    @property
    def libraries(self):
        return [f"/{folder}/{self.triple}" for folder in ("usr/lib", "lib")]


def test_generating(tmp_path):
    by_compiler, by_target, by_build = example(
        "docs/guide/other-machines.md", "dbgviz generate order.proto"
    ).splitlines()
    (tmp_path / "order.proto").write_text(ORDER)
    (tmp_path / "rootfs").symlink_to(S390X.root)
    compiler = tmp_path / "aarch64-linux-gnu-g++"
    compiler.write_text(f'#!/bin/sh\nexec {shlex.join(AARCH64.gcc)} --sysroot={AARCH64.root} "$@"\n')
    compiler.chmod(0o755)
    (tmp_path / "build").mkdir()
    output_of(["protoc", "--cpp_out=build", "order.proto"], tmp_path)
    entry = {"directory": str(tmp_path / "build"), "file": "order.pb.cc", "command": f"{compiler} -c order.pb.cc"}
    (tmp_path / "build/compile_commands.json").write_text(json.dumps([entry]))
    for command, processor in ((by_compiler, "aarch64"), (by_target, "s390x"), (by_build, "aarch64")):
        in_shell(f'PATH="$PWD:$PATH"\n{command}', tmp_path)
        assert re.search(r'"target":"(\w+)', (tmp_path / "viz/printers.py").read_text())[1] == processor


def test_debugging(tmp_path):
    """A Unix socket takes the place of the port, and the debuggers get their commands as options."""
    on_core, in_gdb, in_lldb, report = (
        line.partition("#")[0] for line in example("docs/guide/other-machines.md", "gdb-multiarch").splitlines()
    )
    program, _ = program_around("shop::Order order;\norder.set_id(7);\n", {"order": ORDER}, release_for(AARCH64))
    (tmp_path / "server").write_bytes(program.executable.read_bytes())
    (tmp_path / "rootfs").symlink_to(AARCH64.root)
    machine = InItsOwnRoot(**vars(AARCH64))

    def typed(command, *options):
        home = at_home(tmp_path)
        return in_shell(f'lldb() {{ lldb-19 "$@"; }}\n{command} {shlex.join(options)} 2>&1', tmp_path, **home)

    typed("dbgviz setup")
    with stub(machine, program) as socket:
        steps = each("-ex", [f"break {STOP}", "continue", "gcore core", *ASKING, "kill"])
        assert "\nid: 7\n" in typed(in_gdb.replace("localhost:1234", str(socket)), "-batch", *steps)
    with stub(machine, program) as socket:
        steps = each("-o", [f"breakpoint set --name {STOP}", "continue", *ASKING, "kill"])
        connect = f"process connect --plugin gdb-remote unix-connect://{socket}"
        assert "\nid: 7\n" in typed(in_lldb.replace("gdb-remote 1234", connect), "--batch", *steps)
    assert "\nid: 7\n" in typed(on_core, "-batch", *each("-ex", ASKING))
    assert re.search(r"shop.Order@.*\n +id: 7\n", typed(report))
