"""The protobuf release that a module uses, from the names and versions of shared libraries."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NamedTuple

from .findings import RELEASE, Finding, difference, doubt

if TYPE_CHECKING:
    from ..catalog.generated_file import Index
    from ..target.modules import Module

_LIBRARIES = ("libprotobuf", "libprotobufd", "libprotobuf-lite", "libprotobuf-lited")
# From 3.6 to 3.21, the soname counts up with the series: libprotobuf.so.32 is 3.21.
_SONAME_LEAD = 11
_COUNTED_SONAMES = range(17, 33)
_FIRST_CORDS, _FIRST_HINT_BITS = 23, 30
_FIRST_SHORT_VERSION = 22  # From this series on, a library may leave out the first number of the version.


class Release(NamedTuple):
    """3.21.12 is series 21, patch 12. The first number of a version says nothing that the series does not."""

    series: int
    patch: int | None


def generated_release(version: int) -> Release:
    return Release(version // 1000 % 1000, version % 1000)


def version_text(version: int) -> str:
    return "{}.{}.{}".format(version // 1000000, *generated_release(version))


def has_cords(index: Index) -> bool:
    """Whether a field of bytes that asks for a Cord gets one."""
    return generated_release(index.protobuf_version or 0).series >= _FIRST_CORDS


def has_hint_bits(index: Index) -> bool:
    """Before, an old DynamicMessage may number a bit for a field without presence, but never uses it."""
    return generated_release(index.protobuf_version or 0).series >= _FIRST_HINT_BITS


def linked_protobuf(module: Module) -> str:
    """The name of the shared protobuf that a module is or uses. It is empty if there is none."""
    return next(filter(is_protobuf, (module.name, *module.needed)), "")


def is_protobuf(library: str) -> bool:
    return library.partition(".so")[0].partition(".dll")[0] in _LIBRARIES


def _numbers(name: str) -> list[int]:
    parts = name.partition(".so.")[2].split(".")
    return [int(part) for part in parts] if is_protobuf(name) and all(map(str.isdecimal, parts)) else []


def library_release(soname: str, file_name: str) -> Release | None:
    short, full = _numbers(soname), _numbers(file_name) or _numbers(soname)
    if not short:
        return None
    if len(full) == 4:  # CMake's, up to 22: libprotobuf.so.3.21.12.0
        return Release(full[1], full[2])
    if len(full) == 3 and (len(short) == 3 or full[1]):  # libprotobuf.so.33.5.0
        return Release(full[0], full[1])
    if len(short) == 1 and short[0] in _COUNTED_SONAMES:  # libprotobuf.so.32.0.12; a last 0 may stand for any patch.
        return Release(short[0] - _SONAME_LEAD, full[2] or None if len(full) == 3 else None)
    return None


def declared_release(version: tuple[int, ...]) -> Release | None:
    """Of a library that has its version inside it: 3.21.12.0, or 33.1.0.0."""
    if len(version) < 3 or not version[0]:
        return None
    return Release(*version[:2]) if version[0] >= _FIRST_SHORT_VERSION else Release(*version[1:3])


def shared_release(library: str, module: Module | None) -> tuple[Release | None, str]:
    """`library` is the name under which a shared protobuf is linked, and `module` is that library, if it is loaded.

    It also gives the name that was gone by.
    """
    file_name = library
    if module is not None and len(_numbers(library)) == 1:  # Then only its file's name has the patch number.
        path = (
            os.path.realpath(module.paths[0]) if module.is_same_as_file else module.program.mapped_path(module.handle)
        )
        file_name = os.path.basename(path or library)
    declared = None if module is None else declared_release(module.version)
    return library_release(library, file_name) or declared, file_name


def compare_release(library: str, module: Module | None, version: int) -> Finding:
    expected, (found, file_name) = generated_release(version), shared_release(library, module)
    if not found:
        return doubt(f"the name {file_name} does not tell the release")
    if found.series != expected.series:
        return difference(f"it uses {file_name}, which is not protobuf {version_text(version)}")
    if found.patch is None and not _numbers(file_name)[1:]:
        return doubt(f"the name {file_name} does not tell the patch release")
    if found.patch not in (None, expected.patch):
        return doubt(f"{file_name} is another patch release")
    return Finding(f"{file_name} is the same release", RELEASE)
