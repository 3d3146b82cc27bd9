"""viz decode EXPR [TYPE] [--size N] [--json] [--redact]"""

from __future__ import annotations

import re
from contextlib import suppress

from ..base.damage import Corrupt, CutShort
from ..base.formatting import escape_unprintable
from ..catalog import redaction
from ..catalog.types import Type
from ..protobuf.json_writer import to_json
from ..protobuf.text_writer import by_number, to_text
from ..protobuf.wire_reader import read_message
from ..target.memory import Stretch
from ..tree.nodes import Node
from .shell.contents import as_asked
from .shell.locating import evaluate, named_type
from .shell.paths import is_selection
from .shell.raw_bytes import bytes_at, bytes_of, size_option
from .shell.selections import locate_each
from .shell.session import CommandError, Session, UnknownTypeError, UsageError
from .shell.words import split_last, take_options
from .viz_json import escape_non_ascii, json_list

_TYPE = re.compile(r"(?:::|\.)?[^\W\d][\w:.]*")


def run(session: Session, arguments: str) -> None:
    arguments, options = take_options(arguments, {"--size": True, "--json": False, "--redact": False})
    expression, type_ = _split(session, arguments)
    size, is_json = size_option(session, options), "--json" in options
    if type_ is None and (is_json or "--redact" in options):
        raise UsageError(f"{'--json' if is_json else '--redact'} needs a TYPE, as only that names the fields")
    redaction.settings.applies = "--redact" in options
    decoder = _Decoder(type_, is_json)
    if not is_selection(expression):
        text = decoder.text_of(bytes_at(session, expression, size), expression)
    elif is_json:
        pieces = json_list(
            session, expression, lambda node, at: [decoder.text_of(bytes_of(session, node, at, size), at)]
        )
        text = "".join(pieces)
    else:
        text = "".join(
            f"# {escape_unprintable(path)}\n{decoder.text_of(bytes_of(session, found, path, size), path)}"
            if isinstance(found, Node)
            else f"# {escape_unprintable(str(found))}\n"
            for path, found in locate_each(session, expression)
        )
    if is_json:
        session.write(text + "\n", escape_non_ascii)
    else:
        session.write(text)


def _split(session: Session, arguments: str) -> tuple[str, Type | None]:
    """The last word is a TYPE, unless it ends an expression such as `buffer + offset`."""
    if not arguments:
        raise UsageError("too few arguments")
    try:
        expression, word = split_last(arguments)
    except UsageError:
        return arguments, None
    if not _TYPE.fullmatch(word) or re.search(r"[-+*&/%|^@.>]$", expression):
        return arguments, None
    try:
        type_ = named_type(session, word)
    except UnknownTypeError:
        with suppress(CommandError):  # It may follow a cast.
            evaluate(session, arguments)
            return arguments, None
        raise
    if not type_.is_message:
        raise CommandError(f"{word} is not a message")
    return expression, type_


class _Decoder:
    def __init__(self, type_: Type | None, is_json: bool) -> None:
        self._type, self._is_json = type_, is_json

    def text_of(self, stored: bytes | Stretch, expression: str) -> str:
        """After what parsed of damaged bytes, a comment says where they fail. JSON has no place for that."""
        data = bytes(stored)
        with suppress(Corrupt, CutShort):
            return self._whole(data)
        from ..protobuf.wire_salvage import salvaged

        kept, fault = salvaged(self._type, data)
        if fault is None:
            return self._whole(data)  # The bytes are sound, so this raises the error that is the real one.
        place = f", in {fault.path.lstrip('.')}" if fault.path else ""
        said = escape_unprintable(f"offset {fault.offset} of {len(data)}{place}: {fault.reason}")
        if self._is_json:
            raise CommandError(f"{expression} is damaged at {said}; without --json, what parsed is shown")
        return f"{self._whole(kept)}# damaged at {said}\n"

    def _whole(self, data: bytes) -> str:
        if self._type is None:
            return by_number(data)
        return (to_json if self._is_json else to_text)(as_asked(read_message(self._type, data)))
