"""The release's view files, `viz` commands and accessors still give what they gave then."""

import pytest

from compatibility.asking import questions_of, session_answers, session_visualizers, settings_of
from compatibility.frozen import QUESTIONS, recorded
from compatibility.promise import assert_kept
from support.harness.paths import ROOT

MARKS_BY_PROGRAM = {
    "views": [pytest.mark.xdist_group("compatibility-views")],
    "messages": [pytest.mark.xdist_group("compatibility-messages"), pytest.mark.thorough],
}
CASES = [
    pytest.param(
        name, setting, kind, command, id=f"{name}-{setting}-{command}", marks=MARKS_BY_PROGRAM[session["program"]]
    )
    for name, session in QUESTIONS["sessions"].items()
    for setting in settings_of(name)
    for kind, command in questions_of(name, setting)
]


@pytest.mark.parametrize(("session", "setting", "kind", "command"), CASES)
def test_the_answer_keeps_the_promise(session, setting, kind, command):
    released = "" if kind in ("refused", "accepted") else "\n".join(recorded(session)[command])
    assert_kept(kind, command, released, session_answers(ROOT, session, setting)[command])


@pytest.mark.xdist_group("compatibility-views")
def test_natvis_keeps_what_only_it_shows():
    natvis = (session_visualizers(ROOT, "views") / "visualizers.natvis").read_text()
    assert [text for text in QUESTIONS["natvis"]["holds"] if text not in natvis] == []
