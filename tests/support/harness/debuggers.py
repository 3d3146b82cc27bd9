"""Stops a program in a real debugger and brings back all that a batch of expressions and commands shows."""

from __future__ import annotations

import json
import shlex
import subprocess
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

from support.harness.caching import once, scratch_directory
from support.harness.emulation import stub
from support.harness.minidumps import WindowsProgram, minidump_of
from support.harness.processes import Command, describe, output_of, run
from support.harness.programs import Program
from support.harness.wine import SYSTEM_DLLS
from support.obtain import debugger_releases
from support.obtain.machines import Machine, machine_of

DRIVERS = Path(__file__).parent / "drivers"
STOP = "fixture::stop_here"
GDB = ("gdb", "-batch", "-nx", "-iex", "set debuginfod enabled off", "-iex", "set disable-randomization off")
LLDB = ("lldb-19", "--batch", "--no-lldbinit", "-O", "settings set target.disable-aslr false")


@dataclass(frozen=True)
class Setting:
    debugger: str
    on_core: bool
    version: int | None = None  # Of conda-forge's release; None for the system's debugger.
    is_remote: bool = False  # Over gdbserver on loopback, with GDB's default sysroot and no local file.

    def __str__(self) -> str:
        return (
            f"{self.debugger}{self.version or ''}-{'core' if self.on_core else 'remote' if self.is_remote else 'live'}"
        )

    @property
    def launcher(self) -> Command:
        system, *options = GDB if self.debugger == "gdb" else LLDB
        return [debugger_releases.obtain(f"{self.debugger}={self.version}") if self.version else system, *options]


SETTINGS = tuple(Setting(debugger, on_core) for debugger in ("gdb", "lldb") for on_core in (False, True))
ON_CORES = tuple(setting for setting in SETTINGS if setting.on_core)


@dataclass(frozen=True)
class Shown:
    """A row of a variables pane, fully expanded."""

    name: str
    text: str
    children: tuple[Shown, ...]

    @staticmethod
    def from_json(row: dict[str, Any]) -> Shown:
        return Shown(row["name"], row["text"], tuple(map(Shown.from_json, row["children"])))


def child(shown: Shown, *path: str) -> Shown:
    """Each name of the path must be that of exactly one row."""
    for name in path:
        [shown] = [each for each in shown.children if each.name == name]
    return shown


@dataclass(frozen=True)
class Observation:
    shown: dict[str, Shown]  # By expression.
    printed: dict[str, str]  # By expression: the output of `print` or `frame variable`.
    replies: dict[str, str]  # By command.
    console: str  # Whatever else the debugger wrote, such as warnings and tracebacks.


@once
def observe(
    setting: Setting,
    program: Program,
    visualizers: Path | None,
    expressions: tuple[str, ...],
    commands: tuple[str, ...] = (),
    core: Path | None = None,
    locale: str = "C.UTF-8",
) -> Observation:
    """One debugger run, in the frame that called the stop. With no visualizers it gives the debugger's raw view."""
    directory = scratch_directory()
    (directory / "request.json").write_text(json.dumps({"expressions": expressions, "commands": commands}))
    core = (core or core_of(program)) if setting.on_core else None
    with _debugger_command(setting, program, core, visualizers) as command:
        result = run(command, directory, {"DEBUGINFOD_URLS": "", "LC_ALL": locale})
    if result.returncode != 0 or not (directory / "reply.json").exists():
        raise RuntimeError(describe(result))
    reply = json.loads((directory / "reply.json").read_text())
    shown = {expression: Shown.from_json(row) for expression, row in reply["shown"].items()}
    return Observation(shown, reply["printed"], reply["replies"], result.stdout + result.stderr)


@contextmanager
def _debugger_command(
    setting: Setting, program: Program, core: Path | None, visualizers: Path | None
) -> Iterator[Command]:
    machine = machine_of(program.executable)
    arguments = _gdb_arguments if setting.debugger == "gdb" else _lldb_arguments
    if setting.is_remote:
        with _gdbserver(program) as port:
            yield [*setting.launcher, *_remote_arguments(port, visualizers)]
    elif machine is None:
        yield [*setting.launcher, *arguments(program, core, visualizers)]
    else:
        with nullcontext() if core else stub(machine, program) as socket:
            launcher = gdb_for(program) if setting.debugger == "gdb" else _lldb_for(machine)
            yield [*launcher, *arguments(program, core, visualizers, socket)]


def gdb_for(program: Program) -> Command:
    machine = machine_of(program.executable)
    if machine is None:
        return GDB
    folders = ":".join(map(str, [*machine.libraries, machine.root / "lib"]))
    return ["gdb-multiarch", *GDB[1:], *each("-iex", ["set sysroot /", f"set solib-search-path {folders}"])]


def _lldb_for(machine: Machine) -> Command:
    folders = shlex.join(map(str, [*machine.libraries, machine.root / "lib"]))
    return [*LLDB, "-O", f"settings set target.exec-search-paths {folders}"]


@once
def core_of(program: Program) -> Path:
    if isinstance(program, WindowsProgram):
        return minidump_of(program).path
    core = scratch_directory() / "core"
    machine, output = machine_of(program.executable), core.with_name("output")
    with stub(machine, program, output) if machine else nullcontext() as socket:
        steps = [*(_gdb_attach(socket) if socket else _gdb_run(program, output)), f"gcore {core}", "kill"]
        output_of([*gdb_for(program), *each("-ex", steps), program.executable])
    return core


def output_before_core(program: Program) -> Path:
    """What the very process in the core printed, for fixtures whose contents depend on addresses."""
    return core_of(program).with_name("output")


def _gdb_run(program: Program, output: Path = Path("/dev/null")) -> list[str]:
    return [f"break {STOP}", f"run {shlex.join(program.arguments)} >{shlex.quote(str(output))}"]


def _gdb_attach(stub_place: str | Path) -> list[str]:
    return [f"target remote {stub_place}", f"break {STOP}", "continue"]


def _gdb_arguments(
    program: Program, core: Path | None, visualizers: Path | None, socket: Path | None = None
) -> Command:
    steps = [f"source {visualizers / 'printers.py'}"] if visualizers else []
    steps += [f"core-file {core}"] if core else _gdb_attach(socket) if socket else _gdb_run(program)
    steps += ["up", f"source {DRIVERS / 'gdb_driver.py'}"]
    return [*each("-ex", steps), program.executable]


@contextmanager
def _gdbserver(program: Program) -> Iterator[int]:
    command = [
        "gdbserver",
        "--once",
        "--no-disable-randomization",
        "127.0.0.1:0",
        program.executable,
        *program.arguments,
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(int(line.split()[-1]) for line in server.stderr if line.startswith("Listening on port"))
        finally:
            server.kill()


def _remote_arguments(port: int, visualizers: Path | None) -> Command:
    steps = [f"source {visualizers / 'printers.py'}"] if visualizers else []
    steps += [*_gdb_attach(f"127.0.0.1:{port}"), "up"]
    return each("-ex", [*steps, f"source {DRIVERS / 'gdb_driver.py'}", "kill"])


def _lldb_arguments(
    program: Program, core: Path | None, visualizers: Path | None, socket: Path | None = None
) -> Command:
    steps = [f'command script import "{visualizers / "formatters.py"}"'] if visualizers else []
    if isinstance(program, WindowsProgram):
        folders = shlex.join(map(str, [*program.folders, SYSTEM_DLLS]))
        steps.append(f"settings set target.exec-search-paths {folders}")
    if core:
        steps.append(f'target create "{program.executable}" --core "{core}"')
    else:
        steps.append(f'target create "{program.executable}"')
        steps.append(f"breakpoint set --name {STOP}")
        launch = f"process launch --stdout /dev/null -- {shlex.join(program.arguments)}"
        steps += [f"process connect --plugin gdb-remote unix-connect://{socket}", "continue"] if socket else [launch]
    steps += ["up", f'command script import "{DRIVERS / "lldb_driver.py"}"']
    return each("-o", steps)


def loading(debugger: str, folder: Path) -> str:
    """The command that loads a folder's script."""
    return f"source {folder}/printers.py" if debugger == "gdb" else f'command script import "{folder}/formatters.py"'


def each(option: str, values: list[str]) -> list[str]:
    return [word for value in values for word in (option, value)]
