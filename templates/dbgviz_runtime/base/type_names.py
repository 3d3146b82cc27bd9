"""One spelling for the type names that libclang, GCC, GDB, LLDB and PDB files each write their own way."""

from __future__ import annotations

import re

STRING, CORD = "std::basic_string<char>", "absl::Cord"

_STRING = re.compile(
    r"std::(?:__\w+::)?(?:string|basic_string<char(?:,[^,]*char_traits<char>, ?[\w:]*:allocator<char> ?)?>)"
)
_NOISE = re.compile(r"\b(?:const|volatile|struct|class|union|enum)\b|\[abi:\w+\]")
_INTEGER_TYPE = re.compile(r"\b(?:(?:unsigned|signed|short|long|int|char|__int64|__int128)\b\s*)+")
_LITERAL_SUFFIX = re.compile(r"\b(\d+)[uUlL]+\b")
_LITERAL_CAST = re.compile(r"\([\w: ]+\)(?=-?\d)")
_TRUTH = re.compile(r"\b(?:(true)|false)\b")
_SPACE_BESIDE_PUNCTUATION = re.compile(r"\s+(?!\w)|(?<!\w)\s+")


def _integer_type(match: re.Match[str]) -> str:
    words = match.group().replace("__int64", "long long").split()
    width = [word for word in words if word in ("char", "short", "long", "__int128")] or ["int"]
    sign = ["unsigned"] if "unsigned" in words else ["signed"] if "signed" in words and "char" in words else []
    return " ".join(sign + width) + " "


def string_named(name: str) -> str | None:
    """A catalog's name for either kind of string."""
    return STRING if _STRING.fullmatch(name) else CORD if re.fullmatch(r"absl::(?:\w+::)?Cord", name) else None


def normalise(name: str, inline_namespaces: frozenset[str]) -> str:
    name = _NOISE.sub("", name)
    for namespace in inline_namespaces:
        if namespace in name:
            name = re.sub(rf"\b{re.escape(namespace)}::", "", name)
    if "<" in name:
        name = _LITERAL_SUFFIX.sub(r"\1", _LITERAL_CAST.sub("", name))
        name = _INTEGER_TYPE.sub(_integer_type, _TRUTH.sub(lambda truth: "1" if truth[1] else "0", name))
    return _SPACE_BESIDE_PUNCTUATION.sub("", " ".join(name.split()))
