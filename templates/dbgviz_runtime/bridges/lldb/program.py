"""The target that the shown value belongs to, as the Target and the Program that the runtime reads."""

from __future__ import annotations

from typing import TYPE_CHECKING

import lldb

from ...base import limits

if TYPE_CHECKING:
    from ...target.program import DebugType, Thread

_CACHE_LINE = 512
_NO_CACHE = "target.process.disable-memory-cache"


class LldbProgram:
    def __init__(self) -> None:
        self._target = lldb.SBTarget()
        self.stop = (-1, -1)  # The ids of the process and of its stop.
        self._is_live = False
        self._modules: tuple[object, object] = None, None

    def focus(self, target: lldb.SBTarget) -> bool:
        """Returns whether this is another process or another stop than before."""
        process = target.GetProcess()
        stop = (process.GetUniqueID(), process.GetStopID(True))
        self._target = target
        if stop == self.stop:
            return False
        self.stop, self._is_live = stop, process.GetPluginName() == "gdb-remote"
        return True

    def read(self, address: int, size: int) -> bytes | None:
        if size >= limits.READ_PIECE_BYTES and self._is_live:
            return self._read_uncached(address, size)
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

    def _read_uncached(self, address: int, size: int) -> bytes | None:
        """Until the program goes on, LLDB would keep a copy of all that it has read."""
        debugger = self._target.GetDebugger().GetInstanceName()
        before = lldb.SBDebugger.GetInternalVariableValue(_NO_CACHE, debugger).GetStringAtIndex(0)
        lldb.SBDebugger.SetInternalVariable(_NO_CACHE, "true", debugger)
        try:
            return self._read(address, size)
        finally:
            lldb.SBDebugger.SetInternalVariable(_NO_CACHE, before, debugger)

    def _read(self, address: int, size: int) -> bytes | None:
        data = self._target.GetProcess().ReadMemory(address, size, lldb.SBError())
        if data is None or len(data) != size:
            data = self._read_file(address, size)
        return bytes(data) if data is not None and len(data) == size else None

    def _read_file(self, address: int, size: int) -> bytes | None:
        """A core leaves out read-only data. The target finds it in the program's files, but one section at a time."""
        in_file = self._target.ResolveLoadAddress(address)
        section = in_file.GetSection()
        if not section.IsValid():
            return None
        data: bytes | None = self._target.ReadMemory(in_file, size, lldb.SBError())
        segment = section.GetParent() or section
        if (data is None or len(data) != size) and not segment.GetPermissions() & lldb.ePermissionsWritable:
            offset = address - segment.GetLoadAddress(self._target)
            if 0 <= offset <= segment.GetFileByteSize() - size:
                data = segment.GetSectionData(offset, size).ReadRawData(lldb.SBError(), 0, size)
        return data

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
        """A rebuilt library may take the place of another, so their number is not enough."""
        moment = self.stop, self._target.GetNumModules()
        if self._modules[0] != moment:
            self._modules = moment, [module.GetUUIDString() for module in self._target.module_iter()]
        return self._target.GetProcess().GetUniqueID(), self._modules[1]

    def machine(self) -> tuple[str, int, str] | None:
        triple, is_big = self._target.GetTriple(), self._target.GetByteOrder() == lldb.eByteOrderBig
        return (triple, self._target.GetAddressByteSize(), "big" if is_big else "little") if triple else None

    def _module(self, handle: int) -> lldb.SBModule:
        return self._target.ResolveLoadAddress(handle).GetModule() if handle else self._target.GetModuleAtIndex(0)

    def _start_of(self, module: lldb.SBModule) -> int | None:
        start = module.GetObjectFileHeaderAddress().GetLoadAddress(self._target)
        return None if start == lldb.LLDB_INVALID_ADDRESS else int(start)

    def executable_start(self) -> int | None:
        return self._start_of(self._module(0))

    def library_starts(self) -> list[int]:
        return list(filter(None, map(self._start_of, self._target.modules[1:])))

    def files_of(self, module: int) -> list[str]:
        found = self._module(module)
        return list(dict.fromkeys(filter(None, (found.GetFileSpec().fullpath, found.GetSymbolFileSpec().fullpath))))

    def mapped_path(self, module: int) -> str | None:
        region = lldb.SBMemoryRegionInfo()
        self._target.GetProcess().GetMemoryRegionInfo(module, region)
        return region.GetName() or None

    def writable_regions(self) -> list[range]:
        """A minidump need not record permissions, and then all that it has counts."""
        listed, region, found = self._target.GetProcess().GetMemoryRegions(), lldb.SBMemoryRegionInfo(), {}
        for index in range(listed.GetSize()):
            if listed.GetMemoryRegionAtIndex(index, region) and region.IsReadable():
                found[range(region.GetRegionBase(), region.GetRegionEnd())] = region.IsWritable()
        return [each for each, is_writable in found.items() if is_writable] or list(found)

    def threads(self, most_frames: int) -> list[Thread]:
        from .threads import threads

        return threads(self._target.GetProcess(), most_frames)

    def debug_type(self, name: str, module: int | None) -> DebugType | None:
        from .debug_types import find

        return find(name, self._target if module is None else self._module(module))

    def debug_constant(self, name: str, module: int | None) -> int | None:
        from .debug_types import find_constant

        return find_constant(name, self._target if module is None else self._module(module), self._target)

    def warn(self, text: str) -> None:
        stream = self._target.GetDebugger().GetErrorFile()
        stream.Write(f"{text}\n".encode())
        stream.Flush()


focused = LldbProgram()
