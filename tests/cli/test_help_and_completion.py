"""Every example in the help is run, and real shells are asked what a Tab offers."""

import os
import re
import shutil

import pytest

from support.harness.paths import DBGVIZ, FIXTURES, ROOT
from support.harness.processes import describe, output_of, run
from support.harness.tabs import offered_by
from support.harness.tool import at_home, dbgviz

SUBCOMMANDS = re.findall(
    r"(?m)^  (\w+)  ", dbgviz("--help").stdout.partition("Subcommands:")[2].partition("Examples")[0]
)
OFFERS = {
    "dbgviz ": set(SUBCOMMANDS),
    "dbgviz co": {"core", "completion"},
    "dbgviz setup --": {"--help", "--print", "--remove"},
    "dbgviz generate --pro": {"--protoc", "--proto-path"},
    "dbgviz generate --natvis-stl lib": {"libc++", "libstdc++"},
    "dbgviz generate --views e": {"eigen", "engine.toml"},
    "dbgviz generate -o viz or": {"order.proto", "orders.h"},
    "dbgviz generate -- or": {"order.proto", "orders.h"},
    "dbgviz inspect --type or": set(),
    "dbgviz completion ": {"bash", "fish", "zsh"},
}

pytestmark = pytest.mark.thorough


def environment(home):
    return {"PATH": f"{DBGVIZ.parent}:{os.environ['PATH']}", **at_home(home)}


@pytest.fixture
def project(tmp_path):
    for name in ("stack.h", "stack.toml"):
        shutil.copy(FIXTURES / "outside_project" / name, tmp_path)
    (tmp_path / "order.proto").write_text('syntax = "proto3";\npackage shop;\nmessage Order { int32 id = 1; }\n')
    (tmp_path / "main.cc").write_text('#include "gen/order.pb.h"\n#include "stack.h"\n')
    for folder in ("gen", "build", "rootfs"):
        (tmp_path / folder).mkdir()
    output_of(["protoc", "--cpp_out=gen", "order.proto"], tmp_path)
    entry = f'[{{"directory": "{tmp_path}", "file": "main.cc", "command": "g++ -c main.cc"}}]'
    (tmp_path / "build/compile_commands.json").write_text(entry)
    return tmp_path


@pytest.mark.parametrize("subcommand", ["", *SUBCOMMANDS])
def test_each_help_has_examples_that_work(subcommand, project):
    text = dbgviz(*subcommand.split(), "--help").stdout.partition("Examples:\n")[2].partition("\n\n")[0]
    examples = text.strip().splitlines()
    assert len(examples) >= 3
    for example in examples:
        assert f"dbgviz {subcommand}" in example
        shell = next((each for each in ("zsh", "fish") if f"completion {each}" in example), "bash")
        before = "autoload -U compinit; compinit -u; " if shell == "zsh" else ""
        result = run([shell, "-c", before + example], project, environment(project))
        if "dbgviz core" in example:  # The words were understood. Other tests have real cores.
            assert result.stderr.startswith("./server: error: there is no such file"), describe(result)
        else:
            assert (result.returncode, result.stderr) == (0, ""), describe(result)


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_a_tab_offers_what_fits(shell, tmp_path):
    for name in ("order.proto", "orders.h", "engine.toml"):
        (tmp_path / name).touch()
    assert len(SUBCOMMANDS) >= 5
    assert {line: offered_by(shell, line, tmp_path, environment(tmp_path)) for line in OFFERS} == OFFERS


@pytest.mark.parametrize(("typed", "offer"), [("--views=en", "--views=engine.toml"), ("my\\ d", "my dir/")])
def test_fish_completes_a_file_after_an_equals_sign_or_an_escape(typed, offer, tmp_path):
    (tmp_path / "engine.toml").touch()
    (tmp_path / "my dir").mkdir()
    assert offered_by("fish", f"dbgviz generate {typed}", tmp_path, environment(tmp_path)) == {offer}


def test_the_changelog_opens_with_this_release():
    version = dbgviz("--version").stdout.split()[1]
    assert re.findall(r"(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text())[0] == version
