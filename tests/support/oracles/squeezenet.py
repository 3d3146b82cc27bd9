"""Light SqueezeNet as the `onnx` package reads it, to compare with what `viz graph` lists."""

import re

import onnx

from support.harness.paths import ONNX_PACKAGE

SQUEEZENET = ONNX_PACKAGE / "backend/test/data/light/light_squeezenet.onnx"


def operations(listing):
    """By number: the operator, its name, and the names of its inputs and of its outputs."""
    found = {}
    for number, kind, name, rest in re.findall(r'^  \[(\d+)\] (\w+)(?: "([^"]*)")?.*\n((?:    .*\n)*)', listing, re.M):
        assert int(number) not in found
        found[int(number)] = (kind, name, *(re.findall(rf"{side} +\S+ = ([\w/]+)", rest) for side in ("in", "out")))
    return found


def model_operations():
    nodes = onnx.load(SQUEEZENET).graph.node
    return {n: (node.op_type, node.name, list(node.input), list(node.output)) for n, node in enumerate(nodes)}


def assert_graph_is_the_models(listing):
    assert len(operations(listing)) == 105
    assert operations(listing) == model_operations()
    assert not re.search("problem|<|not in the order", listing)


def assert_attributes_are_the_models(listing):
    headings = dict(re.findall(r"^  \[(\d+)\] (.*)", listing, re.M))
    for number, node in enumerate(onnx.load(SQUEEZENET).graph.node):
        for attribute in node.attribute:
            value = onnx.helper.get_attribute_value(attribute)
            expected = "float32[1]" if isinstance(value, onnx.TensorProto) else value
            assert f" {attribute.name}={expected}" in headings[str(number)]
