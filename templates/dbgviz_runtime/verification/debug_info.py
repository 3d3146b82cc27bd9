"""Evidence from debug info: the members that are shown, with their places and types, at every depth."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Iterator, Set, Tuple

from ..catalog.shapes import Shape
from .findings import LAYOUT, Finding, difference, doubt

if TYPE_CHECKING:
    from ..catalog.types import Type
    from ..target.modules import Module, Modules
    from ..target.program import DebugMember, DebugType

_MOST_PARTS = 65536
_ENDLESS = 2**24  # A larger array stands for one of any length, and debuggers get its size wrong.

Compared = Set[Tuple[Shape, str]]  # Each with the name of the type that it was compared with.


def compare_class(type_: Type, modules: Modules, module: Module | None, compared: Compared) -> Iterator[Finding]:
    """It adds to `compared` every shape that it reaches."""
    shape = type_.shape
    if shape is None:
        return
    built = modules.debug_type(shape.name if type_.message else type_.debugger_name, module)
    # A handle may be declared again without members.
    if built is None or not list(built.members() or ()):
        return
    if type_.message is not None:
        # Even a field that fits in padding shifts has-bits. Protobuf's own members start with an underscore.
        for name in (member.name for member in built.members() or ()):
            if name and name not in shape.members and not name.startswith("_"):
                yield difference(f"it has a member {name} that was not generated")
    yield from map(difference, _differences(shape, built, "", compared))
    if built.size is None:
        yield doubt("this debugger may have the offsets in its debug info wrong")
    else:
        yield Finding("debug info has the same size and members", LAYOUT)


def compare_premise(name: str, shape: Shape, modules: Modules, module: Module | None) -> Iterator[Finding]:
    """Of a class or enum that another's view uses."""
    found = (modules.debug_type(name, each) for each in dict.fromkeys((module, None)))
    built = next((each for each in found if each and (shape.kind == "enum" or list(each.members() or ()))), None)
    if built is None:
        yield doubt(f"its view uses {name}, which has no debug info")
        return
    for text in _differences(shape, built, "", set()):
        yield difference(f"its view uses {name}, which differs: {text}")


def compare_message(type_: Type, modules: Modules, module: Module | None) -> Iterator[Finding]:
    """An enum is stored as an int, so its values are looked up by its name."""
    assert type_.message is not None
    yield from compare_class(type_, modules, module, set())
    for enum in {field.of for field in type_.message.fields if field.type == "enum" and not field.why_undecodable}:
        built = None if enum is None or enum.shape is None else modules.debug_type(enum.name, module)
        if enum is not None and enum.shape is not None and built is not None:
            yield from map(difference, _differences(enum.shape, built, f"enum {enum.name}", set()))
    for oneof in dict.fromkeys(field.oneof.name for field in type_.message.fields if field.oneof):
        yield from _compare_oneof(type_, oneof, modules, module)


def _compare_oneof(type_: Type, oneof: str, modules: Modules, module: Module | None) -> Iterator[Finding]:
    """The enum of its cases has the numbers of its fields."""
    assert type_.message is not None
    cases = modules.debug_type(f"{type_.name}::{_camel_case(oneof)}Case", module)
    built_cases = cases.enumerators() if cases is not None and cases.kind == "enum" else {}
    numbers = {name.rpartition("::")[2]: number for name, number in built_cases.items()}
    for field in (each for each in type_.message.fields if each.oneof and each.oneof.name == oneof):
        number = numbers.get(f"k{_camel_case(field.name)}", field.number)
        if number != field.number:
            yield difference(f"field {field.name} has the number {number}, not {field.number}")


def _camel_case(name: str) -> str:
    return re.sub(r"(?:^|(?<=[_\d]))[a-z]", lambda letter: letter[0].upper(), name).replace("_", "")


def _parts(built: DebugType, with_bases: bool) -> list[DebugMember]:
    """The members, and then those of each anonymous union and base, with offsets from the start of `built`."""
    parts = list(built.members() or ())
    for part in parts:
        if not part.name and len(parts) < _MOST_PARTS:
            for inner in part.type.members() or ():
                is_placed = part.bit_offset is not None and inner.bit_offset is not None
                parts.append(
                    inner._replace(bit_offset=(part.bit_offset or 0) + (inner.bit_offset or 0) if is_placed else None)
                )
    return [part for part in parts if part.is_base == with_bases]


def _members(built: DebugType) -> dict[str, DebugMember]:
    """A class's own member hides that of a base."""
    return {part.name: part for part in reversed(_parts(built, False)) if part.name}


def _short_name(name: str) -> str:
    """Debuggers each spell template arguments and scopes their own way. The standard library's scope tells its kind."""
    outer = name.partition("<")[0].partition("[")[0]
    is_nested = name.rpartition(">")[2].startswith("::")
    return (
        ""
        if is_nested or "(" in outer or "{" in outer
        else outer
        if outer.startswith("std::")
        else outer.rpartition("::")[2]
    )


def _described(kind: str, size: int | None, name: str) -> str:
    return (
        name if kind in ("record", "enum") and name else f"{kind} of {size} bytes" if kind in ("int", "float") else kind
    )


def _differences(shape: Shape, built: DebugType, path: str, seen: Compared) -> Iterator[str]:
    what = path if path.startswith("enum ") else f"member {path}" if path else "it"
    if not built.kind or not shape.kind or (shape, built.name) in seen:
        return
    is_only_named = not (shape.size or shape.members or shape.bases)  # A debugger is slow to read a class's members.
    is_handle = built.kind == "record" and (is_only_named or not list(built.members() or ()))
    seen.update(() if is_handle else [(shape, built.name)])
    names = _short_name(built.name), _short_name(shape.name)
    is_renamed = path and shape.kind == "record" and all(names) and names[0] != names[1]
    if built.kind != shape.kind or is_renamed:
        found, expected = _described(built.kind, built.size, names[0]), _described(shape.kind, shape.size, names[1])
        yield f"{what} is {found}, not {expected}"
    if shape.kind == "int" and built.is_signed() not in (None, shape.is_signed):
        yield f"{what} is {'unsigned, not signed' if shape.is_signed else 'signed, not unsigned'}"
    if shape.kind == "enum":
        yield from _enum_differences(shape, built.enumerators(), what)
    if shape.target is not None:
        yield from _differences(shape.target, built.target(), path, seen)
    if shape.kind == "record" and not is_handle:
        yield from _member_differences(shape, built, f"{path}." if path else "", seen)
    if not is_handle and 0 < shape.size < _ENDLESS and built.size and built.size != shape.size:
        yield f"{what} has {built.size} bytes, not {shape.size}"


def _enum_differences(shape: Shape, built: dict[str, int], what: str) -> Iterator[str]:
    modulus = 1 << 8 * shape.size
    found = {name.rpartition("::")[2]: number % modulus for name, number in built.items()}
    for name, number in shape.enumerators if found else ():
        if found.pop(name, None) != number % modulus:
            yield f"{what} has no enumerator {name} = {number}"
    yield from (f"{what} has an enumerator {name} that was not generated" for name in found)


def _member_differences(shape: Shape, built: DebugType, prefix: str, seen: Compared) -> Iterator[str]:
    members, bases = _members(built), _parts(built, True)
    is_whole = all(base.type.members() is not None for base in bases)
    for name, (bit_offset, bit_width, inner) in shape.members.items():
        member = members.get(name)
        if member is None:
            yield from [f"it has no member {prefix}{name}"] if is_whole else []
            continue
        if member.bit_offset not in (None, bit_offset):
            assert member.bit_offset is not None
            unit, bits = ("bit", 1) if bit_width or member.bit_width else ("offset", 8)
            yield f"member {prefix}{name} is at {unit} {member.bit_offset // bits}, not {bit_offset // bits}"
        if member.bit_width != bit_width:
            yield f"member {prefix}{name} is a bit-field of another width"
        yield from _differences(inner, member.type, prefix + name, seen)
    for start, inner in shape.bases:
        name = _short_name(inner.name)
        named = [base for base in bases if _short_name(base.type.name) == name]
        placed = [base for base in named if start is None or base.bit_offset in (None, start)]
        if name and not placed and is_whole:
            yield f"its base {prefix}{name} is missing or has moved"
        if name and len(placed) == 1:
            yield from _differences(inner, placed[0].type, prefix + name, seen)
