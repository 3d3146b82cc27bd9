"""The stored catalogs: one for each protobuf release, standard library and processor (docs/internals/universal.md).

Their text starts with a line that lists them. Each names its index and its types by the numbers of the lines that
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
    from .specs import StoredSpec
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
        for number in self._spec["index"]:
            index.update(json.loads(self._lines[number]))
        numbers = (n for first, last in json.loads(self._lines[self._spec["types"]]) for n in range(first, last + 1))
        return json.dumps(index), "".join(f"{self._lines[number]}\n" for number in numbers)

    @cached_property
    def catalog(self) -> Catalog:
        return GeneratedFile(self._registry, *self.texts).catalog


def unpacked(packed: str) -> str:
    return zlib.decompress(a2b_base64(packed), _GZIP).decode() if packed else ""


def stored_catalogs(packed: str, registry: Registry) -> list[StoredCatalog]:
    lines = unpacked(packed).splitlines()
    return [StoredCatalog(spec, lines, registry) for spec in json.loads(lines[0])] if lines else []
