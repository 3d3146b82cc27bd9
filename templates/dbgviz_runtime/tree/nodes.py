"""The tree that a user sees, whichever debugger shows it. A node's methods never raise Damage: they show it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, Callable, Iterable, Iterator, NamedTuple

from ..base import limits
from ..base.damage import Cycle, Damage, GarbageList
from ..base.formatting import escape_unprintable, format_string
from ..catalog import redaction
from ..catalog.expressions import Format, format_scalar
from ..catalog.strings import whole_text
from ..catalog.types import Type

if TYPE_CHECKING:
    from ..catalog.messages import Field, Message
    from ..catalog.role_keys import Role
    from ..protobuf.message_contents import Contents
    from ..target.memory import Stretch


class Budget:
    """How much one summary, with all the summaries inside it, may still show."""

    def __init__(self, string_bytes: int = limits.DEFAULT_STRING_BYTES) -> None:
        self.string_bytes = min(string_bytes, limits.settings.string_bytes)
        self.depth = 0
        self._steps = limits.SUMMARY_STEPS

    def spend(self) -> bool:
        self._steps -= 1
        return self._steps >= 0


class Place(NamedTuple):
    """Where a node is, if it is a field of a message."""

    field: Field
    owner: Node
    address: int | None  # Of its storage, unless the message exists only as bytes.
    is_set: bool = True


class Node:
    """A snapshot: open the value again once the program has run."""

    name = ""
    type: Type | None = None
    address: int | None = None
    parent: Node | None = None
    message: Message | None = None
    place: Place | None = None
    element_of: Field | None = None  # The list or the map that it is in, if that is a field.
    parsed: object = None  # The number of such an element that exists only as bytes.
    contents: Contents | None = None  # Of a message that exists only as bytes.
    key: Node | None = None  # Of an element of a map, which is named after it.
    expansions = 0  # Counted on a root, by `paging.shown_child`.

    def has_role(self, role: Role) -> bool:
        return False

    def summary(self, budget: Budget) -> str:
        """One line, or nothing for a plain record, whose children say it all."""
        raise NotImplementedError

    def child_count(self) -> int:
        return 0

    def child(self, index: int) -> Node:
        raise IndexError(index)

    def child_index(self, name: str) -> int | None:
        return None

    def child_named(self, name: str) -> Node | None:
        """A child by the name it is shown under: `sku`, `[3]` or `["eu"]`."""
        index = self.child_index(name)
        return None if index is None else self.child(index)

    def is_list(self) -> bool:
        """Whether the children's names are only their positions."""
        return False

    def elements(self) -> range:
        """Which children are a container's elements, as opposed to named members around them."""
        return range(self.child_count())

    def is_summarised(self) -> bool:
        """Whether a view wrote the summary to stand for the whole object."""
        return False

    def is_summary_implied(self, summary: str) -> bool:
        """Whether the summary tells no more than the declaration and the children do."""
        return summary == f"size={self.child_count()}"

    def abridged(self, most: float) -> list[Node] | None:
        """For a tensor's values that are more than `most`, the children at the edges, with a `Gap` for the rest."""
        return None

    def pointee(self) -> Node:
        """The node behind any pointers."""
        return self

    def step(self) -> str:
        """The text that leads here from the parent, in a path."""
        if self.name.startswith("[") and self.name.endswith("]"):
            return self.name
        data = self.name.encode("utf-8", "surrogateescape")
        return "." + (self.name if re.fullmatch(r"\w+", self.name) else format_string(data, len(data)))

    def ancestors(self) -> list[Node]:
        found = []
        node = self.parent
        while node is not None:
            found.append(node)
            node = node.parent
        return found


class Notice(Node):
    """Stands where an object could not be shown."""

    def __init__(self, damage: Damage) -> None:
        # Its frames would keep a debugger's printer alive, and the GDB bridge relies on when those are dropped.
        damage.__traceback__ = damage.__context__ = None
        self.damage = damage
        self.text = escape_unprintable(str(damage))

    def summary(self, budget: Budget) -> str:
        return self.text


class Literal(Node):
    def __init__(self, text: str, name: str = "") -> None:
        self.text = text
        self.name = name

    def summary(self, budget: Budget) -> str:
        return self.text


class Redacted(Literal):
    def __init__(self) -> None:
        super().__init__(redaction.MARK)


class Gap(Literal):
    """Stands for children that are left out."""

    def __init__(self, count: int) -> None:
        super().__init__(f"{count} more", "...")


class Scalar(Node):
    type: Type

    def __init__(self, type_: Type, number: Any, format_: Format) -> None:
        self.type = type_
        self.number = number
        self._format = format_

    def is_plain_number(self) -> bool:
        """Whether a debugger's own number or bool would show the same."""
        if self._format.name in ("hex", "labels") or self.type.is_rare_number:
            return False
        return self.type.kind in ("int", "float") or (self.type.kind == "bool" and self.number in (0, 1))

    def summary(self, budget: Budget) -> str:
        return format_scalar(self.type, self.number, self._format)


class String(Node):
    characters: tuple[int, int | None] | None = None  # Where a C string is, and the size of any array that holds it.

    def __init__(self, prefix: Callable[[int], tuple[bytes, int | None]], format_: Format) -> None:
        self.prefix = prefix  # Gives up to so many bytes, and the whole size if known. Raises Damage.
        self._format = format_
        self.is_binary = format_.name == "bytes"

    def long_prefix(self, limit: int) -> tuple[bytes | Stretch, int | None]:
        """As `prefix`, but the whole of a long string may be left in memory."""
        data, size = self.prefix(min(limit, limits.CACHED_READ_BYTES))
        if size == len(data):
            return data, size
        if self.type is None or self.address is None or size is None or size > limit:
            return self.prefix(limit)
        return whole_text(self.type, self.address, leaves_long=True), size

    def summary(self, budget: Budget) -> str:
        try:
            return format_string(*self.prefix(budget.string_bytes), self._format.name)
        except Damage as damage:
            return str(damage)


class Pointer(Node):
    """An address, followed by what is there."""

    def __init__(self, points_at: int, target: Node) -> None:
        self._points_at = points_at
        self._target = target

    def summary(self, budget: Budget) -> str:
        return f"{self._points_at:#x} {self._target.summary(budget)}".rstrip()

    def child_count(self) -> int:
        return self._target.child_count()

    def child(self, index: int) -> Node:
        return self._target.child(index)

    def child_index(self, name: str) -> int | None:
        return self._target.child_index(name)

    def is_list(self) -> bool:
        return self._target.is_list()

    def is_summarised(self) -> bool:
        return self._target.is_summarised()

    def elements(self) -> range:
        return self._target.elements()

    def pointee(self) -> Node:
        return self._target.pointee()


def searched_children(node: Node, indices: Iterable[int]) -> Iterator[Node]:
    """For a search that goes through everything. Raises GarbageList once too many of a list's elements are damaged."""
    damaged = 0
    for index in indices:
        if damaged == limits.UNPROBED_ELEMENTS and node.is_list():
            raise GarbageList(damaged, node.child_count() - index)
        child = node.child(index)
        damaged += isinstance(child, Notice) and not isinstance(child.damage, Cycle)
        yield child


def position_in(name: str, count: int, first: int = 0) -> int | None:
    """Which of `count` elements, numbered from `first`, is shown under a name such as `[3]`."""
    digits = name[1:-1]
    if name != f"[{digits}]" or not digits.isdecimal():
        return None
    return int(digits) - first if 0 <= int(digits) - first < count else None
