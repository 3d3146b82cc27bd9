"""Works out which words of memory tell that a field has changed, and what to say when one has."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from ..base.damage import Damage
from ..catalog import redaction
from ..catalog.elements import element_count, element_groups
from ..catalog.interception import places_read
from ..catalog.messages import Field, Message
from ..catalog.views import choose
from ..catalog.wrappers import innermost
from ..tree.node_factory import open_object
from ..tree.nodes import Budget, Notice

_WORD_BYTES = (1, 2, 4, 8)


class Word(NamedTuple):
    address: int
    size: int
    on_access: bool = False  # Otherwise only a change of its value counts.


class FieldWatch:
    def __init__(self, path: str, message: Message, field: Field, this: int) -> None:
        self._path = path
        self._message = message
        self._field = field
        self._this = this
        self._address = this + field.offset
        self._registry = message.catalog.registry
        self._value, self.text = self._read()
        self.words = self._words()

    def news(self) -> str | None:
        """What to tell the user after a watchpoint was hit, or None to go on. It brings `words` up to date."""
        self._registry.forget_memory()
        old_value, old_text, old_words = self._value, self.text, self.words
        with suppress(Damage):  # The program may be in the middle of the change.
            self.words = self._words()
            self._value, self.text = self._read()
        if self._value != old_value:
            return f"{self._path} changed.\nOld value = {old_text}\nNew value = {self.text}\n"
        return None if self.words == old_words else f"{self._path} has new storage, and is still {self.text}\n"

    def _read(self) -> tuple[object, str]:
        """What to compare, and how to show it. A setter may write the has-bit before the value or after it."""
        field, storage = self._field, self._field.storage
        is_optional = field.oneof is not None or field.is_single_message
        if (is_optional and not field.is_set(self._this)) or (
            field.is_single_message and not storage.read(self._address)
        ):
            return None, "<not set>"
        if field.label != "single":
            size = element_count(storage, self._address)
            return size, f"size={size}"
        if field.is_single_message:
            return storage.read(self._address), f"a message at {storage.read(self._address):#x}"
        node = open_object(storage, self._address, None, field.format)
        if isinstance(node, Notice):
            raise node.damage
        text = node.summary(Budget())
        value = text if storage.is_scalar else storage.read_text(self._address)
        return value, redaction.MARK if redaction.is_hidden(self._message, field) else text

    def _words(self) -> list[Word]:
        field, storage = self._field, self._field.storage
        words = [] if field.oneof is None else [Word(self._this + field.oneof.offset, 4)]
        if field.is_single_message and field.has_bit is not None:
            return [Word(self._this + field.has_bit.offset, 4), Word(self._address, storage.size)]
        if storage.is_scalar:
            return [*words, Word(self._address, storage.size)]
        if field.label != "single":
            groups = element_groups(storage, self._address)
            return _as_words(places_read(self._registry, lambda: [group.read_size(this) for group, this in groups]))
        if storage.size in _WORD_BYTES:
            words.append(Word(self._address, storage.size))
        return words + (self._length_words() if field.oneof is None or field.is_set(self._this) else [])

    def _length_words(self) -> list[Word]:
        """Every assignment ends by writing the length, even if that stays the same."""
        string, address = innermost(self._field.storage, self._address)
        case = None if string.view is None else choose(string.view.text, address)
        is_shared_default = address != self._address and string.memory.target.symbol_at(address) is not None
        if case is None or case.size is None or is_shared_default:
            return []
        length = case.size
        return _as_words(places_read(self._registry, lambda: length(address)), on_access=True)


def _as_words(places: list[tuple[int, int]], on_access: bool = False) -> list[Word]:
    return [Word(address, size, on_access) for address, size in dict.fromkeys(places)]
