"""The Python package, put together from the checkout and the build as a wheel holds it."""

import importlib
import json
import shutil
import signal
import sys

import pytest

from support.harness import tool
from support.harness.interrupting import assert_ends_cleanly
from support.harness.paths import DBGVIZ, FIXTURES, ROOT
from support.harness.processes import run
from support.subjects.undecodable import NO_VIEW, edited_shop

HEADER, VIEWS = FIXTURES / "outside_project/stack.h", FIXTURES / "outside_project/stack.toml"

pytestmark = pytest.mark.xdist_group("python-api")


def assemble(folder):
    package = shutil.copytree(ROOT / "python/dbgviz", folder / "dbgviz")
    (module,) = DBGVIZ.parent.glob("_native.*")
    return package / shutil.copy(module, package)


@pytest.fixture(scope="module")
def dbgviz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assemble(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield importlib.import_module("dbgviz")


def test_generate_writes_what_the_command_does(dbgviz, tmp_path):
    options = {"views": [VIEWS], "flags": ["-DSTACK_DEPTH=4"], "natvis_stl": "libc++", "strict": True}
    generated = dbgviz.generate(HEADER, tmp_path / "api", **options)
    arguments = ["--views", VIEWS, "--natvis-stl", "libc++", "--strict", "--", "-DSTACK_DEPTH=4"]
    tool.generate(tmp_path / "cli", HEADER, *arguments)
    assert tool.contents(tmp_path / "api") == tool.contents(tmp_path / "cli")
    assert (generated.messages, generated.viewed_types, generated.printers) == (0, 1, tmp_path / "api/printers.py")
    assert dbgviz.check([str(HEADER)], tmp_path / "api", **options) == []
    assert "changed: Stack" in dbgviz.check(HEADER, tmp_path / "api", views=VIEWS)


def test_inspect_gives_the_json_report_and_warnings_are_pythons(dbgviz, tmp_path):
    entry = {"directory": str(tmp_path), "file": "a.cc", "command": "gone-c++ -DSTACK_DEPTH=4 -c a.cc"}
    (tmp_path / "compile_commands.json").write_text(json.dumps([entry]))
    (tmp_path / "a.cc").touch()
    with pytest.warns(dbgviz.DbgvizWarning, match="cannot run this compiler"):
        report = dbgviz.inspect(HEADER, type="Stack", build=tmp_path)
    assert report == tool.inspect_json("Stack", HEADER, "--", "-DSTACK_DEPTH=4")


def test_mistakes_raise_and_write_nothing(dbgviz, tmp_path):
    with pytest.raises(dbgviz.InputError, match=r"gone\.h: error: cannot read the file"):
        dbgviz.generate("gone.h", tmp_path)
    with pytest.raises(dbgviz.InputError, match="natvis_stl is one of"):
        dbgviz.generate(HEADER, tmp_path, natvis_stl="gcc")
    with pytest.raises(TypeError, match="no option 'view'"):
        dbgviz.generate(HEADER, tmp_path, view=VIEWS)
    with pytest.raises(TypeError, match="a list of words"):
        dbgviz.generate(HEADER, tmp_path, flags="-DA -DB")
    assert not list(tmp_path.iterdir())


def test_ctrl_c_ends_the_command_cleanly(tmp_path):
    assemble(tmp_path)
    assert_ends_cleanly([sys.executable, "-m", "dbgviz"], tmp_path, signal.SIGINT)


def test_the_api_leaves_signals_to_python(dbgviz, tmp_path):
    dbgviz.generate(HEADER, tmp_path, views=VIEWS)
    assert signal.pthread_sigmask(signal.SIG_BLOCK, []) == set()


def test_the_command_runs_and_names_a_missing_libclang(tmp_path):
    module = assemble(tmp_path)
    command = [sys.executable, "-m", "dbgviz", "--version"]
    assert run(command, tmp_path).stdout == tool.dbgviz("--version").stdout

    module.write_bytes(module.read_bytes().replace(b"libclang-19.so", b"libclang-00.so"))
    result = run(command, tmp_path)
    assert result.returncode == 2
    assert "libclang-00.so" in result.stderr
    assert "install it (Debian: libclang1-19" in result.stderr
    assert "Traceback" not in result.stderr


def test_what_cannot_be_decoded_warns_unless_strict(dbgviz, tmp_path):
    header = edited_shop(tmp_path / "gen")
    with pytest.raises(dbgviz.InputError, match=NO_VIEW):
        dbgviz.generate(header, tmp_path / "out", strict=True)
    assert not list(tmp_path.glob("out/*"))
    with pytest.warns(dbgviz.DbgvizWarning, match="dbgviz cannot decode") as warnings:
        assert dbgviz.generate(header, tmp_path / "out").printers.exists()
    assert len(warnings) == 2
