"""Has WinDbg's engine show a minidump through a natvis file, under wine.

The engine is Microsoft's own, of 2017. It needs three stand-ins: one for XmlLite.dll, one for the views of the standard
library that a newer debugger brings, and a copy of each PDB without the records that hide its classes from the engine.
"""

from __future__ import annotations

import re
import shutil
from pathlib import Path
from typing import Sequence

from support.harness import pdb_copies
from support.harness.caching import cached, once, scratch_directory
from support.harness.debuggers import Shown
from support.harness.minidumps import WindowsProgram, minidump_of, windows_binary, windows_object
from support.harness.paths import FIXTURES
from support.harness.processes import describe
from support.harness.wine import windows_path, wine
from support.obtain.debian import own_suite, upstream_source
from support.obtain.windbg_engine import engine_dlls

SOURCES = FIXTURES / "windbg"
STOCK_VIEWS = SOURCES / "standard_library.natvis"
MOST_DEPTH = 40
MOST_ELEMENTS = 10_000
# A row ends where the next starts, since a string may hold a line break.
ROW = re.compile(r"^((?: {4})+)(?=\S)", re.MULTILINE)
PARTS = re.compile(
    r'(\["(?:[^"\\]|\\.)*"\]|.*?)(?: +: (?:0x[\da-f]+ : )?(.*?))?(?: *\[Type: [^\n]*\])? *\n*', re.DOTALL
)


class NotLoadedError(Exception):
    """The engine refused the natvis file, or complained of it."""


@once
def _client() -> Path:
    """The client, beside the engine and the stand-in that it loads."""
    pugixml = upstream_source(own_suite(), "pugixml") / "src"
    flags = [f"-isystem{pugixml}", "-DPUGIXML_HEADER_ONLY", "-DPUGIXML_WCHAR_MODE", "-O1"]
    files = [
        windows_binary("engine_client.exe", [windows_object(SOURCES / "engine_client.cc")], ["-ldbgeng", "-luuid"]),
        windows_binary("XmlLite.dll", [windows_object(SOURCES / "xmllite_stand_in.cc", flags)]),
        SOURCES / "engine_client.exe.manifest",
        *engine_dlls(),
    ]
    return cached("windbg", files, lambda out: [shutil.copy(file, out) for file in files]) / files[0].name


def transcript(dump: Path, symbols: Path, commands: Sequence[str]) -> str:
    directory = scratch_directory()
    (directory / "commands").write_text("".join(f"{command}\n" for command in commands))
    overrides = {"WINEDLLOVERRIDES": "mscoree=;mshtml=;dbgeng,dbghelp,dbgmodel,xmllite=n"}
    result = wine(
        [_client(), windows_path(dump), windows_path(symbols), "commands", "transcript"], directory, overrides
    )
    if result.returncode != 0:
        raise RuntimeError(describe(result))
    return (directory / "transcript").read_bytes().decode()


def symbols_of(program: WindowsProgram) -> Path:
    files = [file.with_suffix(".pdb") for file in (program.executable, *program.dlls)]
    return cached(
        "pdb-copies",
        [*files, Path(pdb_copies.__file__)],
        lambda out: [
            (out / pdb.name).write_bytes(pdb_copies.without_own_name_typedefs(pdb.read_bytes())) for pdb in files
        ],
    )


@once
def shown_by_windbg(
    program: WindowsProgram, natvis: Path, expressions: tuple[str, ...], whole: bool = False
) -> dict[str, Shown]:
    """Each expression expanded, in the frame that called the stop.

    With `whole`, a collection goes on past its first hundred elements, and a pointer would be taken for an array.
    """
    # An arena leads round in circles, which the engine would follow.
    copy = scratch_directory() / natvis.name
    copy.write_text(re.sub(r'<Item Name="\[arena\]".*?</Item>', "", natvis.read_text(), flags=re.DOTALL))
    loads = [f".nvload {windows_path(file)}" for file in (STOCK_VIEWS, copy)]
    limit = f",{MOST_ELEMENTS}" if whole else ""
    questions = [f"dx -r{MOST_DEPTH} {expression}{limit}" for expression in expressions]
    text = transcript(minidump_of(program).path, symbols_of(program), [*loads, ".frame 1", *questions])
    loading, *answers = re.split(r"^dx -r\d+ .*\n", text, flags=re.MULTILINE)
    if loading.count("Successfully loaded") != len(loads) or "Error" in loading:
        raise NotLoadedError(loading)
    return dict(zip(expressions, map(_parsed, answers), strict=True))


def _parsed(answer: str) -> Shown:
    top, *rest = ROW.split(answer)
    return _tree([(0, top), *((len(indent) // 4, row) for indent, row in zip(rest[::2], rest[1::2]))])[0]


def _tree(rows: list[tuple[int, str]]) -> tuple[Shown, ...]:
    starts = [index for index, (depth, _) in enumerate(rows) if depth == rows[0][0]]
    found = []
    for start, end in zip(starts, [*starts[1:], None]):
        name, text = PARTS.fullmatch(rows[start][1]).groups()
        # The engine adds the first to every object, and the second to every string literal.
        if name not in ("[<Raw View>]", "Length"):
            found.append(Shown(name, text or "", _tree(rows[start + 1 : end])))
    return tuple(found)
