"""A graph as plain values, to compare it with another: from the bytes of an ONNX model, or from any graph's roles."""

from __future__ import annotations

import struct
from hashlib import sha256
from math import prod
from typing import NamedTuple

from ..base import limits, wire
from ..base.damage import Corrupt, Damage
from ..base.formatting import escaped, format_float
from ..catalog.role_keys import AttributeRole, OperationRole
from ..protobuf.memory_reader import read_contents
from ..protobuf.wire_writer import wire_pieces
from ..roles.objects import Object
from ..tensors.element_types import ELEMENT_TYPES
from .choosing import name_of, names_of_value, operator_name
from .graph import Graph, Key, Operation
from .labels import value_name
from .order import execution_order
from .problems import damage_in

# The numbers of ONNX's fields, which its format fixes.
_MODEL_GRAPH = 7
_GRAPH_NODE, _GRAPH_INITIALIZER, _GRAPH_INPUT, _GRAPH_OUTPUT = 1, 5, 11, 12
_NODE_INPUT, _NODE_OUTPUT, _NODE_NAME, _NODE_TYPE, _NODE_ATTRIBUTE, _NODE_DOMAIN, _NODE_OVERLOAD = 1, 2, 3, 4, 5, 7, 8
_NAME, _FLOAT, _INT, _STRING, _TENSOR, _GRAPH, _FLOATS, _INTS, _STRINGS = range(1, 10)
_ATTRIBUTE_REMARKS = (_NAME, 13, 20)  # Its name, its documentation and its kind.
_TENSOR_DIMS, _TENSOR_TYPE, _TENSOR_NAME, _TENSOR_DATA = 1, 2, 8, (4, 5, 6, 7, 9, 10, 11, 13)
_PLAIN_DATA = (4, 9, 10)  # These hold the elements as memory does.
_VALUE_TYPE = 2
_ELEMENTS = (
    *("", "float32", "uint8", "int8", "uint16", "int16", "int32", "int64", "string", "bool", "float16", "float64"),
    *("uint32", "uint64", "complex64", "complex128", "bfloat16"),
)


class Vertex(NamedTuple):
    number: object
    operator: str
    name: str
    inputs: list[str]  # An omitted operand is empty.
    outputs: list[str]
    attributes: dict[str, str]  # Two texts are equal only if the values are.
    graphs: dict[str, Outline]


class Outline(NamedTuple):
    vertices: list[Vertex]
    inputs: list[str]
    outputs: list[str]
    constants: dict[str, str] | None  # None if they are not known as ONNX stores them.
    types: dict[str, str]  # A digest for each input and output, where that is known.


class _Message:
    def __init__(self, data: bytes | memoryview) -> None:
        self.fields = wire.read_fields(data)

    def parts(self, *numbers: int) -> list[memoryview]:
        return [each.value for each in self.fields if each.number in numbers and each.wire_type != wire.VARINT]

    def texts(self, number: int) -> list[str]:
        return [escaped(bytes(each)) for each in self.parts(number)]

    def text(self, number: int) -> str:
        return "".join(self.texts(number)[-1:])

    def integers(self, *numbers: int) -> list[int]:
        """They may be packed or not."""
        found = []
        for field in (each for each in self.fields if each.number in numbers):
            at = 0
            found += [field.value] if field.wire_type == wire.VARINT else []
            while field.wire_type == wire.DELIMITED and at < len(field.value):
                number, at = wire.read_varint(field.value, at)
                found.append(number)
        return [each - 2**64 * (each >> 63) for each in found]


def graph_bytes(data: bytes) -> memoryview:
    """Those of a model's graph, or all if they are a graph themselves. Raises Damage."""
    message = _Message(data)
    if message.parts(_MODEL_GRAPH):
        return message.parts(_MODEL_GRAPH)[-1]
    if message.integers(1) and not message.parts(_GRAPH_NODE):
        raise Corrupt("the model has no graph")
    return memoryview(data)


def onnx_outline(data: memoryview, depth: int = 0) -> Outline:
    wire.check_depth(depth)
    graph = _Message(data)
    tensors = map(_Message, graph.parts(_GRAPH_INITIALIZER))
    constants = {each.text(_TENSOR_NAME): _tensor_text(each) for each in tensors}
    inputs, outputs = ([_Message(each).text(_NAME) for each in graph.parts(n)] for n in (_GRAPH_INPUT, _GRAPH_OUTPUT))
    ends = map(_Message, graph.parts(_GRAPH_INPUT, _GRAPH_OUTPUT))
    types = {each.text(_NAME): _digest(each.parts(_VALUE_TYPE)) for each in ends}
    vertices = [_onnx_vertex(number, _Message(each), depth) for number, each in enumerate(graph.parts(_GRAPH_NODE))]
    return Outline(vertices, [each for each in inputs if each not in constants], outputs, constants, types)


def _onnx_vertex(number: int, node: _Message, depth: int) -> Vertex:
    domain, overload = node.text(_NODE_DOMAIN), node.text(_NODE_OVERLOAD)
    operator = f"{domain}." * bool(domain) + node.text(_NODE_TYPE) + f":{overload}" * bool(overload)
    vertex = Vertex(number, operator, node.text(_NODE_NAME), node.texts(_NODE_INPUT), node.texts(_NODE_OUTPUT), {}, {})
    for attribute in map(_Message, node.parts(_NODE_ATTRIBUTE)):
        if attribute.parts(_GRAPH):
            vertex.graphs[attribute.text(_NAME)] = onnx_outline(attribute.parts(_GRAPH)[-1], depth + 1)
        else:
            vertex.attributes[attribute.text(_NAME)] = _attribute_text(attribute)
    return vertex


def _attribute_text(attribute: _Message) -> str:
    packed = b"".join(attribute.parts(_FLOAT, _FLOATS))
    texts = [format_float(each, 4) for each in struct.unpack_from(f"<{len(packed) // 4}f", packed)]
    texts += map(str, attribute.integers(_INT, _INTS))
    texts += (f'"{each}"' for number in (_STRING, _STRINGS) for each in attribute.texts(number))
    texts += (_tensor_text(_Message(each)) for each in attribute.parts(_TENSOR))
    others = [
        each.encoded for each in attribute.fields if each.number > _STRINGS and each.number not in _ATTRIBUTE_REMARKS
    ]
    texts += [f"data {_digest(others)}"] * bool(others)
    is_list = len(texts) != 1 or any(each.number in (_FLOATS, _INTS, _STRINGS) for each in attribute.fields)
    return f"[{', '.join(texts)}]" if is_list else texts[0]


def _tensor_text(tensor: _Message) -> str:
    """With the values of a small one, and otherwise a digest of how they are stored."""
    shape, [*_, code] = tensor.integers(_TENSOR_DIMS), [0, *tensor.integers(_TENSOR_TYPE)]
    element = ELEMENT_TYPES.get(_ELEMENTS[code]) if 0 <= code < len(_ELEMENTS) else None
    stored = [each for each in tensor.fields if each.number in _TENSOR_DATA]
    data = [each.encoded if each.wire_type == wire.VARINT else each.value for each in stored]
    values = _digest(data)
    is_plain = all(each.number in _PLAIN_DATA and each.wire_type != wire.VARINT for each in stored)
    is_small = is_plain and len(shape) <= limits.RANK and prod(shape) <= limits.SMALL_CONSTANT
    if element is not None and is_small and 0 < sum(map(len, data)) == prod(shape) * element.size:
        texts = ", ".join(map(element.format, element.decode(b"".join(data))))
        values = f"[{texts}]" if shape else texts
    return f"{element.name if element else f'type {code} '}[{','.join(map(str, shape))}] {values}"


def _digest(pieces: list[memoryview]) -> str:
    digest = sha256()
    for piece in pieces:
        digest.update(piece)
    return f"#{digest.hexdigest()[:16]}"


def role_outline(graph: Graph) -> Outline:
    """One that only holds others, as an interpreter does, stands for the first. Raises Damage."""
    while not graph.operations and graph.graphs:
        graph = graph.graphs[0]
    for damage in damage_in(graph):
        raise damage
    inputs = [_name(graph, key) for key in graph.inputs if key not in graph.constant_set]
    vertices = [_role_vertex(graph, each) for each in execution_order(graph).operations]
    return Outline(vertices, inputs, [_name(graph, key) for key in graph.outputs], None, {})


def _role_vertex(graph: Graph, operation: Operation) -> Vertex:
    inputs, outputs = ([_name(graph, key) for key in keys] for keys in (operation.inputs, operation.outputs))
    vertex = Vertex(operation.number, operator_name(operation), name_of(operation), inputs, outputs, {}, {})
    for place, child in enumerate(operation.graphs):
        vertex.graphs[child.attribute.text(AttributeRole.NAME) if child.attribute else str(place)] = role_outline(child)
    nested = {child.attribute for child in operation.graphs}
    for place, item in enumerate(operation.entry(OperationRole.ATTRIBUTES)):
        if isinstance(item, Object) and item not in nested:
            vertex.attributes[item.text(AttributeRole.NAME) or str(place)] = _text_of(item)
        elif not isinstance(item, (Object, Damage)):
            vertex.attributes[str(place)] = str(item)
    return vertex


def _text_of(attribute: Object) -> str:
    message = attribute.type.message
    if message is None or not message.name.endswith(".AttributeProto"):
        return attribute.summary()
    return _attribute_text(
        _Message(b"".join(wire_pieces(read_contents(attribute.type, attribute.address, exact=True))))
    )


def _name(graph: Graph, key: Key) -> str:
    return "" if key is None else next(iter(names_of_value(graph, key)), None) or value_name(graph, key)
