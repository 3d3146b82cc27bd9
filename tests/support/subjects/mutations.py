"""Seeded schemas in two versions. Each message of the second differs from the first in one way, or in none."""

from __future__ import annotations

import random
from copy import deepcopy
from dataclasses import dataclass, field

SAME_STORAGE = (
    ("int32", "sint32", "uint32", "fixed32", "sfixed32", "float"),
    ("int64", "sint64", "uint64", "fixed64", "sfixed64", "double"),
    ("string", "bytes"),
)
SCALARS = (*(name for group in SAME_STORAGE for name in group), "bool")
HEADINGS = {"two": 'syntax = "proto2";', "three": 'syntax = "proto3";', "edition": 'edition = "2023";'}
UNCHANGED = "nothing"


@dataclass
class Field:
    name: str
    type: str
    number: int = 0
    label: str = ""
    oneof: str = ""
    options: dict[str, str] = field(default_factory=dict)

    def text(self, package: str) -> str:
        is_bare = self.oneof or self.type.startswith("map<")
        label = self.label or ("optional" if package == "two" and not is_bare else "")
        options = ", ".join(f"{name} = {value}" for name, value in self.options.items())
        return f"{label} {self.type} {self.name} = {self.number}{f' [{options}]' if options else ''};"


@dataclass
class Subject:
    """A message with an enum and, outside proto3, extensions of its own."""

    package: str
    name: str
    mutation: str
    fields: list[Field]
    extensions: list[Field]
    values: dict[str, int]

    @property
    def full_name(self) -> str:
        return f"{self.package}.{self.name}"

    def __getitem__(self, name: str) -> Field:
        return next(each for each in (*self.fields, *self.extensions) if each.name == name)

    def text(self) -> str:
        lines = ["enum Kind { " + " ".join(f"{name} = {number};" for name, number in self.values.items()) + " }"]
        written = set()
        for each in self.fields:
            if not each.oneof:
                lines.append(each.text(self.package))
            elif each.oneof not in written:
                written.add(each.oneof)
                members = " ".join(other.text(self.package) for other in self.fields if other.oneof == each.oneof)
                lines.append(f"oneof {each.oneof} {{ {members} }}")
        if self.extensions:
            members = " ".join(each.text(self.package) for each in self.extensions)
            lines += ["extensions 100 to 199;", f"extend {self.name} {{ {members} }}"]
        return f"message {self.name} {{\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _subject(package: str, name: str, mutation: str, rng: random.Random) -> Subject:
    twins = rng.choice(SAME_STORAGE[0])
    fields = [
        *(Field(name, twins) for name in ("left", "right")),
        Field("any", rng.choice(SCALARS[:-1])),
        Field("flag", "bool"),
        Field("title", "string", options={} if package == "three" else {"default": '"untitled"'}),
        Field("kind", "Kind"),
        Field("op", "Credit"),
        Field("list", rng.choice(SAME_STORAGE[1]), label="repeated"),
        Field("table", "map<int32, int32>"),
        Field("blob", "bytes", oneof="choice"),
        Field("code", "int64", oneof="choice"),
    ]
    for each, number in zip(fields, rng.sample(range(1, 60), len(fields))):
        each.number = number
    rng.shuffle(fields)
    extensions = [] if package == "three" else [Field("extra", "int32", 100), Field("grade", "Credit", 101)]
    return Subject(package, name, mutation, fields, extensions, {"NONE": 0, "LOW": 1, "HIGH": 2})


def _set(name, /, **changes):
    return lambda subject, _: vars(subject[name]).update(changes)


def _option(name, option, value):
    return lambda subject, _: subject[name].options.update({option: value})


def _values(**values):
    return lambda subject, _: setattr(subject, "values", values)


def _retype(subject, rng, keeps_storage):
    changed = subject["any"]
    [group] = [group for group in SAME_STORAGE if changed.type in group]
    changed.type = rng.choice([each for each in SCALARS if (each in group) == keeps_storage and each != changed.type])


def _swap(attribute, first="left", second="right"):
    def swap(subject, _):
        left, right = vars(subject[first]), vars(subject[second])
        left[attribute], right[attribute] = right[attribute], left[attribute]

    return swap


def _reorder(subject, _):
    left, right = (subject.fields.index(subject[name]) for name in ("left", "right"))
    subject.fields[left], subject.fields[right] = subject.fields[right], subject.fields[left]


ANY_SYNTAX = {
    UNCHANGED: lambda *_: None,
    "added field": lambda subject, rng: subject.fields.insert(3, Field("added", rng.choice(SCALARS), 60)),
    "added bool": lambda subject, _: subject.fields.insert(0, Field("added", "bool", 60)),
    "added alternative": lambda subject, _: subject.fields.append(Field("added", "int32", 60, oneof="choice")),
    "removed field": lambda subject, rng: subject.fields.remove(rng.choice(subject.fields)),
    "renamed field": _set("any", name="other"),
    "recased field": _set("any", name="Any"),
    "renumbered field": _set("any", number=61),
    "swapped numbers": _swap("number"),
    "swapped names": _swap("name"),
    "reordered fields": _reorder,
    "type of the same storage": lambda subject, rng: _retype(subject, rng, True),
    "type of other storage": lambda subject, rng: _retype(subject, rng, False),
    "message type": _set("op", type="Debit"),
    "enum type": _set("kind", type="Shade"),
    "int for enum": _set("kind", type="int32"),
    "inserted enumerator": _values(NONE=0, LOW=1, MIDDLE=2, HIGH=3),
    "renamed enumerator": _values(NONE=0, LOW=1, TOP=2),
    "swapped enumerators": _values(NONE=0, HIGH=1, LOW=2),
    "JSON name": _option("any", "json_name", '"elsewhere"'),
    "repeated for single": _set("any", label="repeated"),
    "element type": _set("list", type="int32"),
    "map key": _set("table", type="map<uint32, int32>"),
    "map value": _set("table", type="map<int32, float>"),
    "moved into oneof": _set("left", oneof="choice"),
    "swapped alternatives": _swap("number", "blob", "code"),
    "split oneof": _set("code", oneof="second"),
}
WITH_EXTENSIONS = {
    "changed default": _option("title", "default", '"nameless"'),
    "added default": _option("left", "default", "9"),
    "renamed extension": _set("extra", name="bonus"),
    "renumbered extension": _set("extra", number=102),
    "extension type": _set("extra", type="sint32"),
    "extension's message": _set("grade", type="Debit"),
}
MUTATIONS = {
    "two": {**ANY_SYNTAX, **WITH_EXTENSIONS, "packed": _option("list", "packed", "true")},
    "three": {**ANY_SYNTAX, "presence": _set("left", label="optional")},
    "edition": {
        UNCHANGED: ANY_SYNTAX[UNCHANGED],
        "presence": _option("left", "features.field_presence", "IMPLICIT"),
        "delimited": _option("op", "features.message_encoding", "DELIMITED"),
        "cord": _option("blob", "ctype", "CORD"),
    },
}


def subjects(seed: int, packages: tuple[str, ...]) -> tuple[list[Subject], list[Subject]]:
    """The old and the new. A mutation that either syntax allows is made in one of them, and UNCHANGED in each."""
    rng, old, new = random.Random(seed), [], []
    homes = {name: rng.choice([each for each in packages if each != "edition"]) for name in ANY_SYNTAX}
    for package in packages:
        for name, mutate in MUTATIONS[package].items():
            if name == UNCHANGED or homes.get(name, package) == package:
                old.append(_subject(package, f"M{len(old)}", name, rng))
                new.append(deepcopy(old[-1]))
                mutate(new[-1], rng)
    return old, new


def schema_files(subjects: list[Subject]) -> dict[str, str]:
    files = {}
    for package in dict.fromkeys(each.package for each in subjects):
        label = "optional " if package == "two" else ""
        shared = f"message Credit {{ {label}int32 credit = 1; }}\nmessage Debit {{ {label}int32 debit = 1; }}\n"
        shared += "enum Shade { CLEAR = 0; PALE = 1; DARK = 2; }\n"
        messages = "".join(each.text() for each in subjects if each.package == package)
        files[f"{package}.proto"] = f"{HEADINGS[package]}\npackage {package};\n{shared}{messages}"
    return files
