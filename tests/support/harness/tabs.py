"""Types a line and a Tab into an interactive shell on a terminal, and reads what it lists."""

from __future__ import annotations

import os
import pty
import re
import select
import subprocess
from pathlib import Path

from support.harness.processes import run

END = "END-OF-LIST"
PATIENCE_SECONDS = 60
# The options of each, what prepares it, and the keys that list the completions without inserting any.
SHELLS = {
    "bash": ("--norc", "true", "\x1b?"),
    "zsh": ("-f", "bindkey -e; bindkey ^G list-choices; autoload -U compinit; compinit -uD", "\x07"),
}


def offered_by(shell: str, line: str, folder: Path, environment: dict[str, str]) -> set[str]:
    if shell == "fish":  # It has a command for this.
        script = f"dbgviz completion fish | source; complete --do-complete '{line}'"
        listed = run(["fish", "--no-config", "-c", script], folder, environment).stdout.splitlines()
        return {each.partition("\t")[0] for each in listed}
    option, preparing, keys = SHELLS[shell]
    ours, theirs = pty.openpty()
    variables = {**environment, "TERM": "dumb", "HISTFILE": ""}
    with subprocess.Popen(
        ["setsid", "--ctty", shell, option, "-i"], stdin=theirs, stdout=theirs, stderr=theirs, cwd=folder, env=variables
    ) as process:
        os.close(theirs)
        try:
            _exchange(ours, f"PS1=; {preparing}; source <(dbgviz completion {shell}); ")
            shown = _exchange(ours, f"{line}{keys}\x01\x0b")  # Ctrl-A and Ctrl-K then clear the line.
        finally:
            process.kill()
    os.close(ours)
    lines = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|[\a\r]", "", shown).split("\n")
    return {word for each in lines if "dbgviz" not in each and "echo" not in each for word in each.split()}


def _exchange(terminal: int, keys: str) -> str:
    """Ends the keys with a command, and gives what comes before its output."""
    os.write(terminal, f"{keys}echo {END[:3]}''{END[3:]}\n".encode())
    shown = ""
    while END not in shown:
        assert select.select([terminal], [], [], PATIENCE_SECONDS)[0], shown
        shown += os.read(terminal, 4096).decode()
    return shown.partition(END)[0]
