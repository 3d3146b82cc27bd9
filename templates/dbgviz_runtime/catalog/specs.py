"""The JSON that the generator writes, declared for the type checker (docs/internals/catalog.md).

Nothing imports this module at run time. A key of a class with `total=False` may be absent.
"""

from __future__ import annotations

from typing import Literal, TypedDict

# Code is a Python expression. In it, `{u32[8]}` stands for the 32-bit unsigned number at `this + 8`.
Code = str
ByteOrder = Literal["little", "big"]
Kind = Literal["bool", "int", "char", "float", "enum", "pointer", "array", "record", "opaque"]
Label = Literal["single", "repeated", "map"]


class StructSpec(TypedDict):
    size: int
    members: dict[str, tuple[int, int]]  # The offset and size of each.


class _IndexSpec(TypedDict):
    id: str
    inputs: list[str]
    target: str
    pointer_size: int
    byte_order: ByteOrder
    protobuf_version: int | None
    inline_namespaces: list[str]
    roots: dict[str, str]
    containers: dict[str, str]
    messages: dict[str, str]


class IndexSpec(_IndexSpec, total=False):
    structs: dict[str, StructSpec]
    has_debug_redact: bool
    iterator_debug_level: int
    own_schema: list[int]
    traced: list[str]


class LibrarySpec(TypedDict):
    title: str
    module: str  # How the name of the library's file starts.
    page: str
    mark: int
    index: list[int]
    types: int


class StoredSpec(TypedDict):
    package: str  # The version as conda-forge has it.
    version: int
    library: str
    target: str
    own_schema: list[int]
    own_layout: int
    own_bytes: int
    table_shape: int
    index: list[int]
    types: int


class _ValueSpec(TypedDict):
    type: str


class ValueSpec(_ValueSpec, total=False):
    at: Code
    value: Code
    valid: tuple[Code, str]
    format: str
    separator: str
    labels: dict[str, str]


class NestedSpec(TypedDict):
    when: Code
    value: ValueSpec
    node: Code


class WalkSpec(TypedDict, total=False):
    using: str
    root: Code
    arguments: dict[str, Code]


class GroupSpec(WalkSpec, total=False):
    kind: Literal["item", "inline", "array", "slots", "chain", "tree", "walk"]
    when: Code
    name: str
    value: ValueSpec
    element: ValueSpec
    key: ValueSpec
    size: Code
    count: Code
    data: Code
    indirect: bool
    used: Code
    buckets: Code
    first: Code
    next: Code
    end: Code
    nested: NestedSpec
    left: Code
    right: Code


class CaseSpec(TypedDict, total=False):
    when: Code
    parts: list[str | ValueSpec]
    value: ValueSpec
    array: GroupSpec
    data: Code
    size: Code
    walk: WalkSpec


class CheckSpec(TypedDict):
    test: Code
    text: str


class ViewSpec(TypedDict, total=False):
    origin: str
    valid: list[CheckSpec]
    depends_on_flags: bool
    summary: list[CaseSpec]
    value: list[CaseSpec]
    text: list[CaseSpec]
    children: list[GroupSpec]
    sorted: bool
    unique: bool
    roles: dict[str, dict[str, list[CaseSpec]]]


class _FieldSpec(TypedDict):
    name: str
    number: int
    type: str
    label: Label


class FieldSpec(_FieldSpec, total=False):
    accessor: str
    json_name: str
    key: str
    of: str
    packed: bool
    debug_redact: bool
    default: str
    may_be_string: bool
    options_in_doubt: bool
    encoding_in_doubt: bool
    placeholder: str
    undecodable: str
    offset: int
    storage: str
    has_bit: tuple[int, int]
    hint_bit: tuple[int, int]
    oneof: tuple[int, str]


class _MessageSpec(TypedDict):
    name: str
    file: str
    lite: bool
    metadata: tuple[int, str]
    fields: list[FieldSpec]


class MessageSpec(_MessageSpec, total=False):
    extensions: tuple[int, str]


class ShapeSpec(TypedDict, total=False):
    kind: str
    name: str
    size: int
    signed: bool
    values: list[tuple[str, int]]
    target: str
    members: dict[str, tuple[int, int, str]]
    bases: dict[str, int | None]


class PremisesSpec(TypedDict, total=False):
    shapes: dict[str, str]
    enums: dict[str, tuple[str, list[tuple[str, int]]]]
    messages: list[str]
    constants: dict[str, int]


class _TypeSpec(TypedDict):
    kind: Kind
    size: int


class TypeSpec(_TypeSpec, total=False):
    signed: bool
    digits: int
    values: list[tuple[str, int]]
    schema_name: str
    closed: bool
    json_names: dict[str, str]
    json_names_in_doubt: bool
    target: str
    reference: bool
    length: int
    reason: str
    polymorphic: bool
    message_base: bool
    dynamic: bool
    message: MessageSpec
    view: ViewSpec
    shape: str
    part: bool
    premises: PremisesSpec


class SignaturesSpec(TypedDict, total=False):
    aliases: dict[str, str]
    domains: dict[str, dict[str, dict[str, str]]]  # By domain, operator, and the version that brought the signature.
