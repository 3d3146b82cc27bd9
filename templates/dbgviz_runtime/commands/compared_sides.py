"""The two sides of `viz diff`, as plain values."""

from __future__ import annotations

import codecs
import os
from contextlib import suppress
from typing import Callable, NamedTuple

from ..base.damage import Corrupt, CutShort, Damage, Unavailable
from ..catalog.messages import Field, Message
from ..protobuf.message_contents import Contents
from ..tree.nodes import Node
from .file_writers import JSON, MESSAGES, TEXT
from .shell.contents import contents_of, field_value, is_message
from .shell.files_read import whole_file
from .shell.locating import locate
from .shell.raw_bytes import bytes_of, holds_bytes
from .shell.session import CommandError, Session
from .shell.words import native_path, unquote


class Side(NamedTuple):
    contents: Contents
    only: Field | None  # If a field is compared, the contents have just that one.


def sides(session: Session, node: Node, expression: str, other: str, path: str | None) -> tuple[Side, Side]:
    left = _side(node, expression)
    if path is not None:
        return _beside_file(left, expression, path)
    other_node = locate(session, other)
    if left.only is None and holds_bytes(session, other_node):
        return _beside_bytes(left, bytes(bytes_of(session, other_node, other)), other)
    right = _side(other_node, other)
    if _title(left) != _title(right):
        raise CommandError(f"{expression} is {_title(left)}, but {other} is {_title(right)}")
    if left.only is None:
        return left, right
    return left, Side(left.contents._replace(fields=[(left.only, right.contents.fields[0][1])]), left.only)


def _side(node: Node, expression: str) -> Side:
    if node.place is None or is_message(node):
        return Side(contents_of(node, expression), None)
    field, owner = node.place.field, node.place.owner
    assert owner.message is not None
    return Side(Contents(owner.message, [(field, field_value(node.place))], b""), field)


def _title(side: Side) -> str:
    field = side.only
    if field is None:
        return f"a {side.contents.message.name}"
    held = field.of and (field.of.schema_name or (field.of.message and field.of.message.name))
    kind = {"single": "a field of", "repeated": "a list of", "map": f"a map from {field.key} to"}[field.label]
    return f"{kind} {held or field.type}"


def file_named(session: Session, word: str) -> str | None:
    """A word such as `request.json` may be a path through fields too."""
    name = os.path.expanduser(unquote(word)) if not word.endswith(("]", ")")) else ""
    if word[0] in "/~\"'" or word.startswith(("./", "../")) or ("/" in name and "[" not in name):
        return name
    is_expression, is_file = False, os.path.isfile(native_path(name))
    has_format = os.path.splitext(name)[1].lower() in (*MESSAGES, ".npy")
    with suppress(CommandError):
        is_expression = (is_file or has_format) and locate(session, word) is not None
    if is_expression and is_file and has_format:
        raise CommandError(f"{word} is both a file and a field; write ./{word} or ({word})")
    return name if (is_file or has_format) and not is_expression else None


def _beside_file(left: Side, expression: str, path: str) -> tuple[Side, Side]:
    """The left side is written and read in the same format, so that what the format loses makes no difference."""
    extension = os.path.splitext(path)[1].lower()
    if left.only is not None and extension not in JSON:
        raise CommandError(f"{expression} is not a message, and so can be compared only with a .json file")
    data = whole_file(path)
    if extension not in (*TEXT, *JSON):
        return _beside_bytes(left, data, path)
    try:
        written, read = _json_form(left) if extension in JSON else _text_form(left)
    except Unavailable as lack:
        raise CommandError(f"{expression} cannot be compared with a {extension} file: {lack.reason}") from None
    if written.encode() == data:  # Parsing a large text is slow.
        return left, left
    try:
        right = read(left.contents.message, data)
    except Damage as damage:
        raise CommandError(f"{path} does not hold {_title(left)}: {damage}") from None
    return Side(read(left.contents.message, written.encode()), left.only), Side(right, left.only)


def _json_form(side: Side) -> tuple[str, Callable[[Message, bytes], Contents]]:
    from ..protobuf.json_reader import read_json
    from ..protobuf.json_writer import field_pieces, to_json

    written = to_json(side.contents) if side.only is None else "".join(field_pieces(*side.contents.fields[0]))
    return written, lambda message, data: read_json(message, data, side.only)


def _text_form(side: Side) -> tuple[str, Callable[[Message, bytes], Contents]]:
    from ..protobuf.text_reader import read_text
    from ..protobuf.text_writer import to_text

    def read(message: Message, data: bytes) -> Contents:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise Damage("it is UTF-16; save it as UTF-8")
        contents = read_text(message, data[len(codecs.BOM_UTF8) :] if data.startswith(codecs.BOM_UTF8) else data)
        # Unless it is unpacked, an Any keeps what the text format loses of the other side's unknown fields.
        return read_text(message, to_text(contents).encode()) if b"type_url" in data else contents

    return to_text(side.contents), read


def _beside_bytes(left: Side, data: bytes, name: str) -> tuple[Side, Side]:
    from ..protobuf.wire_reader import read_message
    from ..protobuf.wire_salvage import salvaged
    from ..protobuf.wire_writer import wire_pieces

    type_ = left.contents.message.type
    try:
        right = read_message(type_, data)
    except (Corrupt, CutShort) as damage:
        fault = salvaged(type_, data)[1]
        reason = damage if fault is None else f"at offset {fault.offset}, {fault.reason}"
        raise CommandError(f"{name} does not hold {_title(left)}: {reason}") from None
    return Side(read_message(type_, b"".join(wire_pieces(left.contents))), None), Side(right, None)
