"""Evidence from what the full runtime keeps for reflection: the embedded descriptor, and the table of offsets."""

from __future__ import annotations

import re
import struct
from functools import lru_cache
from typing import Iterator, NamedTuple

from ..catalog.messages import Field, Message
from ..catalog.types import Struct, Type
from ..target.elf import Symbol
from ..target.itanium import file_static_symbol, function_static_symbol, variable_symbol
from ..target.modules import Module
from .descriptors import DeclaredField, declared_field, declared_messages
from .findings import LAYOUT, Finding, difference
from .parse_table import compare_numbers

# A message's offsets start with those of its bookkeeping members, of which each era has its own number.
_MOST_BOOKKEEPING = 8
_NONE = 0xFFFFFFFF

_declared_messages = lru_cache(maxsize=16)(declared_messages)


class _Tables(NamedTuple):
    descriptor: bytes
    schemas: int
    offsets: int


def _file_identifier(message: Message) -> str:
    return re.sub(rb"[^A-Za-z0-9]", lambda match: b"_%02x" % match[0][0], message.file.encode()).decode()


def _bare_offsets(message: Message, module: Module) -> Symbol | None:
    return module.symbol(variable_symbol(f"protobuf_{_file_identifier(message)}", "TableStruct", "offsets"))


def _find_tables(message: Message, module: Module) -> _Tables | None:
    memory, table = message.catalog.memory, module.symbol(f"descriptor_table_{_file_identifier(message)}")
    if table is not None:
        read = Struct(message.catalog, "DescriptorTable").read
        descriptor = memory.read(read(table.address, "descriptor"), read(table.address, "size"))
        return _Tables(descriptor, read(table.address, "schemas"), read(table.address, "offsets"))
    # Before there was a DescriptorTable, each part had a symbol of its own.
    scope = f"protobuf_{_file_identifier(message)}"
    text = module.symbol(function_static_symbol(scope, "AddDescriptorsImpl", "descriptor"))
    schemas = module.symbol(file_static_symbol(scope, "schemas"))
    offsets = _bare_offsets(message, module)
    if text is None or schemas is None or offsets is None:
        return None
    return _Tables(memory.read(text.address, text.size - 1), schemas.address, offsets.address)


def _declaration_difference(field: Field, declared: DeclaredField) -> str | None:
    # A header spells a group by its type's name, and an edition's delimited message is a group here.
    if field.name.lower() != declared.name.lower():
        return f"field number {declared.number} is {declared.name}, not {field.name}"
    type_ = "message" if field.label == "map" else field.type
    if type_.replace("group", "message") != declared.type.replace("group", "message"):
        return f"field {declared.name} is {declared.type}, not {type_}"
    has_presence = field.has_bit is not None or type_ == "message"
    if (
        (field.label != "single") != declared.is_repeated
        or bool(field.oneof) != declared.in_oneof
        or (declared.is_proto3_optional and not has_presence)
    ):
        return f"field {declared.name} has another label or oneof"
    return None


def _compare_offsets(type_: Type, fields: list[Field], offsets: int, first: int, has_bits: int) -> Finding:
    def entry(index: int) -> int:
        return int(type_.memory.readers["u32"](offsets + 4 * index))

    def is_placed(field: Field, found: int) -> bool:
        flag = 1 if field.type in ("string", "bytes", "message") else 0  # Inlined or lazy.
        return field.oneof is not None or found & ~flag == field.offset

    starts = range(first, first + _MOST_BOOKKEEPING + 1)
    if not any(all(is_placed(field, entry(start + i)) for i, field in enumerate(fields)) for start in starts):
        return difference("its fields are at other offsets")
    for index, field in enumerate(fields):
        if field.has_bit is not None:
            word, mask = field.has_bit
            bit = _NONE if has_bits == _NONE else entry(has_bits + index)
            if word != entry(first) + bit // 32 * 4 or mask != 1 << bit % 32:
                return difference(f"field {field.name} has another has-bit")
    return Finding("the reflection table has the same offsets and has-bits", proves=LAYOUT)


def _search_offsets(message: Message, offsets: Symbol) -> Iterator[Finding]:
    """Without an index, some stretch must still hold the fields' offsets, then the oneofs', then the has-bits."""
    fields, memory = message.fields, message.catalog.memory
    expected = {(field.offset, field.has_bit.bit) for field in fields if field.has_bit is not None}
    to_has_bits = len(fields) + len({field.oneof.offset for field in fields if field.oneof is not None})
    data = memory.read(offsets.address, offsets.size // 4 * 4)
    words = struct.unpack(f"{memory.struct_prefix}{len(data) // 4}I", data)
    pairs = [(offset, bit % 32) for offset, bit in zip(words, words[to_has_bits:])]
    if expected and not any(expected.issubset(pairs[start : start + len(fields)]) for start in range(len(pairs))):
        yield difference("its fields have other offsets or has-bits")


def compare_reflection(type_: Type, message: Message, module: Module) -> Iterator[Finding]:
    tables = _find_tables(message, module)
    if tables is None:
        offsets = _bare_offsets(message, module)  # The one part that a stripped library exports.
        yield from () if offsets is None else _search_offsets(message, offsets)
        return
    found = _declared_messages(tables.descriptor).get(message.name)
    if found is None:
        return
    declared = [declared_field(field) for field in found[1]]
    generated = {field.number: field for field in message.fields}
    other_numbers = compare_numbers(list(generated), [field.number for field in declared])
    if other_numbers is not None:
        yield other_numbers
        return
    yield from map(difference, filter(None, (_declaration_difference(generated[f.number], f) for f in declared)))
    yield Finding("the descriptor has the same fields")

    schema = Struct(type_.catalog, "MigrationSchema")
    row = tables.schemas + found[0] * schema.size
    size = schema.read(row, "object_size")
    if size != type_.size:
        yield difference(f"it has {size} bytes, not {type_.size}")
    elif schema.has("has_bit_indices_index"):  # Releases without it have a parse table.
        first, has_bits = schema.read(row, "offsets_index"), schema.read(row, "has_bit_indices_index")
        yield _compare_offsets(type_, [generated[field.number] for field in declared], tables.offsets, first, has_bits)
