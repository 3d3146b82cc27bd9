"""How many bytes an interpreter holds, and each part's share."""

from __future__ import annotations

from typing import Iterator

from ..base.damage import Damage
from ..base.report_text import indented, table_lines
from ..catalog.role_keys import MemoryRole
from ..roles.objects import Item
from .owner import Allocation, Owner, read_allocation

_RESERVED = {"arena": MemoryRole.ARENA_BYTES, "persistent arena": MemoryRole.PERSISTENT_BYTES}
_KINDS = (*_RESERVED, "dynamic", "resources")


def total_lines(top: Owner) -> Iterator[str]:
    uncounted: list[str] = []
    counted: set[Item] = set()  # Parts may share their resources.
    shares = [(owner, _usage(owner, uncounted, counted)) for owner in top.with_parts()]
    by_kind = {kind: sum(usage[kind] for _, usage in shares) for kind in _KINDS}
    total = sum(by_kind.values())
    yield f"total: {total} bytes ({', '.join(f'{kind} {size}' for kind, size in by_kind.items())})"
    rows = [
        [owner.title, kind, str(size), f"{100 * size / total:.2f}%"]
        for owner, usage in shares
        for kind, size in usage.items()
        if size
    ]
    yield from indented(table_lines(rows, right_aligned=(2, 3)))
    yield from (f"  not counted: {text}" for text in uncounted)


def _usage(owner: Owner, uncounted: list[str], counted: set[Item]) -> dict[str, int]:
    usage = dict.fromkeys(_KINDS, 0)
    failures = [each for each in [*owner.tensors.values(), *owner.parts] if isinstance(each, Damage)]
    for kind, key in _RESERVED.items():
        try:
            usage[kind] = owner.source.number(key) or 0
        except Damage as damage:
            failures.append(damage)
    if owner.arenas() and not owner.source.has(MemoryRole.ARENA_BYTES):
        uncounted.append(f"the arenas of {owner.title}, as its view does not say what they reserve")
    usage["dynamic"] = sum(tensor.size for tensor in owner.dynamic())
    for item in owner.source.items(MemoryRole.RESOURCES):
        if item is None or item in counted:
            continue
        counted.add(item)
        resource = read_allocation(None, item)
        if isinstance(resource, Allocation):
            usage["resources"] += resource.size
        else:
            failures.append(resource)
    if failures:
        uncounted.append(f"{failures[0]} in {owner.title}, {len(failures)} in all")
    return usage
