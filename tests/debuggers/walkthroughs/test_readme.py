"""The README's opening example, with the very files that it names."""

import pytest

from support.checks.pages import assert_replays
from support.harness.debuggers import ON_CORES
from support.harness.paths import ROOT
from support.harness.transcripts import transcript
from support.oracles.pages import example, examples
from support.subjects.everyday import service

FOR_GDB, FOR_LLDB = example("README.md", "source").replace("/path/to/dbgviz", str(ROOT)).splitlines()

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("everyday")]


def test_it_shows_what_is_printed(tmp_path):
    program, opening = service(complete_types=False), [FOR_GDB, f"cd {tmp_path}"]
    assert_replays(examples("README.md", "(gdb)"), program, None, before=opening, setting=ON_CORES[0])


def test_the_line_for_lldb(monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    said = transcript(ON_CORES[1], service(complete_types=False), None, [FOR_LLDB, "viz text request.items[0].sku"])
    assert said == ["", '"A-1"']
