"""Strings and numbers as text that is safe to send to a terminal."""

from __future__ import annotations

import codecs
import math
import re
import struct

from . import limits

_NAMED_ESCAPES = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}
_FLOAT = struct.Struct("<f")
_SMALLEST_NORMAL_FLOAT = 2.0**-126
_ESCAPE = rb"(?s)\\([0-3][0-7]{2}|[0-7]{1,2}|x[0-9a-fA-F]{2}|.)"
_UNESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b'"': b'"', b"'": b"'", b"\\": b"\\"}


def _octal(character: str) -> str:
    return "".join(f"\\{byte:03o}" for byte in character.encode("utf-8", "surrogateescape"))


def escape_unprintable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else _NAMED_ESCAPES.get(each) or _octal(each) for each in text)


def escape_non_ascii(text: str) -> str:
    return text if text.isascii() else "".join(each if each.isascii() else _octal(each) for each in text)


def format_string(data: bytes, size: int | None, format_name: str | None = None) -> str:
    """Shows `data`, the start of a string of `size` bytes, or of unknown length if that is None."""
    is_whole = size == len(data)
    if format_name == "bytes":
        text = data.decode("ascii", "surrogateescape")
    else:
        # Leaves out a character that the cut divides, which would look like invalid UTF-8.
        text = codecs.utf_8_decode(data, "surrogateescape", is_whole)[0]
    text = text.replace("\\", "\\\\")
    if format_name != "text":
        text = '"' + text.replace('"', '\\"') + '"'
    text = escape_unprintable(text)
    if is_whole:
        return text
    return f"{text}..." if size is None else f"{text}... ({size} bytes)"


def format_float(number: float, size: int) -> str:
    """The shortest text that reads back as the same float or double."""
    if size == 4 and math.isfinite(number):
        for digits in range(1, 10):
            shorter = float(f"{number:.{digits}g}")
            try:
                if struct.pack("<f", shorter) == struct.pack("<f", number):
                    number = shorter
                    break
            except OverflowError:
                continue
    text = repr(float(number))
    return text[:-2] if text.endswith(".0") else text


def escaped(data: bytes) -> str:
    """Different bytes give different text, so a name can be compared as it is shown."""
    text = data.decode("utf-8", "surrogateescape")
    return text if text.isprintable() and "\\" not in text else format_string(data, len(data), "text")


def unescaped(text: str) -> bytes:
    """The inverse of `escaped`. It also reads C's other escapes."""
    return re.sub(_ESCAPE, _unescape, text.encode("utf-8", "surrogateescape"))


def _unescape(match: re.Match[bytes]) -> bytes:
    code = match.group(1)
    if code[0] in b"01234567":
        return bytes([int(code, 8)])
    if len(code) == 3:
        return bytes([int(code[1:], 16)])
    return _UNESCAPED.get(code, match.group())


def clipped(text: str) -> str:
    return text if len(text) <= limits.LINE_CHARACTERS else text[: limits.LINE_CHARACTERS] + "..."


def quoted_name(name: str) -> str:
    return '"' + clipped(name).replace('"', '\\"') + '"'


def protobuf_double(number: float) -> str:
    """Protobuf tries one short precision and then the full one, which is not always the shortest text."""
    text = f"{number:.15g}"
    return text if float(text) == number else f"{number:.17g}"


def protobuf_float(number: float) -> str:
    text = f"{number:.6g}"
    # Protobuf reads its attempt back with strtof, and takes an underflow for a failure.
    is_exact = abs(number) >= _SMALLEST_NORMAL_FLOAT and _FLOAT.unpack(_FLOAT.pack(float(text)))[0] == number
    return text if is_exact else f"{number:.9g}"
