"""Looks into types that no loaded file shows, with what the debugger knows of them.

Debuggers' printers fail on a container whose element is an incomplete type, as a message often is. So the commonest
standard types are read from their debug info, by the types of their members. The rest is left to those printers.
"""

from __future__ import annotations

import re
from itertools import islice
from typing import Iterator, Mapping, Protocol, Sequence

from ...base import limits
from ...base.damage import Corrupt
from ...catalog.generated_file import last_identifier
from ...catalog.registry import Registry

_LENGTH = re.compile(r"std::(?:\w+::)?array<.*, (\d+)\w*>|[^<]*?(?:<.*>[\w:]*)? ?\[(\d+)\].*")
_POINTER = re.compile(r"\*$|\(\*\) ?(?:\[\d+\])+$")
_SPAN = re.compile(r"(?:std|gsl|absl)::(?:\w+::)?[sS]pan<.*>")


class DebuggerValue(Protocol):
    """An object, behind any reference. Every method may raise Damage."""

    @property
    def type_name(self) -> str: ...

    @property
    def size(self) -> int: ...

    def address(self) -> int: ...

    def number(self) -> int:
        """Of a pointer or a bool."""

    def number_kind(self) -> str:
        """`bool`, `int`, `uint` or `float`, and empty for any other type."""

    def inner(self, address: int) -> DebuggerValue:
        """An object of the type that this one points to, is an array of, or has as its first template argument."""

    def members(self) -> Mapping[str, DebuggerValue]:
        """Those of its bases too, in the order of their declarations."""

    def listed(self) -> Iterator[tuple[str | None, DebuggerValue]] | None:
        """The elements that the debugger's printer gives, if it has one. A map's have their keys, as in C++."""


def is_pointer(value: DebuggerValue) -> bool:
    return bool(_POINTER.search(value.type_name))


def template_of(value: DebuggerValue) -> str:
    is_standard = value.type_name.startswith("std::") and value.type_name.endswith(">")
    return last_identifier(value.type_name) if is_standard else ""


def is_holder(value: DebuggerValue) -> bool:
    if template_of(value) in ("unique_ptr", "shared_ptr"):
        return bool(_pointers_to_inner(value))
    return is_pointer(value) or template_of(value) == "optional"


def held_by(holder: DebuggerValue) -> DebuggerValue | None:
    if template_of(holder) != "optional":
        address = holder.number() if is_pointer(holder) else _pointers_to_inner(holder)[0]
        return holder.inner(address) if address else None
    held = holder.inner(holder.address())
    flags = [part for part in _parts(holder, held.type_name) if part.type_name == "bool"]
    return held if flags and flags[-1].number() else None


def element_addresses(value: DebuggerValue, registry: Registry) -> Sequence[int] | None:
    """None for a type that only the debugger's printer can take apart."""
    length, template = _LENGTH.fullmatch(value.type_name), template_of(value)
    if not is_array(value) and template not in ("vector", "deque"):
        return None
    element = value.inner(0)
    shown = registry.find(element.type_name) if not is_pointer(element) else None
    stride = element.size if shown is None else shown.size  # A debugger may lack or misjudge a message's size.
    if not stride:
        return None
    if length is not None:
        return range(value.address(), value.address() + int(length[1] or length[2]) * stride, stride)
    if template == "deque":
        return _in_deque(value, stride)
    ends = _pointers_to_inner(value)
    return range(ends[0], ends[1], stride) if len(ends) >= 2 else None


def element_labels(value: DebuggerValue, registry: Registry) -> Sequence[object] | None:
    """What stands between the brackets for each element. It is None for what is no container."""
    addresses = element_addresses(value, registry)
    if addresses is not None:
        return range(len(addresses))
    listed = value.listed()
    return None if listed is None else [place if name is None else name for place, (name, _) in enumerate(listed)]


def is_array(value: DebuggerValue) -> bool:
    """A C array or a `std::array`, whose elements lie in the object itself."""
    return bool(_LENGTH.fullmatch(value.type_name)) and not is_pointer(value)


def element_run(value: DebuggerValue, registry: Registry) -> range | None:
    """The addresses of the elements of an array, a vector, a span or a view."""
    template = template_of(value)
    if is_array(value) or template == "vector":
        addresses = element_addresses(value, registry)
        if (
            isinstance(addresses, range)
            and (addresses.stop - addresses.start) % addresses.step
            == 0
            <= addresses.stop - addresses.start
            < limits.REGION_BYTES
        ):
            return addresses
        if addresses is not None:
            raise Corrupt("the vector's ends do not fit together")
    if template != "basic_string_view" and not _SPAN.fullmatch(value.type_name):
        return None
    leaves = [part for part in _parts(value, "") if not part.members() and not is_pointer(part) and part.size > 1]
    fixed, starts = re.search(r", (\d+)\w*>$", value.type_name), _pointers_to_inner(value)
    size, stride = leaves[0].number() if leaves else int(fixed[1]) if fixed else None, value.inner(0).size
    if size is not None and not 0 <= size < limits.REGION_BYTES:
        raise Corrupt(f"length {size}")
    return None if size is None or not (starts and stride) else range(starts[0], starts[0] + size * stride, stride)


def owned_array(value: DebuggerValue) -> DebuggerValue | None:
    """The pointer inside a smart pointer to an array."""
    if template_of(value) not in ("unique_ptr", "shared_ptr"):
        return None
    wanted = value.inner(0).type_name.partition("[")[0].strip()
    return next((each for each in _parts(value, "") if is_pointer(each) and each.inner(0).type_name == wanted), None)


def byte_run(value: DebuggerValue, registry: Registry) -> range | None:
    is_sequence = (
        is_array(value) or template_of(value) in ("vector", "basic_string_view") or _SPAN.fullmatch(value.type_name)
    )
    return element_run(value, registry) if is_sequence and is_byte(value.inner(0)) else None


def is_byte(value: DebuggerValue) -> bool:
    return value.size == 1 and value.type_name.endswith(("char", "char8_t", "byte"))


def _in_deque(deque: DebuggerValue, stride: int) -> list[int] | None:
    """In libstdc++, both iterators have the element, the two ends of its block, and the block's place in a table."""
    iterators = deque.members().get("_M_impl", deque).members()
    if "_M_start" not in iterators:
        return None
    (first, low, high, slot), (end, _, _, last_slot) = (
        iterators[n].members().values() for n in ("_M_start", "_M_finish")
    )
    slots = range(slot.number(), last_slot.number() + 1, slot.size)
    block_bytes = high.number() - low.number()
    if not 0 <= len(slots) * (block_bytes // stride) <= limits.settings.steps:
        raise Corrupt("the deque's ends do not fit together")
    found: list[int] = []
    for place in slots:
        block = slot.inner(place).number()
        start = first.number() if place == slots[0] else block
        found += islice(range(start, end.number() if place == slots[-1] else block + block_bytes, stride), block_bytes)
    return found


def _parts(value: DebuggerValue, whole: str) -> Iterator[DebuggerValue]:
    """The members at every depth, without looking inside those of the type `whole`."""
    for member in value.members().values():
        yield member
        if member.type_name != whole:
            yield from _parts(member, whole)


def _pointers_to_inner(value: DebuggerValue) -> list[int]:
    wanted = value.inner(0).type_name
    return [part.number() for part in _parts(value, wanted) if is_pointer(part) and part.inner(0).type_name == wanted]
