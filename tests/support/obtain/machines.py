"""Other processors: Debian's cross compiler for each, and a root with its own builds of the libraries.

The compilers are unpacked rather than installed, since they conflict with g++-multilib.
"""

from __future__ import annotations

import sysconfig
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from support.obtain import debian

SUITE, GCC = "bookworm", 12
LIBRARIES = ("libprotobuf-dev", f"libstdc++-{GCC}-dev", "libonnx-dev")


@dataclass(frozen=True)
class Machine:
    name: str  # As qemu has it.
    triple: str
    architecture: str  # As Debian has it.
    elf_number: bytes  # The bytes of `e_machine`.

    def __str__(self) -> str:
        return self.name

    @property
    def root(self) -> Path:
        return debian.packages(SUITE, *LIBRARIES, architecture=self.architecture).root

    @property
    def libraries(self) -> list[Path]:
        return [self.root / each / self.triple for each in ("usr/lib", "lib")]

    @property
    def flags(self) -> tuple[str, ...]:
        """For clang and dbgviz. The harness takes them to mean the cross compiler when it is asked for GCC."""
        return f"--target={self.triple}", f"--sysroot={self.root}"

    @property
    def link_flags(self) -> tuple[str, ...]:
        return (*self.flags, f"-L{self.libraries[0]}", *(f"-Wl,-rpath-link,{each}" for each in self.libraries))

    @property
    def gcc(self) -> tuple[str, ...]:
        usr = debian.packages(SUITE, f"g++-{GCC}-{self.triple}").root / "usr"
        libraries = usr / "lib" / sysconfig.get_config_var("MULTIARCH")
        return "env", f"LD_LIBRARY_PATH={libraries}", f"{usr}/bin/{self.triple}-g++-{GCC}"

    @property
    def emulator(self) -> tuple[str, ...]:
        """Debian 12's qemu cannot list a program's memory for a debugger. Debian 13's can, and is linked statically."""
        qemu = debian.packages("trixie", "qemu-user", with_dependencies=False).root / f"usr/bin/qemu-{self.name}"
        # Without the variable, the loader goes by this machine's cache of libraries.
        return str(qemu), "-L", str(self.root), "-E", f"LD_LIBRARY_PATH={':'.join(map(str, self.libraries))}"


AARCH64 = Machine("aarch64", "aarch64-linux-gnu", "arm64", b"\xb7\0")
ARM = Machine("arm", "arm-linux-gnueabihf", "armhf", b"\x28\0")
S390X = Machine("s390x", "s390x-linux-gnu", "s390x", b"\0\x16")
MACHINES = (AARCH64, ARM, S390X)


def machine_in(flags: Sequence[str]) -> Machine | None:
    return next((each for each in MACHINES if f"--target={each.triple}" in flags), None)


def machine_of(executable: Path) -> Machine | None:
    """None for a program that runs here as it is."""
    with executable.open("rb") as file:
        header = file.read(20)
    return next((each for each in MACHINES if header.startswith(b"\x7fELF") and header[18:] == each.elf_number), None)
