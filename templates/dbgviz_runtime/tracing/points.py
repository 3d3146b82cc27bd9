"""The functions at which a trace stops, and the object that each call is about."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterator, NamedTuple

from ..base.damage import Unavailable
from ..catalog.role_keys import TraceRole
from ..roles.item_reader import ItemReaders
from ..roles.objects import Object
from ..target.calls import Convention, convention_for

if TYPE_CHECKING:
    from ..catalog.registry import Registry
    from ..catalog.types import Type
    from ..target.modules import Modules


class Point(NamedTuple):
    type: Type
    function: str
    convention: Convention
    on_return: bool
    returns_object: bool
    object: int  # The argument that points at the view's object.


def points_of(registry: Registry) -> tuple[dict[int, Point], list[str]]:
    """By their addresses, and why any others cannot be used. Raises Damage."""
    verifier = registry.verifier()
    assert verifier is not None
    points: dict[int, Point] = {}
    lacks = []
    for type_ in _traced_types(registry):
        try:
            points.update(_points_for(type_, verifier.modules(type_.catalog)))
        except Unavailable as lack:
            lacks.append(lack.reason)
    return points, lacks


def _traced_types(registry: Registry) -> Iterator[Type]:
    reader, verifier = registry.program_types(), registry.verifier()
    stored = None if reader is None else reader.libraries.file
    types: dict[str, Type] = {}
    for file in (each for each in [*registry.files, stored] if each is not None and each.enabled):
        for name in file.index.traced:
            if name not in types or (verifier is not None and verifier.is_mismatched(types[name])):
                types[name] = file.catalog.type(name)
    return iter(types.values())


def _points_for(type_: Type, modules: Modules) -> dict[int, Point]:
    """All of a view's functions must be there, since a trace with gaps would blame the wrong operation."""
    constants = Object(ItemReaders()[type_], 0)
    convention = convention_for(type_.catalog.index.triple)
    points: dict[int, Point] = {}
    on_return, returns_object = (bool(constants.number(key)) for key in (TraceRole.ON_RETURN, TraceRole.RETURNS_OBJECT))
    for function in constants.text(TraceRole.FUNCTIONS).split():
        found = [each for module in modules for each in module.find_functions(function).items()]
        symbols = sorted({symbol for _, symbol in found})
        if not found:
            raise Unavailable(
                f"no module has the symbol {function}; if the library is stripped, install its debug symbols"
            )
        if len(symbols) > 1:
            raise Unavailable(f"{function} is overloaded; in the view, name one of {' '.join(symbols)}")
        point = Point(type_, function, convention, on_return, returns_object, constants.number(TraceRole.OBJECT) or 0)
        points.update((address, point) for address, _ in found)
    return points
