"""The names of Microsoft's C++ ABI, as far as they name classes: `Order@shop@@` is `shop::Order`."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Sequence

from ..base import limits
from .abi import ClassName

_REMEMBERED = 10  # A digit refers back to one of the first names, or to one of the first types of parameters.
_DEEPEST = 48
_LONGEST_SPELLING = 16 * limits.CLASS_NAME_BYTES  # References can make it grow exponentially.
_FUNDAMENTAL = {
    **{"C": "signed char", "D": "char", "E": "unsigned char", "F": "short", "G": "unsigned short", "H": "int"},
    **{"I": "unsigned int", "J": "long", "K": "unsigned long", "M": "float", "N": "double", "O": "long double"},
    **{"X": "void", "_J": "long long", "_K": "unsigned long long", "_L": "__int128", "_M": "unsigned __int128"},
    **{"_N": "bool", "_Q": "char8_t", "_S": "char16_t", "_U": "char32_t", "_W": "wchar_t", "$$T": "std::nullptr_t"},
}
_QUALIFIERS = {"A": "", "B": " const", "C": " volatile", "D": " const volatile"}
_INDIRECT = {"P": "*", "Q": "* const", "R": "* volatile", "S": "* const volatile", "A": "&", "$$Q": "&&"}
_HEXADECIMAL = str.maketrans("ABCDEFGHIJKLMNOP", "0123456789abcdef")


def decorated(names: Sequence[str]) -> str:
    """Of a qualified name without template arguments."""
    seen: list[str] = []
    text = ""
    for name in reversed(names):
        text += str(seen.index(name)) if name in seen[:_REMEMBERED] else f"{name}@"
        seen += [] if name in seen else [name]
    return text + "@"


@lru_cache(maxsize=limits.CACHED_CLASS_NAMES)
def read_decorated(text: str) -> ClassName:
    """Whatever follows the name is ignored. A local class, for one, gives only its own identifier."""
    identifiers: list[str] = []
    try:
        full: str | None = _Reader(text).qualified_name(identifiers)
    except ValueError:
        full = None
    return ClassName(text, full, identifiers[::-1])


class _Reader:
    """Raises ValueError at anything that it does not know."""

    def __init__(self, text: str) -> None:
        self._text, self._at, self._depth = text, 0, 0
        self._names: dict[str, tuple[str, str]] = {}  # The identifier and the spelling, by the decorated text.
        self._parameters: list[str] = []

    def qualified_name(self, identifiers: list[str]) -> str:
        """It adds each identifier as it meets it, the innermost first."""
        spellings = [self._name(identifiers)]
        while not self._accept("@"):
            spellings.append(self._name(identifiers))
        return _bounded("::".join(reversed(spellings)))

    def _accept(self, pattern: str) -> str:
        match = re.compile(pattern).match(self._text, self._at)
        self._at = match.end() if match else self._at
        return match[0] if match else ""

    def _expect(self, pattern: str) -> str:
        found = self._accept(pattern)
        if not found:
            raise ValueError(f"expected {pattern}")
        return found

    def _name(self, identifiers: list[str]) -> str:
        start = self._at
        if digit := self._accept("[0-9]"):
            if int(digit) >= len(self._names):
                raise ValueError("nothing to refer back to")
            identifier, spelling = list(self._names.values())[int(digit)]
            identifiers.append(identifier)
            return spelling
        is_template, is_anonymous = self._accept(r"\?\$"), self._accept(r"\?A\w*@")
        identifier = spelling = "(anonymous namespace)" if is_anonymous else self._expect("[^?@]+@")[:-1]
        identifiers.append(identifier)
        if is_template:
            spelling += f"<{self._arguments(identifier)}>"
        self._names.setdefault(self._text[start : self._at], (identifier, spelling))
        return spelling

    def _arguments(self, template: str) -> str:
        """References inside them count afresh."""
        outer = self._names, self._parameters
        self._names, self._parameters, arguments = {f"{template}@": (template, template)}, [], []
        while not self._accept("@"):
            if self._accept(r"\$0"):
                arguments.append(str(self._number()))
            elif not self._accept(r"\$\$\$?V|\$\$Z|\$S"):  # An empty pack, or the end of one.
                arguments.append(self._type())
        self._names, self._parameters = outer
        return _bounded(", ".join(arguments))

    def _number(self) -> int:
        sign, digit = -1 if self._accept(r"\?") else 1, self._accept("[0-9]")
        return sign * (int(digit) + 1 if digit else int(self._expect("[A-P]+@")[:-1].translate(_HEXADECIMAL), 16))

    def _type(self, declarator: str = "") -> str:
        """The declarator is what is derived from the type so far, such as `*` for a pointer to it."""
        self._depth += 1
        if self._depth > _DEEPEST:
            raise ValueError("nested too deeply")
        spelling = self._derived_type(declarator) or f"{self._named_type()}{declarator}"
        self._depth -= 1
        return _bounded(spelling)

    def _named_type(self) -> str:
        if self._accept("[TUV]|W4"):
            return self.qualified_name([])
        return _FUNDAMENTAL[self._expect("|".join(map(re.escape, _FUNDAMENTAL)))]

    def _derived_type(self, declarator: str) -> str:
        if self._accept(r"\$\$C|\?"):
            return self._type(_QUALIFIERS[self._expect("[A-D]")] + declarator)
        if self._accept(r"\$\$A6"):
            return self._function(declarator)
        if self._accept(r"(\$\$B)?Y"):
            lengths = "".join(f"[{self._number() or ''}]" for _ in range(self._number()))
            return self._type(f"({declarator}){lengths}" if declarator else lengths)
        indirect = self._accept(r"[PQRSA]|\$\$Q")
        if not indirect:
            return ""
        declarator = _INDIRECT[indirect] + declarator
        if self._accept("6"):
            return self._function(f"({declarator})")
        return self._type(_QUALIFIERS[self._expect("E?[A-D]")[-1]] + declarator)

    def _function(self, declarator: str) -> str:
        self._expect("[A-Z]")  # The calling convention.
        result, parameters = self._type(), []
        end = self._accept("X")
        while not (end := end or self._accept("[@Z]")):
            start, digit = self._at, self._accept("[0-9]")
            if digit and int(digit) >= len(self._parameters):
                raise ValueError("nothing to refer back to")
            parameters.append(self._parameters[int(digit)] if digit else self._type())
            self._parameters += parameters[-1:] if self._at - start > 1 else []
        self._expect("Z")
        return f"{result} {declarator}({', '.join([*parameters, '...'] if end == 'Z' else parameters)})"


def _bounded(spelling: str) -> str:
    if len(spelling) > _LONGEST_SPELLING:
        raise ValueError("too long")
    return spelling
