"""Lets `printf "%s"`, `$_streq` and its like take the string that an accessor returns, though they want characters.

Every runtime in the debugger installs the same hooks and functions, so the names here must never change.
"""

from __future__ import annotations

import gdb

from .state import RECORDS, record_tag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHARACTERS_METHOD = "dbgviz_characters"  # Unlike `c_str`, it cannot turn out to be a call into the program.
_FLAG, _ARGUMENT = "_dbgviz_in_printf", "_dbgviz_string"
# An error in `printf` skips its second hook, so the commands that show values clear the flag too.
_HOOKS = {"hook-print": 0, "hook-output": 0, "hook-printf": 1, "hookpost-printf": 0}


def install() -> None:
    from gdb.function import strfns  # type: ignore[import-not-found]

    for function in list(vars(strfns).values()):
        if isinstance(function, type) and issubclass(function, gdb.Function):
            type(function.__name__, (_TakesStrings, function), {"__doc__": function.__doc__})()
    for name in _HOOKS:
        _join_hook(name)
    for event in (gdb.events.before_prompt, gdb.events.stop):
        event.connect(lambda *_: gdb.set_convenience_variable(_FLAG, None))


def is_in_printf() -> bool:
    if _join_hook("hook-printf"):  # The user has defined a hook since, so this one time there is no telling.
        for name in _HOOKS:
            _join_hook(name)
        gdb.set_convenience_variable(_FLAG, 1)
    return bool(gdb.convenience_variable(_FLAG))


def _join_hook(name: str) -> bool:
    """Adds our line to the user's own hook, if there is one. Returns whether the line was missing."""
    ours, lines = f'python gdb.set_convenience_variable("{_FLAG}", {_HOOKS[name]})', []
    # This may run as a library is loaded. A failing command would then bring the prompt back while the program runs.
    if f'"{name}"' in gdb.execute("show user", to_string=True).replace("\\", ""):
        lines = gdb.execute(f"show user {name}", to_string=True).splitlines(keepends=True)
    theirs = "".join(line for line in lines if line.startswith(" "))  # Under MI, all other lines are in quotes.
    if _FLAG in theirs:
        return False
    asks = "on" if gdb.parameter("confirm") else "off"
    gdb.execute(f"set confirm off\ndefine {name}\n{theirs}{ours}\nend\nset confirm {asks}", to_string=True)
    return True


class _TakesStrings:
    def invoke(self, *arguments: gdb.Value) -> Any:
        return super().invoke(*map(_characters, arguments))  # type: ignore[misc]


def _characters(value: gdb.Value) -> gdb.Value:
    code = value.type.strip_typedefs().code
    if not record_tag(value.type) or code == gdb.TYPE_CODE_PTR:
        return value
    address = (value if code in RECORDS else value.referenced_value()).address
    if address is None:
        return value
    gdb.set_convenience_variable(_ARGUMENT, address)
    try:
        return gdb.parse_and_eval(f"${_ARGUMENT}->{CHARACTERS_METHOD}()")
    except gdb.error:
        return value
