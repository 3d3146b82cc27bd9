"""Compares the classes, enums and constants that a view takes for granted. Their values are built into its code."""

from __future__ import annotations

from typing import TYPE_CHECKING, Callable, Iterator

from .findings import MISMATCHED, UNVERIFIED, Finding, Verdict, difference, doubt

if TYPE_CHECKING:
    from ..catalog.shapes import Premises, Shape
    from ..catalog.types import Type
    from ..target.modules import Module, Modules
    from .tables import ProgramTables


def compare_messages(type_: Type, premises: Premises, verdict_of: Callable[[Type], Verdict]) -> Iterator[Finding]:
    for message in filter(None, map(type_.catalog.find_type, premises.messages)):
        verdict = verdict_of(message)
        if verdict.state == MISMATCHED:
            yield difference(f"its view uses {message.name}, which differs: {verdict.reasons}")
        elif verdict.state == UNVERIFIED:
            yield doubt(f"its view uses {message.name}, which is unverified")


def compare_premises(
    type_: Type,
    premises: Premises,
    modules: Modules,
    home: Module | None,
    tables: ProgramTables | None,
    compared: set[Shape],
) -> Iterator[Finding]:
    """`tables` are those of the full runtime, which tell a schema's enums without debug info.

    `compared` has what was compared along with the type itself. Debuggers cannot find some of that by name.
    """
    shapes = dict(premises.shapes)
    for name, (schema_name, values) in premises.schema_enums.items():
        found = (table.descriptor.enumerators(schema_name) for table in (tables.all_files(home) if tables else ()))
        declared = {(each.name, each.number) for each in next(filter(None, found), ())}
        if declared:
            del shapes[name]
            for missing in ((each, number) for each, number in values if (each, number) not in declared):
                yield difference("its view uses enum {}, which has no {} = {}".format(schema_name, *missing))
    for name, shape in shapes.items():
        if shape not in compared:
            from .debug_info import compare_premise

            yield from compare_premise(name, shape, modules, home)
    for name, expected in premises.constants.items():
        spelt = type_.debugger_name + name[len(type_.name) :] if name.startswith(f"{type_.name}::") else name
        numbers = (modules.debug_constant(spelt, each) for each in dict.fromkeys((home, None)))
        number = next((each for each in numbers if each is not None), None)
        if number is None:
            yield doubt(f"its view uses {name}, whose value is not in the debug info")
        elif not _is_same_number(number, expected):
            yield difference(f"its view uses {name}, which is {number}, not {expected}")


def _is_same_number(first: int, second: int) -> bool:
    """Debuggers differ on whether a constant with its top bit set is negative."""
    low, high = sorted((first, second))
    return low == high or (low < 0 and high - low in (2**8, 2**16, 2**32, 2**64))
