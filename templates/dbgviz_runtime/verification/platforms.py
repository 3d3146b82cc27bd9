"""The machine and the standard library, as the catalog and as the program name them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterator

from ..target.abi import CHECKED_MSVC_STL, DEBUG_MODE, LIBCXX, LIBSTDCXX, MSVC_STL, OLD_LIBSTDCXX
from .findings import LIBRARY, Finding, difference

if TYPE_CHECKING:
    from ..catalog.generated_file import Index
    from ..target.modules import Module, Modules
    from ..target.program import Program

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
# Every release has these two. The method's symbol spells out std::string.
_METHOD = "google::protobuf::MessageLite::SerializeToString"
_EMPTY_STRING = "google", "protobuf", "internal", "fixed_address_empty_string"


def processor_family(name: str) -> str | None:
    return next((family for family, starts in _FAMILIES.items() if name.lower().startswith(starts)), None)


def address_mask(program: Program) -> int:
    """AArch64 ignores the top byte of a pointer, and Android's allocator puts a tag there."""
    machine = program.machine()
    return (1 << (56 if machine is not None and processor_family(machine[0]) == "AArch64" else 64)) - 1


def machine_differences(index: Index, modules: Modules) -> Iterator[Finding]:
    machine = modules.program.machine()
    if machine is None:
        return
    name, pointer_size, byte_order = machine
    if pointer_size != index.pointer_size:
        yield difference(f"its pointers have {pointer_size} bytes, not {index.pointer_size}")
    if byte_order != index.byte_order:
        yield difference(f"it is {byte_order}-endian, not {index.byte_order}-endian")
    found, expected = processor_family(name), processor_family(index.triple)
    if found and expected not in (None, found):
        yield difference(f"its processor is {found}, not {expected}")
    if not modules.could_be_for(index.triple):
        yield difference(f"it is in the {modules.format_name} format, and so not for {index.triple}")


def abi_differences(modules: Modules, vptr: int) -> Iterator[Finding]:
    other = modules.other_abi_of(vptr)
    if other is not None:
        yield difference(f"it has the {other} C++ ABI, not the {modules.abi.title} one")


def generated_library(index: Index) -> str:
    """Microsoft's has a macro for a signature, and the others have their inline namespaces."""
    if index.iterator_debug_level is not None:
        return CHECKED_MSVC_STL if index.iterator_debug_level else MSVC_STL
    namespaces = index.inline_namespaces
    name = (
        LIBSTDCXX
        if "__cxx11" in namespaces
        else LIBCXX
        if namespaces & {"__1", "__2", "__ndk1", "__Cr"}
        else OLD_LIBSTDCXX
    )
    return name + DEBUG_MODE * ("__debug" in namespaces)


def library_of(protobuf: Module, *, is_shared: bool) -> str | None:
    """By the symbols of the module that has protobuf. Where their names do not tell, one leads to an empty string."""
    has_text = protobuf.exported_names.__contains__ if is_shared else protobuf.symbols.has_text
    found = protobuf.abi.library_in_symbols(_METHOD, has_text, tells_mode=is_shared)
    empty = None if found else protobuf.find_variable(*_EMPTY_STRING)
    if empty is None:
        return found
    found = protobuf.abi.library_of_empty_string(empty.address)
    return None if found == LIBCXX else found  # It may not have been constructed yet.


def compare_library(found: str, index: Index, *, tells_mode: bool = True) -> Finding:
    expected = generated_library(index)
    if found != (expected if tells_mode else expected.replace(DEBUG_MODE, "")):
        return difference(f"it uses {found}, not {expected}")
    return Finding(f"it uses {found} too", LIBRARY)
