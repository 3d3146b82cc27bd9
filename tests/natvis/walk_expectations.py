"""Compares what an engine shows with a message as protobuf's reflection describes it.

All that natvis may show otherwise is here.
"""

import re
from dataclasses import dataclass, field

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.unknown_fields import UnknownFieldSet

from natvis.readings import GdbReading
from support.harness.debuggers import Shown
from support.oracles.message_expectations import SUMMARISED_FILES

EXTRAS = ("[size]", "[capacity]", "[arena]")
CORD_NOTE = "<natvis cannot walk a rope>"
DUPLICATES_NOTE = "of entries with one key, only the last counts"
TREE_NOTE = "natvis cannot walk a bucket that is a tree"
MISSING_NOTE = "fields may be missing: this file is for another build, or the debug info lacks their classes"
MOST_LISTED = 5
WINDBG_PAGE = 100
FIRST_SECOND_WITH_FOUR_DIGIT_YEAR = -30610224000


def elements_of(shown):
    return [row for row in shown.children if row.name not in EXTRAS]


def readable_time(message):
    """Protobuf's own text, but for microseconds, which natvis writes with nine digits."""
    return re.sub(r"(\.\d{6})(?=[sZ])", r"\g<1>000", message.ToJsonString())


@dataclass(frozen=True)
class Expectations:
    reading: object = field(default_factory=GdbReading)
    has_views: bool = False  # Then summaries are not names, and a tensor's elements follow the fields.
    is_lite: bool = False
    finds_real_classes: bool = True  # Those behind a `MessageLite*`, as which an extension is held.
    has_library_classes: bool = True  # Those that only protobuf's own debug info describes.

    def failures(self, shown_by_expression, message_of):
        found = []
        for expression, shown in shown_by_expression.items():
            try:
                self.assert_message(shown, message_of(expression), expression)
            except AssertionError as failure:
                found.append(str(failure))
        return found

    def assert_message(self, shown, message, path):
        descriptor = message.DESCRIPTOR
        self._assert_summary(shown, message, path)
        fields = [(field, value) for field, value in message.ListFields() if not field.is_extension]
        named = [row for row in shown.children if not row.name.startswith("[")]
        assert [row.name for row in named] == [field.name for field, _ in fields], path
        for row, (each, value) in zip(named, fields):
            self.assert_field(row, each, value, f"{path}.{row.name}")
        others = {row.name: row for row in shown.children if row.name.startswith("[")}
        self._assert_extensions(others.pop("[extensions]", None), message, path)
        unknown = others.pop("[unknown]", Shown("", "size=0", ()))
        if self.is_lite:
            self._assert_unknown_bytes(unknown, message, f"{path}.[unknown]")
        else:
            self._assert_unknown(unknown, UnknownFieldSet(message), f"{path}.[unknown]")
        assert not others or descriptor.name == "TensorProto", f"{path}: {others}"

    def _assert_summary(self, shown, message, path):
        descriptor = message.DESCRIPTOR
        if descriptor.full_name in ("google.protobuf.Timestamp", "google.protobuf.Duration"):
            is_early = descriptor.name == "Timestamp" and message.seconds < FIRST_SECOND_WITH_FOUR_DIGIT_YEAR
            expected = f"seconds={message.seconds} nanos={message.nanos}" if is_early else readable_time(message)
            assert shown.text == expected, f"{path}: {shown.text}"
        elif not self.has_views and descriptor.file.name not in SUMMARISED_FILES:
            assert shown.text == descriptor.full_name, f"{path}: {shown.text}"

    def assert_field(self, shown, field, value, path):
        if field.type == FieldDescriptor.TYPE_BYTES and not field.is_repeated and not field.is_extension:
            return self._assert_bytes(shown, field, value, path)
        if not field.is_repeated:
            return self._assert_value(shown, field, value, path)
        rows = [row for row in elements_of(shown) if row.text != DUPLICATES_NOTE]
        if field.message_type and field.message_type.GetOptions().map_entry:
            has_duplicates = any(row.text == DUPLICATES_NOTE for row in shown.children)
            assert shown.text == f"size={len(rows if has_duplicates else value)}", f"{path}: {shown.text}"
            if (
                has_duplicates
                and field.containing_type.file.package == "google.protobuf"
                and not self.has_library_classes
            ):
                return None
            return self._assert_map(rows, field, value, path)
        assert all(row.text == str(len(value)) for row in shown.children if row.name == "[size]"), path
        assert list(map(self.reading.row_name, rows)) == [f"[{index}]" for index in range(len(value))], path
        self._assert_list_summary(shown, rows, field, path)
        for row, element in zip(rows, value):
            self._assert_value(row, field, element, path + row.name)
        return None

    def _assert_list_summary(self, shown, rows, field, path):
        """Numbers and strings are listed. The rows are checked against the values."""
        is_by_name = field.enum_type and not field.is_extension
        if is_by_name or (field.message_type and not shown.text.startswith("[")):
            assert shown.text == f"size={len(rows)}", f"{path}: {shown.text}"
        else:
            listed = [row.text for row in rows[:MOST_LISTED]] + [f"... size={len(rows)}"] * (len(rows) > MOST_LISTED)
            assert self.reading.in_decimal(shown.text) == self.reading.in_decimal(f"[{','.join(listed)}]"), (
                f"{path}: {shown.text}"
            )

    def _assert_bytes(self, shown, field, value, path):
        size, _, text = shown.text.partition(" ")
        assert size == f"size={len(value)}", f"{path}: {shown.text}"
        assert not text.startswith("size="), f"{path}: {shown.text}"
        if _is_cord(field):
            self._assert_value(Shown(shown.name, text.removeprefix("starts with "), ()), field, value, path)
        else:
            self._assert_start(text, value, path)
            self._assert_each_byte(shown, value, path)

    def _assert_start(self, text, content, path):
        """WinDbg may show only the first byte, as a number, which must not pass for the whole."""
        assert text.startswith(("starts with ", '"')), f"{path}: {text}"
        first_byte = re.fullmatch(r"starts with (-?\d+)( '.+')?", text, re.DOTALL)
        if first_byte:
            assert int(first_byte[1]) % 256 == content[0], f"{path}: {text}"
        self.reading.assert_bytes(text.removeprefix("starts with "), content, path)

    def _assert_each_byte(self, shown, value, path):
        rows = [row for row in shown.children if row.name != "[...]"]  # WinDbg's link to the next page.
        expected = value if len(rows) == len(shown.children) else value[:WINDBG_PAGE]
        assert bytes(int(row.text.partition(" ")[0], 0) for row in rows) == expected, path

    def _assert_map(self, rows, field, value, path):
        """In any order. Entries may be missing only where a note says so."""
        entries = {self.reading.row_name(row): row for row in rows if row.text != TREE_NOTE}
        keys = {key if isinstance(key, str) else str(key).lower(): key for key in value}
        if field.message_type.fields[0].type != FieldDescriptor.TYPE_STRING:
            entries = {self.reading.in_decimal(name): row for name, row in entries.items()}
        elif "" in keys and "" not in entries:  # WinDbg numbers a row that has no name.
            entries = {"" if re.fullmatch(r"\[\d+\]", name) else name: row for name, row in entries.items()}
        if any(row.text == TREE_NOTE for row in rows):
            assert entries.keys() < keys.keys(), path
        elif field.containing_type.full_name == "google.protobuf.Struct" and not self.reading.nests_loops:
            assert entries
            assert entries.keys() <= keys.keys(), path
        else:
            assert entries.keys() == keys.keys(), f"{path}: {list(entries)}"
        for name, row in entries.items():
            self._assert_value(row, field.message_type.fields[1], value[keys[name]], f"{path}[{name}]")

    def _assert_value(self, shown, field, value, path):
        if field.message_type:
            self.assert_message(shown, value, path)
        elif field.enum_type:
            named = field.enum_type.values_by_number.get(value)
            is_named = named and re.fullmatch(rf"(\w+_)?{named.name}_?( \({value}\))?", shown.text)
            may_be_number = not named or field.is_extension or field.containing_type.GetOptions().map_entry
            assert is_named or (may_be_number and shown.text == str(value)), f"{path}: {shown.text}"
        elif shown.text.endswith(CORD_NOTE):
            assert _is_cord(field), path
            assert not shown.text.removeprefix(f"size={len(value)} ").startswith("size="), f"{path}: {shown.text}"
        else:
            # For VS Code's sake, a Cord says its size first, and so do the MicroStrings of cpp_fixtures/storage.
            is_sized = _is_cord(field) or (field.file.package == "micro" and isinstance(value, (str, bytes)))
            text = shown.text.removeprefix(f"size={len(value)} ") if is_sized else shown.text
            self.reading.assert_scalar(Shown(shown.name, text, shown.children), field, value, path)

    def _assert_extensions(self, shown, message, path):
        """By number. One that was cleared may keep its row."""
        fields = {str(field.number): (field, value) for field, value in message.ListFields() if field.is_extension}
        if shown and [row.name for row in shown.children] == ["[value]"]:
            assert len(fields) > 256, path
            shown = shown.children[0]
            if not self.has_library_classes or [row.text for row in shown.children] == ["natvis cannot walk a btree"]:
                return
        rows = [row for row in elements_of(shown) if row.text not in ("<cleared>", "size=0", "[]")] if shown else []
        names = [self.reading.row_name(row).strip("[]") for row in rows]
        if not self.has_library_classes:
            # A repeated message then has no summary, and an emptied one cannot be told from a filled one.
            vague = {
                str(each.number)
                for each in message.DESCRIPTOR.file.pool.FindAllExtensions(message.DESCRIPTOR)
                if each.message_type and (each.is_repeated or not self.finds_real_classes)
            }
            assert vague & fields.keys() <= set(names), path
            rows, names = (
                [row for row, name in zip(rows, names) if name not in vague],
                [name for name in names if name not in vague],
            )
            fields = {name: each for name, each in fields.items() if name not in vague}
        assert names == list(fields), f"{path}: {rows[:3]}"
        for name, row in zip(names, rows):
            self.assert_field(row, *fields[name], f"{path}[{name}]")

    def _assert_unknown_bytes(self, shown, message, path):
        rest = type(message)()
        rest.CopyFrom(message)
        for known, _ in rest.ListFields():
            rest.ClearExtension(known) if known.is_extension else rest.ClearField(known.name)
        self._assert_each_byte(shown, rest.SerializePartialToString(), path)

    def _assert_unknown(self, shown, fields, path):
        rows = elements_of(shown)
        assert len(rows) == len(fields), path
        for row, each in zip(rows, fields):
            number, _, text = row.text.partition(": ")
            assert self.reading.in_decimal(number) == str(each.field_number), f"{path}: {row}"
            if isinstance(each.data, int):
                assert int(text, 0) == each.data, path
            elif isinstance(each.data, bytes):
                assert text.startswith(f"size={len(each.data)} "), f"{path}: {text}"
                self._assert_start(text.partition(" ")[2], each.data, path)
            else:
                self._assert_unknown(row, each.data, path + row.name)


def _is_cord(field):
    return field.GetOptions().ctype == field.GetOptions().CORD
