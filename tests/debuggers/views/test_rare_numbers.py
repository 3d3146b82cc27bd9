"""`long double`, quads, halves and 128-bit integers, against the program's arithmetic and the C library's digits."""

import json
from decimal import Decimal

import pytest

from support.harness.debuggers import ON_CORES, observe
from support.harness.paths import FIXTURES
from support.harness.programs import COMPILERS, plain_program
from support.harness.tool import visualizers
from support.oracles.message_expectations import assert_quiet, summary_of
from support.oracles.reports import reports_of

SOURCE = "user_views/rare_numbers.cc"
EXPRESSIONS = ("numbers", "computed", "boxed_integer", "boxed_float")
# With that flag a long double is an IEEE quad, as it is on 64-bit Arm.
BUILDS = {"gcc": ("gcc", ()), "clang": ("clang", ()), "quad-long-double": ("gcc", ("-mlong-double-128",))}

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.xdist_group("rare-numbers"),
    pytest.mark.parametrize("build", BUILDS),
    pytest.mark.parametrize("setting", ON_CORES, ids=str),
]


def look(setting, build):
    compiler, flags = BUILDS[build]
    source = FIXTURES / SOURCE
    # dbgviz reads any build as clang, so the members that the fixture keeps from GCC need a macro of their own.
    defines = ["-DHAS_CLANGS_FLOATS"] if compiler == "clang" else []
    program = plain_program(SOURCE, compiler, (*flags, *defines))
    generated = visualizers(
        source, "--views", source.with_suffix(".toml"), "--", COMPILERS[compiler][0], *flags, *defines
    )
    commands = ("viz find numbers 1e+4000", "viz find numbers in", "viz stats tensors --json")
    return observe(setting, program, generated, EXPRESSIONS, commands), reports_of(program)


def number(text):
    """Its exact value, with the sign of a zero."""
    value = Decimal(text)
    return "nan" if value.is_nan() else (value, value.is_signed())


def test_members_and_expressions_have_the_programs_values(setting, build):
    seen, reports = look(setting, build)
    assert_quiet(seen)
    rows = {row.name: row for name in ("numbers", "computed") for row in seen.shown[name].children}
    assert set(rows) == {"first", *reports.names()}
    for name in reports.names():
        shown = [each.text for each in rows[name].children or [rows[name]]]
        if name in ("narrowed", "promoted"):  # A double and a float, which the debugger writes in its own way.
            assert float(shown[0]) == pytest.approx(
                float(reports.texts(name)[0]), rel=1e-7 if name == "promoted" else 0
            )
        else:
            assert list(map(number, shown)) == list(map(number, reports.texts(name))), name


def test_they_are_in_summaries_in_print_and_in_searches(setting, build):
    seen, reports = look(setting, build)
    [third], [largest] = reports.texts("third"), reports.texts("largest")
    assert summary_of(seen.shown["boxed_float"]) == f"box of {Decimal(third)}"
    assert summary_of(seen.shown["boxed_integer"]) == f"box of {largest}"
    for text in ("huge = 1e+4000", f"largest = {largest}", "half = 0.099975586"):
        assert text in seen.printed["numbers"]
    assert list(seen.replies.values())[:2] == ["numbers.huge\n", "No field holds in.\n"]


def test_a_tensor_of_halves_takes_its_type_from_them(setting, build):
    rows = json.loads(look(setting, build)[0].replies["viz stats tensors --json"])
    types = ["float16", "bfloat16"] if build == "clang" else ["float16"]
    assert [(row["dtype"], row["min"], row["max"]) for row in rows] == [(each, -3, 1.5) for each in types]
