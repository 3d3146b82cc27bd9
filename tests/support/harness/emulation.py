"""Runs a program of another processor under qemu-user, whose stub a debugger reaches by a Unix socket."""

from __future__ import annotations

import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator

from support.harness.caching import scratch_directory
from support.harness.processes import HANG_SECONDS
from support.harness.programs import Program
from support.obtain.machines import Machine


@contextmanager
def stub(machine: Machine, program: Program, output: Path = Path(os.devnull)) -> Iterator[Path]:
    """Gives the socket."""
    socket = scratch_directory() / "stub"
    command = [*machine.emulator, "-g", socket, program.executable, *program.arguments]
    with output.open("wb") as file:
        qemu = subprocess.Popen(command, stdout=file, stderr=subprocess.DEVNULL)
    try:
        # qemu does not say which pages of a file have been written, so `gcore` must take them all.
        Path(f"/proc/{qemu.pid}/coredump_filter").write_text("0x37")
        deadline = time.monotonic() + HANG_SECONDS
        while not socket.exists():
            assert qemu.poll() is None, f"{command} has ended"
            assert time.monotonic() < deadline, f"{command} does not listen"
            time.sleep(0.01)
        yield socket
    finally:
        qemu.kill()
        qemu.wait()
