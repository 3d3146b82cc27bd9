"""The protobuf release that a module uses, from the names of shared libraries."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..target.modules import Module
from .findings import RELEASE, Finding, difference

_LIBRARY = re.compile(r"libprotobuf(?:-lite)?d?\.so\.(\d+(?:\.\d+)*)", re.ASCII)
# From 3.6 to 3.21, the soname counts up with the series: libprotobuf.so.32 is 3.21.
_SONAME_LEAD = 11
_COUNTED_SONAMES = range(17, 33)


class Release(NamedTuple):
    """3.21.12 is series 21, patch 12. The first number of a version says nothing that the series does not."""

    series: int
    patch: int | None


def generated_release(version: int) -> Release:
    return Release(version // 1000 % 1000, version % 1000)


def version_text(version: int) -> str:
    return "{}.{}.{}".format(version // 1000000, *generated_release(version))


def _numbers(name: str | None) -> list[int]:
    match = _LIBRARY.fullmatch(name or "")
    return [] if match is None else [int(part) for part in match.group(1).split(".")]


def library_release(soname: str | None, file_name: str) -> Release | None:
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


def compare_release(module: Module, modules: list[Module], version: int | None) -> Finding | None:
    """None when the module names no shared protobuf."""
    if version is None:
        return None
    expected = generated_release(version)
    for soname in filter(_numbers, (module.file.soname, *module.file.needed)):
        file_name = next((each.file_name for each in modules if each.file.soname == soname), soname or "")
        found = library_release(soname, file_name)
        if found is None:
            continue
        if found.series != expected.series:
            return difference(f"it uses {file_name}, which is not protobuf {version_text(version)}")
        if found.patch not in (None, expected.patch):
            return Finding(f"{file_name} is another patch release")
        return Finding(f"{file_name} is the same release", proves=RELEASE)
    return None
