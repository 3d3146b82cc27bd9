"""The README's opening example, with the very files that it names."""

import pytest

from support.harness.debuggers import ON_CORES
from support.harness.paths import ROOT
from support.harness.transcripts import transcript
from support.oracles.pages import exchanges_in
from support.subjects.everyday import service

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("everyday")]


def test_it_shows_what_is_printed(tmp_path):
    page, folder = (ROOT / "README.md").read_text(), "generated/universal"
    assert f"source /path/to/dbgviz/{folder}/printers.py" in page
    commands, shown = zip(*exchanges_in(page))
    _, *said = transcript(ON_CORES[0], service(complete_types=False), ROOT / folder, [f"cd {tmp_path}", *commands])
    assert said == [each.rstrip() for each in shown]
