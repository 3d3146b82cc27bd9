"""The rules of docs/internals/testing.md about where tests live and how they are divided."""

import ast
import json
import re
import sys

import pytest

from support.harness.parts import PARTS
from support.harness.paths import FIXTURES, ROOT
from support.harness.processes import describe, output_of, run

TESTS = ROOT / "tests"
COLLECT = ("--collect-only", "--quiet", "--full", "--protobuf", "all")
# Collects as pytest does, and writes down every part that claims each test.
CENSUS = """
import json, sys, pytest

class Census:
    def pytest_collection_finish(self, session):
        from support.harness.parts import PARTS, Traits
        claims = {item.nodeid: [name for name in PARTS if PARTS[name](Traits.of(item))] for item in session.items}
        with open(sys.argv[1], "w") as file:
            json.dump(claims, file)

sys.exit(pytest.main(sys.argv[2:], plugins=[Census()]))
"""


def uses_of_tests(source):
    """The test modules that the source imports, and the test functions that it calls or passes on."""
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            for dotted in [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]:
                found += dotted.split(".")
        elif isinstance(node, ast.Attribute):
            found.append(node.attr)
        elif isinstance(node, ast.Name):
            found.append(node.id)
    return [name for name in found if name.startswith("test_")]


def test_nothing_imports_a_test_module_or_calls_a_test():
    files = [*TESTS.rglob("*.py"), *(ROOT / "bench").glob("*.py")]
    uses = {str(file.relative_to(ROOT)): uses_of_tests(file.read_text()) for file in files}
    assert {file: names for file, names in uses.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        "import cli.test_x",
        "from cli import test_x as x",
        "from .test_x import CASES",
        "def check():\n    from cli.test_x import CASES",
        "def test_y():\n    test_x()",
        "checks = [module.test_x]",
    ],
)
def test_each_way_to_use_a_test_is_noticed(source):
    assert uses_of_tests(source) == ["test_x"]


@pytest.mark.parametrize(
    ("folder", "shared"),
    [(TESTS / "support", {"__init__.py"}), (TESTS / "debuggers", set()), (FIXTURES, {"fixture.h"})],
    ids=["support", "debuggers", "cpp_fixtures"],
)
def test_files_are_in_folders_by_subject(folder, shared):
    assert {path.name for path in folder.iterdir() if path.is_file()} == shared


def test_dev_offers_every_part_and_ci_runs_those_that_it_says():
    in_ci, _, others = output_of([ROOT / "dev", "help"]).partition("CI runs:")[2].partition("The other parts:")
    assert [*in_ci.split(), *others.split()] == list(PARTS)
    assert re.findall(r"--part (\S+)", (ROOT / ".ci/run").read_text()) == in_ci.split()


def census(file, *options):
    output_of([sys.executable, "-c", CENSUS, file, *COLLECT, *options], ROOT)
    return json.loads(file.read_text())


@pytest.mark.thorough
def test_every_test_is_in_exactly_one_part(tmp_path):
    claims = census(tmp_path / "all")
    assert {test: parts for test, parts in claims.items() if len(parts) != 1} == {}
    assert {part for (part,) in claims.values()} == set(PARTS)
    chosen = census(tmp_path / "one", "--part", "cross-section")
    assert set(chosen) == {test for test, parts in claims.items() if parts == ["cross-section"]}


@pytest.mark.parametrize(
    ("options", "outcome"), [((), "2 skipped"), (("--fail-unavailable",), "1 failed, 1 error")], ids=["skips", "fails"]
)
def test_what_is_unavailable_is_a_skip_or_a_failure(options, outcome, tmp_path):
    (tmp_path / "conftest.py").write_text((TESTS / "conftest.py").read_text())
    (tmp_path / "test_lacking.py").write_text(
        "import pytest\n"
        "from support.obtain.unavailable import UnavailableError\n"
        "@pytest.fixture\n"
        "def tool(): raise UnavailableError('no tool here')\n"
        "def test_in_a_fixture(tool): pass\n"
        "def test_in_the_body(): raise UnavailableError('no tool here')\n"
    )
    environment = {"PYTHONPATH": str(TESTS), "PYTEST_ADDOPTS": ""}
    result = run([sys.executable, "-m", "pytest", "-ra", *options], tmp_path, environment)
    assert f"= {outcome} in " in result.stdout, describe(result)
    assert "no tool here" in result.stdout
    assert result.returncode == len(options)
