"""Compares what the generator read from headers with protoc's own descriptors."""

from __future__ import annotations

import math
import struct
from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.descriptor_pb2 import DescriptorProto, FieldDescriptorProto

from dbgviz_runtime.catalog.messages import Field
from dbgviz_runtime.catalog.types import Catalog
from dbgviz_runtime.protobuf.json_scalars import camel_case
from dbgviz_runtime.protobuf.spelt_values import default_of


def assert_describes(catalog: Catalog, descriptor: Descriptor) -> None:
    type_ = catalog.message_type(descriptor.full_name)
    assert type_ is not None, descriptor.full_name
    message = type_.message
    assert message is not None, descriptor.full_name
    declared = [*descriptor.fields, *descriptor.file.pool.FindAllExtensions(descriptor)]
    fields = [*message.fields, *catalog.extensions_of(message.name).values()]
    assert {field.number: _read(field, message.is_lite) for field in fields} == {
        field.number: _declared(field, message.is_lite) for field in declared
    }, descriptor.full_name


def _read(field: Field, is_lite: bool) -> dict[str, Any]:
    facts: dict[str, Any] = {"name": field.name, "type": field.type, "label": field.label, "key": field.key}
    if field.of is not None:
        facts["of"] = field.of.message.name if field.of.message else (field.of.schema_name, field.of.enumerators)
    if not is_lite:  # Lite code does not always tell, and parsers take either form.
        facts["packed"] = field.packed
    if not (is_lite and field.is_extension):
        facts["debug_redact"] = field.debug_redact
    if not field.is_extension:
        facts["json_name"] = camel_case(field.name) if field.json_name is None else field.json_name
        facts["has_presence"] = field.has_presence
        facts["oneof"] = field.oneof and field.oneof.name
        if field.label == "single" and not field.is_single_message:
            facts["default"] = _comparable(default_of(field), field.type)
    return facts


def _declared(field: FieldDescriptor, is_lite: bool) -> dict[str, Any]:
    is_map = field.message_type is not None and field.message_type.GetOptions().map_entry
    key, value = field.message_type.fields if is_map else (None, field)
    facts: dict[str, Any] = {
        "name": field.full_name if field.is_extension else field.name,
        "type": _keyword(value),
        "label": "map" if is_map else "repeated" if field.is_repeated else "single",
        "key": key and _keyword(key),
    }
    if value.message_type is not None:
        facts["of"] = value.message_type.full_name
    if value.enum_type is not None:
        facts["of"] = value.enum_type.full_name, [[each.name, each.number] for each in value.enum_type.values]
    if not is_lite:
        facts["packed"] = field.is_packed
    if not (is_lite and field.is_extension):
        facts["debug_redact"] = field.GetOptions().debug_redact
    if not field.is_extension:
        facts["json_name"] = field.json_name
        facts["has_presence"] = field.has_presence
        facts["oneof"] = _real_oneof(field)
        if not field.is_repeated and field.message_type is None:
            facts["default"] = _comparable(field.default_value, _keyword(field))
    return facts


def _real_oneof(field: FieldDescriptor) -> str | None:
    """A proto3 `optional` field has a oneof of its own, which the generated code knows nothing of."""
    message = DescriptorProto()
    field.containing_type.CopyToProto(message)
    return (
        None if message.field[field.index].proto3_optional else field.containing_oneof and field.containing_oneof.name
    )


def _keyword(field: FieldDescriptor) -> str:
    return FieldDescriptorProto.Type.Name(field.type)[len("TYPE_") :].lower()


def _comparable(default: Any, type_: str) -> Any:
    if isinstance(default, str):
        return default.encode()
    if type_ not in ("float", "double"):
        return default
    return "nan" if math.isnan(default) else struct.pack(type_[0], default)
