"""Runs of a record's children. Each knows its length at once, and makes a child only when asked."""

from __future__ import annotations

import re
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Any, Callable, Iterator

from ..base import limits
from ..base.damage import Corrupt, Damage, Unavailable, or_damage
from ..base.formatting import unescaped
from ..catalog import redaction
from ..catalog.child_groups import Array, Chain, Cursor, Elements, Group, Inline, NamedChild
from ..catalog.expressions import PLAIN, Format
from .nodes import Budget, Node, Notice, Redacted, Scalar, String, position_in
from .summaries import brief

if TYPE_CHECKING:
    from .records import Record


class Section:
    count = 1
    element_count: int | None = None  # None unless the children are a container's elements.
    is_positional = False  # The record names such children `[0]`, `[1]` and so on.

    def child(self, index: int) -> Node:
        raise NotImplementedError

    def find(self, name: str, first_position: int) -> int | None:
        return position_in(name, self.count, first_position) if self.is_positional else None


class Named(Section):
    def __init__(self, name: str, open_child: Callable[[], Node]) -> None:
        self._name = name
        self._open_child = open_child

    def child(self, index: int) -> Node:
        child = self._open_child()
        child.name = self._name
        return child

    def find(self, name: str, first_position: int) -> int | None:
        return 0 if name == self._name else None


class Damaged(Section):
    is_positional = True

    def __init__(self, notice: Notice) -> None:
        self.notice = notice

    def child(self, index: int) -> Node:
        return self.notice


class Indexed(Section):
    is_positional = True

    def __init__(self, count: int, open_child: Callable[[int], Node]) -> None:
        self.count = self.element_count = count
        self._open_child = open_child

    def child(self, index: int) -> Node:
        return self._open_child(index)


class Walked(Section):
    """Elements that are found by walking, or named by a key. Damage ends them as one last child."""

    def __init__(self, group: Elements, owner: Record, format_: Format) -> None:
        self._group: Elements = group
        self._owner = owner
        self._format = format_
        self._cursors: list[Cursor] = []
        self._pending: Iterator[Cursor] | None = group.cursors(owner.address)
        self.damage: Damage | None = None
        self.is_positional = group.key is None
        self._is_sorted = owner.is_sorted and group.key is not None

        is_unique = owner.view is not None and owner.view.unique and group.key is not None
        self.is_large_table = (
            isinstance(group, Chain) and not is_unique and or_damage(group.is_large, owner.address) is True
        )
        self._walk_to(limits.settings.steps + 1 if is_unique else 1)
        if is_unique:
            self._cursors = list({self._whole_key(cursor): cursor for cursor in self._cursors}.values())
        stated = group.count(owner.address) if isinstance(group, Array) else group.stated_size(owner.address)
        self._stated = len(self._cursors) if is_unique and self.damage is None else stated
        self.element_count = self._stated if self.is_large_table else self._counted_elements()
        if self.damage is not None and not self._cursors:
            raise self.damage

    def _counted_elements(self) -> int:
        found = self.count - (self.damage is not None)
        return found if self._stated is None else self._stated

    @cached_property
    def count(self) -> int:  # type: ignore[override]
        """It takes a walk, which the search for one key is spared."""
        self._walk_to(limits.SORTED_ELEMENTS + 1)
        if self._pending is None and self._is_sorted:
            self._cursors.sort(key=self._sort_key)
        if self._pending is not None and self._stated is not None and self._stated <= limits.settings.steps:
            return self._stated
        self._walk_to(limits.settings.steps + 1)
        return len(self._cursors) + (self.damage is not None)

    def child(self, index: int) -> Node:
        self._walk_to(min(index + 1, self.count))
        if index >= len(self._cursors):
            notice = Notice(self.damage or Corrupt("the elements end early"))
            notice.name = "[...]"
            return notice
        cursor = self._cursors[index]
        if self.is_positional:
            return self._owner.open(self._group.element, cursor, self._format)
        return self._keyed_child(cursor)

    def look_up(self, name: str) -> Node | None:
        """A child of a large table, without naming every other. Raises Damage where only that can tell."""
        from ..catalog.map_keys import cursors_with_key

        key = self._group.key
        wanted: int | bytes | None = None
        if key is None or key.format is not PLAIN or (key.type.is_scalar and key.type.kind != "int"):
            raise Unavailable("the keys are neither plain integers nor strings")
        if key.type.is_scalar:
            wanted = int(name[1:-1]) if re.fullmatch(r"\[-?[0-9]+\]", name) else None
        elif name.startswith('["') and name.endswith('"]'):
            wanted = unescaped(name[2:-2])
        elif name.startswith(('["', "[<")):  # The label of a key that is cut or damaged.
            raise Unavailable("the name is not a whole string")
        found = [] if wanted is None else cursors_with_key(self._group, self._owner.address, wanted)
        return next((child for child in map(self._keyed_child, found) if child.name == name), None)

    def _keyed_child(self, cursor: Cursor) -> Node:
        key = self._key(cursor)
        label = key_label(key)
        child = Redacted() if self._is_secret(label) else self._owner.open(self._group.element, cursor, self._format)
        child.key, child.name = key, label
        return child

    def _is_secret(self, label: str) -> bool:
        keys = self._group.element.format.secret_keys or self._format.secret_keys
        return keys is not None and redaction.is_hidden_key(label.strip('["]'), keys)

    def find(self, name: str, first_position: int) -> int | None:
        if self.is_positional:
            return super().find(name, first_position)
        if not name.startswith("["):
            return None
        self._walk_to(self.count)
        return next((index for index, at in enumerate(self._cursors) if key_label(self._key(at)) == name), None)

    def _walk_to(self, count: int) -> None:
        if self._pending is None or count <= len(self._cursors):
            return
        try:
            for cursor in islice(self._pending, count - len(self._cursors)):
                self._cursors.append(cursor)
        except Damage as damage:
            self.damage = damage
        if len(self._cursors) < count:
            self._pending = None

    def _key(self, cursor: Cursor) -> Node:
        assert self._group.key is not None
        return self._owner.open(self._group.key, cursor)

    def _whole_key(self, cursor: Cursor) -> str:
        return brief(self._key(cursor), Budget(limits.settings.string_bytes))

    def _sort_key(self, cursor: Cursor) -> tuple[int, Any]:
        key = self._key(cursor)
        if isinstance(key, Scalar):
            return 0, key.number
        if isinstance(key, String):
            try:
                return 1, key.prefix(limits.KEY_BYTES)[0]
            except Damage:
                return 3, 0
        return 2, brief(key, Budget())


def key_label(key: Node) -> str:
    return f"[{brief(key, Budget(limits.KEY_BYTES))}]"


def group_sections(group: Group, owner: Record, format_: Format) -> list[Section]:
    this = owner.address
    try:
        if not group.applies(this):
            return []
        if isinstance(group, NamedChild):
            return [Named(group.name, partial(owner.open, group.value, (this,)))]
        if isinstance(group, Inline):
            return owner.inline(owner.open(group.value, (this,), format_).pointee())
        assert isinstance(group, Elements)
        if isinstance(group, Array) and group.key is None:
            element = group.element
            return [Indexed(group.count(this), lambda i: owner.open(element, (this, i), format_))]
        return [Walked(group, owner, format_)]
    except Damage as damage:
        notice = partial(Notice, damage)
        return [Named(group.name, notice) if isinstance(group, NamedChild) else Damaged(notice())]
