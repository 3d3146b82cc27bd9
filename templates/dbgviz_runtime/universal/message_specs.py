"""Describes a message as the generator would have, from what the program declares of it and where it keeps its fields.

Every part of a declaration is checked, as it comes from memory that may be damaged.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, Sequence

from ..base.damage import Corrupt, Unavailable
from ..base.formatting import unescaped
from ..catalog.learned import LearnedCatalog
from ..catalog.messages import Field
from ..catalog.specimens import EntryPlaces, Held
from ..verification.releases import has_cords, has_hint_bits
from .class_names import is_schema_name
from .layout_checks import Region, check_has_bits, check_regions

if TYPE_CHECKING:
    from ..catalog.specs import FieldSpec, MessageSpec, TypeSpec
    from ..verification.descriptors import Enumerator, FieldDescriptor, MessageDescriptor
    from ..verification.file_table import Layout

_NUMBERS = range(1, 2**29)
_UNPACKABLE = ("string", "bytes", "message", "group")
_DEFAULTS = {"bool": r"true|false", **dict.fromkeys(("float", "double"), r"-?(\d+\.?\d*(e[-+]?\d+)?|inf|nan)")}


class SchemaCatalog(LearnedCatalog):
    """A subclass says where the schema is. Its declarations have the attributes of those in `descriptors.py`."""

    def message_of(self, field: Any) -> Any:
        """The declaration of a field's message, or of a map's entry."""
        raise NotImplementedError

    def held_message(self, declared: Any) -> Held:
        """Declares the message's type too."""
        raise NotImplementedError

    def enum_of(self, field: Any) -> str:
        """The name of the type, which is declared through `declare_enum`."""
        raise NotImplementedError

    def declare_enum(self, name: str, schema_name: str, values: Sequence[Enumerator], is_closed: bool = False) -> str:
        if not values or not all(map(is_schema_name, (schema_name, *(each.name for each in values)))):
            raise Corrupt("not the descriptor of an enum")
        spec: TypeSpec = {"kind": "enum", "size": 4, "signed": True, "schema_name": schema_name, "closed": is_closed}
        spec["values"] = [(each.name, each.number) for each in values]
        spec["json_names"] = {each.name: each.json_name for each in values if each.json_name is not None}
        return self.declare(name, lambda: spec)

    def extension(self, declared: FieldDescriptor) -> Field:
        spec, _, _ = self._schema_of(declared, declared.full_name)
        return Field(self, spec, is_extension=True)

    def describe(
        self, declared: MessageDescriptor, layout: Layout | None, dynamic: EntryPlaces | None = None
    ) -> TypeSpec:
        """Without a layout, the type serves only to parse bytes. `dynamic` is given for a DynamicMessage."""
        fields, specimens = declared.fields, self.specimens
        if len({each.number for each in fields}) < len(fields) or len({each.name for each in fields}) < len(fields):
            raise Corrupt("two fields have one name or number")
        if not all(map(is_schema_name, (declared.name, *declared.oneofs))):
            raise Corrupt("not the descriptor of a message")
        offset, metadata = specimens.metadata
        message: MessageSpec = {
            "name": declared.name,
            "file": declared.file.name,
            "lite": False,
            "metadata": (offset if layout is None or layout.metadata is None else layout.metadata, metadata),
            "fields": [self._field(each, layout, dynamic) for each in sorted(fields, key=lambda each: each.number)],
        }
        if declared.is_extendable:
            message["extensions"] = (0 if layout is None else layout.extensions or 0), self._extension_set()
        spec: TypeSpec = {"kind": "record", "size": 0 if layout is None else layout.size or 0, "message": message}
        if layout is not None:
            if declared.is_extendable != (layout.extensions is not None):
                raise Corrupt("the descriptor and the offsets disagree about extensions")
            self._check(message, layout, is_dynamic=dynamic is not None)
        view = specimens.view_of(message, spec["size"])
        if view is not None:
            spec["view"] = view
        return spec

    def _extension_set(self) -> str:
        try:
            return self.specimens.own("internal::ExtensionSet")
        except Unavailable as lack:
            opaque: TypeSpec = {"kind": "opaque", "size": 0, "reason": lack.reason}
            return self.declare("an ExtensionSet", lambda: opaque)

    def _schema_of(self, declared: FieldDescriptor, name: str) -> tuple[FieldSpec, Held, Held | None]:
        """Besides the field, what it holds and any key that it has."""
        if not is_schema_name(name) or declared.number not in _NUMBERS or declared.type == "?":
            raise Corrupt("not the descriptor of a field")
        key, value = None, declared
        entry = self.message_of(declared) if declared.is_repeated and declared.type == "message" else None
        if entry is not None and entry.is_map_entry:
            if [each.number for each in entry.fields] != [1, 2] or "?" in (each.type for each in entry.fields):
                raise Corrupt("not the descriptor of a map")
            key, value = Held(entry.fields[0].type), entry.fields[1]
            if key.is_message:
                raise Corrupt("a map's key is a message")
        held = Held(value.type, self.enum_of(value) if value.type == "enum" else "")
        if held.is_message:
            held = self.held_message(self.message_of(value))
        spec: FieldSpec = {
            "name": name,
            "number": declared.number,
            "type": "group" if held.is_message and key is None and declared.is_delimited else value.type,
            "label": "map" if key else "repeated" if declared.is_repeated else "single",
            "packed": declared.is_repeated and declared.type not in _UNPACKABLE and declared.packs,
            "debug_redact": declared.debug_redact,
        }
        if key is not None:
            spec["key"] = key.type
        if held.of:
            spec["of"] = held.of
        if declared.json_name is not None:
            spec["json_name"] = declared.json_name
        if declared.default is not None:
            spec["default"] = self._default(declared.default, held)
        return spec, held, key

    def _default(self, default: bytes, held: Held) -> str:
        text = default.decode("latin-1")
        if held.is_text:
            content = unescaped(text) if held.type == "bytes" else default
            return '"' + "".join(f"\\{byte:03o}" for byte in content) + '"'
        if held.type == "enum":
            is_valid = text in dict(self.type(held.of).enumerators)
        else:
            is_valid = bool(re.fullmatch(_DEFAULTS.get(held.type, r"-?\d{1,20}"), text, re.ASCII))
        if not is_valid:
            raise Corrupt("a default is not of its field's type")
        return text

    def _field(self, declared: FieldDescriptor, layout: Layout | None, dynamic: EntryPlaces | None) -> FieldSpec:
        spec, held, key = self._schema_of(declared, declared.name)
        if layout is None:  # Parsing needs to know only whether there is presence, and not where it is kept.
            if declared.oneof is not None:
                spec["oneof"] = (0, str(declared.oneof))
            elif declared.has_presence:
                spec["has_bit"] = (0, 0)
            spec["undecodable"] = "the program has made no such message yet"
            return spec
        place = layout.places[declared.number]
        spec["offset"] = place.offset
        if place.oneof is not None:
            spec["oneof"] = place.oneof
        elif place.bit is not None and (declared.has_presence or has_hint_bits(self.index)):
            spec["has_bit" if declared.has_presence else "hint_bit"] = place.bit
        elif declared.has_presence and not held.is_message:
            raise Corrupt(f"field {declared.name} has no has-bit")
        try:
            spec["storage"] = self._storage(declared, layout, held, key, dynamic)
        except Unavailable as lack:
            spec["undecodable"] = lack.reason
        return spec

    def _storage(
        self, declared: FieldDescriptor, layout: Layout, held: Held, key: Held | None, dynamic: EntryPlaces | None
    ) -> str:
        place = layout.places[declared.number]
        if place.is_unusual:
            raise Unavailable("the program's tables mark it as split off, inlined or lazy")
        if key is not None:
            return self.specimens.map(key, held, dynamic)
        if declared.is_repeated:
            return self.specimens.repeated(held)
        if place.is_micro_string:
            return self.specimens.own("internal::MicroString")
        if held.type == "bytes" and declared.asks_for_cord and has_cords(self.index):
            cord = self.specimens.cord(place.oneof is not None)
            end = min(
                (each.offset for each in layout.places.values() if each.offset > place.offset), default=layout.size
            )
            if dynamic is not None and (end or 0) - place.offset < self.specimens.size_of(cord):
                raise Unavailable("this release of protobuf gives a DynamicMessage no room for a Cord")
            return cord
        return self.specimens.single(held)

    def _check(self, message: MessageSpec, layout: Layout, is_dynamic: bool) -> None:
        size_of, word = self.specimens.size_of, self.index.pointer_size
        bits = [place.bit for place in layout.places.values() if place.bit is not None]
        check_has_bits(bits, may_skip=is_dynamic)
        regions = [Region(0, word, "the vtable"), Region(message["metadata"][0], word, "the metadata")]
        regions += {Region(bit.offset, 4, "the has-bits") for bit in bits}
        if "extensions" in message:
            offset, name = message["extensions"]
            regions.append(Region(offset, size_of(name) if name in self.teacher.names else 0, "the extensions"))
        unions: dict[tuple[int, str], Region] = {}
        for field in message["fields"]:
            is_sized = "storage" in field and not (is_dynamic and field["label"] == "map")
            region = Region(field["offset"], size_of(field["storage"]) if is_sized else 0, f"field {field['name']}")
            if "oneof" in field:
                unions[field["oneof"]] = max(unions.get(field["oneof"], region), region)
            else:
                regions.append(region)
        regions += [*unions.values(), *(Region(case, 4, f"oneof {name}") for case, name in unions)]
        # An Any, and a DynamicMessage, have members that the tables do not list.
        is_complete = not is_dynamic and message["name"] != "google.protobuf.Any"
        check_regions(regions, layout.size or 0, word, is_complete)
