"""A fake program, and a small hand-written catalog that describes it."""

from __future__ import annotations

import ast
import json
import struct
from pathlib import Path
from typing import Any

from dbgviz_runtime.bridges.assembly import new_registry
from dbgviz_runtime.catalog.types import Catalog, Type
from dbgviz_runtime.protobuf.message_contents import Contents
from dbgviz_runtime.protobuf.wire_writer import wire_pieces
from dbgviz_runtime.tree.node_factory import open_object
from dbgviz_runtime.tree.nodes import Budget, Node
from dbgviz_runtime.tree.paging import shown_child
from dbgviz_runtime.tree.preview import Allowance, Preview

HEAP = 0x10000
UNMAPPED = 0xDEAD0000


def at(type_: str, code: str, **extra: Any) -> dict[str, Any]:
    return {"type": type_, "at": code, **extra}


def record(size: int = 16, **view: Any) -> dict[str, Any]:
    return {"kind": "record", "size": size, "view": view}


def field(name: str, number: int, type_: str, offset: int, storage: str, **extra: Any) -> dict[str, Any]:
    spec = {"name": name, "number": number, "type": type_, "label": "single", "offset": offset, "storage": storage}
    return {**spec, **extra}


def message(name: str, size: int, *fields: dict[str, Any]) -> dict[str, Any]:
    spec = {"name": name, "file": "shop.proto", "fields": fields, "lite": True, "metadata": [0, "NoUnknownFields"]}
    return {"kind": "record", "size": size, "message": spec}


def array_of(element: str, code: str, **extra: Any) -> dict[str, Any]:
    return {"kind": "array", "count": "{i64[0]}", "data": "{u64[8]}", "element": at(element, code), **extra}


INTS = array_of("int", "u64(this + 8) + i * 4")
TYPES: dict[str, Any] = {
    "int": {"kind": "int", "size": 4, "signed": True},
    "float": {"kind": "float", "size": 4},
    "char": {"kind": "char", "size": 1, "signed": True},
    "shop::Status": {"kind": "enum", "size": 4, "signed": True, "values": [["NEW", 0], ["PAID", 1], ["DONE", 1]]},
    "NoUnknownFields": record(roles={"metadata": {"lite": []}}),
    "String": record(text=[{"size": "{u64[0]}", "data": "{u64[8]}"}]),
    "StringPtr": record(8, value=[{"value": at("String", "{u64[0]}")}]),
    "Ints": record(children=[INTS]),
    "Items": record(children=[array_of("shop::Item", "u64(u64(this + 8) + i * 8)", indirect=True)]),
    "Table": record(
        sorted=True,
        children=[
            {
                "kind": "chain",
                "size": "u64(this)",
                "first": "{u64[8]}",
                "next": "u64(node)",
                "key": at("String", "node + 8"),
                "element": at("int", "node + 24"),
            }
        ],
    ),
    "MapField": record(children=[{"kind": "inline", "value": at("Table", "this")}]),
    "Message": {"kind": "record", "size": 8, "message_base": True},
    "shop::Order *": {"kind": "pointer", "size": 8, "target": "shop::Order"},
    "shop::Item": message("shop.Item", 16, field("sku", 1, "string", 8, "StringPtr")),
    "shop::Order": message(
        "shop.Order",
        72,
        field("id", 1, "int32", 16, "int", has_bit=[8, 2]),
        field("status", 2, "enum", 20, "int", of="shop::Status"),
        field("items", 3, "message", 24, "Items", label="repeated", of="shop::Item"),
        field("tags", 4, "enum", 40, "MapField", label="map", key="string", of="shop::Status"),
        field("parent", 5, "message", 56, "shop::Order *", of="shop::Order"),
        field("blob", 6, "bytes", 64, "StringPtr", oneof=[12, "extra"]),
        field("weight", 7, "float", 64, "float", oneof=[12, "extra"]),
    ),
}


def catalog_texts(types: dict[str, Any], **index: Any) -> tuple[str, str]:
    defaults = {
        "id": "0123456789",
        "inputs": ["shop.h"],
        "target": "x86_64-pc-linux-gnu",
        "protobuf_version": None,
        "containers": {},
        "messages": {spec["message"]["name"]: name for name, spec in types.items() if "message" in spec},
        "pointer_size": 8,
        "byte_order": "little",
        "inline_namespaces": ["__cxx11"],
        "roots": {name: name for name, spec in types.items() if spec["kind"] == "record"},
    }
    return json.dumps({**defaults, **index}), "".join(f"{name}\t{json.dumps(spec)}\n" for name, spec in types.items())


class Program:
    """One mapped range, which grows as objects are put in it."""

    def __init__(self, **extra_types: Any) -> None:
        self.heap = bytearray()
        self.symbols: dict[int, tuple[str, int]] = {}
        self.reads: list[int] = []
        self.registry = new_registry(lambda: self)
        self.registry.load(*catalog_texts({**TYPES, **extra_types}))

    def read(self, address: int, size: int) -> bytes | None:
        self.reads.append(size)
        start = address - HEAP
        return bytes(self.heap[start : start + size]) if 0 <= start <= len(self.heap) - size else None

    def symbol_at(self, address: int) -> tuple[str, int] | None:
        return self.symbols.get(address)

    def put(self, layout: str, *values: Any) -> int:
        self.heap += bytes(-len(self.heap) % 8)
        address = HEAP + len(self.heap)
        self.heap += struct.pack("<" + layout, *values)
        return address

    def patch(self, address: int, layout: str, *values: Any) -> None:
        struct.pack_into("<" + layout, self.heap, address - HEAP, *values)

    def text(self, data: bytes) -> tuple[int, int]:
        return len(data), self.put(f"{len(data)}s", data)

    def string(self, data: bytes) -> int:
        return self.put("QQ", *self.text(data))

    def ints(self, *numbers: int) -> int:
        return self.put("qQ", len(numbers), self.put(f"{len(numbers)}i", *numbers))

    def table(self, entries: dict[bytes, int]) -> tuple[int, int]:
        node = 0
        for key, value in reversed(entries.items()):
            node = self.put("QQQi", node, *self.text(key), value)
        return len(entries), node

    def order(self) -> int:
        items = [self.put("QQ", 0, self.string(sku)) for sku in (b"A-1", b"")]
        tags = self.table({b"us": 5, b"eu": 1})
        return self.put("QIIiiQQQQQQ", 0, 2, 0, 7, 1, 2, self.put("QQ", *items), *tags, 0, 0)

    def type(self, name: str) -> Type:
        return self.registry.files[0].catalog.type(name)

    def open(self, name: str, address: int) -> Node:
        self.registry.forget_memory()
        return open_object(self.type(name), address)

    def show(self, name: str, address: int) -> str:
        return expanded(self.open(name, address))


def generated_catalog(visualizers: Path, target: Any = Program) -> Catalog:
    """The catalog inside a generated printers.py, over a fake memory."""
    install = ast.parse((visualizers / "printers.py").read_text()).body[-1].value
    registry = new_registry(target)
    registry.load(*map(ast.literal_eval, install.args))
    return registry.files[0].catalog


def expanded(node: Node) -> str:
    """The node as a pane shows it once every row is expanded."""
    children = [shown_child(node, index) for index in range(min(node.child_count(), 200))]
    inner = ", ".join(expanded(child) if node.is_list() else f"{child.name} = {expanded(child)}" for child in children)
    return " = ".join(filter(None, (node.summary(Budget()), children and "{" + inner + "}")))


def previewed(node: Node, room: float = 6000, elements: float = 200) -> str:
    """As `expanded`, but only what `print` would choose."""
    return expanded(Preview(node, Allowance(room, elements, 200)).finish())


def to_wire(contents: Contents) -> bytes:
    return b"".join(wire_pieces(contents))
