"""The target that the shown value belongs to, as the Target and the Program that the runtime reads."""

from __future__ import annotations

from typing import Iterator

import lldb

from ...base import limits
from ...target.program import ClassLayout, MappedFile, is_flattened

_CACHE_LINE = 512


def _members(record: lldb.SBType, prefix: str, start: int) -> Iterator[tuple[str, int]]:
    for field in record.fields:
        if field.IsBitfield():
            continue
        name, offset, type_ = field.GetName(), start + field.GetOffsetInBytes(), field.GetType().GetCanonicalType()
        if name:
            yield prefix + name, offset
        if is_flattened(name, type_.GetName()):
            yield from _members(type_, f"{prefix}{name}." if name else prefix, offset)


def _has_incomplete_base(record: lldb.SBType) -> bool:
    """LLDB 19 then gets the size and some offsets wrong."""
    bases = (base.GetType().GetCanonicalType() for base in record.bases)
    return any(not base.IsTypeComplete() or _has_incomplete_base(base) for base in bases)


class LldbProgram:
    def __init__(self) -> None:
        self._target = lldb.SBTarget()
        self._stop: tuple[int, int] | None = None
        self._is_live = False

    def focus(self, target: lldb.SBTarget) -> bool:
        """Returns whether this is another process or another stop than before."""
        process = target.GetProcess()
        stop = (process.GetUniqueID(), process.GetStopID(True))
        self._target = target
        if stop == self._stop:
            return False
        self._stop, self._is_live = stop, process.GetPluginName() == "gdb-remote"
        return True

    def read(self, address: int, size: int) -> bytes | None:
        if not (_CACHE_LINE < size <= limits.CACHED_READ_BYTES and self._is_live):
            return self._read(address, size)
        # LLDB caches a longer read whole, and it outlives a write to a large variable that starts inside it.
        lines = []
        for start in range(0, size, _CACHE_LINE):
            line = self._read(address + start, min(_CACHE_LINE, size - start))
            if line is None:
                return None
            lines.append(line)
        return b"".join(lines)

    def _read(self, address: int, size: int) -> bytes | None:
        data = self._target.GetProcess().ReadMemory(address, size, lldb.SBError())
        if data is None or len(data) != size:
            # A core leaves out read-only data, which the target finds in the program's files.
            in_file = self._target.ResolveLoadAddress(address)
            data = self._target.ReadMemory(in_file, size, lldb.SBError()) if in_file.GetSection().IsValid() else None
        return bytes(data) if data is not None and len(data) == size else None

    def symbol_at(self, address: int) -> tuple[str, int] | None:
        symbol = self._target.ResolveLoadAddress(address).GetSymbol()
        if not symbol.IsValid() or not symbol.GetName():
            return None
        return symbol.GetName(), address - symbol.GetStartAddress().GetLoadAddress(self._target)

    def core_file(self) -> str | None:
        """Before LLDB 19, a core's path is unknown, and so empty."""
        process = self._target.GetProcess()
        if "core" not in (process.GetPluginName() or "") and process.GetPluginName() != "minidump":
            return None
        return (process.GetCoreFile().fullpath or "") if hasattr(process, "GetCoreFile") else ""

    def identity(self) -> object:
        return self._target.GetProcess().GetUniqueID(), self._target.GetNumModules()

    def mapped_files(self) -> list[MappedFile]:
        files = []
        for module in self._target.module_iter():
            path, symbols = module.GetFileSpec().fullpath, module.GetSymbolFileSpec().fullpath
            address = module.FindSection(".text").GetLoadAddress(self._target)
            if path and address != lldb.LLDB_INVALID_ADDRESS:
                files.append(MappedFile(path, address, None if symbols == path else symbols))
        return files

    def layout_of(self, name: str) -> ClassLayout | None:
        # Without the leading colons, LLDB would take a class of this name from any namespace.
        record = self._target.FindFirstType(f"::{name}").GetCanonicalType()
        if not record.IsValid() and name.endswith("::Impl_"):
            outer = self._target.FindFirstType(f"::{name.rpartition('::')[0]}")
            record = outer.FindDirectNestedType("Impl_") if hasattr(outer, "FindDirectNestedType") else record
        if not record.IsValid() or not record.IsTypeComplete():
            return None
        members: dict[str, int | None] = dict(_members(record, "", 0))
        if _has_incomplete_base(record):
            return ClassLayout(None, dict.fromkeys(members))
        return ClassLayout(record.GetByteSize(), members)

    def warn(self, text: str) -> None:
        stream = self._target.GetDebugger().GetErrorFile()
        stream.Write(f"{text}\n".encode())
        stream.Flush()


focused = LldbProgram()
