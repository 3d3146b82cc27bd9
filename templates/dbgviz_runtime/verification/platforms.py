"""The machine and the standard library, as the catalog and as the program name them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterator

from .findings import LIBRARY, Finding, difference

if TYPE_CHECKING:
    from ..catalog.generated_file import Index
    from ..target.modules import Module

LIBSTDCXX, OLD_LIBSTDCXX, LIBCXX = "libstdc++", "libstdc++ with _GLIBCXX_USE_CXX11_ABI=0", "libc++"
_DEBUG_MODE = " in debug mode"

# Compilers and debuggers each have their own names. The size of a pointer and the byte order tell the variants apart.
_FAMILIES = {
    "x86": ("x86", "amd64", "i386", "i486", "i586", "i686"),
    "AArch64": ("aarch64", "arm64"),
    "Arm": ("arm", "thumb"),
    "PowerPC": ("powerpc", "ppc", "rs6000"),
    "RISC-V": ("riscv",),
    "MIPS": ("mips",),
    "s390": ("s390", "systemz"),
    "LoongArch": ("loongarch",),
    "SPARC": ("sparc",),
}
# Every release has this method, and its symbol spells out std::string.
METHOD = b"11MessageLite17SerializeToStringEP"
STRINGS = {b"NSt7__cxx11": LIBSTDCXX, b"Ss": OLD_LIBSTDCXX, b"NSt": LIBCXX}


def _family(name: str) -> str | None:
    return next((family for family, starts in _FAMILIES.items() if name.lower().startswith(starts)), None)


def machine_differences(index: Index, machine: tuple[str, int, str]) -> Iterator[Finding]:
    name, pointer_size, byte_order = machine
    if pointer_size != index.pointer_size:
        yield difference(f"its pointers have {pointer_size} bytes, not {index.pointer_size}")
    if byte_order != index.byte_order:
        yield difference(f"it is {byte_order}-endian, not {index.byte_order}-endian")
    if _family(name) and _family(index.triple) not in (None, _family(name)):
        yield difference(f"its processor is {_family(name)}, not {_family(index.triple)}")


def generated_library(index: Index) -> str:
    """The inline namespaces that the generator met are the standard library's signature."""
    namespaces = index.inline_namespaces
    name = (
        LIBSTDCXX
        if "__cxx11" in namespaces
        else LIBCXX
        if namespaces & {"__1", "__2", "__ndk1", "__Cr"}
        else OLD_LIBSTDCXX
    )
    return name + _DEBUG_MODE * ("__debug" in namespaces)


def exported_library(protobuf: Module) -> str | None:
    """By the names that a shared protobuf exports."""
    names = protobuf.memory.read(protobuf.dynamic_names.start, len(protobuf.dynamic_names))
    at = names.find(METHOD)
    found = next(
        (name for start, name in STRINGS.items() if at >= 0 and names.startswith(start, at + len(METHOD))), None
    )
    return found and found + _DEBUG_MODE * (b"St7__debug6vector" in names)


def compare_library(found: str, index: Index, *, tells_mode: bool = True) -> Finding:
    expected = generated_library(index)
    if found != (expected if tells_mode else expected.replace(_DEBUG_MODE, "")):
        return difference(f"it uses {found}, not {expected}")
    return Finding(f"it uses {found} too", LIBRARY)
