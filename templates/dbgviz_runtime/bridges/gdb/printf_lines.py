"""Decides whether an accessor inside `printf` should give characters, which `%s` needs, or a string, which has methods.

GDB does not pass the line to a hook. So the decision rests on the `printf` lines that can be seen from here: the one
just typed, or else those of breakpoints, of the user's own commands, and of GDB's command line and its scripts.
"""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Iterator

import gdb

from .program import output_of
from .string_manners import is_in_printf

_LITERAL = re.compile(r'"(?:\\.|[^"\\])*"')
_SCRIPT = re.compile(r"(?:^-+(?:i?x|(?:init-)?command)[=\n]|\bsource +)(.+)", re.MULTILINE)
_LARGEST_SCRIPT = 1024 * 1024

_guessed: list[str] = []  # The accessor that last gave characters without any line to go by.


def wants_characters(accessor: str) -> bool:
    if not is_in_printf():
        return False
    typed = "".join(output_of("show commands").splitlines()[-1:])
    uses = list(_uses(accessor, typed))
    if not uses:
        stored = [output_of(each) for each in ("info breakpoints", "show user")]
        uses = list(_uses(accessor, "\n".join([*stored, *_scripts(typed), _command_line()])))
    _guessed[:] = [] if uses and all(uses) else [accessor]
    return any(uses) or not uses


def _uses(accessor: str, text: str) -> Iterator[bool]:
    """For each call in a `printf` line, whether it is a whole argument."""
    for line in re.findall(r"printf\b.*", text):
        code = _LITERAL.sub('""', line)
        for call in re.finditer(rf"\b{re.escape(accessor)} *\((?:[^()]|\([^()]*\))*\) *(.?)", code):
            before = code[: call.start()]
            yield call[1] in ("", ",") and before.count("(") == before.count(")")


@lru_cache(maxsize=None)
def _command_line() -> str:
    words = ""
    with suppress(OSError):
        words = Path("/proc/self/cmdline").read_text("latin-1").replace("\0", "\n")
    return "\n".join([words, *_scripts(words)])


def _scripts(text: str) -> Iterator[str]:
    for path in (Path(name.strip()).expanduser() for name in _SCRIPT.findall(text)):
        with suppress(OSError):
            if path.suffix != ".py" and path.is_file() and path.stat().st_size < _LARGEST_SCRIPT:
                yield path.read_text("latin-1")


def _warn_of_comparison(event: object) -> None:
    """To compare characters with a literal, GDB copies that into the program, and then compares the two addresses."""
    if _guessed and isinstance(event, gdb.InferiorCallPreEvent) and is_in_printf():
        callee = output_of(f"info symbol {int(event.address):#x}")
        if callee.startswith(("malloc ", "__libc_malloc ")):
            advice = f"inside this printf, {_guessed.pop()}() is an array, so == and != compare addresses; use $_streq"
            gdb.write(f"warning: {advice}\n", gdb.STDERR)


gdb.events.inferior_call.connect(_warn_of_comparison)
