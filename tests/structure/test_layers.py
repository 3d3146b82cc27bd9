"""The runtime's packages and the generator's folders each depend only on those before them."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name
from typing import NamedTuple

import pytest
from graphlib import CycleError, TopologicalSorter

from support.harness.paths import ROOT

RUNTIME = ROOT / "templates/dbgviz_runtime"
GENERATOR = ROOT / "generator"
# The last is the package's own __init__.
LAYERS = (
    *("base", "target", "catalog", "verification", "universal", "protobuf", "tree", "roles", "tensors", "graphs"),
    *("tracing", "arenas", "census", "commands", "bridges", ""),
)
STAGES = ("support", "types", "frontend", "schema", "views", "resolve", "project", "emit", "driver", "cli")
MUTUALLY_RECURSIVE = ("tree.node_factory", "tree.records")

AT_LOAD, DEFERRED, FOR_TYPES = "at load", "in a function", "for the type checker"
PATHS = {
    ".".join(part for part in path.relative_to(RUNTIME).with_suffix("").parts if part != "__init__"): path
    for path in RUNTIME.rglob("*.py")
}
TREES = {name: ast.parse(path.read_text()) for name, path in PATHS.items()}


class Import(NamedTuple):
    source: str
    target: str
    when: str
    is_relative: bool


def imports_under(node, module, when=AT_LOAD):
    if isinstance(node, ast.Import):
        yield from (Import(module, alias.name, when, False) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield Import(module, node.module, when, False)
    elif isinstance(node, ast.ImportFrom):
        package = ".".join(PATHS[module].relative_to(RUNTIME.parent).parts[:-1])
        base = resolve_name("." * node.level + (node.module or ""), package).partition(".")[2]
        for alias in node.names:
            inner = f"{base}.{alias.name}".lstrip(".")
            yield Import(module, inner if inner in PATHS else base, when, True)
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        when = FOR_TYPES
    elif isinstance(node, ast.FunctionDef) and when == AT_LOAD:
        when = DEFERRED
    for child in ast.iter_child_nodes(node):
        yield from imports_under(child, module, when)


IMPORTS = [each for name, tree in TREES.items() for each in imports_under(tree, name)]
INTERNAL = [each for each in IMPORTS if each.is_relative]


def layer(module):
    return module.partition(".")[0]


def a_cycle_in(imports):
    sorter = TopologicalSorter()
    for each in imports:
        sorter.add(each.source, each.target)
    try:
        sorter.prepare()
    except CycleError as error:
        return error.args[1]
    return None


def test_every_module_is_in_a_layer():
    assert {layer(name) for name in PATHS} == set(LAYERS)
    assert [path.name for path in RUNTIME.glob("*.py")] == ["__init__.py"]


def test_no_import_points_upward():
    assert {each.when for each in INTERNAL} == {AT_LOAD, DEFERRED, FOR_TYPES}
    assert [each for each in INTERNAL if LAYERS.index(layer(each.target)) > LAYERS.index(layer(each.source))] == []


def test_no_import_inside_a_function_hides_a_cycle():
    executed = [each for each in INTERNAL if each.when != FOR_TYPES]
    assert set(a_cycle_in(executed)) == set(MUTUALLY_RECURSIVE)
    assert a_cycle_in(each for each in executed if each[:3] != (*MUTUALLY_RECURSIVE, AT_LOAD)) is None


def test_imports_by_name_are_only_the_known_ones():
    """The other tests cannot see where these lead."""
    calls = {
        (name, ast.unparse(node.args[0]))
        for name, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("import_module", "__import__"))
    }
    assert calls == {
        ("catalog.walks", "f'.{self._using}'"),
        ("tensors.statistics", "'numpy'"),
        ("bridges.gdb.foreign_values", "'libstdcxx.v6.printers'"),
        ("commands.shell.dispatch", "f'..viz_{known_command(name)}'"),
        ("bridges.handshake", "f'{runtime}.{bridge}.command'"),
        ("bridges.handshake", "f'{runtime}.commands.dispatch'"),
    }


def test_only_its_own_bridge_knows_a_debugger():
    foreign = [each for each in IMPORTS if not each.is_relative and layer(each.target) not in sys.stdlib_module_names]
    assert {layer(each.target) for each in foreign} == {"gdb", "lldb"}
    assert [each for each in foreign if not each.source.startswith(f"bridges.{layer(each.target)}.")] == []
    for bridge in ("bridges.gdb.", "bridges.lldb."):
        users = {each.source for each in INTERNAL if each.target.startswith(bridge)}
        assert {user for user in users if not user.startswith(bridge)} == {""}


def test_only_the_catalog_reads_json():
    """The universal layer writes some, as the generator does. A saved message is no catalog."""
    assert {layer(each.source) for each in INTERNAL if each.target == "catalog.specs"} == {"catalog", "universal"}
    readers = set()
    for name, tree in TREES.items():
        if any(isinstance(node, ast.Attribute) and node.attr in ("spec", "loads") for node in ast.walk(tree)):
            readers.add(name)
    assert {layer(name) for name in readers - {"protobuf.json_reader"}} == {"catalog"}


def test_only_the_target_layer_knows_object_files_and_abis():
    interfaces = {"abi", "embedded_printers", "memory", "modules", "program", "selection"}
    interfaces |= {"calls", "core_file", "symbols", "writable_memory"}
    used = {each.target for each in INTERNAL if layer(each.target) == "target" and layer(each.source) != "target"}
    assert used == {f"target.{name}" for name in interfaces}


def test_no_two_modules_share_a_name():
    """The two bridges are alike on purpose, and each package has an __init__."""
    names = [path.stem for name, path in PATHS.items() if not name.startswith("bridges.") and path.stem != "__init__"]
    assert sorted({name for name in names if names.count(name) > 1}) == []


@pytest.mark.parametrize("module", MUTUALLY_RECURSIVE)
def test_the_one_cycle_can_be_entered_anywhere(module):
    result = subprocess.run([sys.executable, "-c", f"import dbgviz_runtime.{module}"], cwd=RUNTIME.parent)
    assert result.returncode == 0


def test_the_map_names_every_package():
    page = (ROOT / "docs/internals/runtime.md").read_text()
    assert re.findall(r"^\| `(\w+)/` \|", page, re.MULTILINE) == list(LAYERS[:-1])


def includes():
    for path in [*GENERATOR.rglob("*.cc"), *GENERATOR.rglob("*.h")]:
        for included in re.findall(r'^#include ["<](.+)[">]', path.read_text(), re.MULTILINE):
            yield path.relative_to(GENERATOR), included


def test_no_include_points_to_a_later_stage():
    assert {path.name for path in GENERATOR.iterdir() if path.is_dir()} == set(STAGES)
    own = [(path, included) for path, included in includes() if (GENERATOR / included).exists()]
    assert {path.parts[0] for path, _ in own} == set(STAGES)
    assert [(path, to) for path, to in own if STAGES.index(to.partition("/")[0]) > STAGES.index(path.parts[0])] == []


def test_no_include_is_relative_to_its_own_folder():
    """Such a one would escape the test above."""
    assert [(path, included) for path, included in includes() if (GENERATOR / path.parent / included).is_file()] == []


def test_only_the_frontend_knows_libclang():
    assert {path.parts[0] for path, included in includes() if included.startswith("clang-c/")} == {"frontend"}
