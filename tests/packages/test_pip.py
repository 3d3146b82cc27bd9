"""The three ways to install with pip, each into a new environment. They build what is committed."""

import os
import sys

import pytest

from support.harness import tool
from support.harness.paths import FIXTURES, ROOT
from support.harness.processes import describe, output_of, run

PROJECT = FIXTURES / "outside_project"
USE_API = "import dbgviz, sys; dbgviz.generate(sys.argv[1], 'api', views=sys.argv[2])"


def from_folder(pip, tmp_path):
    output_of(["git", "clone", "--quiet", ROOT, tmp_path / "checkout"])
    output_of([*pip, "install", "."], tmp_path / "checkout")


def from_wheel(pip, tmp_path):
    output_of(["git", "clone", "--quiet", ROOT, tmp_path / "checkout"])
    output_of([*pip, "wheel", ".", "--wheel-dir", tmp_path / "dist"], tmp_path / "checkout")
    (tmp_path / "checkout").rename(tmp_path / "gone")
    output_of([*pip, "install", "--no-index", *(tmp_path / "dist").glob("dbgviz-*.whl")])


def from_git(pip, tmp_path):
    output_of([*pip, "install", f"git+{ROOT.as_uri()}"])


@pytest.mark.full
@pytest.mark.parametrize("install", [from_folder, from_wheel, from_git])
def test_command_module_and_cmake_package_work(install, tmp_path):
    output_of([sys.executable, "-m", "venv", tmp_path / "environment"])
    programs = tmp_path / "environment/bin"
    install([programs / "python", "-m", "pip"], tmp_path)

    inputs = (PROJECT / "stack.h", PROJECT / "stack.toml")
    output_of([programs / "dbgviz", "generate", inputs[0], "--views", inputs[1], "-o", "command"], tmp_path)
    output_of([programs / "python", "-c", USE_API, *inputs], tmp_path)
    assert tool.contents(tmp_path / "api") == tool.contents(tmp_path / "command")
    assert b"used={used}" in tool.contents(tmp_path / "api")["visualizers.natvis"]
    assert list(tmp_path.glob("environment/lib/*/site-packages/dbgviz/py.typed"))

    activated = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    result = run(["cmake", "-S", PROJECT, "-B", "build", "-G", "Ninja", "-DSTACK_DEPTH=2"], tmp_path, activated)
    assert result.returncode == 0, describe(result)
    assert "Covered 1 message and 1 type" in output_of(["cmake", "--build", "build"], tmp_path)
