"""One loaded printers.py or formatters.py. It stays text until a debugger asks about a type."""

from __future__ import annotations

TYPE_CHECKING = False  # Importing `typing` would be most of the cost of loading a file.
if TYPE_CHECKING:
    from .registry import Registry
    from .specs import IndexSpec
    from .types import Catalog, Type

_NAMED_INPUTS = 3


class Index:
    """What a file says about itself. Each of its three tables leads from a name to a type of the catalog."""

    def __init__(self, text: str) -> None:
        import json

        spec: IndexSpec = json.loads(text)
        self.spec = spec
        self.id, self.inputs, self.protobuf_version = spec["id"], spec["inputs"], spec["protobuf_version"]
        self.triple, self.pointer_size, self.byte_order = spec["target"], spec["pointer_size"], spec["byte_order"]
        self.own_schema = spec.get("own_schema")
        self.iterator_debug_level = spec.get("iterator_debug_level")
        self.has_debug_redact = spec.get("has_debug_redact", False)
        self.traced = spec.get("traced", [])
        self.inline_namespaces = frozenset(spec["inline_namespaces"])
        self.roots, self.containers, self.messages = spec["roots"], spec["containers"], spec["messages"]
        self._spellings: dict[bool, dict[str, list[str]]] = {}

    def own_name(self, name: str, is_container: bool = False) -> str | None:
        """The catalog's name for what a debugger spells so."""
        roots = self.containers if is_container else self.roots
        if name in roots:
            return roots[name]
        if is_container not in self._spellings:
            self._spellings[is_container] = {}
            for spelling in roots:
                self._spellings[is_container].setdefault(last_identifier(spelling), []).append(spelling)
        candidates = self._spellings[is_container].get(last_identifier(name))
        if not candidates:
            return None

        from ..base.type_names import normalise

        wanted = normalise(name, self.inline_namespaces)
        return next((roots[each] for each in candidates if normalise(each, self.inline_namespaces) == wanted), None)

    @property
    def table_shape(self) -> int:
        """It is the same for two catalogs that read a program's tables in the same way."""
        from zlib import crc32

        structs = self.spec.get("structs", {})
        names = ("DescriptorTable", "MigrationSchema", "MessageGlobalsBase")
        is_split = "split_offset_" in structs.get("ReflectionSchema", {"members": {}})["members"]
        return crc32(repr([is_split, *map(structs.get, names)]).encode())

    @property
    def title(self) -> str:
        from ..base.report_text import first_few

        return first_few(self.inputs, _NAMED_INPUTS)


def last_identifier(name: str) -> str:
    """A type's name without its scopes, template arguments, dimensions or leading keywords."""
    return name.partition("<")[0].partition("[")[0].rpartition("::")[2].strip().rpartition(" ")[2]


class GeneratedFile:
    def __init__(self, registry: Registry, index_text: str, types_text: str) -> None:
        self.texts = (index_text, types_text)
        self._registry = registry
        self._enabled = True
        self._index: Index | None = None
        self._catalog: Catalog | None = None

    @property
    def name(self) -> str:
        return f"{','.join(self.index.inputs)}@{self.index.id[:8]}"

    @property
    def has_secret_keys(self) -> bool:
        """Whether some view has the format `secrets`."""
        return '"format":"secrets(' in self.texts[1]

    @property
    def enabled(self) -> bool:
        return self._enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self._enabled = enabled
        self._registry.forget_names()

    @property
    def index(self) -> Index:
        if self._index is None:
            self._index = Index(self.texts[0])
        return self._index

    @property
    def catalog(self) -> Catalog:
        if self._catalog is None:
            from .types import Catalog

            self._catalog = Catalog(self.index, self.texts[1], self._registry)
        return self._catalog

    def find(self, name: str, is_container: bool = False) -> Type | None:
        own = self.index.own_name(name, is_container)
        return None if own is None else self.catalog.type(own)
