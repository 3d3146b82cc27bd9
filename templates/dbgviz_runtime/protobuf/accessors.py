"""What a message's generated accessors would return, worked out from memory."""

from __future__ import annotations

import codecs
from typing import Callable, NamedTuple, Union

from ..base import limits
from ..base.damage import CutShort, Unavailable
from ..catalog.elements import element_count, element_groups
from ..catalog.messages import Field, non_null
from ..catalog.strings import text_prefix
from ..catalog.types import Type


class StoredContainer(NamedTuple):
    field: Field
    address: int


# A number, a string's bytes, a whole container, or a message's address, which is 0 for one that is not set.
Result = Union[float, bytes, StoredContainer]


class Accessor(NamedTuple):
    result: str  # A scalar's keyword, `enum`, `message`, `group` or `container`.
    of: Type | None  # The enum or the message.
    read: Callable[..., Result]  # Takes the message's address, or 0 for the defaults, and any index. Raises Damage.


def accessors_named(type_: Type, name: str) -> dict[int, Accessor]:
    """The overloads of one method, by their number of arguments."""
    fields = type_.message.fields if type_.message is not None else []
    # protoc lowers a field's name, and adds an underscore if that is reserved.
    stems = {field.name.lower() + suffix: field for suffix in ("_", "") for field in fields}
    if name in stems:
        return _getters(stems[name])
    field = stems.get(name[len("has_") :]) if name.startswith("has_") else None
    if field is not None and field.label == "single":
        return {0: Accessor("bool", None, lambda this: bool(this and field.is_set(this)))}
    counted = stems.get(name[: -len("_size")]) if name.endswith("_size") else None
    if counted is not None and counted.label != "single":
        return {0: Accessor("int32", None, lambda this: _size(counted, this))}
    for place, oneof in (each.oneof for each in fields if each.oneof is not None):
        if name == f"{oneof}_case":
            return {0: _case_getter(type_, place)}
    return {}


def call(type_: Type, name: str, this: int, *indices: int) -> tuple[Accessor, Result]:
    accessor = accessors_named(type_, name).get(len(indices))
    if accessor is None:
        raise Unavailable(f"{type_.name} has no such accessor {name}")
    type_.require_match(this or None)
    return accessor, accessor.read(this, *indices)


def _getters(field: Field) -> dict[int, Accessor]:
    if field.label == "single":
        return {0: Accessor(field.type, field.of, lambda this: _single(field, this))}
    getters = {0: Accessor("container", None, lambda this: _container(field, this))}
    if field.label == "repeated":
        getters[1] = Accessor(field.type, field.of, lambda this, index: _element(field, this, index))
    return getters


def _case_getter(type_: Type, place: int) -> Accessor:
    return Accessor("int32", None, lambda this: this and type_.memory.readers["u32"](this + place))


def _size(field: Field, this: int) -> int:
    return this and element_count(field.storage, this + field.offset)


def _container(field: Field, this: int) -> StoredContainer:
    if not this:
        raise Unavailable(f"the message that would hold {field.name} is not set")
    return StoredContainer(field, this + field.offset)


def _single(field: Field, this: int) -> Result:
    if not this or not field.is_set(this):
        return _default(field)
    if not field.is_single_message:
        return _stored(field, field.storage, this + field.offset)
    return non_null(field.storage.read(this + field.offset), field.name)


def _element(field: Field, this: int, index: int) -> Result:
    size = _size(field, this)
    if not 0 <= index < size:
        raise Unavailable(f"{field.name} has {size} elements, so no index {index}")
    group, owner = element_groups(field.storage, this + field.offset)[0]
    address = group.element.code(owner, index, 0)
    return address if field.type in ("message", "group") else _stored(field, group.element.type, address)


def _stored(field: Field, storage: Type, address: int) -> Result:
    if field.type not in ("string", "bytes"):
        number: float = storage.read(address)
        return number
    data, size = text_prefix(storage, address, limits.settings.string_bytes)
    if size > len(data):
        raise CutShort(f"{field.name} has {size} bytes", "string-bytes")
    return data


def _default(field: Field) -> Result:
    spelt = field.default
    if field.type in ("string", "bytes"):
        return codecs.decode((spelt or '""')[1:-1], "unicode_escape").encode("latin-1")
    if field.type == "enum" and field.of is not None:
        return next(number for name, number in field.of.enumerators if spelt in (None, name))
    if spelt is None or field.type == "bool":
        return int(spelt == "true")
    return float(spelt) if field.type in ("float", "double") else int(spelt)
