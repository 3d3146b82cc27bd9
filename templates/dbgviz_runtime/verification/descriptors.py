"""The schema in a serialized FileDescriptorProto. Each part is parsed when first used, and may then raise Damage.

The numbers here are those of the fields in descriptor.proto.
"""

from __future__ import annotations

from functools import cached_property
from typing import Any, Iterator

from ..base.damage import Corrupt
from ..base.wire import FIELD_TYPES, check_depth, read_fields
from ..catalog.compiler import signed

_REPEATED = 3
_PRESENCE, _IMPLICIT, _REPEATED_ENCODING, _EXPANDED, _MESSAGE_ENCODING, _DELIMITED = 1, 2, 3, 2, 5, 2
_ENUM_TYPE, _CLOSED = 2, 2
_JSON_OPTIONS, _CPP_FEATURES, _STRING_TYPE, _CORD = 998, 1000, 2, 2
# What the two syntaxes before editions mean, as features.
_SYNTAXES = {"proto3": {_PRESENCE: _IMPLICIT}, "editions": {}}
_PROTO2 = {_REPEATED_ENCODING: _EXPANDED, _ENUM_TYPE: _CLOSED}


class _Proto:
    def __init__(self, data: object) -> None:
        if isinstance(data, int):
            raise Corrupt("not a descriptor")
        self._values: dict[int, list[Any]] = {}
        for field in read_fields(data) if isinstance(data, (bytes, memoryview)) else ():
            self._values.setdefault(field.number, []).append(field.value)

    def all(self, number: int) -> list[Any]:
        return self._values.get(number, [])

    def number(self, number: int) -> int | None:
        return next((each for each in reversed(self.all(number)) if isinstance(each, int)), None)

    def data(self, number: int) -> bytes | None:
        return next((bytes(each) for each in reversed(self.all(number)) if not isinstance(each, int)), None)

    def text(self, number: int) -> str:
        return (self.data(number) or b"").decode("utf-8", "replace")

    def child(self, number: int) -> _Proto:
        return _Proto(self.data(number))

    def children(self, number: int) -> list[_Proto]:
        return [_Proto(each) for each in self.all(number)]


def _features(inherited: dict[int, int], own: _Proto) -> dict[int, int]:
    found = {number: own.number(number) for number in (_PRESENCE, _ENUM_TYPE, _REPEATED_ENCODING, _MESSAGE_ENCODING)}
    found[_CPP_FEATURES] = own.child(_CPP_FEATURES).number(_STRING_TYPE)
    return {**inherited, **{number: value for number, value in found.items() if value}}


class Enumerator:
    def __init__(self, proto: _Proto) -> None:
        self.name, self.number = proto.text(1), signed(proto.number(2) or 0, 32)
        options = proto.child(3).child(_JSON_OPTIONS)
        self.json_name = options.text(1) if options.all(1) else None


class FieldDescriptor:
    """A field or an extension. A map is a repeated message whose type `is_map_entry`."""

    def __init__(self, proto: _Proto, scope: str, file: FileDescriptor) -> None:
        options = proto.child(8)
        features = _features(file.features, options.child(21)) if options.all(21) else file.features
        self.file = file
        self.name, self.number = proto.text(1), proto.number(3) or 0
        self.full_name = scope + self.name
        self.extendee, self.type_name = proto.text(2)[1:], proto.text(6)[1:]
        self.type = FIELD_TYPES.get(proto.number(5) or 0, "?")
        self.is_delimited = self.type == "group" or features.get(_MESSAGE_ENCODING) == _DELIMITED
        self.is_repeated = proto.number(4) == _REPEATED
        self.default = proto.data(7)  # As the schema spells it, except that a string's is not escaped.
        self.json_name = proto.text(10) if proto.all(10) else None
        self.oneof = None if proto.number(17) else proto.number(9)  # An `optional` of proto3 has one in name only.
        is_implicit = features.get(_PRESENCE) == _IMPLICIT and not proto.all(9) and self.type != "message"
        self.has_presence = not (self.is_repeated or is_implicit)
        packed = options.number(2)
        self.packs = bool(features.get(_REPEATED_ENCODING) != _EXPANDED if packed is None else packed)
        self.debug_redact = bool(options.number(16))
        self.asks_for_cord = options.number(1) == 1 or features.get(_CPP_FEATURES) == _CORD


class MessageDescriptor:
    def __init__(self, proto: _Proto, name: str, place: int, file: FileDescriptor) -> None:
        self._proto, self.name, self.file = proto, name, file
        self.place = place  # In the file's tables.

    @cached_property
    def fields(self) -> list[FieldDescriptor]:
        """In the order of their declarations."""
        return [FieldDescriptor(each, f"{self.name}.", self.file) for each in self._proto.children(2)]

    @cached_property
    def oneofs(self) -> list[str]:
        count = len({field.oneof for field in self.fields} - {None})
        return [each.text(1) for each in self._proto.children(8)[:count]]

    @property
    def is_extendable(self) -> bool:
        return bool(self._proto.all(5))

    @property
    def is_map_entry(self) -> bool:
        return bool(self._proto.child(7).number(7))


class FileDescriptor:
    def __init__(self, data: bytes) -> None:
        self._proto = proto = _Proto(data)
        self.imports = [str(each, "utf-8", "replace") for each in proto.all(3) if not isinstance(each, int)]
        self.features = _features(_SYNTAXES.get(proto.text(12), _PROTO2), proto.child(8).child(50))
        self.name, self.scope = proto.text(1), f"{proto.text(2)}.".lstrip(".")
        self._messages = dict(_flattened(proto.children(4), self.scope, 0))
        self.messages = {
            name: MessageDescriptor(each, name, place, self)
            for place, (name, each) in enumerate(self._messages.items())
        }

    def enumerators(self, enum: str) -> list[Enumerator] | None:
        """An enum's values, if this file declares it."""
        declared = self._enum(enum)
        return None if declared is None else [Enumerator(value) for value in declared.children(2)]

    def is_closed(self, enum: str) -> bool:
        declared = self._enum(enum)
        return declared is not None and _features(self.features, declared.child(3).child(7)).get(_ENUM_TYPE) == _CLOSED

    def _enum(self, enum: str) -> _Proto | None:
        scope, dot, name = enum.rpartition(".")
        holder = self._messages.get(scope)
        declared = self._proto.children(5) if scope + dot == self.scope else holder.children(4) if holder else []
        return next((each for each in declared if each.text(1) == name), None)

    @property
    def enums(self) -> list[str]:
        scopes = [(self.scope, self._proto.children(5))]
        scopes += ((f"{name}.", each.children(4)) for name, each in self._messages.items())
        return [scope + each.text(1) for scope, declared in scopes for each in declared]

    @cached_property
    def extensions(self) -> list[FieldDescriptor]:
        scopes = [(self.scope, self._proto.children(7))]
        scopes += ((f"{name}.", each.children(6)) for name, each in self._messages.items())
        return [FieldDescriptor(each, scope, self) for scope, declared in scopes for each in declared]


def _flattened(messages: list[_Proto], scope: str, depth: int) -> Iterator[tuple[str, _Proto]]:
    """Nested messages come first, as they do in the tables."""
    check_depth(depth)
    for message in messages:
        name = scope + message.text(1)
        yield from _flattened(message.children(3), f"{name}.", depth + 1)
        yield name, message
