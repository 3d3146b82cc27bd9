"""Compares what a debugger shows with a message as protobuf's reflection describes it."""

from __future__ import annotations

import codecs
import math
import re
import struct
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from google.protobuf.unknown_fields import UnknownFieldSet

from support.harness.debuggers import Observation, Shown

ADDRESS = re.compile(r"^@?0x[0-9a-f]+:? ")
CUT_SHORT = re.compile(r'(".*")\s*\.\.\..*', re.DOTALL)
# Their messages are summarised by what they mean, not by name.
SUMMARISED_FILES = {
    f"google/protobuf/{name}.proto" for name in ("any", "duration", "field_mask", "struct", "timestamp", "wrappers")
}


def summary_of(shown: Shown) -> str:
    """The text of a row, less what a pointer adds: its address and, in LLDB, a preview of its children."""
    if not ADDRESS.match(shown.text):
        return shown.text
    return ADDRESS.sub("", shown.text).partition(" = {")[0]


def assert_shows_message(shown: Shown, message: Message, path: str = "", *, plain_summaries: bool = True) -> None:
    """Without `plain_summaries` the messages have views, which replace summaries and add children after the fields."""
    path = path or shown.name
    fields = message.ListFields()
    unknown = UnknownFieldSet(message)
    payload = _payload(message)
    names = [f"[{field.full_name}]" if field.is_extension else field.name for field, _ in fields]
    names += ["unpacked"] * (payload is not None) + ["[unknown]"] * (len(unknown) > 0)
    children = shown.children
    if not plain_summaries:
        ours = {*message.DESCRIPTOR.fields_by_name, "unpacked", "[unknown]"}
        children = children[: len(fields)] + tuple(row for row in children[len(fields) :] if row.name in ours)
    elif message.DESCRIPTOR.file.name not in SUMMARISED_FILES:
        assert summary_of(shown) == message.DESCRIPTOR.full_name, path
    assert [child.name for child in children] == names, f"{path}: {shown.text}"
    for child, (field, value) in zip(children, fields):
        assert_shows_field(child, field, value, f"{path}.{child.name}", plain_summaries=plain_summaries)
    if payload is not None:
        assert_shows_message(children[len(fields)], payload, f"{path}.unpacked", plain_summaries=plain_summaries)
    if len(unknown):
        _assert_shows_unknown(children[-1], unknown, f"{path}.[unknown]")


def assert_shows_field(
    shown: Shown, field: FieldDescriptor, value: Any, path: str, *, plain_summaries: bool = True
) -> None:
    if field.is_repeated:
        assert summary_of(shown) == f"size={len(value)}", path
        assert len(shown.children) == len(value), path
        if field.message_type and field.message_type.GetOptions().map_entry:
            key_field, field = field.message_type.fields
            keys = sorted(value)  # Code points sort as their UTF-8 does.
            for child, key in zip(shown.children, keys):
                assert re.fullmatch(r"\[.+\]", child.name), path
                _assert_shows_scalar(Shown("key", child.name[1:-1], ()), key_field, key, path + child.name)
            value = [value[key] for key in keys]
        else:
            assert [child.name for child in shown.children] == [f"[{index}]" for index in range(len(value))], path
        elements = [(child, element, path + child.name) for child, element in zip(shown.children, value)]
    else:
        elements = [(shown, value, path)]
    for row, element, element_path in elements:
        if field.message_type:
            assert_shows_message(row, element, element_path, plain_summaries=plain_summaries)
        else:
            _assert_shows_scalar(row, field, element, element_path)


def assert_quiet(observation: Observation) -> None:
    """Neither an exception nor a warning of ours reached the user."""
    for text in (observation.console, *observation.printed.values()):
        assert not re.search(r"Traceback|Python Exception|dbgviz generate", text), text


def _payload(message: Any) -> Message | None:
    if message.DESCRIPTOR.full_name != "google.protobuf.Any" or not message.type_url:
        return None
    packed = message.DESCRIPTOR.file.pool.FindMessageTypeByName(message.type_url.rpartition("/")[2])
    return GetMessageClass(packed).FromString(message.value)


def _assert_shows_unknown(shown: Shown, fields: UnknownFieldSet, path: str) -> None:
    assert [child.name for child in shown.children] == [str(field.field_number) for field in fields], path
    for child, field in zip(shown.children, fields):
        if isinstance(field.data, int):
            assert int(child.text, 0) == field.data, f"{path}.{child.name}"
        elif isinstance(field.data, bytes):
            _assert_shows_string(child.text, field.data, f"{path}.{child.name}")
        else:
            _assert_shows_unknown(child, field.data, f"{path}.{child.name}")


def _assert_shows_scalar(shown: Shown, field: FieldDescriptor, value: Any, path: str) -> None:
    assert not shown.children, path
    if field.enum_type:
        named = field.enum_type.values_by_number.get(value)
        assert shown.text == (named.name if named else str(value)), path
    elif isinstance(value, (str, bytes)):
        _assert_shows_string(shown.text, value.encode() if isinstance(value, str) else value, path)
    elif isinstance(value, float):
        number = float(re.sub(r"(?<=nan)\(0x[0-9a-f]+\)$", "", shown.text))  # GDB adds a NaN's payload.
        if field.type == FieldDescriptor.TYPE_FLOAT:
            [number] = struct.unpack("f", struct.pack("f", number))
        assert number == value or (math.isnan(number) and math.isnan(value)), path
    else:
        assert shown.text == str(value).lower(), path


def _assert_shows_string(text: str, content: bytes, path: str) -> None:
    cut_short = len(content) > 100 and CUT_SHORT.fullmatch(text)
    if cut_short:
        start = _unquote(cut_short[1])
        assert start, path
        assert content.startswith(start), path
    else:
        assert _unquote(text) == content, path


def _unquote(text: str) -> bytes:
    assert re.fullmatch(r'"([^"\\\n]|\\.)*"', text), f"not a quoted string: {text}"
    return codecs.escape_decode(text[1:-1].encode())[0]
