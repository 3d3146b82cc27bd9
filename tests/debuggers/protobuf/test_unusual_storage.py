"""Fields that protoc's options store differently: implicitly weak messages, and MicroString."""

import pytest

from natvis.walk_expectations import Expectations
from natvis.walking import complete_types, natvis_for, walk
from support.harness.debuggers import ON_CORES, observe
from support.harness.tool import visualizers
from support.obtain.protobuf_releases import SYSTEM
from support.oracles.message_expectations import assert_quiet, assert_shows_message
from support.oracles.reports import reports_of
from support.subjects.storage import storage_subject

# Later shared libraries do not export all that weak fields need.
WEAK = [pytest.mark.only_releases(SYSTEM, "3.12.4", "3.19.6"), pytest.mark.xdist_group("weak")]
MICRO = [
    pytest.mark.only_releases("6.33.5", "7.35.1"),
    pytest.mark.also_in_ci("7.35.1"),
    pytest.mark.xdist_group("micro"),
]

pytestmark = pytest.mark.thorough


@pytest.mark.parametrize("setting", ON_CORES, ids=str)
@pytest.mark.parametrize(
    ("name", "expressions"),
    [
        pytest.param("weak", ("linked", "dropped"), marks=WEAK, id="weak"),
        pytest.param("micro", ("on_heap", "on_arena"), marks=MICRO, id="micro"),
    ],
)
def test_they_are_shown_and_saved(name, expressions, release, setting, tmp_path):
    subject = storage_subject(name, release)
    assert {"weak": "WeakRepeatedPtrField<", "micro": "MicroString text_"}[name] in subject.header.read_text()
    generated = visualizers(subject.header, "--strict", "--", *release.compile_flags)
    commands = tuple(f"viz save {each} {tmp_path / each}.pb" for each in expressions)
    seen = observe(setting, subject.program, generated, expressions, commands)
    for expression in expressions:
        assert_shows_message(seen.shown[expression], subject.message(expression))
        assert (tmp_path / f"{expression}.pb").read_bytes() == reports_of(subject.program).content(expression)
    assert_quiet(seen)


@pytest.mark.parametrize(
    ("name", "expression"), [pytest.param("weak", "linked", marks=WEAK), pytest.param("micro", "on_heap", marks=MICRO)]
)
def test_natvis_shows_them(name, expression, release):
    subject, flags = storage_subject(name, release), release.compile_flags
    natvis = natvis_for(subject.header, flags=flags)
    seen = walk(subject.program, complete_types(subject.header, flags), natvis, (expression,))
    assert not seen.problems, "\n".join(seen.problems)
    Expectations().assert_message(seen.shown[expression], subject.message(expression), expression)
