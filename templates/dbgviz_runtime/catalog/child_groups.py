"""The groups of a view's children, and the bounded walks that find their elements."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Iterable, Iterator, Sequence, Tuple

from ..base import limits
from ..base.damage import Corrupt, CutShort, Unavailable, Unreadable
from ..base.formatting import escape_unprintable
from ..target.memory import Numbers
from .expressions import Value
from .walks import Walk, checked_count, visit

if TYPE_CHECKING:
    from .specs import GroupSpec, NestedSpec
    from .types import Catalog


# The variables (this, i, node) that select one element: `group.element.code(*cursor)` is its address.
Cursor = Tuple[int, int, int]

_BUCKET_BITS = limits.ELEMENTS.bit_length()


class Group:
    def __init__(self, catalog: Catalog, spec: GroupSpec) -> None:
        self.when = catalog.compiler.optional(spec.get("when"))

    def applies(self, this: int) -> bool:
        return self.when is None or bool(self.when(this))


class NamedChild(Group):
    def __init__(self, catalog: Catalog, spec: GroupSpec) -> None:
        super().__init__(catalog, spec)
        self.name = escape_unprintable(spec["name"])
        self.value = Value(catalog, spec["value"])


class Inline(Group):
    def __init__(self, catalog: Catalog, spec: GroupSpec) -> None:
        super().__init__(catalog, spec)
        self.value = Value(catalog, spec["value"])


class Elements(Group):
    def __init__(self, catalog: Catalog, spec: GroupSpec) -> None:
        super().__init__(catalog, spec)
        self.memory = catalog.memory
        self.element = Value(catalog, spec["element"])
        self.key = Value(catalog, spec["key"]) if "key" in spec else None
        self._size = catalog.compiler.optional(spec.get("size"))

    def stated_size(self, this: int) -> int | None:
        return None if self._size is None else checked_count(self._size(this), limits.ELEMENTS, "elements")

    def read_size(self, this: int) -> int | None:
        """Reads the size and nothing else."""
        return self.stated_size(this)

    def count(self, this: int) -> int:
        size = self.stated_size(this)
        return sum(1 for _ in self.cursors(this)) if size is None else size

    def cursors(self, this: int) -> Iterator[Cursor]:
        """Yields the elements up to any damage, then raises it."""
        return self._counted(this, self._walk(this))

    def cursors_in_any_order(self, this: int) -> Iterator[Cursor]:
        return self.cursors(this)

    def _counted(self, this: int, walk: Iterator[Cursor]) -> Iterator[Cursor]:
        size = self.stated_size(this)
        if size == 0:
            return
        found = 0
        for cursor in walk:
            if found == size:
                raise Corrupt(f"more elements than the size of {size}")
            if found == limits.settings.steps:
                raise CutShort(f"more than {found} elements", "steps")
            found += 1
            yield cursor
        if size is not None and found != size:
            raise Corrupt(f"{found} elements but a size of {size}")

    def addresses(self, this: int) -> Sequence[int]:
        if not self.element.in_memory:
            raise Unavailable("the elements are computed and have no address")
        locate = self.element.code
        return [locate(*cursor) for cursor in self.cursors(this)]

    def scalars(self, this: int) -> Sequence[Any]:
        return [self.element.scalar(*cursor) for cursor in self.cursors(this)]

    def _walk(self, this: int) -> Iterator[Cursor]:
        raise NotImplementedError


class Array(Elements):
    def __init__(self, catalog: Catalog, spec: GroupSpec) -> None:
        super().__init__(catalog, spec)
        self.unchecked_count = catalog.compiler.compile(spec["count"])
        self.data = catalog.compiler.optional(spec.get("data"))
        self.indirect = spec.get("indirect", False)

    def read_size(self, this: int) -> int | None:
        return int(self.unchecked_count(this))

    def count(self, this: int) -> int:
        """The number of elements, once the last is known to be readable."""
        count = checked_count(self.unchecked_count(this), limits.ELEMENTS, "elements")
        if count > limits.UNPROBED_ELEMENTS:
            try:
                self._probe_last(this, count)
            except Unreadable:
                raise Corrupt(f"{count} elements, not all readable") from None
        return count

    def cursors(self, this: int) -> Iterator[Cursor]:
        return ((this, i, 0) for i in range(self.count(this)))

    def span(self, this: int) -> tuple[int, int] | None:
        """The address and byte length of the elements, if they are contiguous. Pass it to `Memory.pieces`."""
        if self.data is None or self.indirect:
            return None
        count = self.count(this)
        return (self.data(this) if count else 0), count * self.element.type.size

    def addresses(self, this: int) -> Sequence[int]:
        if self.data is None:
            return super().addresses(this)
        count = self.count(this)
        if not count:
            return ()
        data = self.data(this)
        if self.indirect:
            return self.memory.words(data, count * self.memory.pointer_size)
        stride = self.element.type.size
        return range(data, data + count * stride, stride)

    def scalars(self, this: int) -> Sequence[Any]:
        span = self.span(this)
        if span is None or self.element.type.is_rare_number:
            return super().scalars(this)
        return self.memory.as_numbers(self.memory.read(*span), self.element.type.encoding)

    def long_run(self, this: int) -> Numbers | None:
        """Its numbers, or else the pointers to its elements, if they are too many to read without need."""
        element, pointer_size = self.element.type, self.memory.pointer_size
        if self.data is None or element.is_rare_number or element.is_scalar == self.indirect:
            return None
        encoding, width = (f"u{8 * pointer_size}", pointer_size) if self.indirect else (element.encoding, element.size)
        size = self.count(this) * width
        return Numbers(self.memory, self.data(this), size, encoding) if size > limits.CACHED_READ_BYTES else None

    def _probe_last(self, this: int, count: int) -> None:
        if self.data is not None:
            stride = self.memory.pointer_size if self.indirect else self.element.type.size
            self.memory.require(self.data(this), count * stride)
            return
        last = self.element.code(this, count - 1)
        if self.element.in_memory:
            self.memory.require(last, 1)


class Slots(Elements):
    def __init__(self, catalog: Catalog, spec: GroupSpec) -> None:
        super().__init__(catalog, spec)
        self._count = catalog.compiler.compile(spec["count"])
        self._used = catalog.compiler.compile(spec["used"])

    def _walk(self, this: int) -> Iterator[Cursor]:
        for i in _table_indices(self._count(this), "slots"):
            if self._used(this, i):
                yield this, i, 0


class Chain(Elements):
    def __init__(self, catalog: Catalog, spec: GroupSpec) -> None:
        super().__init__(catalog, spec)
        compiler = catalog.compiler
        self.buckets = compiler.compile(spec.get("buckets", "1"))
        self._first = compiler.compile(spec["first"])
        self._next = compiler.compile(spec["next"])
        self._end = compiler.compile(spec.get("end", "0"))
        self._nested = _NestedBucket(catalog, spec["nested"]) if "nested" in spec else None

    def is_large(self, this: int) -> bool:
        return min(self.buckets(this), self.stated_size(this) or 0) > limits.SORTED_ELEMENTS

    def cursors_in_any_order(self, this: int) -> Iterator[Cursor]:
        return self._counted(this, self._walk_by_address(this) if self.is_large(this) else self._walk(this))

    def cursors_of_bucket(self, this: int, i: int) -> Iterator[Cursor]:
        return self._walk_buckets(this, [i] if i < self.buckets(this) else [])

    def _walk(self, this: int) -> Iterator[Cursor]:
        yield from self._walk_buckets(this, _table_indices(self.buckets(this), "buckets"))

    def _walk_by_address(self, this: int) -> Iterator[Cursor]:
        """Bucket by bucket, nearly every node of a large table would be on a page that is no longer cached."""
        seen: set[int] = set()
        first, following, end, nested = self._first, self._next, self._end, self._nested
        trees: list[int] = []
        links: list[int] = []  # Each is a node and its bucket in one number, which sorts quickly.
        for i in _table_indices(self.buckets(this), "buckets"):
            node = first(this, i)
            if node and nested is not None and nested.when(this, i):
                trees.append(i)
            elif node and node != end(this, i):
                links.append(node << _BUCKET_BITS | i)
        for cursor in self._walk_buckets(this, trees):
            visit(cursor[2], seen)
            yield cursor
        while links:
            reached, links = sorted(links), []
            for link in reached:
                node, i = link >> _BUCKET_BITS, link & limits.ELEMENTS
                visit(node, seen)
                yield this, i, node
                if (node := following(this, i, node)) and node != end(this, i):
                    links.append(node << _BUCKET_BITS | i)

    def _walk_buckets(self, this: int, buckets: Iterable[int]) -> Iterator[Cursor]:
        seen: set[int] = set()
        containers: set[int] = set()
        for i in buckets:
            if self._nested is not None and self._nested.when(this, i):
                nodes = self._nested.nodes(this, i, containers)
            else:
                nodes = self._list(this, i)
            for node in nodes:
                visit(node, seen)
                yield this, i, node

    def _list(self, this: int, i: int) -> Iterator[int]:
        node, end = self._first(this, i), self._end(this, i)
        while node and node != end:
            yield node
            node = self._next(this, i, node)


class _NestedBucket:
    def __init__(self, catalog: Catalog, spec: NestedSpec) -> None:
        self.when = catalog.compiler.compile(spec["when"])
        self._value = Value(catalog, spec["value"])
        self._node = catalog.compiler.compile(spec["node"])

    def nodes(self, this: int, i: int, containers: set[int]) -> Iterator[int]:
        address = self._value.code(this, i)
        if address in containers:  # Protobuf shares one tree between two buckets.
            return
        containers.add(address)
        for group, owner in self._value.type.element_groups(address):
            for cursor in group.cursors(owner):
                yield self._node(this, i, 0, group.element.code(*cursor))


class Tree(Elements):
    def __init__(self, catalog: Catalog, spec: GroupSpec) -> None:
        super().__init__(catalog, spec)
        self._root, self._left, self._right = map(catalog.compiler.compile, (spec["root"], spec["left"], spec["right"]))

    def _walk(self, this: int) -> Iterator[Cursor]:
        seen: set[int] = set()
        ancestors: list[int] = []
        node = self._root(this)
        while node or ancestors:
            while node:
                visit(node, seen)
                ancestors.append(node)
                node = self._left(this, 0, node)
            node = ancestors.pop()
            yield this, 0, node
            node = self._right(this, 0, node)


class NamedWalk(Elements):
    def __init__(self, catalog: Catalog, spec: GroupSpec) -> None:
        super().__init__(catalog, spec)
        self._walker = Walk(catalog, spec)

    def _walk(self, this: int) -> Iterator[Cursor]:
        return ((this, i, node) for node, i in self._walker.run(this))


def _table_indices(count: int, what: str) -> Iterator[int]:
    yield from range(min(checked_count(count, limits.ELEMENTS, what), limits.settings.steps))
    if count > limits.settings.steps:
        raise CutShort(f"{limits.settings.steps} of {count} {what} searched", "steps")


_KINDS = {
    "item": NamedChild,
    "inline": Inline,
    "array": Array,
    "slots": Slots,
    "chain": Chain,
    "tree": Tree,
    "walk": NamedWalk,
}


def compile_group(catalog: Catalog, spec: GroupSpec) -> Group:
    return _KINDS[spec["kind"]](catalog, spec)
