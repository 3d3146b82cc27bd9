"""A catalog whose messages and enums are learned from the program, one at a time. Its containers are a teacher's."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Callable

from ..base.damage import Damage, Unavailable
from .generated_file import GeneratedFile
from .specimens import Specimens
from .types import Catalog

if TYPE_CHECKING:
    from .registry import Registry
    from .specs import TypeSpec


class LearnedCatalog(Catalog):
    is_learned = True

    def __init__(self, teacher: Catalog) -> None:
        super().__init__(teacher.index, "", teacher.registry)
        self.teacher, self.compiler = teacher, teacher.compiler
        self.specimens = Specimens(teacher)
        self._declared: dict[str, Callable[[], TypeSpec]] = {}

    def declare(self, name: str, describe: Callable[[], TypeSpec]) -> str:
        """The type is described when it is first used. If that raises Damage, the type is opaque."""
        self._declared.setdefault(name, describe)
        return name

    def spec_of(self, name: str) -> TypeSpec:
        if name not in self._declared:
            return self.specimens.derived.get(name) or self.teacher.spec_of(name)
        try:
            return self._declared[name]()
        except Damage as damage:
            reason = damage.reason if isinstance(damage, Unavailable) else f"the tables of {name} are damaged: {damage}"
            return {"kind": "opaque", "size": 0, "reason": reason}


class Placeholders(Catalog):
    """Each of its types says only that an object is some message. The object's vtable must tell the rest."""

    is_learned = True

    def __init__(self, registry: Registry, triple: str, pointer_size: int, byte_order: str) -> None:
        index = {"id": "", "inputs": [], "target": triple, "pointer_size": pointer_size, "byte_order": byte_order}
        index.update(protobuf_version=None, inline_namespaces=[], roots={}, containers={}, messages={})
        super().__init__(GeneratedFile(registry, json.dumps(index), "").index, "", registry)

    def spec_of(self, name: str) -> TypeSpec:
        return {"kind": "record", "size": 0, "message_base": True}
