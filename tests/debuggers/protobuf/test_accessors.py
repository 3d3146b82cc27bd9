"""Accessors in GDB expressions, and member paths in LLDB's, give what the compiled accessors give."""

import pytest

from support.checks.accessors import (
    assert_accessors_agree_with_the_compiled_ones,
    assert_accessors_chain_through_incomplete_types,
    assert_an_accessor_that_cannot_answer_says_why,
    assert_breakpoint_conditions_follow_the_program,
    assert_disabling_the_xmethods_brings_back_the_real_ones,
    built,
)
from support.harness.debuggers import Setting, observe
from support.harness.programs import Variant
from support.obtain.protobuf_releases import SYSTEM
from support.oracles.reports import reports_of

ELSEWHERE = pytest.mark.only_releases(SYSTEM)
VARIANTS = [
    Variant(complete_types=False),
    pytest.param(Variant(optimised=True), marks=ELSEWHERE),
    pytest.param(Variant("clang", lite=True), marks=ELSEWHERE),
]

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("accessors")]


@pytest.fixture
def setting():
    return Setting("gdb", on_core=True)


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_accessors_on_a_core_agree_with_the_compiled_ones(variant, release, setting):
    assert_accessors_agree_with_the_compiled_ones(variant, release, setting)


def test_an_accessor_that_cannot_answer_says_why(setting):
    assert_an_accessor_that_cannot_answer_says_why(setting)


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_breakpoint_conditions_follow_the_program_and_run_none_of_it(variant, release, setting):
    assert_breakpoint_conditions_follow_the_program(variant, release, setting)


def test_accessors_chain_through_the_incomplete_types_of_a_packaged_library(setting):
    assert_accessors_chain_through_incomplete_types(setting)


def test_disabling_the_xmethods_brings_back_the_real_ones(setting):
    assert_disabling_the_xmethods_brings_back_the_real_ones(setting)


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_lldb_follows_paths_through_children(variant, release):
    program, visualizers = built(release, variant)
    paths = {
        "order->items[1].sku": "order->items(1).sku()",
        "lists->messages[4].f_sint32": "lists->messages(4).f_sint32()",
    }
    commands = {f"v {path}": reports_of(program).content(call).decode() for path, call in paths.items()}
    replies = observe(Setting("lldb", on_core=True), program, visualizers, (), tuple(commands)).replies
    assert {command: replies[command].partition(" = ")[2].strip('"\n') for command in commands} == commands
