"""Accessors as xmethods, which GDB calls in place of code that is inlined, missing or unable to run."""

from __future__ import annotations

import gdb

from ...base.damage import CutShort, Damage, Unavailable
from ...catalog.child_groups import Elements
from ...catalog.messages import Field
from ...catalog.types import Type
from ...catalog.wrappers import usual_content
from ...protobuf.accessors import (
    CHARACTERS,
    INTEGER,
    ContainerAt,
    MessageAt,
    Method,
    Number,
    Subject,
    Text,
    methods_of,
    overloaded_getters,
)
from . import borrowed_types, edits
from .children import lookup_type, object_at
from .locating import locate
from .printf_lines import wants_characters
from .state import is_shown_as, lent_types, record_tag, registry, shown_type, without_typedefs
from .string_manners import CHARACTERS_METHOD

_NUMBERS = {
    **{name: name for name in ("bool", "float", "double", "char")},
    **dict.fromkeys(("int32", "sint32", "sfixed32", "enum"), "int"),
    **dict.fromkeys(("uint32", "fixed32"), "unsigned int"),
    **dict.fromkeys(("int64", "sint64", "sfixed64"), "long long"),
    **dict.fromkeys(("uint64", "fixed64"), "unsigned long long"),
    "size": "unsigned long",
}
_OBJECTS = ("message", "group", "container", "string", "bytes")


def workers(class_type: gdb.Type, name: str) -> list[Worker]:
    class_type, name = without_typedefs(class_type), "c_str" if name == CHARACTERS_METHOD else name
    shown, verifier = shown_type(class_type), registry.verifier()
    examples = list(lent_types.get(record_tag(class_type), ()))
    if shown is not None and shown.is_message:
        if verifier is not None and shown.message is not None and verifier.is_mismatched(shown):
            return []  # Then GDB calls the program's own method.
        if shown.message is not None and name in overloaded_getters(shown.message) and class_type != class_type.const():
            return []
        examples += (MessageAt(each, 0) for each in (shown, *registry.find_all(shown.name)))
    overloads: dict[tuple[str, ...], Method] = {}
    for example in reversed(examples):
        overloads.update(methods_of(example, name))
    return [
        Worker(class_type, name, kinds, types, method)
        for kinds, method in overloads.items()
        for types in _signatures(kinds)
    ]


def _signatures(kinds: tuple[str, ...]) -> list[list[gdb.Type]]:
    """A literal, or the result of another accessor, may stand where characters do."""
    if kinds != (CHARACTERS,):
        return [[gdb.lookup_type("int")] * len(kinds)]
    strings = [lookup_type(tag) for tag, lent in lent_types.items() if any(isinstance(each, Text) for each in lent)]
    return [[gdb.lookup_type("char").const().pointer()], *([each.const().reference()] for each in strings if each)]


class Worker:
    def __init__(
        self, class_type: gdb.Type, name: str, kinds: tuple[str, ...], types: list[gdb.Type], likeliest: Method
    ) -> None:
        self._class_type = class_type
        self._name = name
        self._kinds = kinds
        self._types = types
        self._likeliest = likeliest

    def get_arg_types(self) -> list[gdb.Type]:
        return self._types

    def get_result_type(self, *_arguments: gdb.Value) -> gdb.Type:
        """GDB asks for `whatis`, and for the parts of `a && b` and `a ? b : c` before it knows that it needs them."""
        method = self._likeliest
        if method.result not in _OBJECTS:
            return _plain_type(method)
        assert method.field is not None
        example = _example(method.result, method.field)
        type_ = _real_type(example) or self._lender()
        borrowed_types.announce(type_, example)
        return type_.reference()

    def __call__(self, this: gdb.Value, *arguments: gdb.Value) -> gdb.Value:
        registry.forget_memory()  # A breakpoint whose condition is false causes no event.
        try:
            subject = borrowed_types.subject_at(self._class_type, int(this))
            if subject.type is not None and (subject.address or not int(this)):
                subject.type.memory.require(subject.address, 1)
            if isinstance(subject, MessageAt):  # One that is not set still answers with the schema's defaults.
                subject = subject._replace(type=subject.type.fitting(subject.address or None))
            elif subject.type is not None and subject.address:
                subject.type.require_match(subject.address)
            method = methods_of(subject, self._name).get(self._kinds)
            if method is None:
                raise Unavailable(f"{subject.type.name if subject.type else 'a string'} has no accessor {self._name}")
            values = [int(each) if kind == INTEGER else _bytes_of(each) for kind, each in zip(self._kinds, arguments)]
            return self._value(method, method.call(subject, *values), int(this))
        except Damage as damage:
            raise gdb.GdbError(str(damage)) from None

    def _value(self, method: Method, result: Number | Subject, parent: int) -> gdb.Value:
        if isinstance(result, Number):
            return _number(result, _plain_type(method))
        if isinstance(result, Text) and method.result == "characters":
            start = result.start()
            return _array(result) if start is None else gdb.Value(start).cast(_plain_type(method))
        if isinstance(result, Text) and wants_characters(self._name):
            start = result.start()
            if start is None:
                return _array(result)
            return object_at(start, gdb.lookup_type("char").array(result.prefix(0)[1]))
        real = _real_type(result)
        type_ = real or self._lender()
        if result.address and (real is not None or isinstance(result, MessageAt)):
            borrowed_types.place(type_, result, result.address)
            return object_at(result.address, type_)
        type_ = type_ if isinstance(result, MessageAt) else self._lender()
        return object_at(borrowed_types.place_near(type_, result, result.address or parent), type_)

    def _lender(self) -> gdb.Type:
        shown = shown_type(self._class_type)
        if shown is None or not shown.is_message:
            return self._class_type.unqualified()  # A container, which lends its type to its elements.
        bases = (field.type for field in self._class_type.fields() if field.is_base_class)
        return next((base for base in bases if base is not None and shown_type(base)), self._class_type.unqualified())


def _example(result: str, field: Field) -> Subject:
    if result == "container":
        return ContainerAt(field, usual_content(field.storage), 0, field.name)
    if field.of is not None:
        return MessageAt(field.of, 0)
    held = usual_content(field.storage)
    if field.label != "single" and held.view is not None:
        held = usual_content(next(each for each in held.view.groups if isinstance(each, Elements)).element.type)
    return Text(held)


def _real_type(subject: Subject) -> gdb.Type | None:
    """GDB's own type for a result, if it has one that it can work with."""
    type_: Type | None = subject.type
    if type_ is None:
        return None
    string = lookup_type("std::string")  # GDB finds a class only under its full name, defaults and all.
    spelt = type_.name if string is None else type_.name.replace("std::basic_string<char>", record_tag(string))
    real = lookup_type(spelt)
    if real is None:
        return None
    real = real.strip_typedefs()
    if isinstance(subject, MessageAt):
        if type_.message is not None and overloaded_getters(type_.message):
            real = real.const()  # As in C++, or the next call would change the message.
        return real if is_shown_as(real, type_) else None
    # Clang may describe a string but not its members' types, and then GDB's printer for it fails.
    members = (field.type for field in real.fields() if hasattr(field, "bitpos") and not field.is_base_class)
    is_complete = real.sizeof == type_.size and all(each is not None and each.sizeof for each in members)
    return real.const() if is_complete else None


def _plain_type(method: Method) -> gdb.Type:
    if method.result == "characters":
        return gdb.lookup_type("char").const().pointer()
    enum = method.field.of if method.field is not None and method.result == "enum" else None
    return (None if enum is None else lookup_type(enum.name)) or gdb.lookup_type(_NUMBERS[method.result])


def _number(number: Number, type_: gdb.Type) -> gdb.Value:
    """It has its place in memory if it can, which `watch -l` needs."""
    if number.address is None:
        return gdb.Value(number.value).cast(type_)
    if number.unset is not None:
        edits.set_when_written(number.address, *number.unset)
    return object_at(number.address, type_)


def _array(text: Text) -> gdb.Value:
    data, limit = text.whole(), gdb.parameter("max-value-size")
    if isinstance(limit, int) and len(data) >= limit:  # GDB would corrupt its own heap.
        raise CutShort(f"{len(data)} bytes do not fit in max-value-size")
    return gdb.Value(data + b"\0", gdb.lookup_type("char").array(len(data)))


def _bytes_of(value: gdb.Value) -> bytes:
    if not record_tag(value.type):
        return value.string("latin-1").encode("latin-1")
    subject = borrowed_types.subject_at(value.type, locate(value))
    if not isinstance(subject, Text):
        raise Unavailable("the argument is not a string")
    return subject.whole()
