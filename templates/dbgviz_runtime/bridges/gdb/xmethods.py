"""Accessors as xmethods, which GDB calls in place of code that is inlined, missing or unable to run."""

from __future__ import annotations

import gdb

from ...base.damage import CutShort, Damage
from ...catalog.types import Type
from ...protobuf import accessors
from ...protobuf.accessors import Accessor, Result, StoredContainer
from ...tree.node_factory import open_object
from . import borrowed_types
from .children import lookup_type, proxy_type, proxy_value
from .state import registry, shown_type

_NUMBERS = {
    "bool": "bool",
    "float": "float",
    "double": "double",
    **dict.fromkeys(("int32", "sint32", "sfixed32", "enum"), "int"),
    **dict.fromkeys(("uint32", "fixed32"), "unsigned int"),
    **dict.fromkeys(("int64", "sint64", "sfixed64"), "long long"),
    **dict.fromkeys(("uint64", "fixed64"), "unsigned long long"),
}


def workers(class_type: gdb.Type, declared: Type, name: str) -> list[Worker]:
    by_arity: dict[int, Accessor] = {}
    for type_ in reversed([*borrowed_types.borrowers.get(declared.name, ()), declared]):
        by_arity.update(accessors.accessors_named(type_, name))
    return [Worker(class_type, declared, name, arity, accessor) for arity, accessor in by_arity.items()]


class Worker:
    def __init__(self, class_type: gdb.Type, declared: Type, name: str, arity: int, likeliest: Accessor) -> None:
        self._class_type = class_type.strip_typedefs().unqualified()
        self._declared = declared
        self._name = name
        self._arity = arity
        self._likeliest = likeliest

    def get_arg_types(self) -> list[gdb.Type]:
        return [gdb.lookup_type("int")] * self._arity

    def get_result_type(self, *_arguments: gdb.Value) -> gdb.Type:
        """GDB asks for `whatis`, and for the parts of `a && b` and `a ? b : c` before it knows that it needs them."""
        type_ = self._result_type(self._likeliest, 0)
        return type_.reference() if type_.code == gdb.TYPE_CODE_STRUCT else type_

    def __call__(self, this: gdb.Value, *indices: gdb.Value) -> gdb.Value:
        registry.forget_memory()  # A breakpoint whose condition is false causes no event.
        address = int(this)
        try:
            self._declared.memory.require(address, 1)
            type_ = borrowed_types.real_type(self._declared, address)
            owner = 0 if borrowed_types.is_unset(self._declared, address) else address
            return self._value(*accessors.call(type_, self._name, owner, *map(int, indices)), address)
        except Damage as damage:
            raise gdb.GdbError(str(damage)) from None

    def _value(self, accessor: Accessor, result: Result, parent: int) -> gdb.Value:
        if isinstance(result, StoredContainer):
            return proxy_value(open_object(result.field.storage, result.address, None, result.field.format))
        if isinstance(result, bytes):
            limit = gdb.parameter("max-value-size")
            if isinstance(limit, int) and len(result) >= limit:  # GDB would corrupt its own heap.
                raise CutShort(f"{len(result)} bytes do not fit in max-value-size")
            return gdb.Value(result + b"\0", self._result_type(accessor, len(result)))
        type_ = self._result_type(accessor, 0)
        if accessor.of is None or accessor.of.message is None:
            return gdb.Value(result).cast(type_)
        address = int(result) or borrowed_types.address_for_unset(_name_of(type_), accessor.of, parent)
        borrowed_types.place(_name_of(type_), accessor.of, address)
        return gdb.Value(address).cast(type_.pointer()).dereference()

    def _result_type(self, accessor: Accessor, length: int) -> gdb.Type:
        if accessor.result == "container":
            return proxy_type()
        if accessor.result in ("string", "bytes"):
            return gdb.lookup_type("char").array(length)
        real = None if accessor.of is None else lookup_type(accessor.of.name)
        if accessor.of is None or accessor.of.message is None:
            return real or gdb.lookup_type(_NUMBERS[accessor.result])
        if real is not None and shown_type(real) is accessor.of:
            return real
        bases = (field.type for field in self._class_type.fields() if field.is_base_class)
        lender = next((base for base in bases if base is not None and shown_type(base)), self._class_type)
        borrowed_types.announce(_name_of(lender), accessor.of)
        return lender


def _name_of(type_: gdb.Type) -> str:
    shown = shown_type(type_)
    return "" if shown is None else shown.name
