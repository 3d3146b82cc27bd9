"""viz limit [NAME [VALUE]]"""

from __future__ import annotations

from typing import NamedTuple

from ..base import limits
from ..base.report_text import table_lines
from .shell.session import CommandError, Session, UsageError, advice

ASKS_EVERY_RUNTIME = True


class _Setting(NamedTuple):
    most: int
    bounds: str


_SETTINGS = {
    "depth": _Setting(2500, "levels of children"),
    "message-depth": _Setting(10_000, "levels of messages in viz text, json and save"),
    "objects": _Setting(limits.ELEMENTS, "objects shown of one value"),
    "print-bytes": _Setting(limits.READ_BYTES, "bytes, roughly, that the debugger prints of one value"),
    "steps": _Setting(limits.ELEMENTS, "elements walked in one container, or values in one search"),
    "string-bytes": _Setting(limits.READ_BYTES, "bytes shown of one string"),
    "graph-items": _Setting(limits.ELEMENTS, "elements of one list in viz graph and memory"),
}


def run(session: Session, arguments: str) -> None:
    words = arguments.split()
    if len(words) > 2:
        raise UsageError("too many arguments")
    if words and words[0] not in _SETTINGS:
        raise CommandError(f"there is no limit {words[0]}{advice(words[0], _SETTINGS, 'limits')}")
    if len(words) == 2:
        _change(*words)
        session.console.forget_children()
    shown = [(name, _SETTINGS[name]) for name in words[:1] or _SETTINGS]
    rows = [[name, str(getattr(limits.settings, name.replace("-", "_"))), setting.bounds] for name, setting in shown]
    session.write_lines(table_lines(rows, right_aligned=(1,)))


def _change(name: str, value: str) -> None:
    most = _SETTINGS[name].most
    if not (value.isdecimal() and len(value) <= len(str(most)) and 1 <= int(value) <= most):
        raise CommandError(f"{name} takes a whole number from 1 to {most}, not {value}")
    setattr(limits.settings, name.replace("-", "_"), int(value))
