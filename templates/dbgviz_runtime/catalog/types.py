"""A catalog's types, each parsed and compiled when first used."""

from __future__ import annotations

import json
from functools import cached_property, partial
from typing import TYPE_CHECKING, Callable, NamedTuple

from ..base.damage import NotGenerated, Unavailable
from ..target.memory import Memory, ReadAt
from .compiler import Compiler
from .elements import element_groups
from .messages import Field, Message
from .quick_readers import array_reader, text_reader
from .views import View

if TYPE_CHECKING:
    from .child_groups import Elements
    from .generated_file import Index
    from .registry import Registry
    from .specs import FieldSpec, SignaturesSpec, TypeSpec


SCALAR_KINDS = frozenset(("bool", "int", "char", "float", "enum", "pointer"))


class Struct:
    """One of protobuf's own tables. Raises Damage for a struct or member that the headers did not have."""

    def __init__(self, catalog: Catalog, name: str) -> None:
        spec = catalog.index.spec.get("structs", {}).get(name)
        if spec is None:
            raise Unavailable(f"the headers have no {name}")
        self._readers, self._members, self.size = catalog.memory.readers, spec["members"], spec["size"]

    def has(self, member: str) -> bool:
        return member in self._members

    def read(self, address: int, member: str) -> int:
        offset, size = self._members.get(member, (0, 0))
        if f"u{8 * size}" not in self._readers:
            raise Unavailable(f"the headers have no number {member}")
        return int(self._readers[f"u{8 * size}"](address + offset))


class ExpectedLayout(NamedTuple):
    """What debug info should say of a class. `of` names a nested class, if that is the one to compare."""

    of: str | None
    size: int
    offsets: dict[str, int]


class SignatureTable:
    def __init__(self, spec: SignaturesSpec) -> None:
        self._spec = spec

    def domain(self, name: str) -> str:
        return self._spec.get("aliases", {}).get(name, name)

    def history(self, domain: str, operator: str) -> dict[int, str]:
        """Each signature that an operator has had, by the version that brought it."""
        return {int(since): text for since, text in self._spec["domains"].get(domain, {}).get(operator, {}).items()}


class Catalog:
    def __init__(self, index: Index, types_text: str, registry: Registry) -> None:
        self.index = index
        self.registry = registry
        self.memory = Memory(registry.get_target(), index.spec["pointer_size"], index.spec["byte_order"])
        self.compiler = Compiler(self.memory)
        self._unparsed = dict(line.split("\t", 1) for line in types_text.split("\n") if line)
        self._types: dict[str, Type] = {}
        self._signatures: dict[str, SignatureTable] = {}
        self._extensions: dict[str, dict[int, Field]] = {}

    def type(self, name: str) -> Type:
        if name not in self._types:
            if name not in self._unparsed:
                raise NotGenerated(f"{name} was not generated")
            self._types[name] = Type(self, name, json.loads(self._unparsed[name]))
        return self._types[name]

    def message_type(self, schema_name: str) -> Type | None:
        return self.type(self.index.messages[schema_name]) if schema_name in self.index.messages else None

    def signatures(self, table: str) -> SignatureTable:
        if table not in self._signatures:
            self._signatures[table] = SignatureTable(json.loads(self._unparsed[f"signatures of {table}"]))
        return self._signatures[table]

    def find_type(self, name: str) -> Type | None:
        """Looks in this file first, even for a type that gets no printer."""
        return self.type(name) if name in self._unparsed else self.registry.find(name)

    def extensions_of(self, schema_name: str) -> dict[int, Field]:
        """The extensions of a message that any loaded file knows, by number."""
        found: dict[int, Field] = {}
        for file in self.registry.files:
            found.update(file.catalog._own_extensions(schema_name))
        return {**found, **self._own_extensions(schema_name)}

    def _own_extensions(self, schema_name: str) -> dict[int, Field]:
        if schema_name not in self._extensions:
            specs: list[FieldSpec] = json.loads(self._unparsed.get(f"extensions of {schema_name}", "[]"))
            self._extensions[schema_name] = {spec["number"]: Field(self, spec, is_extension=True) for spec in specs}
        return self._extensions[schema_name]


class Type:
    def __init__(self, catalog: Catalog, name: str, spec: TypeSpec) -> None:
        self.catalog = catalog
        self.memory = catalog.memory
        self.name = name
        self.spec = spec
        self.kind = spec["kind"]
        self.size = spec["size"]
        self.length = spec.get("length", 0)
        self.signed = spec.get("signed", False)
        self.enumerators = spec.get("values", [])
        self.schema_name = spec.get("schema_name")  # Only an enum of a schema has one here.
        self.json_names = spec.get("json_names", {})
        self.are_json_names_in_doubt = spec.get("json_names_in_doubt", False)
        self.why_opaque = spec.get("reason", "")
        self.is_scalar = self.kind in SCALAR_KINDS
        self.digits = spec.get("digits", 0)  # Of a float's significand, unless it is a `float` or a `double`.
        self.is_rare_number = bool(self.digits) or (self.kind == "int" and self.size > 8)
        self.is_reference = spec.get("reference", False)
        self.is_polymorphic = spec.get("polymorphic", False)
        self.is_message_base = spec.get("message_base", False)
        self.is_message = self.is_message_base or "message" in spec

    def require_match(self, address: int | None) -> None:
        """Raises Mismatch if the program's class is not this one."""
        verifier = self.catalog.registry.verifier()
        if verifier is not None and self not in verifier.cleared:
            verifier.require_match(self, address)

    def element_groups(self, address: int) -> list[tuple[Elements, int]]:
        """This is how a group reaches a container inside it, since `elements` imports the groups."""
        return element_groups(self, address)

    @property
    def expected_layout(self) -> ExpectedLayout | None:
        spec = self.spec.get("layout")
        return None if spec is None else ExpectedLayout(spec.get("of"), spec["size"], spec["members"])

    @cached_property
    def target(self) -> Type | None:
        """What a pointer points at, or an array holds."""
        return self.catalog.type(self.spec["target"]) if "target" in self.spec else None

    @cached_property
    def view(self) -> View | None:
        return View(self.catalog, self.spec["view"]) if "view" in self.spec else None

    @cached_property
    def message(self) -> Message | None:
        return Message(self.catalog, self.spec["message"]) if "message" in self.spec else None

    @cached_property
    def enum_names(self) -> dict[int, str]:
        """Among aliases, the first declared name wins, as it does in protobuf."""
        return {number: name for name, number in reversed(self.enumerators)}

    @cached_property
    def encoding(self) -> str:
        """A scalar's reader by name, such as `i32`."""
        name = f"{'f' if self.kind == 'float' else 'i' if self.signed else 'u'}{8 * self.size}"
        if not self.is_scalar or self.is_rare_number or name not in self.memory.readers:
            raise Unavailable(f"{self.name} is not a number of a supported width")
        return name

    @cached_property
    def read(self) -> ReadAt:
        """Reads a scalar of this type at an address."""
        if not self.is_rare_number:
            return self.memory.readers[self.encoding]
        rare = self.catalog.compiler.rare_numbers
        return partial(rare.real, digits=self.digits) if self.digits else rare.i128 if self.signed else rare.u128

    @cached_property
    def read_text(self) -> Callable[[int], bytes]:
        """Reads the whole of a string of this type at an address."""
        return text_reader(self, self.memory.read)

    @cached_property
    def read_text_if_small(self) -> ReadAt:
        """As `read_text`, but a long string may come as a Stretch."""
        return text_reader(self, self.memory.read_if_small)

    @cached_property
    def read_array(self) -> ReadAt:
        """This is a faster `whole_array`."""
        return array_reader(self)
