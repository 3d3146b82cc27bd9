"""The selected inferior, as the Target and the Program that the runtime reads."""

from __future__ import annotations

import re
from bisect import bisect
from functools import lru_cache
from typing import TYPE_CHECKING

import gdb

from ...base.formatting import unescaped

if TYPE_CHECKING:
    from ...target.program import DebugType, Thread

_SYMBOL = r"(.+?)(?: \+ (\d+))? in section "
_CORE = r"Local core dump file:\s+`(.*)',\s+file type"
_SECTION = r"(0x[0-9a-f]+) - 0x[0-9a-f]+ is (?!load)"
_MAPPING = r"(?m)^\s*(0x[0-9a-f]+)\s+(0x[0-9a-f]+)\s[^/\n]*(/.*?)\s*$"
_REGION = r"(?m)^\s*(0x[0-9a-f]+)\s+(0x[0-9a-f]+)\s+0x[0-9a-f]+\s+\w+[ \t]*([-r][-w][-x][ps])?"
_SMALLEST_PAGE = 4096


def output_of(command: str) -> str:
    try:
        output = gdb.execute(command, to_string=True)
    except (gdb.error, UnicodeError):
        return ""
    if not output.startswith('~"'):
        return output
    # Under MI, newer GDBs capture each line as a quoted record of that protocol.
    return re.sub(r'(?m)^~"(.*)"\n', lambda record: unescaped(record[1]).decode("utf-8", "replace"), output)


def _objfiles_of(module: int) -> list[gdb.Objfile]:
    """A module's own, and then that of its separate debug file."""
    wanted = gdb.solib_name(module) if module else gdb.selected_inferior().progspace.filename
    own = [each for each in gdb.objfiles() if each.owner is None and wanted in (each.username, each.filename)][:1]
    return own + [each for each in gdb.objfiles() if each.owner in own]


def core_file() -> str | None:
    core = re.search(_CORE, output_of("info files"))
    return None if core is None else core[1]


@lru_cache(maxsize=None)
def _section_starts(_inferior: int, _pid: int) -> list[int]:
    """Those of the files that fill in a core. A live process has none."""
    listing = output_of("info files")
    return sorted({int(start, 16) for start in re.findall(_SECTION, listing)}) if re.search(_CORE, listing) else []


gdb.events.new_objfile.connect(lambda _: _section_starts.cache_clear())
gdb.events.exited.connect(lambda _: _section_starts.cache_clear())


class GdbProgram:
    def read(self, address: int, size: int) -> bytes | None:
        inferior = gdb.selected_inferior()
        try:
            data = bytes(inferior.read_memory(address, size))
            if data[-1:] != b"\0":
                return data
            # In a core whose files have moved, GDB fills in zeros from the first gap between two sections onwards.
            starts = _section_starts(inferior.num, inferior.pid)
            inside = starts[bisect(starts, address) : bisect(starts, address + size - 1)]
            for start, end in zip(inside, [*inside[1:], address + size]):
                data = data[: start - address] + bytes(inferior.read_memory(start, end - start)) + data[end - address :]
            return data
        except (gdb.error, OverflowError):
            return None

    def symbol_at(self, address: int) -> tuple[str, int] | None:
        match = re.match(_SYMBOL, output_of(f"info symbol {address:#x}"))
        return None if match is None else (match.group(1), int(match.group(2) or 0))

    def identity(self) -> object:
        inferior = gdb.selected_inferior()
        return inferior.num, inferior.pid, gdb.objfiles()

    def machine(self) -> tuple[str, int, str] | None:
        inferior = gdb.selected_inferior()
        if not inferior.pid and not gdb.objfiles():
            return None
        pointer_size = gdb.Value(0).type.pointer().sizeof
        return (
            inferior.architecture().name(),
            pointer_size,
            "big" if "big endian" in output_of("show endian") else "little",
        )

    def executable_start(self) -> int | None:
        headers = output_of("info auxv").partition("AT_PHDR")[2].partition("\n")[0].rpartition(" 0x")[2]
        return int(headers, 16) & -_SMALLEST_PAGE if headers else None

    def library_starts(self) -> list[int]:
        return []  # It has an executable's start only for ELF, where this is not asked.

    def files_of(self, module: int) -> list[str]:
        return [each.filename or "" for each in _objfiles_of(module)]

    def mapped_path(self, module: int) -> str | None:
        mappings = re.findall(_MAPPING, output_of("info proc mappings"))
        return next((path for start, end, path in mappings if int(start, 16) <= module < int(end, 16)), None)

    def core_file(self) -> str | None:
        return core_file()

    def writable_regions(self) -> list[range]:
        """Of a core, GDB lists only the mapped files. Before GDB 12 it lists no permissions, and so all count."""
        listing = "" if core_file() is not None else output_of("info proc mappings")
        regions = re.findall(_REGION, listing)
        return [range(int(start, 16), int(end, 16)) for start, end, rights in regions if rights[:2] in ("", "rw")]

    def threads(self, most_frames: int) -> list[Thread]:
        from .threads import threads

        return threads(most_frames)

    def debug_type(self, name: str, module: int | None) -> DebugType | None:
        from .debug_types import find

        return find(name, None if module is None else _objfiles_of(module)[:1])

    def debug_constant(self, name: str, module: int | None) -> int | None:
        from .debug_types import find_constant

        return find_constant(name, gdb.objfiles() if module is None else _objfiles_of(module)[:1])

    def warn(self, text: str) -> None:
        """On a line of its own, since GDB may be in the middle of a value."""
        gdb.write(f"\n{text.encode('ascii', 'backslashreplace').decode()}\n", gdb.STDERR)
