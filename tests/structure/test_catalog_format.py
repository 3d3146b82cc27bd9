"""The generator, the runtime's declarations and the manual agree on the catalog and on the keys of roles."""

import ast
import json
import re
from types import UnionType
from typing import Literal, get_args, get_origin, get_type_hints, is_typeddict

import pytest

from dbgviz_runtime.catalog import role_keys, specs
from runtime.fakes import TYPES, catalog_texts
from support.harness.paths import FIXTURES, ROOT
from support.harness.tool import onnx_visualizers, schema_visualizers, visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain


def conforms(value, declared, place):
    """Raises AssertionError where JSON departs from a type of `specs`."""
    origin, arguments = get_origin(declared), get_args(declared)
    if origin is UnionType:
        [declared] = [each for each in arguments if isinstance(value, dict if is_typeddict(each) else each)]
        conforms(value, declared, place)
    elif is_typeddict(declared):
        keys = get_type_hints(declared)
        assert declared.__required_keys__ <= set(value) <= set(keys), place
        for key, inner in value.items():
            conforms(inner, keys[key], f"{place}.{key}")
    elif origin is Literal:
        assert value in arguments, place
    elif origin is dict:
        for key, inner in value.items():
            conforms(inner, arguments[1], f"{place}.{key}")
    elif origin in (list, tuple):
        assert type(value) is list, place
        for inner, each in zip(value, arguments * len(value) if origin is list else arguments, strict=True):
            conforms(inner, each, f"{place}[]")
    else:
        assert type(value) is declared, place


def assert_declared(index, types):
    conforms(json.loads(index), specs.IndexSpec, "index")
    lines = dict(line.split("\t") for line in types.splitlines())
    assert lines
    for name, text in lines.items():
        kind = {"extensions": list[specs.FieldSpec], "signatures": specs.SignaturesSpec, "shape": specs.ShapeSpec}
        conforms(json.loads(text), kind.get(name.partition(" of ")[0], specs.TypeSpec), name)


def of_fixture(source, views):
    return visualizers(FIXTURES / source, "--views", FIXTURES / views, "--", "-std=c++20")


CATALOGS = {
    "onnx": onnx_visualizers,
    "shop": lambda: schema_visualizers("shop", obtain(SYSTEM)),
    "containers": lambda: of_fixture("containers/standard.cc", "containers/held.toml"),
    "tensors": lambda: of_fixture("tensors/classes.cc", "tensors/classes.toml"),
}


@pytest.mark.parametrize("name", CATALOGS)
def test_the_generator_writes_what_the_runtime_declares(name):
    install = ast.parse((CATALOGS[name]() / "printers.py").read_text()).body[-1].value
    assert_declared(*map(ast.literal_eval, install.args))


def test_so_does_the_hand_written_catalog():
    assert_declared(*catalog_texts(TYPES))


@pytest.mark.parametrize("wrong", [{"kind": "int"}, {"kind": "int", "size": "4"}, {"kind": "int", "size": 4, "x": 1}])
def test_a_departure_is_noticed(wrong):
    with pytest.raises(AssertionError):
        assert_declared(*catalog_texts({"int": wrong}))


def runtime_kinds():
    declared = re.findall(r'(\w+)Key\("(\w+\.\w+)"\)', (ROOT / role_keys.__file__).read_text())
    return {key: kind.lower() for kind, key in declared}


def test_the_generator_gives_each_role_key_the_same_kind():
    table = (ROOT / "generator/views/grammar.cc").read_text().partition("role_keys() {")[2]
    kinds, role = {}, None
    for name, kind in re.findall(r'\{"(\w+)",\s*\{(?:k(\w+))?', table):
        if kind:
            kinds[f"{role}.{name}"] = kind.lower()
        else:
            role = name
    assert kinds == runtime_kinds()


def test_the_manual_gives_each_role_key_the_same_kind():
    kinds, role = {}, None
    for row in (ROOT / "docs/reference/views.md").read_text().splitlines():
        keys, kind = [*(cell.strip() for cell in row.split("|")[1:3]), "", ""][:2]
        if kind == "Kind":
            role = keys.strip("`")
        elif kind in ("text", "number", "value", "numbers", "items"):
            kinds.update({key if "." in key else f"{role}.{key}": kind for key in re.findall(r"`([\w.]+)`", keys)})
    assert kinds == runtime_kinds()
