"""What an IDE's variables pane does, whichever protocol it speaks: see mi_pane.py and dap_pane.py."""

from __future__ import annotations

import os
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import DRIVERS
from support.harness.paths import FIXTURES
from support.harness.processes import HANG_SECONDS, Command
from support.harness.programs import Program, Variant, generated_code, message_program
from support.harness.tool import visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain

COUNTER = DRIVERS / "count_children.py"


def pane_program():
    return message_program("panes/panes.cc", ("inventory", "shop"), obtain(SYSTEM), Variant())


@once
def pane_visualizers():
    release, folder = obtain(SYSTEM), FIXTURES / "panes"
    flags = (*release.compile_flags, f"-I{generated_code(release)}")
    return visualizers(folder / "panes.h", "--views", folder / "panes.toml", "--", *flags)


@dataclass(frozen=True)
class Scene:
    """What a pane is opened on. Without visualizers, it is the bare debugger."""

    program: Program
    visualizers: Path | None

    @staticmethod
    def usual() -> Scene:
        return Scene(pane_program(), pane_visualizers())

    def scripts(self, name: str) -> list[Path]:
        return [] if self.visualizers is None else [self.visualizers / name, COUNTER]


@dataclass
class Row:
    name: str
    text: str
    handle: Any
    can_expand: bool
    type: str = ""
    path: str = ""  # What Add to Watch would use, if the protocol says.


class Pane:
    """A debugger on pipes, at its program's first stop, in the frame that called it."""

    def __init__(self, command: Command) -> None:
        self._directory = scratch_directory()
        self.log = ""  # All that the debugger wrote to its console.
        with open(self._directory / "errors", "w") as errors:
            self.process = subprocess.Popen(
                command,
                cwd=self._directory,
                env={**os.environ, "LC_ALL": "C.UTF-8", "DEBUGINFOD_URLS": ""},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        self._watchdog = threading.Timer(HANG_SECONDS, self.process.kill)
        self._watchdog.daemon = True
        self._watchdog.start()

    def close(self) -> None:
        self.process.communicate()
        self._watchdog.cancel()
        log = self.log + (self._directory / "errors").read_text()
        assert "Traceback" not in log, log
        assert "Python Exception" not in log, log

    def children_made(self) -> int:
        """Since the last call."""
        tally = self._directory / "made"
        count = tally.stat().st_size
        os.truncate(tally, 0)
        return count

    def write(self, data: bytes) -> None:
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def read_line(self) -> str:
        line = self.process.stdout.readline()
        assert line, f"the debugger ended:\n{self.log}{(self._directory / 'errors').read_text()}"
        return line.decode().rstrip()

    def watch(self, expression: str) -> Row:
        """The expression's row as it now stands."""
        raise NotImplementedError

    def children(self, row: Row) -> list[Row]:
        """Asks for them all, with no range."""
        raise NotImplementedError

    def page(self, row: Row, start: int, count: int) -> list[Row]:
        raise NotImplementedError

    def edit(self, parent: Row, row: Row, text: str) -> bool:
        """Returns whether the debugger says that it has made the edit."""
        raise NotImplementedError

    def console(self, command: str) -> str:
        raise NotImplementedError

    def run_to_next_stop(self) -> None:
        raise NotImplementedError
