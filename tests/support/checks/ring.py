"""What must be shown of the rings of cpp_fixtures/user_views/ring.cc."""

from support.harness.debuggers import observe
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.harness.tool import visualizers
from support.oracles.message_expectations import assert_quiet, summary_of
from support.oracles.reports import reports_of

REPORT_BY_EXPRESSION = {"wrapped": "wrapped", "pointer": "wrapped", "partial": "partial", "empty": "empty"}


def observation(compiler, flags, setting):
    generated = visualizers(
        FIXTURES / "user_views/ring.cc", "--views", FIXTURES / "user_views/ring.toml", "--", "-std=c++17", *flags
    )
    return observe(
        setting, plain_program("user_views/ring.cc", compiler, flags), generated, ("damaged", *REPORT_BY_EXPRESSION)
    )


def assert_ring_shows_its_elements_in_order(compiler, flags, setting):
    seen = observation(compiler, flags, setting)
    reports = reports_of(plain_program("user_views/ring.cc", compiler, flags))
    for expression, report in REPORT_BY_EXPRESSION.items():
        elements = [float(text) for text in reports.texts(report)]
        assert summary_of(seen.shown[expression]) == f"size={len(elements)}"
        assert [float(child.text) for child in seen.shown[expression].children] == elements
        assert f"size={len(elements)}" in seen.printed[expression]
    assert_quiet(seen)


def assert_damaged_ring_names_the_failed_check(compiler, flags, setting):
    seen = observation(compiler, flags, setting)
    assert "<corrupt: " in seen.printed["damaged"]
    assert "count_ <= capacity_" in seen.printed["damaged"]
    assert seen.shown["damaged"].children == ()
