"""The program's executable and shared libraries."""

from __future__ import annotations

import os
from contextlib import suppress

from .elf import ElfFile, Symbol
from .memory import Target
from .program import MappedFile

_UNUSABLE = (OSError, KeyError, OverflowError, *ElfFile.MALFORMED)


class Module:
    def __init__(self, loaded: MappedFile) -> None:
        self._stamp = _stamp(loaded.path)
        self._loaded = loaded
        self.file = ElfFile(loaded.path)
        self.file_name = os.path.basename(os.path.realpath(loaded.path))
        self._bias = loaded.text_address - self.file.sections[".text"].address
        self._symbol_files = [self.file]
        if loaded.symbols_path:
            with suppress(*_UNUSABLE):
                self._symbol_files.append(ElfFile(loaded.symbols_path))

    def covers(self, address: int) -> bool:
        return self.file.covers(address - self._bias)

    def symbol(self, name: str) -> Symbol | None:
        with suppress(*_UNUSABLE):
            for file in self._symbol_files:
                found = file.symbol(name)
                if found is not None and _stamp(self._loaded.path) == self._stamp:
                    return Symbol(found.address + self._bias, found.size)
        return None

    def is_what_runs(self, target: Target) -> bool:
        """False for a file that was rebuilt after the program started."""
        note = self.file.sections.get(".note.gnu.build-id")
        if note is None:
            return True
        build_id = self.file.contents(note)
        return target.read(note.address + self._bias, len(build_id)) in (build_id, None)


def _stamp(path: str) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_mtime_ns, status.st_size


def open_modules(files: list[MappedFile], target: Target) -> list[Module]:
    """Those that can be read. The rest offer no evidence."""
    modules = []
    for loaded in files:
        with suppress(*_UNUSABLE):
            module = Module(loaded)
            if module.is_what_runs(target):
                modules.append(module)
    return modules
