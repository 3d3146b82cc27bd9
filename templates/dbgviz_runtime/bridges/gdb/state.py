"""This runtime's registry in GDB, and how GDB's types lead to the catalog's."""

from __future__ import annotations

import gdb

from .. import signs
from ..assembly import new_registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...catalog.types import Type
    from ...protobuf.accessors import Subject
    from ...target.program import Program


# No C++ array starts anywhere but 0, and each bundled runtime recognises only its own.
_PROXY_START = 7001 + hash(__name__) % 2**30
PROXY_BOUNDS = (_PROXY_START, _PROXY_START - 1)

INDIRECT = (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
RECORDS = (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION)


def _get_program() -> Program:
    from .program import GdbProgram

    return GdbProgram()


registry = new_registry(_get_program, _get_program)

# By a class's tag: an example of each kind of thing that an accessor has returned under it.
lent_types: dict[str, list[Subject]] = {}
_has_protobuf: list[bool] = []  # Empty until it is known.


def without_typedefs(type_: gdb.Type) -> gdb.Type:
    """Whenever GDB hands Python a class that is only declared, it searches the program for the definition."""
    return type_.strip_typedefs() if type_.code == gdb.TYPE_CODE_TYPEDEF else type_


def _behind_pointer(type_: gdb.Type) -> gdb.Type:
    type_ = without_typedefs(type_)
    return without_typedefs(type_.target()) if type_.code in INDIRECT else type_


def record_tag(type_: gdb.Type) -> str:
    """The name of a record, or of the record behind one pointer or reference. It is empty for any other type."""
    type_ = _behind_pointer(type_)
    return (type_.tag or "") if type_.code in RECORDS else ""


def shown_type(type_: gdb.Type) -> Type | None:
    tag = record_tag(type_)
    if not tag or tag in registry.foreign_names:
        return None
    return registry.find(tag, lambda: _may_be_protobufs(_behind_pointer(type_), tag))


def _may_be_protobufs(record: gdb.Type, tag: str) -> bool:
    if signs.NAMESPACE in tag.partition("<")[0]:
        return True
    if not record.sizeof:
        return has_protobuf()
    return any(field.is_base_class and signs.NAMESPACE in (field.name or "") for field in record.fields()[:1])


def has_protobuf() -> bool:
    if not _has_protobuf:
        is_shared = any(signs.LIBRARY in (each.filename or "") for each in gdb.objfiles())
        _has_protobuf.append(is_shared or any(map(_is_symbol, signs.SYMBOLS)))
    return _has_protobuf[0]


def _is_symbol(name: str) -> bool:
    try:
        return bool(gdb.execute(f"info address {name}", to_string=True))
    except gdb.error:
        return False


def forget_signs(_event: object) -> None:
    _has_protobuf.clear()
    registry.foreign_names.clear()


def is_shown_as(type_: gdb.Type, shown: Type | None) -> bool:
    """By name, since each object chooses for itself among the loaded types of one name."""
    found = shown_type(type_)
    return found is not None and shown is not None and found.name == shown.name
