"""The selected inferior, as the Target and the Program that the runtime reads."""

from __future__ import annotations

import re
from typing import Iterator

import gdb

from ...target.program import ClassLayout, MappedFile, is_flattened

_SYMBOL = re.compile(r"(.+?)(?: \+ (\d+))? in section ")
_RECORDS = (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION)
_EXECUTABLE = re.compile(r"Local exec file:\s+`(.*)',\s+file type")
_CORE = re.compile(r"Local core dump file:\s+`(.*)',\s+file type")
_TEXT = re.compile(r"^\s*(0x[0-9a-f]+) - 0x[0-9a-f]+ is \.text(?: in (.*))?$", re.MULTILINE)


def _members(record: gdb.Type, prefix: str, start: int) -> Iterator[tuple[str, int]]:
    for field in record.fields():
        position = getattr(field, "bitpos", None)  # A static member has none.
        if position is None or field.is_base_class or field.artificial or field.bitsize or field.type is None:
            continue
        offset, type_ = start + position // 8, field.type.strip_typedefs()
        if field.name:
            yield prefix + field.name, offset
        if type_.code in _RECORDS and is_flattened(field.name, type_.tag):
            yield from _members(type_, f"{prefix}{field.name}." if field.name else prefix, offset)


def core_file() -> str | None:
    core = _CORE.search(gdb.execute("info files", to_string=True))
    return None if core is None else core[1]


class GdbProgram:
    def read(self, address: int, size: int) -> bytes | None:
        try:
            return bytes(gdb.selected_inferior().read_memory(address, size))
        except (gdb.error, OverflowError):
            return None

    def symbol_at(self, address: int) -> tuple[str, int] | None:
        try:
            match = _SYMBOL.match(gdb.execute(f"info symbol {address:#x}", to_string=True))
        except (gdb.error, UnicodeError):
            return None
        return None if match is None else (match.group(1), int(match.group(2) or 0))

    def identity(self) -> object:
        inferior = gdb.selected_inferior()
        return inferior.num, inferior.pid, gdb.objfiles()

    def mapped_files(self) -> list[MappedFile]:
        try:
            listing = gdb.execute("info files", to_string=True)
        except (gdb.error, UnicodeError):
            return []
        executable = _EXECUTABLE.search(listing)
        separate = {each.owner.username: each.filename for each in gdb.objfiles() if each.owner is not None}
        paths = {path or (executable[1] if executable else ""): int(at, 16) for at, path in _TEXT.findall(listing)}
        return [MappedFile(path, address, separate.get(path)) for path, address in paths.items()]

    def layout_of(self, name: str) -> ClassLayout | None:
        try:
            record = gdb.lookup_type(name).strip_typedefs()
            return ClassLayout(record.sizeof, dict(_members(record, "", 0))) if record.code in _RECORDS else None
        except (gdb.error, UnicodeError):
            return None

    def warn(self, text: str) -> None:
        """On a line of its own, since GDB may be in the middle of a value."""
        gdb.write(f"\n{text.encode('ascii', 'backslashreplace').decode()}\n", gdb.STDERR)
