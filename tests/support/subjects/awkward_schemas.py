"""Writes seeded schemas whose names collide and whose fields have every option. Not all of them are legal."""

from __future__ import annotations

import random

from support.obtain.protobuf_releases import Release

_words = str.split

# What protoc adds to a field's name to make those of its accessors, members and constants.
DERIVED = _words(
    "{} {} has_{} has_{} set_{} set_has_{} clear_{} clear_has_{} mutable_{} internal_{} _internal_{} _internal_has_{} "
    "add_{} release_{} set_allocated_{} {}_size has_{}_size {}_case {}_ {}__ _{} {}_has_bits {}_field_number {}_union "
    "{}1 {}_1 {}_y {}Y {}__y"
)
STEMS = _words("x x version value class new int default size descriptor")
ODD_FIELDS = _words(
    "class NULL Class this operator assert major minor linux stdin requires char8_t descriptor unknown_fields swap "
    "default_instance _impl impl _extensions extensions _has_bits has_bits _oneof_case cached_size metadata optional "
    "repeated group map message string bool self index from other empty at data unpacked FieldNumber UPPER camelCase _"
)
ODD_TYPES = _words(
    "Impl_ Impl XUnion Union Message MessageLite String Arena Map Any Timestamp Value New Swap Clear class NULL lower "
    "XCase FieldNumber Outer_Inner Inner Outer _Under Under_ group map Descriptor RepeatedField UnknownFieldSet T"
)
ODD_VALUES = _words(
    "class class_ NULL NULL_ default new_ true DOMAIN lower _UNDER UNDER_ kX kXFieldNumber X_SENTINEL_DO_NOT_USE_ {}_A "
    "{}_{}_B {}__C Outer_{}_D A B"
)
ODD_PACKAGES = _words("plain plain protobuf google.protobuf protobuf.internal class class_ Upper std a.b.c _under")
ODD_TEXTS = (
    "",
    'a "quoted", [bracketed] = text];',
    "two\nlines\r\n// optional int32 fake = 99;\n",
    "ends with a backslash\\",
    "??/ */ /* $x$ {0} %s",
    "é 日本 \x01\x7f'",
    "\n}\ninline bool A::has_x() const { return _has_bits_[7] & 0x80; }",
    ", packed = true, debug_redact = true, json_name = ",
)
INTEGERS = _words("int32 int64 uint32 uint64 sint32 sint64 fixed32 fixed64 sfixed32 sfixed64")
SCALARS = (*INTEGERS, "int32", "int32", "bool", "bool", "float", "double", *["string", "bytes"] * 3)

OPTIONS_SCHEMA = """syntax = "proto2";
package custom;
import "google/protobuf/descriptor.proto";
message Rule { optional string note = 1; optional bool packed = 2; }
extend google.protobuf.FieldOptions {
  optional string text = 50001;
  optional Rule rule = 50002;
  repeated int32 numbers = 50003;
  optional bool packed = 50004;
  optional group Grouped = 50005 { optional bool second = 2; optional bool sixteenth = 16; }
}
"""

# Pairs that have gone wrong, or nearly so. They join every seed's schemas.
CHOSEN = (
    'syntax = "proto3";\nmessage A { string version = 1; bool has_version = 2; }',
    """syntax = "proto3";
message A { int32 x = 1; A has_x = 2; int32 a_size = 3; repeated int32 has_a = 4; A b_has_bits = 5; }
message B { int32 foo_bar = 1; oneof pick { int32 has_foo_bar = 2; int32 n_field_number = 3; } }""",
    """syntax = "proto2";
message A { optional int32 foo_bar = 1; optional int32 fooBar = 2; optional E major = 3; extensions 10 to 20; }
enum E { E_A = 0; class_ = 1; X_SENTINEL_DO_NOT_USE_ = 2; }
enum A_Kind { A_Kind_ONE = 1; }
extend A { optional A_Kind kind = 10; }""",
    'syntax = "proto3";\nmessage A { int32 x = 1; int32 clear_x = 2; A next = 3; E clear_next = 4; }\n'
    "enum E { V = 0; }",
)


def schemas(seed: int, count: int, release: Release) -> list[str]:
    """Each has a package of its own, and a declaration on each line."""
    chosen = [text.replace("\n", f"\npackage s{index};\n", 1) for index, text in enumerate(CHOSEN)]
    chosen = [text if _lists_lite_names(release.number) else text.replace("class_ =", "plain =") for text in chosen]
    writers = (_Writer(random.Random(f"{seed} {index}"), release) for index in range(count))
    return chosen + [writer.file(f"s{index}") for index, writer in enumerate(writers, len(chosen))]


def _lists_lite_names(release: int) -> bool:
    """Otherwise nothing in lite code tells an enum's value `class_` from an escaped `class`."""
    return release >= 9


def proto_string(text: str) -> str:
    return '"' + "".join(f"\\{byte:03o}" for byte in text.encode()) + '"'


class _Writer:
    def __init__(self, random_: random.Random, release: Release) -> None:
        self._random, self._pick, self._release = random_, random_.choice, release.number
        editions = [edition for edition, since in (("2023", 27), ("2024", 33)) if release.number >= since]
        self._syntax = self._pick(["proto2", "proto3", *editions])
        self._has_features = self._syntax in editions
        self._lines: list[str] = []
        self._messages: list[str] = []
        self._enums: dict[str, list[str]] = {}
        self._value_names: set[str] = set()

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def file(self, root: str) -> str:
        package = f"{root}.{self._pick(ODD_PACKAGES)}"
        self._lines += [f'{"edition" if self._has_features else "syntax"} = "{self._syntax}";', f"package {package};"]
        self._lines.append('import "options.proto";')
        if self._has_features:
            self._lines.append('import "google/protobuf/cpp_features.proto";')
            features = ("field_presence = IMPLICIT", "message_encoding = DELIMITED", "utf8_validation = NONE")
            chosen = [each for each in (*features, "repeated_field_encoding = EXPANDED") if self._chance(0.25)]
            chosen += ["enforce_naming_style = STYLE_LEGACY"] * (self._syntax == "2024")
            self._lines += [f"option features.{each};" for each in chosen]
        if self._chance(0.15):
            self._lines.append(self._pick(["option optimize_for = CODE_SIZE;", "option deprecated = true;"]))
        enum, message = self._random.sample(ODD_TYPES, 2)
        self._enum(f".{package}", enum)
        self._message(f".{package}", message if self._chance(0.6) else "Outer", may_nest=True)
        return "\n".join(self._lines)

    def _enum(self, scope: str, name: str) -> None:
        drawn = (pattern.format(name, name) for pattern in self._random.sample(ODD_VALUES, 3))
        names = [each for each in drawn if _lists_lite_names(self._release) or each not in ("class_", "NULL_", "new_")]
        names = [each for each in names if each not in self._value_names] or [f"V{len(self._value_names)}"]
        self._value_names.update(names)
        options = "option features.enum_type = CLOSED; " if self._has_features and self._chance(0.3) else ""
        numbers = (0, self._pick((1, -1, 2**31 - 1)), self._pick((2, -(2**31))))
        self._lines.append(f"enum {name} {{ {options}{' '.join(map('{} = {};'.format, names, numbers))} }}")
        self._enums[f"{scope}.{name}"] = names

    def _message(self, scope: str, name: str, may_nest: bool) -> None:
        full_name = f"{scope}.{name}"
        self._messages.append(full_name)
        self._lines.append(f"message {name} {{")
        enum, inner = self._random.sample(ODD_TYPES, 2)
        if may_nest and self._chance(0.4):
            self._enum(full_name, enum)
        if may_nest and self._chance(0.4):
            self._message(full_name, inner, may_nest=False)
        stem = self._pick(STEMS)
        related = [pattern.format(stem) for pattern in self._random.sample(DERIVED, 5)]
        names = list(dict.fromkeys([*related, *self._random.sample(ODD_FIELDS, 3)]))
        self._random.shuffle(names)
        numbers = self._random.sample([*range(1, 20), 2047, 2**29 - 1], len(names))
        if self._chance(0.5):
            self._lines.append(f"oneof {names.pop()} {{")
            self._lines += [self._field(names.pop(), numbers.pop(), "oneof") for _ in range(2)]
            self._lines.append("}")
        is_extended = self._syntax != "proto3" and self._chance(0.4)
        for field_name in names:
            if self._chance(0.1):
                self._lines.append("// optional int32 in_a_comment = 77; void clear_it(); kItFieldNumber = 77")
            self._lines.append(self._field(field_name, numbers.pop(), "message"))
        self._lines += ["extensions 100 to 200;"] * is_extended
        ending = ["}"]
        if is_extended:
            inside, outside = (self._extension(full_name, number) for number in (100, 101))
            ending = [inside, "}", outside]
        self._lines += ending

    def _extension(self, extendee: str, number: int) -> str:
        name = self._pick([each for each in ODD_FIELDS if not each.endswith("_")])
        return f"extend {extendee} {{ {self._field(name, number, 'extend')} }}"

    def _field(self, name: str, number: int, place: str) -> str:
        type_ = self._pick(self._pick([SCALARS, SCALARS, SCALARS, self._messages, list(self._enums)]))
        if place == "extend" and type_ in ("string", "bytes") and self._release >= 30:
            type_ = "bool"  # Lite code does not tell those two apart, so dbgviz refuses to write their JSON.
        label = self._label(type_, place)
        options = self._options(name, type_, label, place)
        ending = f"{name} = {number}" + (f" [{', '.join(options)}]" if options else "")
        if label == "map":
            return f"map<{self._pick([*INTEGERS, 'string', 'bool'])}, {type_}> {ending};"
        if self._syntax == "proto2" and label != "required" and name[0].isalpha() and self._chance(0.05):
            return f"{label} group {name.capitalize()} = {number} {{ optional int32 {name} = 1; }}"
        return f"{label} {type_} {ending};".lstrip()

    def _label(self, type_: str, place: str) -> str:
        if place == "oneof":
            return ""
        if self._chance(0.35):
            return "map" if place == "message" and self._chance(0.3) else "repeated"
        if self._syntax == "proto2":
            return "required" if place == "message" and type_ in SCALARS and self._chance(0.2) else "optional"
        return "optional" if self._syntax == "proto3" and self._release >= 15 and self._chance(0.3) else ""

    def _options(self, name: str, type_: str, label: str, place: str) -> list[str]:
        is_message, is_string = type_ in self._messages, type_ in ("string", "bytes")
        is_single, is_map = label not in ("repeated", "map"), label == "map"
        is_packable = label == "repeated" and not is_message and not is_string
        text, truth, edition = proto_string(self._pick(ODD_TEXTS)), self._pick(["true", "false"]), self._has_features
        presence = self._pick(["EXPLICIT", *["IMPLICIT", "LEGACY_REQUIRED"] * (not is_message)])
        # Protobuf's printer ignores a JSON name without a capital, if the field's own has one.
        json_name = proto_string("J" * name[0].isupper() + self._pick(ODD_TEXTS) + str(len(self._lines)))
        general = {
            "deprecated = true": True,
            f"json_name = {json_name}": place == "message",
            "weak = false": True,
            f"debug_redact = {truth}": self._release >= 22,
            f"retention = RETENTION_{self._pick(['SOURCE', 'RUNTIME'])}": self._release >= 22,
            "targets = TARGET_TYPE_FIELD, targets = TARGET_TYPE_FILE": self._release >= 23,
            f"(custom.text) = {text}": True,
            f"(custom.rule) = {{ note: {text} packed: {truth} }}": True,
            "(custom.numbers) = 1, (custom.numbers) = -2": True,
            f"(custom.packed) = {truth}": True,
            "(custom.grouped) = { second: true sixteenth: true }": True,
        }
        particular = {
            f"default = {self._default(type_)}": is_single and not is_message and self._syntax != "proto3",
            f"packed = {truth}": is_packable and not edition,
            f"ctype = {self._pick(['CORD', 'STRING_PIECE', 'STRING'])}": is_string and not is_map and not edition,
            f"jstype = JS_{self._pick(['STRING', 'NUMBER'])}": type_.endswith("64") and type_ in SCALARS and not is_map,
            "lazy = true": is_message and not is_map,
            # protoc itself crashes on some uses of these two.
            "unverified_lazy = true": is_message and not is_map and self._release >= 21 and self._chance(0.3),
            "weak = true": is_message and is_single and self._chance(0.1),
            f"features.field_presence = {presence}": edition and is_single and place == "message",
            f"features.(pb.cpp).string_type = {self._pick(['VIEW', 'CORD', 'STRING'])}": (
                edition and is_string and not is_map
            ),
            f"features.message_encoding = {self._pick(['DELIMITED', 'LENGTH_PREFIXED'])}": edition and is_message,
            f"features.repeated_field_encoding = {self._pick(['PACKED', 'EXPANDED'])}": edition and is_packable,
            f"features.utf8_validation = {self._pick(['NONE', 'VERIFY'])}": edition and type_ == "string",
        }
        return [
            option
            for options, probability in ((particular, 0.4), (general, 0.07))
            for option, applies in options.items()
            if applies and self._chance(probability)
        ]

    def _default(self, type_: str) -> str:
        if type_ in ("string", "bytes"):
            return proto_string(self._pick(ODD_TEXTS))
        if type_ in ("float", "double"):
            return self._pick(["inf", "-inf", "nan", "-0.5", "1e30"])
        if type_ in INTEGERS:
            return self._pick(["0x7fffffff", "017", *["-2147483648"] * (type_[0] in "is")])
        return self._pick(self._enums.get(type_, ["true", "false"]))
