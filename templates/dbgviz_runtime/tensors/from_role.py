"""Makes a Tensor from what a view's `tensor` role says."""

from __future__ import annotations

from functools import lru_cache
from math import prod
from typing import Sequence

from ..base import limits
from ..base.damage import Corrupt, Unavailable
from ..catalog.role_keys import TensorRole
from ..roles.item_reader import ItemReaders
from ..roles.objects import Object
from ..tree.flags_hint import hinting_at_flags
from ..tree.records import Record
from .arrangement import Arrangement, Axis, with_tag
from .element_types import element_type
from .role_storage import open_data, require_present, type_of_data
from .storage import Storage
from .tensor import Tensor

_DYNAMIC = -1
_ARRANGEMENT_KEYS = (
    *(TensorRole.STRIDES, TensorRole.ORDER, TensorRole.PADDING_BEFORE, TensorRole.PADDING_AFTER),
    *(TensorRole.BLOCK_DIMENSIONS, TensorRole.BLOCK_SIZES),
)


def open_tensor(node: Record) -> Tensor:
    with hinting_at_flags(node):
        return _tensor(node, ItemReaders().object_of(node))


def _tensor(node: Record, source: Object) -> Tensor:
    form = source.other(TensorRole.SHAPE, TensorRole.ROLE) or source
    shape = _shape(form)
    element = element_type(form.as_summary(TensorRole.TYPE) or type_of_data(source))
    arrangement, rank = Arrangement(*map(form.numbers, _ARRANGEMENT_KEYS)), len(shape)
    name = form.as_summary(TensorRole.LAYOUT)
    if form.case(TensorRole.TAG) is not None:
        tag = form.as_summary(TensorRole.TAG)
        arrangement, rank = with_tag(arrangement, tag, rank, name or tag)
    axes = arrangement.axes(shape + [1] * (rank - len(shape)))
    offset = sum(form.numbers(TensorRole.OFFSET)) + sum(axis.place(axis.indices[0]) for axis in axes[len(shape) :])
    del axes[len(shape) :]
    description = ": ".join(filter(None, [name, arrangement.describe()]))
    is_dense = not offset and not any(arrangement)

    @lru_cache(None)
    def open_storage() -> Storage:
        with hinting_at_flags(node):
            return open_data(source, element, _extent(axes, offset), is_dense)

    return Tensor(source.as_summary(TensorRole.NAME), element, axes, offset, description, open_storage)


def _shape(form: Object) -> list[int]:
    only_describes = form.type.view is not None and not form.type.view.has_tensor_values
    if only_describes:
        require_present(form)
    shape = form.numbers(TensorRole.SHAPE)
    if only_describes and min(shape, default=0) == _DYNAMIC:
        raise Unavailable("the shape is dynamic")
    if min(shape, default=0) < 0 or prod(filter(None, shape)) > limits.TENSOR_ELEMENTS:
        raise Corrupt(f"shape {shape}")
    return shape


def _extent(axes: Sequence[Axis], offset: int) -> range:
    """The stored elements that the tensor can reach."""
    if not all(axis.indices for axis in axes):
        return range(0)
    ends = [sorted(axis.place(axis.indices[end]) for end in (0, -1)) for axis in axes]
    return range(offset + sum(low for low, _ in ends), offset + sum(high for _, high in ends) + 1)
