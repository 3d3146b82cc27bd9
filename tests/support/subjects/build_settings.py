"""The project whose members' sizes tell how it was compiled: by the compiler's account, and by the visualizers'."""

from __future__ import annotations

import re
import shutil
import struct
from pathlib import Path

from support.harness.paths import FIXTURES

TYPES = ("OfTarget", "OfSource")
SETTINGS = re.findall(r"\bX\((\w+)\)", (FIXTURES / "build_settings/settings.h").read_text())


def copy_project(folder: Path) -> Path:
    """Adds views whose summaries list the sizes that dbgviz finds."""
    shutil.copytree(FIXTURES / "build_settings", folder)
    summary = " ".join(f"{{size{n}}}" for n in range(len(SETTINGS)))
    probes = "".join(f'probe.size{n} = "sizeof($Self::of{name})"\n' for n, name in enumerate(SETTINGS))
    views = (f'[[view]]\ntype = "{name}"\nsummary = "{name}: {summary}"\n{probes}' for name in TYPES)
    (folder / "settings.toml").write_text("".join(views))
    return folder


def compiled_sizes(binary: Path, type_name: str) -> dict[str, int]:
    _, mark, rest = binary.read_bytes().partition(f"<{type_name}>".encode().ljust(12, b"\0"))
    assert mark, f"{binary} has no report of {type_name}"
    return dict(zip(SETTINGS, struct.unpack_from(f"<{len(SETTINGS)}I", rest)))


def numbers_in(summary: str) -> list[int]:
    return [int(number, 0) for number in re.findall(r"0x[0-9a-f]+|\d+", summary)]


def shown_sizes(text: str, type_name: str) -> dict[str, int]:
    """From a natvis file, or from what a debugger printed."""
    (summary,) = re.findall(rf"{type_name}: ([^<\n]*)", text)
    return dict(zip(SETTINGS, numbers_in(summary)))


def defined(sizes: dict[str, int]) -> set[str]:
    return {name for name, size in sizes.items() if size > 1}


def differing(one: dict[str, int], other: dict[str, int]) -> set[str]:
    return {name for name in SETTINGS if one[name] != other[name]}
