"""viz find EXPR TEXT"""

from __future__ import annotations

import re

from ..base import limits
from ..base.damage import CutShort, Damage, GarbageList
from ..base.formatting import escape_unprintable, unescaped
from ..base.nesting import Nested, flattened
from ..target.memory import Stretch
from ..tensors.matching import matching_positions
from ..tensors.tensor import Tensor
from ..tensors.value_nodes import TensorPart
from ..tree.nodes import Budget, Literal, Node, Notice, Scalar, String, searched_children
from ..tree.records import Record
from ..tree.summaries import brief
from .shell.contents import is_message
from .shell.locating import DamagedError
from .shell.paths import extendable
from .shell.selections import locate_each
from .shell.session import Session, UsageError
from .shell.words import literal_bytes, split_last

_LISTED_GAPS = 20
_INTERRUPT_STEPS = 1024
_NUMBER = re.compile(r"-?(?:[0-9.]+(?:e[-+]?[0-9]+)?|inf|nan)")


def run(session: Session, arguments: str) -> None:
    expression, word = split_last(arguments)
    wanted = literal_bytes(word)
    if not wanted:
        raise UsageError("TEXT is empty")
    search = _Search(session, wanted)
    found = False
    try:
        for start, node in locate_each(session, expression):
            if isinstance(node, DamagedError):
                search.gaps.append(escape_unprintable(str(node)))
            if isinstance(node, Node):
                for path in flattened(search.paths(node, escape_unprintable(extendable(start)))):
                    found = True
                    session.write(path + "\n")
    except CutShort as limit:
        session.write(f"The search stopped: {limit}\n")
        return
    session.write_lines(f"Not searched: {gap}" for gap in search.gaps[:_LISTED_GAPS])
    if len(search.gaps) > _LISTED_GAPS:
        session.write(f"Not searched: {len(search.gaps) - _LISTED_GAPS} more\n")
    if not found:
        session.write(f"No {'other ' if search.gaps else ''}field holds {escape_unprintable(word)}.\n")


class _Search:
    """Goes through the children shown, so that every path it gives can be followed again."""

    def __init__(self, session: Session, wanted: bytes) -> None:
        self.gaps: list[str] = []
        self._session = session
        self._bytes = wanted
        self._text = wanted.decode("utf-8", "surrogateescape")
        self._may_be_number = _NUMBER.fullmatch(self._text) is not None
        self._steps = 0

    def paths(self, node: Node, path: str, key_matches: bool = False) -> Nested:
        self._count_step()
        node = node.pointee()
        if self._holds(node, path) or key_matches:
            yield path
        count = node.child_count()
        if count and isinstance(node, TensorPart) and node.tensor.element.kind in ("int", "float", "bool"):
            yield self._element_paths(node.tensor, path)
            return
        if not count or self._is_hopeless_list(node):
            return
        try:
            for child in searched_children(node, range(count)):
                if self._may_be_number and isinstance(node, Record) and node.is_storage(child):
                    continue  # The search of `values` covers it.
                child_path = path + child.step()
                key = None if isinstance(child, Notice) else child.key
                yield self.paths(child, child_path, key is not None and self._key_holds(key, child_path))
        except GarbageList as garbage:
            self.gaps.insert(0, f"{path} {garbage}")

    def _element_paths(self, tensor: Tensor, path: str) -> Nested:
        try:
            for position in matching_positions(tensor, self._text.lower(), self._session.check_interrupt):
                self._count_step()
                yield path + "".join(f"[{index}]" for index in tensor.index_of(position))
        except CutShort:
            raise
        except Damage as damage:
            self.gaps.append(f"{path} {damage}")

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > limits.settings.steps:
            raise CutShort(f"more than {limits.settings.steps} values", "steps")
        if self._steps % _INTERRUPT_STEPS == 0:
            self._session.check_interrupt()

    def _holds(self, node: Node, path: str) -> bool:
        if isinstance(node, String):
            try:
                data, size = node.long_prefix(limits.READ_BYTES)
                is_found = self._bytes in data if isinstance(data, bytes) else self._stretch_holds(data)
            except Damage as damage:
                self.gaps.append(f"{path} {damage}")
                return False
            if size != len(data):
                self.gaps.append(f"{path} after {len(data)} bytes")
            return is_found
        if isinstance(node, Scalar):
            shown = node.summary(Budget())
            if node.type.digits:
                return self._text == shown
            is_name = node.type.kind != "bool" and not node.is_plain_number() and shown.isidentifier()
            return self._text in (shown, str(node.number)) or (is_name and self._text in shown)
        if isinstance(node, Literal):
            return node.text == self._text
        if isinstance(node, TensorPart) and not node.tensor.shape:
            return self._element_holds(node.tensor, path)
        if isinstance(node, Notice):
            self.gaps.append(f"{path} {node.text}")
        return False

    def _stretch_holds(self, stretch: Stretch) -> bool:
        before = b""  # The end of what has been searched, where a match may start.
        for piece in stretch.pieces():
            self._session.check_interrupt()
            if self._bytes in piece or self._bytes in before + piece[: len(self._bytes)]:
                return True
            before = (before + piece[-len(self._bytes) :])[-len(self._bytes) :]
        return False

    def _element_holds(self, tensor: Tensor, path: str) -> bool:
        try:
            value = tensor.at(())
        except Damage as damage:
            self.gaps.append(f"{path} {damage}")
            return False
        if isinstance(value, bytes):
            return self._bytes in value
        return self._text.lower() == tensor.element.format(value).lower()

    def _key_holds(self, key: Node, path: str) -> bool:
        """Searches as much of a key as its path shows."""
        if not isinstance(key, String):
            shown = brief(key, Budget(limits.KEY_BYTES))
            return self._bytes in unescaped(shown) if isinstance(key, Record) else shown == self._text
        try:
            data, size = key.prefix(limits.KEY_BYTES)
        except Damage:
            return False
        if size != len(data):
            self.gaps.append(f"the end of the key of {path}")
        return self._bytes in data

    def _is_hopeless_list(self, node: Node) -> bool:
        """A word is in no field of numbers, and a model's weights are millions of them."""
        if isinstance(node, TensorPart):
            return not node.tensor.count or not (self._may_be_number or node.tensor.element.kind == "string")
        if self._may_be_number or not node.is_list() or node.parent is None or not is_message(node.parent):
            return False
        first = node.child(0)
        return isinstance(first, Scalar) and first.is_plain_number() and first.type.kind != "bool"
