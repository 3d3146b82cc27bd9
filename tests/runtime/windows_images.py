"""Windows binaries that Clang and lld-link have made, loaded into a fake memory by what llvm-readobj says of them."""

from __future__ import annotations

import re
from pathlib import Path

from dbgviz_runtime.target.memory import Memory
from dbgviz_runtime.target.modules import Modules
from dbgviz_runtime.target.selection import modules_of
from support.harness.caching import cached, once
from support.harness.minidumps import microsoft_binary
from support.harness.paths import FIXTURES
from support.harness.processes import output_of

PROCESSORS = ("x86_64", "i686", "aarch64")


def binary(name: str, text: str, *flags: str, processor: str = "x86_64", dlls: tuple[Path, ...] = ()) -> Path:
    """Nothing runs here. At -O2, Clang runs the constructors of global variables itself."""
    header = FIXTURES / "windows/hierarchy.h"
    text = text.replace("#include HIERARCHY", header.read_text().replace("#pragma once", ""))
    source = cached("source", [text], lambda out: (out / "source.cc").write_text(text)) / "source.cc"
    return microsoft_binary(name, source, ["-O2", *flags], processor, dlls)


@once
def description(file: Path) -> str:
    options = ("--file-headers", "--sections", "--coff-basereloc", "--coff-exports", "--coff-imports")
    return output_of(["llvm-readobj-19", *options, file])


def numbers(text: str, key: str) -> list[int]:
    return [int(each, 0) for each in re.findall(rf"^ *{key}: (\w+)$", text, re.MULTILINE)]


class Image:
    def __init__(self, file: Path, start: int | None = None, *, is_relocated: bool = True) -> None:
        text, content = description(file), file.read_bytes()
        [preferred], [size], [header] = (numbers(text, key) for key in ("ImageBase", "SizeOfImage", "SizeOfHeaders"))
        self.file, self.start = file, start or preferred
        self.pointer_size = 8 if "AddressSize: 64bit" in text else 4
        self.data = bytearray(content[:header].ljust(size, b"\0"))
        self.sections: dict[str, range] = {}
        columns = (numbers(text, key) for key in ("VirtualAddress", "VirtualSize", "PointerToRawData", "RawDataSize"))
        for name, at, length, stored_at, stored in zip(re.findall(r"Name: (\.\w+) \(", text), *columns):
            self.data[at : at + stored] = content[stored_at : stored_at + stored]
            self.sections[name] = range(self.start + at, self.start + at + length)
        assert ".CRT" not in self.sections, "a constructor was left to run"
        for found in re.findall(r"Type: (?:DIR64|HIGHLOW)\s+Address: (\w+)", text) if is_relocated else ():
            place = slice(int(found, 0), int(found, 0) + self.pointer_size)
            moved = int.from_bytes(self.data[place], "little") + self.start - preferred
            self.data[place] = moved.to_bytes(self.pointer_size, "little")
        exports = re.findall(r"Name: (\S+)\s+RVA: (\w+)", text)
        self.exports = {name: self.start + int(at, 0) for name, at in exports}


class WindowsProcess:
    """As a debugger that knows neither symbols nor types."""

    def __init__(self, *images: Image) -> None:
        self.images = images
        self.reads = 0
        self.warnings: list[str] = []

    def modules(self, triple: str = "x86_64-pc-windows-msvc") -> Modules:
        return modules_of(self, Memory(self, self.images[0].pointer_size, "little"), triple)

    def read(self, address: int, size: int) -> bytes | None:
        self.reads += 1
        for image in self.images:
            if 0 <= address - image.start <= len(image.data) - size:
                return bytes(image.data[address - image.start :][:size])
        return None

    def symbol_at(self, address: int) -> None:
        return None

    def identity(self) -> int:
        return 0

    def machine(self) -> tuple[str, int, str]:
        return "", self.images[0].pointer_size, "little"

    def executable_start(self) -> int:
        return self.images[0].start

    def library_starts(self) -> list[int]:
        return [image.start for image in self.images[1:]]

    def files_of(self, module: int) -> list[str]:
        return [str(image.file) for image in self.images if image.start == (module or self.images[0].start)]

    def core_file(self) -> None:
        return None

    def debug_type(self, name: str, module: int | None) -> None:
        return None

    def debug_constant(self, name: str, module: int | None) -> None:
        return None

    def warn(self, text: str) -> None:
        self.warnings.append(text)
