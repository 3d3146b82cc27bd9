"""What the methods of a message, and of the strings and containers that those return, would answer."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import Any, Callable, Dict, NamedTuple, Tuple, Union

from ..base import limits
from ..base.damage import CutShort, Damage, Unavailable
from ..base.formatting import format_string
from ..catalog.elements import element_count, element_groups
from ..catalog.map_keys import element_with_key
from ..catalog.messages import Field, Message, non_null
from ..catalog.strings import text_prefix
from ..catalog.types import Type
from ..catalog.views import choose
from ..catalog.wrappers import innermost
from .spelt_values import default_of


class MessageAt(NamedTuple):
    type: Type
    address: int  # 0 for one that is not set.


class ContainerAt(NamedTuple):
    field: Field
    type: Type
    address: int  # 0 inside a message that is not set.
    name: str


class Text(NamedTuple):
    """A string object in memory, or else a default that the program has not stored."""

    type: Type | None
    address: int = 0
    default: bytes = b""

    def prefix(self, limit: int) -> tuple[bytes, int]:
        if self.type is None:
            return self.default[:limit], len(self.default)
        return text_prefix(self.type, self.address, limit)

    def whole(self) -> bytes:
        data, size = self.prefix(limits.settings.string_bytes)
        if size > len(data):
            raise CutShort(f"a string of {size} bytes", "string-bytes")
        return data

    def start(self) -> int | None:
        """The address of the characters, if they lie side by side."""
        case = None if self.type is None or self.type.view is None else choose(self.type.view.text, self.address)
        return None if case is None or case.data is None else int(case.data(self.address))


Subject = Union[MessageAt, ContainerAt, Text]


class Number(NamedTuple):
    value: float
    address: int | None = None  # Where the program holds it.
    unset: tuple[Field, int] | None = None  # The field and its message, if that is only the default lying there.


class Method(NamedTuple):
    result: str  # A scalar's keyword, `enum`, `message`, `group`, `container`, `size`, `char` or `characters`.
    field: Field | None
    call: Callable[..., Any]  # Takes the object, then the arguments as ints or bytes. Raises Damage.


INTEGER, CHARACTERS = "integer", "characters"
Overloads = Dict[Tuple[str, ...], Method]  # By the kinds of their arguments.


def methods_of(subject: Subject, name: str) -> Overloads:
    """They depend only on what kind of thing the subject is, not on its address."""
    if isinstance(subject, Text):
        return _TEXT_METHODS.get(name, {})
    if isinstance(subject, ContainerAt):
        return _container_methods(subject.field, name)
    message = subject.type.message
    if message is None:
        return {}
    return _declared_methods(message, name) or _undeclared_methods(message, name)


@lru_cache(maxsize=1024)  # A breakpoint's condition asks at every hit.
def overloaded_getters(message: Message) -> set[str]:
    """Those that C++ picks only for a constant message, as with a field `clear_x` beside a field `x`."""
    mutators = {f"clear_{field.oneof.name}" for field in message.fields if field.oneof is not None}
    for field in message.fields:
        verbs = ["clear", *["mutable"] * (field.label != "single")]
        if field.type in ("string", "bytes", "message", "group") and field.label != "map":
            verbs += ["mutable", "release"] if field.label == "single" else ["add"]
        mutators.update(f"{verb}_{field.accessor}" for verb in verbs)
    return mutators.intersection(field.accessor for field in message.fields)


def _declared_methods(message: Message, name: str) -> Overloads:
    """Those that the class has. No two share a name, or it would not have compiled."""
    for field in message.fields:
        if name == field.accessor:
            return _getters(field)
        if field.has_presence and name == f"has_{field.accessor}":
            return _presence_getter(field)
        if field.label != "single" and name == f"{field.accessor}_size":
            return _size_getter(field)
        if field.oneof is not None and name == f"{field.oneof.name}_case":
            return {(): _case_getter(field.oneof.offset)}
    return {}


def _undeclared_methods(message: Message, name: str) -> Overloads:
    """Those whose meaning is plain all the same, such as `has_` for a field without presence."""
    tested = message.field_of_accessor(name[len("has_") :]) if name.startswith("has_") else None
    if tested is not None and tested.label == "single":
        return _presence_getter(tested)
    counted = message.field_of_accessor(name[: -len("_size")]) if name.endswith("_size") else None
    return _size_getter(counted) if counted is not None and counted.label != "single" else {}


def _presence_getter(field: Field) -> Overloads:
    if field.why_undecodable and field.presence_code is None:
        return {}
    return {(): Method("bool", None, lambda this: Number(bool(this.address and field.is_set(this.address))))}


def _size_getter(field: Field) -> Overloads:
    if field.why_undecodable:
        return {}
    return {(): Method("int32", None, lambda this: Number(_size(_container(field, this))))}


def _getters(field: Field) -> Overloads:
    if field.why_undecodable:
        return {}  # The debugger then calls the program's own.
    if field.label == "single":
        return {(): Method(field.type, field, lambda this: _single(field, this.address))}
    getters: Overloads = {(): Method("container", field, lambda this: _container(field, this))}
    if field.label == "repeated":
        getters[INTEGER,] = Method(field.type, field, lambda this, index: _element(_container(field, this), index))
    return getters


def _case_getter(place: int) -> Method:
    return Method(
        "int32", None, lambda this: Number(this.address and this.type.memory.readers["u32"](this.address + place))
    )


def _container_methods(field: Field, name: str) -> Overloads:
    if name == "size":
        return {(): Method("int32" if field.key is None else "size", None, lambda this: Number(_size(this)))}
    if name == "empty":
        return {(): Method("bool", None, lambda this: Number(not _size(this)))}
    if field.key is None:
        result = "int32" if field.type == "enum" else field.type  # As in C++, where the container holds ints.
        return {(INTEGER,): Method(result, field, _element)} if name in ("Get", "at", "operator[]") else {}
    key = (CHARACTERS if field.key == "string" else INTEGER,)
    if name in ("contains", "count"):
        result = "bool" if name == "contains" else "size"
        return {key: Method(result, None, lambda this, key: Number(_find(this, key) is not None))}
    return {key: Method(field.type, field, _entry)} if name == "at" else {}


def _container(field: Field, message: MessageAt) -> ContainerAt:
    if not message.address:
        return ContainerAt(field, field.storage, 0, field.name)
    return ContainerAt(field, *innermost(field.storage, message.address + field.offset), field.name)


def _size(container: ContainerAt) -> int:
    return container.address and element_count(container.type, container.address)


def _element(container: ContainerAt, index: int) -> object:
    field, size = container.field, _size(container)
    if not 0 <= index < size:
        raise Unavailable(f"{container.name} has {size} elements, so no index {index}")
    group, owner = element_groups(container.type, container.address)[0]
    return _stored(field, group.element.type, group.element.code(owner, index, 0))


def _find(container: ContainerAt, wanted: int | bytes) -> tuple[Type, int] | None:
    return element_with_key(container.type, container.address, wanted) if container.address else None


def _entry(container: ContainerAt, key: int | bytes) -> object:
    found = _find(container, key)
    if found is None:
        spelt = format_string(key, len(key)) if isinstance(key, bytes) else key
        raise Unavailable(f"{container.name} has no key {spelt}")
    return _stored(container.field, *found)


def _single(field: Field, this: int) -> object:
    is_set = this and field.is_set(this)
    if field.is_single_message:
        return _message(field, non_null(field.storage.read(this + field.offset), field.name) if is_set else 0)
    if is_set:
        return _stored(field, field.storage, this + field.offset)
    default = default_of(field)
    if this and field.oneof is None:  # Then the storage usually holds the default, and can be watched or passed on.
        with suppress(Damage):
            stored = _stored(field, field.storage, this + field.offset)
            if isinstance(stored, Text) and stored.whole() == default:
                return stored
            if isinstance(stored, Number) and stored.value == default:
                return stored._replace(unset=(field, this))
    return Text(None, default=default) if isinstance(default, bytes) else Number(default)


def _stored(field: Field, storage: Type, address: int) -> object:
    if field.type in ("string", "bytes"):
        return Text(*innermost(storage, address))
    if field.type not in ("message", "group"):
        return Number(storage.read(address), address)
    return _message(field, storage.read(address) if storage.kind == "pointer" else address)


def _message(field: Field, address: int) -> MessageAt:
    assert field.of is not None
    if address and field.placeholder is not None:
        from .weak_fields import is_placeholder

        if is_placeholder(field, address):
            raise Unavailable(f"{field.of.name} is not linked, so {field.name} is held as bytes; use `viz text`")
    return MessageAt(field.of, address)


def _character(text: Text, index: int) -> Number:
    data, size = text.prefix(max(index, 0) + 1)
    if not 0 <= index <= size:  # The NUL at the end counts, as in C++.
        raise Unavailable(f"the string has {size} bytes, so no index {index}")
    start = text.start()
    return Number(data[index] if index < size else 0, None if start is None else start + index)


def _equals(text: Text, other: bytes) -> bool:
    return text.prefix(len(other)) == (other, len(other))


_LENGTH: Overloads = {(): Method("size", None, lambda text: Number(text.prefix(0)[1]))}
_START: Overloads = {(): Method("characters", None, lambda text: text)}
_SUBSCRIPT: Overloads = {(INTEGER,): Method("char", None, _character)}
_TEXT_METHODS: dict[str, Overloads] = {
    **dict.fromkeys(("size", "length"), _LENGTH),
    **dict.fromkeys(("c_str", "data"), _START),
    **dict.fromkeys(("at", "operator[]"), _SUBSCRIPT),
    "empty": {(): Method("bool", None, lambda text: Number(not text.prefix(0)[1]))},
    "operator==": {(CHARACTERS,): Method("bool", None, lambda text, other: Number(_equals(text, other)))},
    "operator!=": {(CHARACTERS,): Method("bool", None, lambda text, other: Number(not _equals(text, other)))},
}
