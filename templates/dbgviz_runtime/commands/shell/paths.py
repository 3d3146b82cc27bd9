"""The syntax of EXPR: a head, and the steps that follow it."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...base import limits
from ...base.formatting import format_string
from .words import QUOTED, literal_bytes

_NAME = r"(?:[^\W\d]|\$)[\w$]*"
_HEAD = re.compile(rf"0[xX][0-9a-fA-F]+|\d+|(?:'[^']*'|(?:::)?{_NAME})(?:::{_NAME})*")
_MEMBER = re.compile(rf"\s*(?:\.|->)\s*(\w+|{QUOTED})")
_SUBSCRIPT = re.compile(r"\s*\.?(?=\[)")
_BRACKET = re.compile(rf"{QUOTED}|'(?:\\.|[^'\\])*'|[()\[\]]")
_BOUND = rf"\s*(-?\d+|{_NAME})?\s*"
_SLICE = re.compile(rf"\[{_BOUND}:{_BOUND}(?::\s*(-?\d+)?)?\]")
_TYPE_AT = re.compile(r"((?:::|\.)?[^\W\d][\w:.]*(?:<[^@\"]*>[\w:]*)?)\s*@\s*(.+)")


class Step(NamedTuple):
    name: str  # As a child is shown: `sku`, `[3]` or `["eu"]`.
    start: int
    end: int
    argument: str | None = None  # What stands in the parentheses of a call, as in `items(0)`.

    @property
    def is_subscript(self) -> bool:
        return self.name.startswith("[")

    @property
    def bounds(self) -> tuple[str | None, ...] | None:
        """The start, stop and step of a slice, as they are written. `[*]` is the slice of all."""
        match = _SLICE.fullmatch("[:]" if self.name == "[*]" else self.name)
        return None if match is None else match.groups()


def split_type_at(expression: str) -> tuple[str, str] | None:
    match = _TYPE_AT.fullmatch(expression)
    return None if match is None else (match.group(1), match.group(2))


def split_path(expression: str) -> tuple[str, list[Step]] | None:
    """None unless the head is a name, a number or in parentheses, as any other operator binds more loosely."""
    head = _HEAD.match(expression)
    position = _closing(expression, 0) if expression.startswith("(") else head.end() if head else None
    steps = []
    head_text = expression[:position]
    while position is not None and position < len(expression):
        member, subscript = _MEMBER.match(expression, position), _SUBSCRIPT.match(expression, position)
        end = member.end() if member else _closing(expression, subscript.end()) if subscript else None
        if end is not None and member:
            is_call = expression.startswith("(", end)
            end = _closing(expression, end) if is_call else end
            if end is None:
                return None
            argument = expression[member.end() + 1 : end - 1].strip() if is_call else None
            steps.append(Step(literal_bytes(member.group(1)).decode("utf-8", "replace"), position, end, argument))
        elif end is not None and subscript:
            steps.append(Step(_label(expression[subscript.end() + 1 : end - 1].strip()), position, end))
        position = end
    return None if position is None else (head_text, steps)


def steps_of(expression: str) -> list[Step]:
    """Those at the end of any EXPR, with their places in the whole of it."""
    rest = (split_type_at(expression) or ("", expression.lstrip("*& ")))[1]
    shift, (_, steps) = len(expression) - len(rest), split_path(rest) or ("", [])
    return [step._replace(start=step.start + shift, end=step.end + shift) for step in steps]


def is_selection(expression: str) -> bool:
    return "[" in expression and any(step.bounds for step in steps_of(expression))


def extendable(expression: str) -> str:
    """The expression in a form that steps can be appended to."""
    type_at = split_type_at(expression)
    return expression if split_path(type_at[1] if type_at else expression) else f"({expression})"


def _label(subscript: str) -> str:
    """A string key may be spelt in many ways, but is shown in one."""
    if re.fullmatch(QUOTED, subscript):
        key = literal_bytes(subscript)
        subscript = format_string(key[: limits.KEY_BYTES], len(key))
    return f"[{subscript}]"


def _closing(text: str, start: int) -> int | None:
    """The position just after the bracket that closes the one at `start`."""
    depth = 0
    for token in _BRACKET.finditer(text, start):
        depth += (token.group() in ("(", "[")) - (token.group() in (")", "]"))
        if depth == 0:
            return token.end()
    return None
