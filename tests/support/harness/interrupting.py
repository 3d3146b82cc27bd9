"""Interrupts a debugger at its terminal, or `generate` over older output while the compiler is at work."""

from __future__ import annotations

import os
import pty
import select
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

from support.harness.processes import HANG_SECONDS, Command
from support.harness.tool import OUTPUT_FILES, contents

OLD_OUTPUT = {name: f"the previous {name}".encode() for name in OUTPUT_FILES}
INTERRUPTED = "dbgviz: interrupted; no output is left half written\n"


def after_ctrl_c(command: Command, cue: bytes) -> str:
    """All that a terminal of its own shows. Ctrl-C is typed as soon as the cue appears."""
    child, terminal = pty.fork()
    if child == 0:
        os.execvp(command[0], list(map(str, command)))
    screen = b""
    with suppress(OSError):  # That is how a terminal ends.
        while select.select([terminal], [], [], HANG_SECONDS)[0] and (more := os.read(terminal, 4096)):
            if cue not in screen and cue in screen + more:
                os.write(terminal, b"\x03")
            screen += more
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    os.close(terminal)
    return screen.decode(errors="replace")


def write_old_output(folder: Path) -> None:
    """Makes `out` in the folder, and an empty `scratch`."""
    (folder / "scratch").mkdir()
    (folder / "out").mkdir()
    for name, content in OLD_OUTPUT.items():
        (folder / "out" / name).write_bytes(content)


def start_generating(
    program: Command, folder: Path, header: str = "", summary: str = "{count}", **options: Any
) -> subprocess.Popen[str]:
    """Writes to `out` in the folder, and has its scratch files in `scratch`."""
    write_old_output(folder)
    (folder / "box.h").write_text(header + "struct Box { int count; };\n")
    (folder / "box.toml").write_text(f'[[view]]\ntype = "Box"\nsummary = "{summary}"\n')
    environment = {**os.environ, "TMPDIR": str(folder / "scratch"), **options.pop("env", {})}
    command = [*program, "generate", "box.h", "--views", "box.toml", "-o", "out"]
    return subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True, **options)


def signal_while_parsing(
    program: Command, folder: Path, number: int, inherited: signal.Handlers = signal.SIG_DFL
) -> tuple[int, str]:
    """The exit status and the error output. The compiler waits for a header that is a pipe."""
    os.mkfifo(folder / "pipe.h")
    process = start_generating(
        program, folder, '#include "pipe.h"\n', preexec_fn=lambda: signal.signal(number, inherited)
    )
    with open(folder / "pipe.h", "w"):
        assert list((folder / "scratch").iterdir())
        process.send_signal(number)
        if inherited == signal.SIG_DFL:
            process.wait(HANG_SECONDS)
    errors = process.communicate(timeout=HANG_SECONDS)[1]
    return process.returncode, errors


def assert_ends_cleanly(program: Command, folder: Path, number: int) -> None:
    status, errors = signal_while_parsing(program, folder, number)
    assert (status, errors) == (-number, INTERRUPTED)
    assert contents(folder / "out") == OLD_OUTPUT
    assert list((folder / "scratch").iterdir()) == []
