"""Types commands into a debugger's console one after another, also ones that run the program, and keeps each reply."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
from pathlib import Path
from typing import Sequence

import pytest

from support.harness.caching import scratch_directory
from support.harness.debuggers import STOP, Setting, core_of, each
from support.harness.processes import HANG_SECONDS
from support.harness.programs import Program

_MARK = "<<next>>"
_NEWEST = {"gdb": 18, "lldb": 21}
_LLDB_QUIET = ("stop-line-count-before 0", "stop-line-count-after 0", "stop-disassembly-display never")


def settings(*debuggers: str, on_core: Sequence[bool] = (False,)) -> list[object]:
    """As parameters of a test: the system's debuggers and the newest ones. CI runs all but the newest LLDB."""
    marks = {"gdb": [pytest.mark.full, pytest.mark.also_in_ci], "lldb": [pytest.mark.full]}
    chosen = [
        Setting(name, core, version) for name in debuggers for version in (None, _NEWEST[name]) for core in on_core
    ]
    return [pytest.param(one, id=str(one), marks=marks[one.debugger] if one.version else []) for one in chosen]


def transcript(
    setting: Setting, program: Program, visualizers: Path | None, commands: Sequence[str], stop: str | None = STOP
) -> list[str]:
    """The reply to each command, errors included. At the usual stop, they run in the frame that called it.

    Without a stop, GDB only loads the program.
    """
    directory = scratch_directory()
    opening = (_open_in_gdb if setting.debugger == "gdb" else _open_in_lldb)(setting, program, visualizers, stop)
    steps = [*opening, *(["up"] if stop == STOP else [])]
    if setting.debugger == "gdb":
        arguments = each("-ex", [*steps, *(step for command in commands for step in (f"echo {_MARK}", command))])
    else:
        steps += [step for command in commands for step in (f"script print('{_MARK}', end='', flush=True)", command)]
        (directory / "commands").write_text("\n".join(steps))
        arguments = ["-o", "command source --stop-on-error false --stop-on-continue false commands"]
    output = subprocess.run(
        [*setting.launcher, *arguments],
        cwd=directory,
        env={**os.environ, "LC_ALL": "C.UTF-8", "DEBUGINFOD_URLS": ""},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="backslashreplace",
        timeout=HANG_SECONDS,
    ).stdout
    assert "Traceback" not in output, output
    output = re.sub(r"Process \d+ exited with status = 9 .* killed\n", "", output)  # LLDB says it at any later time.
    _, *replies = re.sub(r"(?m)\(lldb\) .*\n|^error: .*DW_TAG_member.*\n", "", output).split(_MARK)
    assert len(replies) == len(commands), output
    return [reply.strip() for reply in replies]


def replies(setting: Setting, program: Program, visualizers: Path | None, commands: Sequence[str]) -> dict[str, str]:
    """By command, without the number that the debugger's history gives a value."""
    said = transcript(setting, program, visualizers, commands)
    return {command: re.sub(r"^\$\d+ = ", "", reply) for command, reply in zip(commands, said)}


def lldb_tab_after(line: str) -> str:
    """A command that prints what Tab would offer."""
    complete = f"lldb.debugger.GetCommandInterpreter().HandleCompletion({line!r}, {len(line)}, 0, -1, offers)"
    return f"script offers = lldb.SBStringList(); {complete}; print(*offers)"


def _open_in_gdb(setting: Setting, program: Program, visualizers: Path | None, stop: str | None) -> list[str]:
    steps = [f"file {program.executable}", *([f"source {visualizers / 'printers.py'}"] if visualizers else [])]
    if setting.on_core:
        return [*steps, f"core-file {core_of(program)}"]
    if stop is None:
        return [*steps, f"set args {shlex.join(program.arguments)}"]
    return [*steps, f"tbreak {stop}", f"run {shlex.join(program.arguments)} >/dev/null"]


def _open_in_lldb(setting: Setting, program: Program, visualizers: Path | None, stop: str | None) -> list[str]:
    steps = [f"settings set {each}" for each in _LLDB_QUIET]
    steps += [f'command script import "{visualizers / "formatters.py"}"'] if visualizers else []
    if setting.on_core:
        return [*steps, f'target create "{program.executable}" --core "{core_of(program)}"']
    launch = f"process launch --stdout /dev/null -- {shlex.join(program.arguments)}"
    return [*steps, f'target create "{program.executable}"', f"tbreak {stop}", launch]
