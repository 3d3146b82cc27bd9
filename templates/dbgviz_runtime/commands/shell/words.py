"""Takes a command's arguments apart, minding quotes and brackets."""

from __future__ import annotations

import os
import re
import shlex

from ...base.formatting import unescaped
from .session import UsageError, advice

QUOTED = r'"(?:\\.|[^"\\])*"'
_WORD = re.compile(rf"(?:{QUOTED}|'[^']*'|\\.|\S)+")
# A slice may have spaces beside its commas and inside its brackets.
_SLICE = re.compile(r"(?:\[[-\d:.,\s]*\]|[-\d:.]+(?:\s*,\s*[-\d:.]+)*(?:\s*,)?)(?!\S)")
_SHAPE = re.compile(r"[^\s,\"']+(?:\s*,\s*(?!--)[^\s,\"']+)*(?!\S)")


def split_last(arguments: str) -> tuple[str, str]:
    """An expression, which may hold spaces, and the word after it, still in its quotes."""
    words = list(_WORD.finditer(arguments))
    if len(words) < 2:
        raise UsageError("too few arguments")
    return arguments[: words[-1].start()].rstrip(), words[-1].group()


def split_type(arguments: str) -> tuple[str, str]:
    """A type, which may hold spaces between its angle brackets, and the rest."""
    depth = 0
    for position, character in enumerate(arguments):
        depth += (character == "<") - (character == ">")
        if character.isspace() and depth <= 0:
            return arguments[:position], arguments[position:].strip()
    raise UsageError("too few arguments")


def take_options(arguments: str, known: dict[str, bool]) -> tuple[str, dict[str, str]]:
    """The arguments less their options, and those. `known` says of each option whether it takes a value."""
    rest, options, position = "", {}, 0
    for word in _WORD.finditer(arguments):
        name, equals, _ = word.group().partition("=")
        if word.start() < position or not re.fullmatch(r"--[a-z][a-z-]*", name):
            continue
        if name not in known:
            raise UsageError(f"there is no option {name}{advice(name, known, 'options')}")
        value = _WORD.search(arguments, word.start() + len(name + equals)) if known[name] else None
        if (value is None) if known[name] else equals:
            raise UsageError(f"{name} takes {'a' if known[name] else 'no'} value")
        if value is not None and name in ("--slice", "--shape", "--range"):
            value = (_SHAPE if name == "--shape" else _SLICE).match(arguments, value.start()) or value
        options[name] = "" if value is None else " ".join(_unquoted_words(value.group()))
        rest, position = rest + arguments[position : word.start()], (value or word).end()
    return (rest + arguments[position:]).strip(), options


def unquote(word: str) -> str:
    """As a shell would."""
    return "".join(_unquoted_words(word))


def native_path(path: str) -> str:
    """Under LC_ALL=C, Python can spell a name in UTF-8 only as bytes."""
    return os.fsdecode(path.encode("utf-8", "surrogateescape"))


def _unquoted_words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise UsageError(f"{str(error).lower()} in {text}") from None


def literal_bytes(word: str) -> bytes:
    """A word's bytes. Between double quotes it has C's escapes, as the strings that dbgviz shows do."""
    if not re.fullmatch(QUOTED, word):
        return unquote(word).encode("utf-8", "surrogateescape")
    return unescaped(word[1:-1])
