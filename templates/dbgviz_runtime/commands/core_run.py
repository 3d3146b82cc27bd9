"""The debugger's side of `dbgviz core`. It takes its request as JSON, and leaves its reply in a file."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from typing import Any, Callable

from ..base.damage import Corrupt, Damage, Unavailable
from ..base.formatting import escape_unprintable
from ..census.wording import gap_lines
from ..target.core_file import ElfCore, ElfFile
from .core_report import CoreReport
from .shell.dispatch import explicitly
from .shell.session import CommandError, Console, Session
from .shell.words import native_path
from .viz_redact import unknown_names

_SIGNALS = {3: "SIGQUIT", 4: "SIGILL", 5: "SIGTRAP", 6: "SIGABRT", 7: "SIGBUS", 8: "SIGFPE", 11: "SIGSEGV"}
_WHOLE_CORE = "raise `ulimit -c`, free some disk space, or copy the core again"


class RefusalError(Exception):
    def __init__(self, cause: str, remedy: str, file: str = "") -> None:
        super().__init__(cause)
        self.reply = {"file": file, "cause": cause, "remedy": remedy}


def run_core(request: dict[str, Any], open_core: Callable[[], Console]) -> None:
    try:
        signal, truncation = _examined(request["program"], request["core"])
        with explicitly():
            reply = _report(request, open_core(), signal, truncation)
    except RefusalError as refusal:
        reply = {"error": refusal.reply}
    with open(native_path(request["reply"]), "w") as file:
        json.dump(reply, file)


def _examined(program_path: str, core_path: str) -> tuple[str, str]:
    """The signal, and what is missing of the core. A core that is not ELF is left to the debugger."""
    with open(native_path(core_path), "rb") as core_file, open(native_path(program_path), "rb") as program_file:
        try:
            core = ElfCore(core_file)
        except Corrupt:
            raise RefusalError("the core is truncated, within its header", _WHOLE_CORE, core_path) from None
        except Unavailable:
            return "", ""
        if not core.is_core:
            raise RefusalError("this is a program, and not a core", "name the program first, then the core", core_path)
        try:
            is_its_own = core.is_of(ElfFile(program_file))
        except Damage:
            raise RefusalError("this is not a whole ELF program", "name the executable", program_path) from None
        if not is_its_own:
            maker, name = core.executable_path, os.path.basename(program_path)
            other = f"another build of {name}" if os.path.basename(maker) == name else f"another program than {name}"
            cause = f"this is the core of {other}" + f": {maker}" * bool(maker)
            raise RefusalError(cause, "name the very executable that crashed; a stripped copy will do", core_path)
        truncation = f"the core is truncated: it has {core.size} of {core.full_size} bytes"
        return _SIGNALS.get(core.signal, ""), truncation if core.size < core.full_size else ""


def _report(request: dict[str, Any], console: Console, signal: str, truncation: str) -> dict[str, Any]:
    session, core_path = Session(console), request["core"]
    if request["has_terminal"]:
        with suppress(OSError):
            session.terminal = os.open("/dev/tty", os.O_WRONLY)
    try:
        report = CoreReport(session, request["folder"], request["shows_values"])
        if not any(each.thread.frames for each in report.census.stacks):
            raise CommandError("no thread can be read")
    except CommandError as error:
        if truncation:
            raise RefusalError(f"{truncation}, and too little is left to read", _WHOLE_CORE, core_path) from None
        raise RefusalError(
            f"this cannot be read as a core: {error}",
            "check that it is one, and unpack it if it is compressed; for another processor, get gdb-multiarch",
            core_path,
        ) from None
    if request["folder"]:
        try:
            os.makedirs(native_path(request["folder"]), 0o700, exist_ok=True)
        except OSError as error:
            raise RefusalError(
                f"cannot make this folder: {error.strerror}", "name another", request["folder"]
            ) from None
    gaps = [f"T{truncation[1:]}."] * bool(truncation) + [*gap_lines(report.census), *request.get("notes", ())]
    gaps += [f"`viz redact {name}` hides nothing: no message has such a field." for name in unknown_names(session)]
    hiding = (
        "Strings are cut short."
        if request["shows_values"]
        else "Strings and bytes are hidden; --show-values shows them."
    )
    heading = f"{os.path.basename(core_path)}, a core of {os.path.basename(request['program'])}. {hiding}"
    lines = [heading, *gaps, "", *report.lines(signal)]
    gaps += ["Some messages could not be saved; the report says why."] * report.is_incomplete
    return {"report": "".join(f"{escape_unprintable(line)}\n" for line in lines), "warnings": gaps}
