"""The three ways to install with pip, each into a new environment. They build what is committed."""

import sys

import pytest

from support.harness.paths import ROOT
from support.harness.processes import output_of, run
from support.subjects.installations import assert_command_module_and_cmake_package_work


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

    assert_command_module_and_cmake_package_work(tmp_path / "environment", tmp_path)


@pytest.mark.full
def test_without_libclang_pip_says_what_to_install(tmp_path):
    hidden = {"CMAKE_ARGS": "-DCMAKE_FIND_ROOT_PATH=/nowhere -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"}
    result = run([sys.executable, "-m", "pip", "wheel", f"git+{ROOT.as_uri()}"], tmp_path, hidden)
    assert result.returncode != 0
    assert "apt-get install libclang-19-dev" in result.stdout + result.stderr
