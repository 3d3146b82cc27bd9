"""Where two messages of one type differ."""

from __future__ import annotations

from collections import Counter, defaultdict
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import zip_longest
from operator import ne
from typing import Any, Iterator, NamedTuple, Optional, Sequence, Tuple

from ..base import limits, wire
from ..base.damage import Damage
from ..base.formatting import format_string
from ..base.nesting import Nested, flattened, run_nested
from ..catalog.messages import ANY, Field
from . import well_known
from .message_contents import Contents

Pair = Tuple[Optional[int], Optional[int]]  # The positions of an element in two lists. One of them may lack it.
_WEIGHED_PAIRS = 2500


class Difference(NamedTuple):
    """A side that lacks the value has None. Without a field, the values are the encodings of unknown fields."""

    path: str  # On the left, unless only the right has it.
    right_path: str
    field: Field | None
    left: Any
    right: Any


def differences(left: Contents, right: Contents) -> Iterator[Difference]:
    """Numbers are compared exactly, but every NaN equals every other."""
    comparison = _Comparison()
    run_nested(comparison.learn(left, 0))
    run_nested(comparison.learn(right, 0))
    return flattened(comparison.messages(left, right, "", ""))


class _Comparison:
    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}  # Equal messages get the same one.
        self._number_of: dict[int, int] = {}  # These two are by the `id` of the contents.
        self._payloads: dict[int, Contents] = {}

    def learn(self, contents: Contents, unpacked: int) -> Nested:
        if contents.message.name == ANY and unpacked < limits.WIRE_DEPTH:
            with suppress(Damage):  # Then its bytes are compared.
                self._payloads[id(contents)] = well_known.unpack(contents)
        payload = self._payloads.get(id(contents))
        if payload is not None:
            yield self.learn(payload, unpacked + 1)
        for field, value in contents.fields:
            if field.type in ("message", "group"):
                inner = [value] if field.label == "single" else [each[1] for each in value] if field.key else value
                yield from (self.learn(each, unpacked) for each in inner)
        parts = self._parts(contents)
        self._number_of[id(contents)] = self._numbers.setdefault(frozenset(parts.items()), len(self._numbers))

    def _parts(self, contents: Contents) -> dict[object, object]:
        """What stands for each field, to be compared."""
        parts: dict[object, object] = {(number,): each for number, each in _unknown(contents.unknown).items()}
        for field, value in contents.fields:
            if field.label == "single":
                parts[field.number] = self._marks(field, [value])
            elif field.key is None:
                parts[field.number] = self._marks(field, value)
            else:
                parts[field.number] = tuple(zip((each[0] for each in value), self._marks(field, [v for _, v in value])))
        if id(contents) in self._payloads:
            parts[contents.message.fields[1].number] = self._number_of[id(self._payloads[id(contents)])]
        return parts

    def _marks(self, field: Field, values: Sequence[Any]) -> tuple[Any, ...]:
        if field.type in ("message", "group"):
            return tuple([self._number_of[id(each)] for each in values])
        if field.type in ("float", "double"):
            return tuple([each if each == each else None for each in values])  # A NaN does not equal itself.
        return tuple(values)

    def messages(self, left: Contents, right: Contents, path: str, right_path: str) -> Nested:
        payloads = [self._payloads.get(id(each)) for each in (left, right)]
        is_unpacked = payloads[0] and payloads[1] and payloads[0].message.name == payloads[1].message.name
        fields = {field.number: field for field, _ in (*right.fields, *left.fields)}
        ours, theirs = ({field.number: value for field, value in each.fields} for each in (left, right))
        if is_unpacked:
            fields.pop(left.message.fields[1].number, None)
        for number, field in sorted(fields.items()):
            name = field.shown_name if field.is_extension else f".{field.name}"
            yield self._field(field, ours.get(number), theirs.get(number), path + name, right_path + name)
        if is_unpacked and payloads[0] and payloads[1]:
            yield self.messages(payloads[0], payloads[1], f"{path}.unpacked", f"{right_path}.unpacked")
        old, new = _unknown(left.unknown), _unknown(right.unknown)
        for number in sorted({*old, *new}):
            if old.get(number) != new.get(number):
                name = f"[unknown].{number}"
                encodings = (_encoding(each.unknown, number) for each in (left, right))
                yield Difference(path + name, right_path + name, None, *encodings)

    def _field(self, field: Field, left: Any, right: Any, path: str, right_path: str) -> Nested:
        if field.label == "single":
            yield self._values(field, left, right, path, right_path)
        elif field.key is not None:
            ours, theirs = dict(left or ()), dict(right or ())
            for key in sorted({*ours, *theirs}):
                label = _label(field.key, key)
                yield self._values(field, ours.get(key), theirs.get(key), path + label, right_path + label)
        else:
            for i, j in self._aligned(field, left or (), right or ()):
                place, right_place = f"[{j if i is None else i}]", f"[{i if j is None else j}]"
                pair = None if i is None else left[i], None if j is None else right[j]
                yield self._values(field, *pair, path + place, right_path + right_place)

    def _values(self, field: Field, left: Any, right: Any, path: str, right_path: str) -> Nested:
        if left is None or right is None:
            yield Difference(
                right_path if left is None else path, path if right is None else right_path, field, left, right
            )
        elif self._marks(field, [left]) != self._marks(field, [right]):
            is_message = isinstance(left, Contents)
            yield (
                self.messages(left, right, path, right_path)
                if is_message
                else Difference(path, right_path, field, left, right)
            )

    def _aligned(self, field: Field, left: Sequence[Any], right: Sequence[Any]) -> list[Pair]:
        """The elements that differ. Two lists of one length are compared in place, unless that finds more."""
        ours, theirs = self._marks(field, left), self._marks(field, right)
        pairs: list[Pair] = []
        for old, new in _changed_runs(ours, theirs) if ours != theirs else ():
            is_weighed = field.type in ("message", "group") and len(old) != len(new)
            if is_weighed and 0 < len(old) * len(new) <= _WEIGHED_PAIRS:
                parts = ({n: self._parts(side[n]).items() for n in run} for side, run in ((left, old), (right, new)))
                pairs += _most_alike(old, new, *parts)
            else:
                pairs += [(i, j) for i, j in zip_longest(old, new) if i is None or j is None or ours[i] != theirs[j]]
        if len(ours) == len(theirs) and pairs and sum(map(ne, ours, theirs)) <= len(pairs):
            return [(n, n) for n, differs in enumerate(map(ne, ours, theirs)) if differs]
        return pairs


def _changed_runs(left: Sequence[Any], right: Sequence[Any]) -> list[tuple[range, range]]:
    """Where too many elements are equal to try each pair, all between the first and the last change is one run."""
    shorter = min(len(left), len(right))
    start = next((n for n in range(shorter) if left[n] != right[n]), shorter)
    kept = next((n for n in range(shorter - start) if left[-1 - n] != right[-1 - n]), shorter - start)
    old, new = range(start, len(left) - kept), range(start, len(right) - kept)
    ours, theirs = left[old.start : old.stop], right[new.start : new.stop]
    counts = Counter(ours)
    if sum(map(counts.__getitem__, theirs)) > limits.ALIGNMENT_STEPS:
        return [(old, new)]
    changes = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    return [(old[i:i_end], new[j:j_end]) for kind, i, i_end, j, j_end in changes if kind != "equal"]


def _most_alike(old: range, new: range, ours: dict[int, Any], theirs: dict[int, Any]) -> list[Pair]:
    """Pairs each message of the shorter run, in order, so that the most fields agree."""
    best: dict[tuple[int, int], tuple[int, list[Pair]]] = {(old.stop, new.stop): (0, [])}
    for i in range(old.stop, old.start - 1, -1):
        for j in range(new.stop, new.start - 1, -1):
            choices = []
            if i in old and j in new:
                score, rest = best[i + 1, j + 1]
                choices.append((score + _WEIGHED_PAIRS + len(ours[i] & theirs[j]), [(i, j), *rest]))
            choices += [(best[i + 1, j][0], [(i, None), *best[i + 1, j][1]])] if i in old else []
            choices += [(best[i, j + 1][0], [(None, j), *best[i, j + 1][1]])] if j in new else []
            best.setdefault((i, j), max(choices, key=lambda each: each[0], default=(0, [])))
    return best[old.start, new.start][1]


def _label(key_type: str, key: Any) -> str:
    if key_type == "string":
        return f"[{format_string(key[: limits.KEY_BYTES], len(key))}]"
    return f"[{('true' if key else 'false') if key_type == 'bool' else key}]"


def _unknown(data: bytes | memoryview) -> dict[int, tuple[Any, ...]]:
    """Their order counts only among those of one number and type."""
    found = defaultdict(list)
    for field in sorted(wire.read_fields(data) if data else (), key=lambda each: each.wire_type):
        value = field.value if field.wire_type == wire.VARINT else bytes(field.value)
        found[field.number].append(
            (field.wire_type, frozenset(_unknown(value).items()) if field.wire_type == wire.GROUP else value)
        )
    return {number: tuple(values) for number, values in found.items()}


def _encoding(unknown: bytes, number: int) -> bytes | None:
    return b"".join(each.encoded for each in wire.read_fields(unknown) if each.number == number) or None
