"""Protobuf messages: their fields, and the one rule for which of them are set."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Callable, NamedTuple

from ..base.damage import Corrupt, Unavailable
from .elements import element_count
from .expressions import Format
from .strings import text_prefix

if TYPE_CHECKING:
    from .specs import Code, FieldSpec, Label, MessageSpec
    from .types import Catalog, Type


ANY, TIMESTAMP, DURATION = (f"google.protobuf.{name}" for name in ("Any", "Timestamp", "Duration"))
FIELD_MASK = "google.protobuf.FieldMask"


class HasBit(NamedTuple):
    offset: int  # Of a 32-bit word.
    mask: int

    @property
    def bit(self) -> int:
        return self.mask.bit_length() - 1

    @property
    def code(self) -> Code:
        return f"{{u32[{self.offset}]}} & {self.mask}"


class Oneof(NamedTuple):
    offset: int  # Of the 32-bit word that holds the number of the field that is set.
    name: str


class Member(NamedTuple):
    offset: int
    type: Type


class Field:
    def __init__(self, catalog: Catalog, spec: FieldSpec, *, is_extension: bool = False) -> None:
        self._catalog = catalog
        self._spec = spec
        self.name, self.number, self.type, self.label = spec["name"], spec["number"], spec["type"], spec["label"]
        self.accessor = spec.get("accessor", self.name.lower())
        self.json_name = spec.get("json_name")
        self.key = spec.get("key")
        self.default = spec.get("default")
        self.packed = spec.get("packed", False)
        self.debug_redact = spec.get("debug_redact", False)
        self.may_be_string = spec.get("may_be_string", False)
        self.are_options_in_doubt = spec.get("options_in_doubt", False)
        self.is_encoding_in_doubt = spec.get("encoding_in_doubt", False)
        self.why_undecodable = spec.get("undecodable", "")
        self.is_extension = is_extension
        self.has_offset = "offset" in spec  # An extension has none, and an undecodable field may not.
        self.offset = spec.get("offset", 0)
        self.has_bit = HasBit(*spec["has_bit"]) if "has_bit" in spec else None
        self.hint_bit = HasBit(*spec["hint_bit"]) if "hint_bit" in spec else None
        self.oneof = Oneof(*spec["oneof"]) if "oneof" in spec else None
        self.is_single_message = self.label == "single" and self.type in ("message", "group")
        self.has_presence = self.is_single_message or self.has_bit is not None or self.oneof is not None

    @staticmethod
    def undeclared(catalog: Catalog, name: str, number: int, type_: str, is_repeated: bool = False) -> Field:
        """An extension that no loaded file declares."""
        label: Label = "repeated" if is_repeated else "single"
        return Field(catalog, {"name": name, "number": number, "type": type_, "label": label}, is_extension=True)

    @property
    def shown_name(self) -> str:
        return f"[{self.name}]" if self.is_extension else self.name

    @cached_property
    def storage(self) -> Type:
        """Raises Damage for an undecodable field."""
        if self.why_undecodable:
            raise Unavailable(self.why_undecodable)
        return self._catalog.type(self._spec["storage"])

    @cached_property
    def of(self) -> Type | None:
        return self._catalog.type(self._spec["of"]) if "of" in self._spec else None

    @cached_property
    def placeholder(self) -> Type | None:
        """For an implicitly weak field, what holds a message as bytes if the linker has dropped its class."""
        return self._catalog.type(self._spec["placeholder"]) if "placeholder" in self._spec else None

    @cached_property
    def format(self) -> Format:
        return Format("bytes" if self.type == "bytes" else None, schema_type=self.of, in_field=True)

    @cached_property
    def presence_code(self) -> Code | None:
        """Code that tests whether the field is set. It is None where that takes more than reading one number."""
        if self.oneof is not None:
            return f"{{u32[{self.oneof.offset}]}} == {self.number}"
        if self.has_bit is not None:
            return self.has_bit.code
        if self.why_undecodable or self.label != "single" or self.type in ("string", "bytes"):
            return None
        return f"{{u{8 * self.storage.size}[{self.offset}]}}"  # By its bits, since -0.0 is set.

    @cached_property
    def is_set(self) -> Callable[[int], object]:
        """A function of the message's address, true if the field is set. It raises Damage."""
        if self.presence_code is not None:
            return self._catalog.compiler.compile(self.presence_code)
        if self.why_undecodable:
            return self._is_undecodable_set
        if self.label == "single":
            return lambda this: text_prefix(self.storage, this + self.offset, 0)[1]
        return lambda this: element_count(self.storage, this + self.offset)

    def _is_undecodable_set(self, this: int) -> bool:
        if self.is_hint_clear(this):
            return False
        raise Unavailable(self.why_undecodable)

    def is_hint_clear(self, this: int) -> bool:
        """Whether protobuf takes the field for empty without looking at it."""
        bit = self.hint_bit
        return bit is not None and not self._catalog.memory.readers["u32"](this + bit.offset) & bit.mask

    def is_set_by(self, parsed: object) -> bool:
        """Whether the field is set once a value has been parsed into it."""
        if self.label == "single" and (self.is_extension or self.has_bit or self.oneof):
            return True
        return repr(parsed) != "0.0" if isinstance(parsed, float) else bool(parsed)


def non_null(message_address: int, name: str = "a message") -> int:
    """A message field that is set must point at a message."""
    if not message_address:
        raise Corrupt(f"{name} is set, but null")
    return message_address


class Message:
    def __init__(self, type_: Type, spec: MessageSpec) -> None:
        self.type, self.catalog = type_, type_.catalog
        self._spec = spec
        self.name, self.file, self.is_lite = spec["name"], spec["file"], spec["lite"]
        self.fields = [Field(self.catalog, field) for field in spec["fields"]]
        self.secret_fields = [field for field in self.fields if field.debug_redact]

    def field_of_accessor(self, name: str) -> Field | None:
        return self._accessors.get(name)

    @cached_property
    def _accessors(self) -> dict[str, Field]:
        """protoc lowers a field's name, and adds an underscore if that is reserved. Either spelling is understood."""
        loose = {field.name.lower() + suffix: field for suffix in ("_", "") for field in self.fields}
        return {**loose, **{field.accessor: field for field in self.fields}}

    @cached_property
    def metadata(self) -> Member:
        return Member(self._spec["metadata"][0], self.catalog.type(self._spec["metadata"][1]))

    @cached_property
    def extensions(self) -> Member | None:
        stored = self._spec.get("extensions")
        return None if stored is None else Member(stored[0], self.catalog.type(stored[1]))
