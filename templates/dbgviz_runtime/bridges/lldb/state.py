"""This runtime's registry in LLDB, and how LLDB's types lead to the catalog's."""

from __future__ import annotations

import lldb

from .. import handshake, signs
from ..assembly import new_registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...catalog.types import Type
    from ...target.program import Program


def category_name(ordinal: int) -> str:
    return "dbgviz" if ordinal == 1 else f"dbgviz{ordinal}"


# LLDB picks a formatter by type alone, so each bundled runtime in the process takes an array type of its own.
_ORDINAL = len(handshake.other_runtimes(handshake.LLDB)) + 1
CATEGORY = category_name(_ORDINAL)
# LLDB's console prints the children of an open proxy. A closed one has children too, but prints only its summary.
OPEN_SHAPE, CLOSED_SHAPE = ((1,) * (_ORDINAL + 2) + (length,) for length in (2, 3))
OPEN_TYPE, CLOSED_TYPE = (
    "unsigned long long" + "".join(f"[{length}]" for length in shape) for shape in (OPEN_SHAPE, CLOSED_SHAPE)
)

_HOST = lldb.SBHostOS.GetProgramFileSpec().GetFilename() or ""
IS_ADAPTER = _HOST.startswith("lldb-dap")
IS_CONSOLE = _HOST.partition(".")[0].rstrip("-0123456789") == "lldb"  # Any other host shows summaries in a pane.


def _get_program() -> Program:
    from .program import focused

    return focused


registry = new_registry(_get_program, _get_program)
debugger_ids: list[int] = []  # Of those that have loaded a file. A type does not tell which one it belongs to.


def is_indirect(type_: lldb.SBType) -> bool:
    return bool(type_.GetCanonicalType().GetTypeClass() & (lldb.eTypeClassPointer | lldb.eTypeClassReference))


def record_type(type_: lldb.SBType) -> lldb.SBType:
    """A type without typedefs, qualifiers and one pointer or reference."""
    type_ = type_.GetCanonicalType()
    if type_.IsReferenceType():
        type_ = type_.GetDereferencedType()
    elif type_.IsPointerType():
        type_ = type_.GetPointeeType()
    return type_.GetCanonicalType().GetUnqualifiedType()


def name_of(type_: lldb.SBType) -> str:
    """In the PDB of a mingw program, LLDB takes the symbol of a class's RTTI for its name."""
    name: str = type_.GetName() or ""
    if not name.startswith("_Z"):
        return name
    from .demangling import class_of_symbol

    return class_of_symbol(name, debugger_ids[-1])


def shown_type(type_: lldb.SBType, is_of_value: bool = True) -> Type | None:
    """With a value, the runtime already reads its target. A type alone is taken to be of the selected one."""
    record = record_type(type_)
    is_record = record.GetTypeClass() & (lldb.eTypeClassClass | lldb.eTypeClassStruct | lldb.eTypeClassUnion)
    if not is_record:
        return None
    name = name_of(record)
    if not is_of_value and name.startswith(registry.library_prefixes):
        focus(_selected_target())
    return registry.find(name, lambda: _may_be_protobufs(record, is_of_value))


def _may_be_protobufs(record: lldb.SBType, is_of_value: bool) -> bool:
    names = (record.GetName(), record.GetDirectBaseClassAtIndex(0).GetName())
    is_named = any(signs.NAMESPACE in (name or "").partition("<")[0] for name in names)
    if is_of_value or not (is_named or not record.IsTypeComplete()):
        return is_named or (name_of(record) not in registry.foreign_names and not record.IsTypeComplete())
    target = _selected_target()
    if not is_named and not _has_protobuf(target):
        return False
    focus(target)
    return True


def _selected_target() -> lldb.SBTarget:
    return lldb.SBDebugger.FindDebuggerWithID(debugger_ids[-1]).GetSelectedTarget()


def focus(target: lldb.SBTarget) -> None:
    """Makes the runtime read this target, since a debugger may have several."""
    from .program import focused

    if focused.focus(target):
        registry.forget_memory()


def _has_protobuf(target: lldb.SBTarget) -> bool:
    is_shared = any(signs.LIBRARY in (each.GetFileSpec().GetFilename() or "") for each in target.module_iter())
    return is_shared or any(target.FindSymbols(name).GetSize() for name in signs.SYMBOLS)
