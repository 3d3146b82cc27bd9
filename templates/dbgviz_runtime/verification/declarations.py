"""Compares what the catalog says of a message with the program's descriptor and layout of it."""

from __future__ import annotations

from typing import Iterator

from ..base.formatting import format_string, unescaped
from ..catalog.messages import Field, Message
from ..catalog.types import Type
from .descriptors import FieldDescriptor, MessageDescriptor
from .file_table import FileTable, Layout
from .findings import Finding, difference, doubt, number_differences
from .releases import has_cords
from .tables import ProgramTables


def _default(field: Field) -> bytes | None:
    """In the form that a descriptor has, but with no escapes."""
    if field.default is None:
        return None
    return unescaped(field.default[1:-1]) if field.type in ("string", "bytes") else field.default.encode()


def _spelt(default: bytes | None) -> str:
    return "none" if default is None else format_string(default[:40], len(default), "text")


class Comparison:
    """Each method gives the differences, worded from the program's side, and what it could not compare."""

    def __init__(self, message: Message, declared: MessageDescriptor, table: FileTable, tables: ProgramTables) -> None:
        self._message, self._declared, self._table, self._tables = message, declared, table, tables
        self._fields = {field.number: field for field in message.fields}

    def of_fields(self) -> Iterator[Finding]:
        yield from number_differences(self._fields, {field.number: field.name for field in self._declared.fields})
        for declared in self._declared.fields:
            field = self._fields[declared.number]
            if field.name != declared.name:
                yield difference(f"field number {declared.number} is {declared.name}, not {field.name}")
            yield from self._of_type(field, declared, self._table)
            yield from (difference(f"field {field.name} {text}") for text in self._option_differences(field, declared))

    def of_extensions(self) -> Iterator[Finding]:
        """One that the program does not declare can never be set, and one that was not generated shows its number."""
        known = self._message.catalog.generated_extensions(self._message.name)
        numbers = {field.name: number for number, field in known.items()}
        for declared, table in self._tables.extensions(self._message.name, self._table.module) if known else ():
            if numbers.get(declared.full_name, declared.number) != declared.number:
                number = numbers[declared.full_name]
                yield difference(f"extension {declared.full_name} has the number {declared.number}, not {number}")
            field = known.pop(declared.number, None)
            if field is not None:
                if field.name not in (declared.full_name, str(declared.number)):  # A header may not tell it.
                    yield difference(f"extension number {declared.number} is {declared.full_name}, not {field.name}")
                yield from self._of_type(field, declared, table)
                if declared.debug_redact != field.debug_redact:
                    what = f"extension {declared.full_name}"
                    if field.are_options_in_doubt:
                        yield doubt(f"{what} has debug_redact, but is not hidden, as a header does not tell that")
                    else:
                        yield difference(f"{what} has another setting of debug_redact")
            if not known:
                break

    def of_layout(self, type_: Type, layout: Layout) -> Iterator[Finding]:
        if layout.size not in (None, type_.size):
            yield difference(f"it has {layout.size} bytes, not {type_.size}")
        extensions = self._message.extensions
        if layout.extensions != (extensions and extensions.offset):
            yield difference("its extensions are elsewhere")
        for number, place in layout.places.items():
            field = self._fields[number]
            if field.has_offset and place.offset != field.offset:
                yield difference(f"field {field.name} is at offset {place.offset}, not {field.offset}")
            if field.has_bit not in (None, place.bit) or field.hint_bit not in (None, place.bit):
                yield difference(f"field {field.name} has another has-bit")
            if field.why_undecodable:
                continue
            if place.oneof and field.oneof and place.oneof.name != field.oneof.name:
                yield difference(f"field {field.name} is in oneof {place.oneof.name}, not {field.oneof.name}")
            if place.oneof != field.oneof:
                yield difference(f"field {field.name} is in another oneof")
            if field.label == "single" and place.is_micro_string != field.storage.name.endswith("MicroString"):
                yield difference(f"field {field.name} is another kind of string")

    def _of_type(self, field: Field, declared: FieldDescriptor, table: FileTable) -> Iterator[Finding]:
        what = f"{'extension' if field.is_extension else 'field'} {field.name}"
        entry = declared.file.messages.get(declared.type_name)
        label, key, value = "repeated" if declared.is_repeated else "single", None, declared
        if entry is not None and entry.is_map_entry and len(entry.fields) == 2:
            label, key, value = "map", entry.fields[0].type, entry.fields[1]
        if (label, key) != (field.label, field.key):
            shapes = (f"a map from {k}" if k else each for each, k in ((label, key), (field.label, field.key)))
            yield difference("{} is {}, not {}".format(what, *shapes))

        what = f"the value of {what}" if label == "map" else what
        type_ = "group" if value.type == "message" and value.is_delimited and label != "map" else value.type
        # A header may not tell these apart, and then the commands that need to know refuse.
        alike = (
            {"message", "group"} if field.is_encoding_in_doubt else {"string", "bytes"} if field.may_be_string else ()
        )
        if type_ != field.type and not (type_ in alike and field.type in alike) and not field.why_undecodable:
            is_encoding = {type_, field.type} == {"message", "group"}
            told = "has another encoding" if is_encoding else f"is {value.type_name or type_}, not {field.type}"
            yield difference(f"{what} {told}")
        of = None if field.why_undecodable else field.of
        name = None if of is None else of.schema_name if of.message is None else of.message.name
        # The header of an enum that only extensions use does not tell `A.B` from `A_B`.
        if name is not None and name.replace("_", ".") != value.type_name.replace("_", "."):
            yield difference(f"{what} is {value.type_name}, not {name}")
        if of is not None and type_ == "enum":
            yield from self._of_enum(of, value.type_name, table)

    def _of_enum(self, generated: Type, name: str, table: FileTable) -> Iterator[Finding]:
        declared = self._tables.enumerators(name, table)
        if declared is None:
            yield doubt(f"the values of {name} were not found")
            return
        expected = [(each, number) for each, number in generated.enumerators]
        known = set(expected)
        for each in declared:
            if (each.name, each.number) not in known:
                yield difference(f"enum {name} has {each.name} = {each.number}, which was not generated")
            if each.json_name != generated.json_names.get(each.name) and not generated.are_json_names_in_doubt:
                yield difference(f"enum {name} has another JSON name for {each.name}")
        if [(each.name, each.number) for each in declared] != expected:
            yield difference(f"enum {name} has fewer values, or has them in another order")

    def _option_differences(self, field: Field, declared: FieldDescriptor) -> Iterator[str]:
        default = declared.default
        if default is not None and declared.type == "bytes":
            default = unescaped(default.decode("latin-1"))
        if default != _default(field):
            yield f"has the default {_spelt(default)}, not {_spelt(_default(field))}"
        if declared.json_name != field.json_name:
            yield "has another JSON name"
        if declared.debug_redact != field.debug_redact:
            yield "has another setting of debug_redact"
        if field.why_undecodable or field.label != "single":
            return
        if declared.has_presence != field.has_presence:
            yield "has presence" if declared.has_presence else "has no presence"
        if (declared.oneof is None) != (field.oneof is None):
            yield "is in another oneof"
        if (
            has_cords(self._message.catalog.index)
            and field.type == "bytes"
            and declared.asks_for_cord != ("Cord" in field.storage.name)
        ):
            yield "is another kind of string"
