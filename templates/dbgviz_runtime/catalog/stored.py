"""The stored catalogs of protobuf's releases, and those of other libraries' builds (docs/internals/universal.md).

Each kind's text starts with a line that lists them. Each names its index and its types by the numbers of the lines that
follow, so that those which are equal stand once. It is compressed, as a debugger has to parse it at each start.
"""

from __future__ import annotations

import json
import zlib
from binascii import a2b_base64
from functools import cached_property
from typing import TYPE_CHECKING

from .generated_file import GeneratedFile

if TYPE_CHECKING:
    from .registry import Registry
    from .specs import LibrarySpec, StoredSpec
    from .types import Catalog

_GZIP = 16 + zlib.MAX_WBITS


class StoredCatalog:
    def __init__(self, spec: StoredSpec, lines: list[str], registry: Registry) -> None:
        self._spec, self._lines, self._registry = spec, lines, registry
        self.version, self.library, self.triple = spec["version"], spec["library"], spec["target"]
        self.own_schema, self.own_layout, self.own_bytes = spec["own_schema"], spec["own_layout"], spec["own_bytes"]
        self.table_shape = spec["table_shape"]

    @cached_property
    def texts(self) -> tuple[str, str]:
        """Its index and its types, as a generated file has them."""
        index = {"protobuf_version": self.version, "target": self.triple, "own_schema": self.own_schema}
        return _texts(index, self._spec, self._lines)

    @cached_property
    def catalog(self) -> Catalog:
        return GeneratedFile(self._registry, *self.texts).catalog


class StoredLibrary:
    def __init__(self, spec: LibrarySpec, lines: list[str], registry: Registry) -> None:
        self.title, self.module, self.page, self.mark = spec["title"], spec["module"], spec["page"], spec["mark"]
        self._spec, self._lines, self._registry = spec, lines, registry

    @cached_property
    def file(self) -> GeneratedFile:
        return GeneratedFile(self._registry, *_texts({}, self._spec, self._lines))


def _texts(index: dict[str, object], spec: StoredSpec | LibrarySpec, lines: list[str]) -> tuple[str, str]:
    for number in spec["index"]:
        index.update(json.loads(lines[number]))
    numbers = (n for first, last in json.loads(lines[spec["types"]]) for n in range(first, last + 1))
    return json.dumps(index), "".join(f"{lines[number]}\n" for number in numbers)


def unpacked(packed: str) -> str:
    return zlib.decompress(a2b_base64(packed), _GZIP).decode() if packed else ""


def stored_catalogs(packed: str, registry: Registry) -> list[StoredCatalog]:
    lines = unpacked(packed).splitlines()
    return [StoredCatalog(spec, lines, registry) for spec in json.loads(lines[0])] if lines else []


def stored_libraries(packed: str, registry: Registry) -> list[StoredLibrary]:
    lines = unpacked(packed).splitlines()
    return [StoredLibrary(spec, lines, registry) for spec in json.loads(lines[0])] if lines else []
