"""Reads the structs in which protobuf keeps its own tables, at the offsets that the headers gave."""

from __future__ import annotations

from ..base.damage import Unavailable
from ..target.memory import Memory
from .types import Catalog


class Struct:
    """Raises Unavailable for a struct or member that the headers did not have."""

    def __init__(self, catalog: Catalog, name: str, memory: Memory) -> None:
        spec = catalog.index.spec.get("structs", {}).get(name)
        if spec is None:
            raise Unavailable(f"the headers have no {name}")
        self._readers, self._members, self.size = memory.readers, spec["members"], spec["size"]

    def has(self, member: str) -> bool:
        return member in self._members

    def offset_of(self, member: str) -> int:
        return self._member(member)[0]

    def size_of(self, member: str) -> int:
        return self._member(member)[1]

    def read(self, address: int, member: str) -> int:
        offset, size = self._member(member)
        return int(self._readers[f"u{8 * size}"](address + offset))

    def _member(self, name: str) -> tuple[int, int]:
        if name not in self._members:
            raise Unavailable(f"the headers have no {name}")
        return self._members[name]
