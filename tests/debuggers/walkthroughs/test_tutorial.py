"""Follows docs/guide/tutorial.md: its program, views and commands must give the output that it prints."""

import os
import re

import pytest

from natvis.lint import problems
from natvis.reading import entries, text_of
from support.harness.caching import once, scratch_directory
from support.harness.debuggers import GDB, LLDB
from support.harness.paths import DBGVIZ, ROOT
from support.harness.processes import describe, run
from support.oracles.pages import example, examples

PAGE = (ROOT / "docs/guide/tutorial.md").read_text()
[PROGRAM] = examples("docs/guide/tutorial.md", language="cpp")
VIEWS = "\n".join(examples("docs/guide/tutorial.md", language="toml"))
SCRIPT = example("docs/guide/tutorial.md", "g++")
MARK = "@@@"

pytestmark = pytest.mark.xdist_group("tutorial")


def follow(directory, views, script):
    (directory / "app.cc").write_text(PROGRAM)
    (directory / "app.toml").write_text(views)
    return run(["sh", "-ec", script], directory, {"PATH": f"{DBGVIZ.parent}:{os.environ['PATH']}"})


@once
def workspace():
    directory = scratch_directory()
    result = follow(directory, VIEWS, SCRIPT)
    assert result.returncode == 0, describe(result)
    assert "warning" not in result.stderr
    return directory


def replies(debugger, commands):
    line = PROGRAM.partition("// Stop here.")[0].count("\n") + 1
    [load] = re.findall(rf"^\| {debugger.upper()} \| `(.*)` \|$", PAGE, re.MULTILINE)
    start, option, mark = (GDB, "-ex", f"echo {MARK}\\n") if debugger == "gdb" else (LLDB, "-o", f"script '{MARK}'")
    steps = [load, f"b app.cc:{line}", "run", mark, *(step for command in commands for step in (command, mark))]
    result = run([*start, *(word for step in steps for word in (option, step)), "app"], workspace())
    output = re.sub(r"^\(lldb\) .*\n", "", result.stdout, flags=re.MULTILINE)
    return [reply.rstrip() for reply in re.split(f"'?{MARK}'?\n", output)[1:-1]]


@pytest.mark.parametrize("debugger", ["gdb", "lldb"])
def test_the_debugger_answers_as_printed(debugger):
    prompt = f"({debugger}) "
    [session] = [text for text in examples("docs/guide/tutorial.md", language="") if text.startswith(prompt)]
    exchanges = [exchange.partition("\n") for exchange in session.split(prompt)[1:]]
    assert replies(debugger, [command for command, _, _ in exchanges]) == [reply.rstrip() for _, _, reply in exchanges]


def test_natvis_has_the_classes():
    out = workspace() / "viz"
    assert {"app::Ring", "app::HashMap", "app::Tensor"} <= {name.partition("<")[0] for name in entries(out)}
    assert problems(text_of(out), "msvc") == []


def test_the_mistake_is_reported_as_printed(tmp_path):
    views = VIEWS.replace("head_", "heap_")
    result = follow(tmp_path, views, SCRIPT.splitlines()[-1])
    assert (result.returncode, result.stderr) == (2, example("docs/guide/tutorial.md", "app.toml"))
