"""How the stored catalogs of ONNX Runtime's packages are made, and how their file is written."""

from __future__ import annotations

from pathlib import Path
from typing import Callable, NamedTuple

from dbgviz_runtime.catalog.stored import unpacked
from dbgviz_runtime.target.elf import code_mark, segments_of
from support.harness.paths import STORED_LIBRARIES
from support.harness.tool import visualizers
from support.subjects import onnxruntime_dnnl as debians
from support.subjects import onnxruntime_package as condas
from support.subjects.stored_catalogs import Stored, catalog_in, compact, decoded, encoded, packed

# The runtime looks at the catalogs only for a type whose name starts so.
PREFIXES = ("Ort::", "OrtValue", "OrtSession", "onnxruntime::")


class Build(NamedTuple):
    title: str
    library: Callable[[], Path]
    flags: Callable[[], tuple[str, ...]]


BUILDS = {
    "onnxruntime-conda": Build(
        "conda-forge's ONNX Runtime 1.24.2", lambda: condas.prefix() / "lib/libonnxruntime.so", condas.header_flags
    ),
    "onnxruntime-debian": Build(
        "Debian 13's ONNX Runtime 1.21", lambda: debians.runtime().libraries / "libonnxruntime.so", debians.header_flags
    ),
}


def catalogs_of(name: str) -> list[Stored]:
    build = BUILDS[name]
    data = build.library().read_bytes()
    segments = segments_of(lambda at, size: data[at : at + size], 8, "<")
    mark = code_mark(segments, lambda segment, at, size: data[segment.offset + at : segment.offset + at + size])
    heading = {
        "title": build.title,
        "module": "libonnxruntime.so",
        "page": "docs/libraries/onnxruntime.md",
        "mark": mark,
    }
    index, specs = catalog_in(visualizers(condas.INTERNALS, "--", *build.flags()))
    index.update(id="", inputs=[build.title])
    # The place of a view in its file would change with every edit above it.
    for spec in (each for each in specs.values() if isinstance(each, dict) and "origin" in each.get("view", {})):
        spec["view"]["origin"] = ""
    return [Stored(heading, [compact(index)], sorted(f"{name}\t{compact(spec)}" for name, spec in specs.items()))]


def stored() -> dict[str, list[Stored]]:
    return decoded(unpacked(STORED_LIBRARIES.read_text().partition("\n")[2].strip()))


def file_text(catalogs: dict[str, list[Stored]]) -> str:
    return f"{' '.join(PREFIXES)}\n{packed(encoded(catalogs, order=str))}"
