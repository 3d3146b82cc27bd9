"""Makes a Tensor of plain elements that lie side by side, with a shape and a type that the user may give."""

from __future__ import annotations

from math import prod
from typing import Callable, NamedTuple, Sequence

from ..base import limits
from ..base.damage import Unavailable, Unreadable
from .arrangement import Arrangement
from .element_types import ElementType
from .storage import over_elements
from .tensor import Tensor

FREE = -1  # In a shape, the dimension that takes what is left.


class Buffer(NamedTuple):
    read: Callable[[int, int], bytes]  # From an offset and a size.
    shape: Sequence[int] | None  # It is None behind a pointer.
    width: int  # The bytes of each declared element.
    element: ElementType | None  # None if the declared type is no number.
    type_name: str
    byte_order: str


class Form(NamedTuple):
    """What `--shape` and `--dtype` say."""

    shape: Sequence[int] | None = None
    element: ElementType | None = None


def tensor_in(buffer: Buffer, form: Form, advance: Callable[[int], None]) -> Tensor:
    """Raises Damage, whose text goes on from the name of the buffer."""
    element = form.element or buffer.element
    if element is None:
        raise Unavailable(
            f"has elements of type {buffer.type_name or 'void'}; say what they are, as in --dtype float32"
        )
    size = None if buffer.shape is None else prod(buffer.shape) * buffer.width
    shape = _shape(buffer, form.shape, element, size)
    if prod(filter(None, shape)) > limits.TENSOR_ELEMENTS:
        raise Unavailable(f"cannot have more than {limits.TENSOR_ELEMENTS} elements")
    tensor = Tensor(
        "",
        element,
        Arrangement().axes(shape),
        0,
        "row-major",
        lambda: over_elements(buffer.read, element, buffer.byte_order),
    )
    needed = -(-tensor.count * element.bits // 8)
    if size is not None and needed > size:
        raise Unavailable(f"has {size} bytes, but {tensor.title} needs {needed}")
    # Two readable ends do not prove a length, since another mapping may lie beyond a gap.
    starts = range(0, needed, limits.READ_PIECE_BYTES)
    for start in (*starts[-1:], *starts[: len(starts) - 1 if size is None else 1]):
        try:
            advance(len(buffer.read(start, min(starts.step, needed - start))))
        except Unreadable as gap:
            raise Unavailable(
                f"as {tensor.title} needs {needed} bytes, which run past readable memory: {gap}"
            ) from None
    return tensor


def _shape(buffer: Buffer, given: Sequence[int] | None, element: ElementType, size: int | None) -> list[int]:
    if given is not None and FREE not in given:
        return list(given)
    if size is None or buffer.shape is None:
        raise Unavailable("does not say how many elements it points to; give every dimension, as in --shape 2,3")
    if given is None and element.bits == 8 * buffer.width:
        return list(buffer.shape)
    others = prod(side for side in given or () if side != FREE)
    if not others or 8 * size % (others * element.bits):
        raise Unavailable(
            f"has {size} bytes, which are no whole number of {f'rows of {others} ' * bool(given)}{element.name}"
        )
    return [8 * size // (others * element.bits) if side == FREE else side for side in given or [FREE]]
