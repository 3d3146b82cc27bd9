"""The Python package, put together from the checkout and the build as a wheel holds it."""

import importlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support.harness import tool
from support.harness.interrupting import assert_ends_cleanly
from support.harness.paths import FIXTURES
from support.harness.processes import output_of, run
from support.oracles.pages import example
from support.subjects.installations import assemble
from support.subjects.undecodable import NO_VIEW, edited_shop

HEADER, VIEWS = FIXTURES / "outside_project/stack.h", FIXTURES / "outside_project/stack.toml"

pytestmark = pytest.mark.xdist_group("python-api")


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


@pytest.mark.thorough
def test_the_manuals_script(dbgviz, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("order.proto").write_text(example("docs/guide/visual-studio.md", "syntax"))
    Path("gen").mkdir()
    output_of(["protoc", "--cpp_out=gen", "order.proto"])
    names = {}
    exec(example("docs/guide/installing.md", "import dbgviz"), names)
    assert capsys.readouterr().out == "2 viz/printers.py\n"
    assert (names["stale"], names["layout"]["message"]["name"]) == ([], "shop.Order")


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


def test_ctrl_c_ends_a_call_of_the_api_cleanly(tmp_path):
    assemble(tmp_path)
    (tmp_path / "scratch").mkdir()
    os.mkfifo(tmp_path / "endless.h")
    (tmp_path / "waits.h").write_text('#include "endless.h"\n')
    call = [sys.executable, "-c", "import dbgviz; dbgviz.generate('waits.h', 'out')"]
    variables = {**os.environ, "TMPDIR": str(tmp_path / "scratch")}
    python = subprocess.Popen(call, cwd=tmp_path, env=variables, stderr=subprocess.PIPE, text=True)
    with python, (tmp_path / "endless.h").open("w"):  # It opens once the generator is reading.
        assert list(tmp_path.glob("scratch/*"))
        python.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in python.communicate()[1]
    assert not [*tmp_path.glob("scratch/*"), *tmp_path.glob("out/*")]


def test_paths_that_look_like_options_or_are_no_text_arrive_whole(dbgviz, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("--a=b.h").write_text(HEADER.read_text())
    assert dbgviz.generate("--a=b.h", os.fsdecode(b"caf\xe9"), views=iter([VIEWS])).printers.exists()


def test_the_api_leaves_signals_to_python(dbgviz, tmp_path):
    dbgviz.generate(HEADER, tmp_path, views=VIEWS)
    assert signal.pthread_sigmask(signal.SIG_BLOCK, []) == set()


def test_the_command_runs_and_names_a_missing_libclang(tmp_path):
    program = assemble(tmp_path)
    command = [sys.executable, "-m", "dbgviz", "--version"]
    assert run(command, tmp_path).stdout == tool.dbgviz("--version").stdout

    program.write_bytes(program.read_bytes().replace(b"libclang-19.so", b"libclang-00.so"))
    result = run(command, tmp_path)
    assert result.returncode == 2
    assert "libclang-00.so" in result.stderr
    assert "install it (Debian: libclang-dev" in result.stderr
    assert "Traceback" not in result.stderr


def test_what_cannot_be_decoded_warns_unless_strict(dbgviz, tmp_path):
    header = edited_shop(tmp_path / "gen")
    with pytest.raises(dbgviz.InputError, match=NO_VIEW):
        dbgviz.generate(header, tmp_path / "out", strict=True)
    assert not list(tmp_path.glob("out/*"))
    with pytest.warns(dbgviz.DbgvizWarning, match="dbgviz cannot decode") as warnings:
        assert dbgviz.generate(header, tmp_path / "out").printers.exists()
    assert len(warnings) == 2
