"""Compares a walk with a message as protobuf's reflection describes it. All that natvis may show otherwise is here."""

import re

from google.protobuf.unknown_fields import UnknownFieldSet

from support.harness.debuggers import Shown
from support.oracles.message_expectations import SUMMARISED_FILES, _assert_shows_scalar

EXTRAS = ("[size]", "[capacity]", "[arena]")
CORD_NOTE = "<natvis cannot walk a rope>"
DUPLICATES_NOTE = "of entries with one key, only the last counts"
TREE_NOTE = "natvis cannot walk a bucket that is a tree"


def elements_of(shown):
    return [row for row in shown.children if row.name not in EXTRAS]


def assert_message(shown, message, path, *, has_views=False):
    """With `has_views`, summaries are not names, and a tensor's elements follow the fields."""
    descriptor, rows = message.DESCRIPTOR, list(shown.children)
    if not has_views and descriptor.file.name not in SUMMARISED_FILES:
        assert shown.text == descriptor.full_name, path
    fields = [(field, value) for field, value in message.ListFields() if not field.is_extension]
    named = [row for row in rows if not row.name.startswith("[")]
    assert [row.name for row in named] == [field.name for field, _ in fields], path
    for row, (field, value) in zip(named, fields):
        assert_field(row, field, value, f"{path}.{row.name}", has_views=has_views)
    others = {row.name: row for row in rows if row.name.startswith("[")}
    _assert_extensions(others.pop("[extensions]", None), message, path)
    unknown = others.pop("[unknown]", Shown("", "size=0", ()))
    _assert_unknown(unknown, UnknownFieldSet(message), f"{path}.[unknown]")
    assert not others or descriptor.name == "TensorProto", path


def assert_field(shown, field, value, path, *, has_views=False):
    if not field.is_repeated:
        return _assert_value(shown, field, value, path, has_views)
    if any(row.text == DUPLICATES_NOTE for row in shown.children):
        rows = [row for row in elements_of(shown) if row.text != DUPLICATES_NOTE]
        assert shown.text == f"size={len(rows)}", path
        return _assert_map(rows, field, value, path, has_views)
    assert shown.text == f"size={len(value)}", path
    assert all(row.text == str(len(value)) for row in shown.children if row.name == "[size]"), path
    rows = elements_of(shown)
    if field.message_type and field.message_type.GetOptions().map_entry:
        assert len(rows) == len(value) or any(row.text == TREE_NOTE for row in rows), path
        return _assert_map(rows, field, value, path, has_views)
    assert [row.name for row in rows] == [f"[{index}]" for index in range(len(value))], path
    for row, element in zip(rows, value):
        _assert_value(row, field, element, path + row.name, has_views)
    return None


def _key_name(key):
    if not isinstance(key, str):
        return f"[{str(key).lower()}]"
    return '["' + re.sub(rb'[^ -~]|["\\]', lambda byte: b"\\%03o" % ord(byte[0]), key.encode()).decode() + '"]'


def _assert_map(rows, field, value, path, has_views):
    """In any order. Entries may be missing only where a note says so."""
    entries = {row.name: row for row in rows if row.text != TREE_NOTE}
    keys = {_key_name(key): key for key in value}
    if any(row.text == TREE_NOTE for row in rows):
        assert entries.keys() < keys.keys(), path
    else:
        assert entries.keys() == keys.keys(), path
    for name, row in entries.items():
        _assert_value(row, field.message_type.fields[1], value[keys[name]], path + name, has_views)


def _assert_value(shown, field, value, path, has_views):
    if field.message_type:
        assert_message(shown, value, path, has_views=has_views)
    elif field.enum_type:
        named = field.enum_type.values_by_number.get(value)
        is_named = named and re.fullmatch(rf"(\w+_)?{named.name}_?", shown.text)
        may_be_number = (
            not named or field.is_repeated or field.is_extension or field.containing_type.GetOptions().map_entry
        )
        assert is_named or (may_be_number and shown.text == str(value)), f"{path}: {shown.text}"
    elif shown.text == CORD_NOTE:
        assert field.GetOptions().ctype == field.GetOptions().CORD, path
    else:
        _assert_shows_scalar(shown, field, value, path)


def _assert_extensions(shown, message, path):
    """By number. One that was cleared may keep its row."""
    fields = {f"[{field.number}]": (field, value) for field, value in message.ListFields() if field.is_extension}
    rows = [row for row in elements_of(shown) if row.text not in ("<cleared>", "size=0")] if shown else []
    if [row.text for row in rows] == ["natvis cannot walk a btree"]:
        assert len(fields) > 256, path
        return
    assert [row.name for row in rows] == list(fields), f"{path}: {rows[:3]}"
    for row in rows:
        assert_field(row, *fields[row.name], path + row.name)


def _assert_unknown(shown, fields, path):
    rows = elements_of(shown)
    assert len(rows) == len(fields), path
    for row, field in zip(rows, fields):
        number, _, text = row.text.partition(": ")
        assert int(number) == field.field_number, path
        if isinstance(field.data, int):
            assert int(text, 0) == field.data, path
        elif isinstance(field.data, bytes):
            assert text.encode().decode("unicode_escape").encode("latin-1") == b'"' + field.data + b'"', path
        else:
            _assert_unknown(row, field.data, path + row.name)
