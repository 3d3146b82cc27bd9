"""The GDB printers that a binary carries. They are embedded only in ELF files."""

from __future__ import annotations

from .elf_symbols import ElfFile

_SECTION = ".debug_gdb_scripts"


class EmbeddedPrinters:
    def __init__(self, path: str) -> None:
        self._file = ElfFile(path)

    def exist(self) -> bool:
        return self._file.section_has(_SECTION, b"dbgviz_printers_of_")

    def include(self, catalog_id: str) -> bool:
        return self._file.section_has(_SECTION, f'"id":"{catalog_id}"'.encode())
