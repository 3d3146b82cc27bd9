"""A value of a type that dbgviz does not show, as the commands' `DebuggerValue`."""

from __future__ import annotations

import sys
import warnings
from contextlib import contextmanager
from functools import cached_property, lru_cache
from glob import glob
from importlib import import_module
from itertools import islice
from typing import Any, Iterator

import gdb

from ...base import limits
from ...base.damage import Damage, Unavailable
from ...base.formatting import format_string
from .locating import current_address, name_of, without_reference
from .state import RECORDS


@lru_cache(maxsize=None)
def _libstdcxx_printer() -> Any:
    """A GDB that is not the system's does not find GCC's printers by itself. They are used here but not registered."""
    folders = sorted(glob("/usr/share/gcc*/python"))[-1:]
    sys.path += folders
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return import_module("libstdcxx.v6.printers").libstdcxx_printer
    except ImportError:
        return lambda _: None
    finally:
        del sys.path[len(sys.path) - len(folders) :]


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except Damage:
        raise
    except Exception as error:  # Other people's printers fail in many ways.
        raise Unavailable(str(error)) from None


class ForeignValue:
    def __init__(self, value: gdb.Value, is_behind: bool = False) -> None:
        """With `is_behind`, `value` points at it. Following a pointer to a message can make GDB warn about its RTTI."""
        with _as_damage():
            self._given, self._is_behind = without_reference(value), is_behind
        type_ = self._given.type.target() if is_behind else self._given.type
        self._type = type_.strip_typedefs().unqualified()
        self.type_name = name_of(self._type)
        self.size = self._type.sizeof

    @cached_property
    def _value(self) -> gdb.Value:
        with _as_damage():
            return self._given.dereference() if self._is_behind else self._given

    def address(self) -> int:
        return int(self._given) if self._is_behind else current_address(self._given)

    def number(self) -> int:
        with _as_damage():
            return int(self._value)

    def number_kind(self) -> str:
        if self._type.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_CHAR):
            return "int" if int(gdb.Value(-1).cast(self._type)) < 0 else "uint"
        return {gdb.TYPE_CODE_BOOL: "bool", gdb.TYPE_CODE_FLT: "float"}.get(self._type.code, "")

    def inner(self, address: int) -> ForeignValue:
        with _as_damage():
            type_ = self._type.template_argument(0) if self._type.code in RECORDS else self._type.target()
            assert isinstance(type_, gdb.Type)
            return ForeignValue(gdb.Value(address).cast(type_.pointer()), is_behind=True)

    def members(self) -> dict[str, ForeignValue]:
        found: dict[str, ForeignValue] = {}
        with _as_damage():
            for field in self._type.fields() if self._type.code in RECORDS else ():
                if field.is_base_class or not field.name:
                    # Two bases may each have a member of one name, as in a tuple.
                    for name, member in ForeignValue(self._value[field]).members().items():
                        found[f"{name} " if name in found else name] = member
                elif hasattr(field, "bitpos") and not field.artificial:
                    found[field.name] = ForeignValue(self._value[field])
        return found

    def listed(self) -> Iterator[tuple[str | None, ForeignValue]] | None:
        printer = self._printer()
        return self._children(printer) if hasattr(printer, "children") else None

    def _printer(self) -> Any:
        with _as_damage():
            printer = gdb.default_visualizer(self._value)
            return printer or (_libstdcxx_printer()(self._value) if self.type_name.startswith("std::") else None)

    @staticmethod
    def _children(printer: Any) -> Iterator[tuple[str | None, ForeignValue]]:
        with _as_damage():
            values = (ForeignValue(gdb.Value(child)) for _, child in islice(printer.children(), limits.settings.steps))
            if hasattr(printer, "display_hint") and printer.display_hint() == "map":
                yield from ((key._text(), value) for key, value in zip(values, values))
            else:
                yield from ((None, value) for value in values)

    def _text(self) -> str:
        printer = self._printer()
        string = printer.to_string() if hasattr(printer, "to_string") else None
        if string is None or not hasattr(string, "encoding"):  # For a std::string, it is a lazy string.
            return self._value.format_string()
        data = gdb.selected_inferior().read_memory(string.address, min(string.length, limits.KEY_BYTES))
        return format_string(bytes(data), string.length)
