"""Finds a tensor's stored elements from its role, and checks them against its shape."""

from __future__ import annotations

from functools import partial

from ..base.damage import Corrupt, Unavailable, Unreadable
from ..catalog.child_groups import Array
from ..catalog.elements import element_count, element_groups
from ..catalog.role_keys import TensorRole
from ..catalog.types import Type
from ..catalog.views import choose
from ..catalog.wrappers import innermost
from ..roles.objects import Object
from . import storage
from .element_types import COMPLEX_TYPES, ElementType


def require_present(source: Object) -> None:
    absence = source.as_summary(TensorRole.ABSENT)
    if absence:
        raise Unavailable(absence)


def _data(source: Object) -> tuple[Type | None, int] | None:
    """The C++ type of the elements and their address, from a pointer, an array or a container."""
    data = source.value(TensorRole.DATA)
    if data is None:
        return None
    if data.type.is_scalar:
        return data.type.target, data.scalar(source.address)
    if data.type.kind == "array":
        return data.type.target, data.code(source.address)
    array, this = _array_of(data.type, data.code(source.address))
    return array.element.type, _start(array, this)


def data_address(source: Object) -> int | None:
    data = _data(source.other(TensorRole.DATA, TensorRole.ROLE) or source)
    return None if data is None else data[1]


def holds_data(source: Object, type_: Type, address: int) -> bool:
    """Whether a string or a container is where the tensor keeps its elements. Raises Damage."""
    stored = source.value(TensorRole.DATA) or source.value(TensorRole.ENTRIES)
    if stored is None:
        return False
    if not stored.type.is_scalar:
        return innermost(stored.type, stored.code(source.address)) == (type_, address)
    start = int(stored.scalar(source.address))
    if type_.view is None:
        return address == start
    text = choose(type_.view.text, address)
    if text is not None:
        return text.data is not None and text.data(address) == start
    return type_.view.is_container() and _start(*_array_of(type_, address)) == start


def _array_of(container: Type, address: int) -> tuple[Array, int]:
    groups = element_groups(container, address)
    if len(groups) != 1 or not isinstance(groups[0][0], Array):
        raise Unavailable(f"{container.name} is not one array")
    return groups[0][0], groups[0][1]


def _start(array: Array, this: int) -> int:
    span = array.span(this)
    if span is None:
        raise Unavailable("the elements do not lie side by side")
    return span[0]


def type_of_data(source: Object) -> str:
    return element_name((_data(source) or (None,))[0])


def element_name(held: Type | None) -> str:
    if held is not None and held.name in COMPLEX_TYPES:
        return COMPLEX_TYPES[held.name]
    if held is None or not (held.is_scalar or _is_string(held)) or held.kind == "pointer":
        raise Unavailable("the view's tensor role needs a `type`")
    if held.kind in ("bool", "record"):
        return "bool" if held.kind == "bool" else "string"
    if held.size > 8:
        raise Unavailable(f"a tensor's elements cannot be of {held.name}")
    if held.digits:
        from ..base.rare_floats import BFLOAT

        return "bfloat16" if held.digits == BFLOAT else "float16"
    return f"{'float' if held.kind == 'float' else 'int' if held.signed else 'uint'}{8 * held.size}"


def _is_string(type_: Type) -> bool:
    return type_.view is not None and bool(type_.view.text)


def _string_type(held: Type | None) -> Type:
    if held is None or not _is_string(held):
        raise Unavailable("the elements of a string tensor must be strings")
    return held


def _check_start(extent: range) -> None:
    """A pointer may be to the middle of its data, but a container has nothing before its start."""
    if extent.start < 0:
        raise Corrupt(f"the layout reaches {-extent.start} elements before the start of the data")


def _check_size(held: int, needed: int, is_dense: bool, unit: str) -> None:
    """Only padding or strides explain more than the shape needs."""
    if held < needed or (is_dense and held != needed):
        raise Corrupt(f"{held} {unit}, but the shape needs {needed}")


def open_data(source: Object, element: ElementType, extent: range, is_dense: bool) -> storage.Storage:
    require_present(source)
    holder = source.other(TensorRole.DATA, TensorRole.ROLE)
    if holder is not None:
        source, is_dense = holder, False
        require_present(holder)
    data = _data(source)
    if data is None:
        return _open_entries(source, element, extent, is_dense)
    held, address = data
    bounds = source.case(TensorRole.BOUNDS)
    if element.kind == "string" and bounds is not None and bounds.array is not None:
        return _open_packed(source, bounds.array, address, extent, is_dense)
    bits = element.bits
    if element.kind == "string":
        bits = 8 * _string_type(held).size
    elif held is not None and _is_string(held):
        raise Unavailable(f"the data holds strings, not {element.name}")
    start, end = extent.start * bits // 8, (extent.stop * bits + 7) // 8
    size, stored = source.number(TensorRole.BYTES), source.value(TensorRole.DATA)
    if size is not None:
        _check_size(size, end - min(start, 0), is_dense, "bytes of data")
    if stored is not None and stored.type.kind in ("record", "array") and held is not None:
        _check_start(extent)
        is_array = stored.type.kind == "array"
        count = stored.type.length if is_array else element_count(stored.type, stored.code(source.address))
        _check_size(count * held.size, end, False, "bytes of data")
    if extent and not address:
        raise Unavailable("no data is allocated")
    try:
        source.type.memory.require(address + start, end - start)
    except Unreadable as unreadable:
        raise Corrupt(f"{end - start} bytes of data, not all readable: {unreadable}") from None
    if held is not None and element.kind == "string":
        return storage.of_strings(held.read_text, lambda position: address + position * bits // 8)
    return storage.in_memory(source.type.memory, address, element, _byte_order(source))


def _byte_order(source: Object) -> str:
    order = source.as_summary(TensorRole.BYTE_ORDER) or source.type.memory.byte_order
    if order not in ("little", "big"):
        raise Unavailable(f"the view's `byte_order` is '{order}', not 'little' or 'big'")
    return order


def _open_packed(source: Object, bounds: Array, address: int, extent: range, is_dense: bool) -> storage.Storage:
    if not address:
        raise Unavailable("no data is allocated")
    _check_start(extent)
    _check_size(bounds.count(source.address) - 1, extent.stop, is_dense, "strings")
    size = source.number(TensorRole.BYTES)

    def read_text(position: int) -> bytes:
        start, end = (bounds.element.scalar(source.address, each) for each in (position, position + 1))
        if not 0 <= start <= end or (size is not None and end > size):
            raise Corrupt(f"a string from byte {start} to {end}")
        return source.type.memory.read(address + start, end - start)

    return storage.of_strings(read_text, int)


def _open_entries(source: Object, element: ElementType, extent: range, is_dense: bool) -> storage.Storage:
    entries = source.value(TensorRole.ENTRIES)
    if entries is None:
        raise Unavailable("the tensor has no data")
    array, this = _array_of(entries.type, entries.code(source.address))
    _check_start(extent)
    if element.kind == "string":
        read_text = _string_type(array.element.type).read_text
        _check_size(array.count(this), extent.stop, is_dense, "strings")
        return storage.of_strings(read_text, partial(array.element.code, this))
    used_bits, element_bits = storage.entry_bits(element)
    _check_size(array.count(this), -(-extent.stop * element_bits // used_bits), is_dense, "entries of data")
    return storage.in_entries(source.type.memory, _start(array, this), array.element.type.size, element)
