"""A catalog's types, each parsed and compiled when first used."""

from __future__ import annotations

import json
from functools import cached_property, partial
from typing import TYPE_CHECKING, Callable, Collection, Container

from ..base.damage import Mismatch, NotGenerated, Unavailable
from ..target.memory import ReadAt
from ..target.selection import abi_for
from .compiler import Compiler
from .elements import element_groups, whole_array
from .messages import Field, Message
from .quick_readers import array_reader, text_reader
from .strings import whole_text
from .views import View

if TYPE_CHECKING:
    from ..target.abi import Abi
    from ..target.modules import Modules
    from .child_groups import Elements
    from .generated_file import Index
    from .registry import Registry
    from .shapes import Premises, Shape
    from .specs import FieldSpec, SignaturesSpec, TypeSpec


SCALAR_KINDS = frozenset(("bool", "int", "char", "float", "enum", "pointer"))


class SignatureTable:
    def __init__(self, spec: SignaturesSpec) -> None:
        self._spec = spec

    def domain(self, name: str) -> str:
        return self._spec.get("aliases", {}).get(name, name)

    def history(self, domain: str, operator: str) -> dict[int, str]:
        """Each signature that an operator has had, by the version that brought it."""
        return {int(since): text for since, text in self._spec["domains"].get(domain, {}).get(operator, {}).items()}


class Catalog:
    is_learned = False  # From the program itself, so that there is nothing to verify.
    prototypes: Container[int] = ()  # The default instances of the DynamicMessages that have been met.

    def __init__(self, index: Index, types_text: str, registry: Registry) -> None:
        self.index = index
        self.registry = registry
        self.memory = registry.memory(index.pointer_size, index.byte_order)
        self.compiler = Compiler(self.memory, lambda address, name: self.abi.virtual_base(address, name))
        self._unparsed = dict(line.split("\t", 1) for line in types_text.split("\n") if line)
        self._types: dict[str, Type] = {}
        self._shapes: dict[str, Shape] = {}
        self._signatures: dict[str, SignatureTable] = {}
        self._extensions: dict[str, dict[int, Field]] = {}

    @cached_property
    def abi(self) -> Abi:
        return abi_for(self.index.triple, self.memory, self._modules)

    def _modules(self) -> Modules | None:
        verifier = self.registry.verifier()
        return None if verifier is None else verifier.modules(self)

    @property
    def names(self) -> Collection[str]:
        return self._unparsed.keys()

    def spec_of(self, name: str) -> TypeSpec:
        """A copy of its own, which the caller may change."""
        if name not in self._unparsed:
            raise NotGenerated(f"{name} was not generated")
        spec: TypeSpec = json.loads(self._unparsed[name])
        return spec

    def type(self, name: str) -> Type:
        if name not in self._types:
            self._types[name] = Type(self, name, self.spec_of(name))
        return self._types[name]

    def message_type(self, schema_name: str) -> Type | None:
        return self.type(self.index.messages[schema_name]) if schema_name in self.index.messages else None

    def signatures(self, table: str) -> SignatureTable:
        if table not in self._signatures:
            self._signatures[table] = SignatureTable(json.loads(self._unparsed[f"signatures of {table}"]))
        return self._signatures[table]

    def shape(self, key: str) -> Shape:
        from .shapes import Shape

        if key not in self._shapes:
            self._shapes[key] = Shape(json.loads(self._unparsed.get(f"shape of {key}", "{}")), self.shape)
        return self._shapes[key]

    @cached_property
    def globals_prefix(self) -> int:
        """How far a default instance lies behind the address that protobuf's tables hold for it."""
        spec = self.index.spec.get("structs", {}).get("MessageGlobalsBase")
        return -(-spec["size"] // 8) * 8 if spec is not None and spec["members"] else 0

    @cached_property
    def is_lite(self) -> bool:
        return self.message_base("Message") is None

    def message_base(self, identifier: str) -> Type | None:
        """Protobuf's own class of that name. A schema may have a message of the same name in a package `protobuf`."""
        named = (self.type(name) for name in self.index.roots if name.endswith(f"protobuf::{identifier}"))
        return next((each for each in named if each.is_message_base), None)

    def find_type(self, name: str) -> Type | None:
        """Looks in this file first, even for a type that gets no printer."""
        return self.type(name) if name in self._unparsed else self.registry.find(name)

    def extensions_of(self, schema_name: str) -> dict[int, Field]:
        """The extensions of a message that any loaded file or the program knows, by number."""
        reader = self.registry.program_types()
        return {
            **({} if reader is None else reader.extensions_of(schema_name)),
            **self.generated_extensions(schema_name),
        }

    def generated_extensions(self, schema_name: str) -> dict[int, Field]:
        found: dict[int, Field] = {}
        for file in reversed(self.registry.files):
            found.update(file.catalog._own_extensions(schema_name) if file.enabled else {})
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
        self.is_closed = spec.get("closed", False)
        self.json_names = spec.get("json_names", {})
        self.are_json_names_in_doubt = spec.get("json_names_in_doubt", False)
        self.why_opaque = spec.get("reason", "")
        self.is_scalar = self.kind in SCALAR_KINDS
        self.digits = spec.get("digits", 0)  # Of a float's significand, unless it is a `float` or a `double`.
        self.is_rare_number = bool(self.digits) or (self.kind == "int" and self.size > 8)
        self.is_reference = spec.get("reference", False)
        self.is_polymorphic = spec.get("polymorphic", False)
        self.is_message_base = spec.get("message_base", False)
        self.is_dynamic = spec.get("dynamic", False)  # Its vtable is that of every DynamicMessage.
        self.is_message = self.is_message_base or "message" in spec
        self.has_vtable = self.is_polymorphic or "message" in spec
        self.is_part = spec.get("part", False)  # Such as a container, which is mostly compared along with its owner.
        self.is_judged = self.kind == "record" and "shape" in spec and not self.is_part

    def fitting(self, address: int | None) -> Type:
        """The type of this name that describes an object, which may be another loaded file's.

        It raises Mismatch if there is none, and other Damage for a message that is not alive or is of another class.
        """
        verifier = self.catalog.registry.verifier()
        return self if verifier is None else verifier.fitting(self, address)

    def require_match(self, address: int | None) -> None:
        """For a reader that was made for this very type."""
        if not self.fitting(address).is_same_as(self):
            raise Mismatch(self.name, "another loaded file describes this object")

    def is_same_as(self, other: Type) -> bool:
        def enums(type_: Type) -> list[object]:
            fields = type_.message.fields if type_.message else ()
            return [field.of.enumerators for field in fields if field.type == "enum" and field.of is not None]

        return other is self or (other.spec == self.spec and enums(other) == enums(self))

    def element_groups(self, address: int) -> list[tuple[Elements, int]]:
        """This is how a group reaches a container inside it, since `elements` imports the groups."""
        return element_groups(self, address)

    @property
    def debugger_name(self) -> str:
        """As the debugger spells it, once it has."""
        return self.catalog.registry.debugger_names.get(self.name, self.name)

    @property
    def shape(self) -> Shape | None:
        return self.catalog.shape(self.spec["shape"]) if "shape" in self.spec else None

    @property
    def premises(self) -> Premises | None:
        if "premises" not in self.spec:
            return None
        from .shapes import Premises

        return Premises(self.spec["premises"], self.catalog.shape)

    @cached_property
    def target(self) -> Type | None:
        """What a pointer points at, or an array holds."""
        return self.catalog.type(self.spec["target"]) if "target" in self.spec else None

    @cached_property
    def view(self) -> View | None:
        return View(self.catalog, self.spec["view"]) if "view" in self.spec else None

    @cached_property
    def message(self) -> Message | None:
        return Message(self, self.spec["message"]) if "message" in self.spec else None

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
        return text_reader(self, partial(whole_text, self))

    @cached_property
    def read_array(self) -> ReadAt:
        """This is a faster `whole_array`."""
        return array_reader(self, partial(whole_array, self))
