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

PAGE = (ROOT / "docs/guide/tutorial.md").read_text()
MARK = "@@@"

pytestmark = pytest.mark.xdist_group("tutorial")


def blocks(language):
    found = re.findall(r"^```(\w*)\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)
    return [text for kind, text in found if kind == language]


def follow(directory, views, script):
    (directory / "app.cc").write_text(*blocks("cpp"))
    (directory / "app.toml").write_text(views)
    return run(["sh", "-ec", script], directory, {"PATH": f"{DBGVIZ.parent}:{os.environ['PATH']}"})


@once
def workspace():
    directory = scratch_directory()
    result = follow(directory, "\n".join(blocks("toml")), *blocks("sh"))
    assert result.returncode == 0, describe(result)
    assert "warning" not in result.stderr
    return directory


def replies(debugger, commands):
    line = blocks("cpp")[0].partition("// Stop here.")[0].count("\n") + 1
    [load] = re.findall(rf"^\| {debugger.upper()} \| `(.*)` \|$", PAGE, re.MULTILINE)
    start, option, mark = (GDB, "-ex", f"echo {MARK}\\n") if debugger == "gdb" else (LLDB, "-o", f"script '{MARK}'")
    steps = [load, f"b app.cc:{line}", "run", mark, *(step for command in commands for step in (command, mark))]
    result = run([*start, *(word for step in steps for word in (option, step)), "app"], workspace())
    output = re.sub(r"^\(lldb\) .*\n", "", result.stdout, flags=re.MULTILINE)
    return [reply.rstrip() for reply in re.split(f"'?{MARK}'?\n", output)[1:-1]]


@pytest.mark.parametrize("debugger", ["gdb", "lldb"])
def test_the_debugger_answers_as_printed(debugger):
    prompt = f"({debugger}) "
    [session] = [text for text in blocks("") if text.startswith(prompt)]
    exchanges = [exchange.partition("\n") for exchange in session.split(prompt)[1:]]
    assert replies(debugger, [command for command, _, _ in exchanges]) == [reply.rstrip() for _, _, reply in exchanges]


def test_natvis_has_the_classes():
    out = workspace() / "viz"
    assert {"app::Ring", "app::HashMap", "app::Tensor"} <= {name.partition("<")[0] for name in entries(out)}
    assert problems(text_of(out), "msvc") == []


def test_the_mistake_is_reported_as_printed(tmp_path):
    views = "\n".join(blocks("toml")).replace("head_", "heap_")
    result = follow(tmp_path, views, blocks("sh")[0].splitlines()[-1])
    assert (result.returncode, [result.stderr]) == (2, blocks("text"))
