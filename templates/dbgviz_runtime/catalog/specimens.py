"""The storage for any field, derived from the examples that one catalog has.

That catalog is the teacher. A stored one has every kind of storage, and any other has the kinds that its messages use.
"""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..base.damage import Unavailable
from ..base.type_names import CORD, STRING
from .compiler import DISAGREEMENT, with_fixed_reads

if TYPE_CHECKING:
    from .specs import Code, GroupSpec, MessageSpec, TypeSpec, ValueSpec, ViewSpec
    from .types import Catalog

# The kind, size and sign of what holds each type of a schema.
_SCALARS = {
    **dict.fromkeys(("int32", "sint32", "sfixed32", "enum"), ("int", 4, True)),
    **dict.fromkeys(("uint32", "fixed32"), ("int", 4, False)),
    **dict.fromkeys(("int64", "sint64", "sfixed64"), ("int", 8, True)),
    **dict.fromkeys(("uint64", "fixed64"), ("int", 8, False)),
    "float": ("float", 4, False),
    "double": ("float", 8, False),
    "bool": ("bool", 1, False),
}
_SPECIMEN = "dbgviz.protobuf.Specimen"
_CURE = "run `dbgviz generate --universal` for this release"


class Held(NamedTuple):
    """What a field, an element or a map's value is."""

    type: str  # As in a schema.
    of: str = ""  # The C++ name of an enum or a message.
    size: int = 0  # Of a message.

    @property
    def is_message(self) -> bool:
        return self.type in ("message", "group")

    @property
    def is_text(self) -> bool:
        return self.type in ("string", "bytes")


class EntryPlaces(NamedTuple):
    """How an entry of a DynamicMessage's map leads to the offsets of its key and value."""

    type_info: int
    offsets: int


class Specimens:
    """Each method gives the name of a type, and raises Unavailable if the teacher has no example to go by."""

    def __init__(self, teacher: Catalog) -> None:
        self._teacher = teacher
        self.derived: dict[str, TypeSpec] = {}
        base = teacher.message_base("Message")
        assert base is not None
        self.namespace = base.name[: -len("Message")]

    def size_of(self, name: str) -> int:
        return (self.derived.get(name) or self._teacher.spec_of(name))["size"]

    def own(self, name: str) -> str:
        """One of protobuf's classes, by its name within protobuf's namespace."""
        return self._known(self.namespace + name, name)

    @cached_property
    def metadata(self) -> tuple[int, str]:
        specs = (self._teacher.spec_of(name) for name in self._teacher.index.messages.values())
        return next(spec["message"]["metadata"] for spec in specs if not spec["message"]["lite"])

    def view_of(self, message: MessageSpec, size: int) -> ViewSpec | None:
        """The teacher's view of a message that is laid out just as this one is, such as a well-known type."""

        def places(spec: MessageSpec) -> list[object]:
            return [[str(field.get(key)) for key in ("name", "type", "of", "offset")] for field in spec["fields"]]

        name = self._teacher.index.messages.get(message["name"], "")
        example = self._teacher.spec_of(name) if name.startswith(self.namespace) else None
        is_same = example and example["size"] == size and places(example["message"]) == places(message)
        return example.get("view") if example and is_same else None

    def pointer_to(self, name: str) -> str:
        self.derived[f"{name} *"] = {"kind": "pointer", "size": self._teacher.index.pointer_size, "target": name}
        return f"{name} *"

    def single(self, held: Held) -> str:
        if held.is_message:
            return self.pointer_to(held.of)
        return self.own("internal::ArenaStringPtr") if held.is_text else self.scalar(held.type)

    def cord(self, is_in_oneof: bool) -> str:
        name = self._known(CORD, "Cord")
        return self.pointer_to(name) if is_in_oneof else name

    def scalar(self, schema_type: str) -> str:
        return self._scalars[_SCALARS[schema_type]]

    def schema_type_of(self, scalar: str) -> str | None:
        return next((each for each in _SCALARS if self.scalar(each) == scalar), None)

    def repeated(self, held: Held) -> str:
        if not held.is_message and not held.is_text:
            return self.own(f"RepeatedField<{self.scalar(held.type)}>")
        texts = self.own(f"RepeatedPtrField<{STRING}>")
        if held.is_text:
            return texts
        spec = self._teacher.spec_of(texts)
        spec["view"]["children"][0]["element"]["type"] = held.of
        return self._add(f"RepeatedPtrField<{held.of}>", spec)

    def map(self, key: Held, value: Held, places: EntryPlaces | None = None) -> str:
        """With `places`, it is the map of a DynamicMessage."""
        spec = self._teacher.spec_of(self._map_example(key, value))
        usual, [entries] = spec["view"]["value"][0]["value"], spec["view"]["children"]
        names = f"<{self._held_as(key)}, {self._held_as(value)}>"
        untyped = None if places is None else self._untyped_map()
        table = self._teacher.spec_of((untyped or usual)["type"])
        [chain] = table["view"]["children"]
        if untyped is not None:
            usual["at"] = untyped["at"]
            self._unwrap(chain["key"], 0 if key.is_text else 1)
            self._unwrap(chain["element"], 0)
        elif value.is_message:
            _make_room(chain, self.size_of(chain["element"]["type"]), value.size)
        chain["key"]["type"], chain["element"]["type"] = self._held_as(key), self._held_as(value)
        usual["type"] = self._add(f"Map{names}", table)
        for index, (part, held) in enumerate(((entries["key"], key), (entries["element"], value))):
            part["type"] = self.single(held)
            if places is not None:
                part["at"] = _in_dynamic_entry(part["at"], places, index, self._teacher.index.pointer_size)
        return self._add(f"internal::MapField{names}", spec)

    def table_of(self, map_field: str) -> str:
        """The `Map` in what `map` has given."""
        return self.derived[map_field]["view"]["value"][0]["value"]["type"]

    def _known(self, name: str, title: str) -> str:
        if name not in self._teacher.names:
            raise Unavailable(f"no loaded file has protobuf's {title}; {_CURE}")
        spec = self._teacher.spec_of(name)
        if spec["kind"] == "opaque":
            raise Unavailable(spec["reason"])
        return name

    def _add(self, name: str, spec: TypeSpec) -> str:
        self.derived[self.namespace + name] = spec
        return self.namespace + name

    def _held_as(self, held: Held) -> str:
        return held.of or (STRING if held.is_text else self.scalar(held.type))

    @cached_property
    def _scalars(self) -> dict[tuple[str, int, bool], str]:
        """Each target has its own names for the 64-bit types, and the lists of numbers spell them."""
        start = f"{self.namespace}RepeatedField<"
        names = (name[len(start) : -1] for name in self._teacher.names if name.startswith(start) and name[-1] == ">")
        specs = {name: self._teacher.spec_of(name) for name in names if name in self._teacher.names}
        return {(spec["kind"], spec["size"], spec.get("signed", False)): name for name, spec in specs.items()}

    def _map_example(self, key: Held, value: Held) -> str:
        def layout_class(held: Held) -> object:
            return "message" if held.is_message else "text" if held.is_text else _SCALARS[held.type][1]

        wanted = layout_class(key), layout_class(value)
        # Where pointers are narrower, messages differ in their alignment, which a program's tables do not tell.
        if value.is_message and self._teacher.index.pointer_size < 8:
            raise Unavailable("in a 32-bit program, a map of messages needs `dbgviz generate` with its header")
        if wanted not in self._maps:
            is_disputed = DISAGREEMENT in (self._teacher.spec_of(name).get("reason") for name in self._teacher.names)
            raise Unavailable(DISAGREEMENT if is_disputed else f"no loaded file has a map of this kind; {_CURE}")
        return self._maps[wanted]

    @cached_property
    def _maps(self) -> dict[tuple[object, ...], str]:
        def layout_class(name: str) -> object:
            spec = self._teacher.spec_of(name)
            return "message" if "message" in spec else "text" if name == STRING else spec["size"]

        found = {}
        for name in self._teacher.names:
            with suppress(LookupError, ValueError):  # A view of the user's may be written in any other way.
                if name.startswith(f"{self.namespace}internal::MapField<"):
                    view = self._teacher.spec_of(name)["view"]
                    [chain] = self._teacher.spec_of(view["value"][0]["value"]["type"])["view"]["children"]
                    if chain["kind"] == "chain" and [each["kind"] for each in view["children"]] == ["array"]:
                        found[tuple(layout_class(each["type"]) for each in (chain["key"], chain["element"]))] = name
        return found

    def _untyped_map(self) -> ValueSpec | None:
        """Where a release has a class of its own for a DynamicMessage's map, the view of the specimen leads to it."""
        view = self._teacher.spec_of(self._teacher.index.messages[_SPECIMEN])["view"]
        found = next((each["value"] for each in view["children"] if each["name"] == "map"), None)
        if found is not None:
            self._known(found["type"], "DynamicMapField")
        return found

    def _unwrap(self, wrapper: ValueSpec, case: int) -> None:
        """Leads from a key or value that knows its own type to what it holds."""
        inner = self._teacher.spec_of(self._known(wrapper["type"], "MapKey"))["view"]["value"][case]["value"]["at"]
        wrapper["at"] = with_fixed_reads(inner).replace("this", f"({wrapper['at']})")


def _make_room(chain: GroupSpec, example_size: int, size: int) -> None:
    """In some releases a node's link follows its value, and so moves with the value's size."""
    value = re.fullmatch(r"\(node\+(\d+)\)", chain["element"]["at"])
    link = re.fullmatch(r"(u\d+)\(node\+(\d+)\)", chain["next"])
    if value and link and int(link[2]) > int(value[1]):
        chain["next"] = f"{link[1]}(node+{int(link[2]) - example_size + size})"


def _in_dynamic_entry(in_generated_entry: Code, places: EntryPlaces, index: int, pointer_size: int) -> Code:
    member = re.fullmatch(r"\((.*)\+\d+\)", in_generated_entry)
    if member is None:
        raise Unavailable(DISAGREEMENT)
    entry, pointer = member[1], f"u{8 * pointer_size}"
    return f"({entry}+u32({pointer}({pointer}({entry}+{places.type_info})+{places.offsets})+{4 * index}))"
