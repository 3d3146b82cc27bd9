"""Evidence from debug info."""

from __future__ import annotations

from ..catalog.types import Type
from ..target.program import Program
from .findings import LAYOUT, Finding, difference


def compare_debug_info(type_: Type, program: Program) -> Finding | None:
    generated = type_.expected_layout
    if generated is None:
        return None
    spelling = type_.catalog.registry.debugger_names.get(type_.name, type_.name)
    built = program.layout_of(generated.of or spelling)
    # A handle may be declared again without members.
    if built is None or not built.members:
        return None
    if type_.message is not None:
        # Even a field that fits in padding shifts has-bits. Protobuf's own members start with an underscore.
        for name in built.members:
            if name not in generated.offsets and not name.startswith("_"):
                return difference(f"it has a member {name} that was not generated")
    for name, offset in generated.offsets.items():
        if name not in built.members:
            return difference(f"it has no member {name}")
        if built.members[name] not in (None, offset):
            return difference(f"member {name} is at offset {built.members[name]}, not {offset}")
    if built.size is None:
        return Finding("debug info has the same members, at offsets that this debugger may have wrong")
    if built.size != generated.size:
        return difference(f"it has {built.size} bytes, not {generated.size}")
    return Finding("debug info has the same size and members", proves=LAYOUT)
