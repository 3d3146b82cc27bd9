"""Whatever protoc and g++ accept is decoded, and rightly: seeded schemas with colliding names and every option.

Set AWKWARD_SEEDS to a range such as 10-30 to try more seeds under --full.
"""

import os
import re

import pytest

from natvis.walk_expectations import Expectations
from natvis.walking import complete_types, natvis_for, walk
from runtime.fakes import generated_catalog
from support.harness.debuggers import Setting, observe
from support.harness.processes import output_of, run
from support.harness.tool import visualizers
from support.oracles.catalog_descriptors import assert_describes
from support.oracles.message_expectations import assert_quiet, assert_shows_message
from support.oracles.protobuf_printers import assert_same_json, assert_same_text
from support.oracles.reports import Reports, pool_of
from support.subjects.awkward_programs import awkward_build, kept_schemas
from support.subjects.awkward_schemas import CHOSEN, schemas
from support.subjects.sink_trials import run_trial

FIRST, LAST = map(int, os.environ.get("AWKWARD_SEEDS", "1-1").split("-"))
SECRET = "debug_redact = true"
OPTIONS = {"full": "", "lite": "lite", "micro": "experimental_cpp_micro_string"}


def case(seed, count, runtime, *marks):
    group = pytest.mark.xdist_group(f"awkward-{seed}")
    return pytest.param((seed, count, OPTIONS[runtime]), id=f"{seed}-{runtime}", marks=[group, *marks])


@pytest.fixture(
    params=[
        *(case(0, 16, runtime, pytest.mark.thorough, pytest.mark.also_in_ci("7.35.1")) for runtime in ("full", "lite")),
        *(case(seed, 40, each, pytest.mark.full) for seed in range(FIRST, LAST + 1) for each in ("full", "lite")),
        case(FIRST, 40, "micro", pytest.mark.full, pytest.mark.only_releases("7.35.1")),
    ]
)
def build(request, release):
    seed, count, option = request.param
    built = awkward_build(tuple(schemas(seed, count, release)), release, option)
    kept = kept_schemas(built)
    assert 0 in kept, "the compiler refused `version` beside `has_version`"
    assert len(kept) >= len(CHOSEN) + count // 8, "too few schemas were legal for the test to mean much"
    return built


def inputs(build):
    """The headers alone, with no descriptor set to help."""
    return (build.generated / "all.h", "--strict")


def trial_of(build, debugger):
    return run_trial(build, debugger, inputs(build))


def generated(build):
    return visualizers(*inputs(build), "--", *build.release.compile_flags)


def files_with(build, pattern):
    return {f"s{number}.proto" for number, text in kept_schemas(build).items() if re.search(pattern, text)}


def test_the_catalog_says_what_the_descriptors_do(build):
    trial, catalog = trial_of(build, "gdb"), generated_catalog(generated(build))
    trial.check_each(lambda expression: assert_describes(catalog, trial.message(expression).DESCRIPTOR))


@pytest.mark.full
def test_so_it_does_with_implicitly_weak_fields(release, tmp_path):
    """Their sources cannot share a translation unit, so building a program would take too long."""
    full = awkward_build(tuple(schemas(FIRST, 40, release)), release, "")
    lite = awkward_build(tuple(schemas(FIRST, 40, release)), release, "lite")
    files = [f"s{number}.proto" for number in kept_schemas(lite)]
    output_of([release.protoc, f"--cpp_out=lite_implicit_weak_fields:{tmp_path}", *files], lite.generated)
    headers = [tmp_path / file.replace(".proto", ".pb.h") for file in files]
    flags = (*release.compile_flags, f"-I{tmp_path}", f"-I{lite.generated}")
    catalog = generated_catalog(visualizers(*headers, "--strict", "--", *flags))
    for file in map(pool_of(full.generated / "descriptors.pb").FindFileByName, files):
        for descriptor in file.message_types_by_name.values():
            assert_describes(catalog, descriptor)


@pytest.mark.parametrize("debugger", ["gdb", "lldb"])
def test_messages_are_shown_and_written_as_protobuf_has_them(build, debugger):
    trial = trial_of(build, debugger)
    secretive = files_with(build, SECRET)
    # Protobuf's JSON printer garbles groups before 22. Before 33 it calls `_x` "x", where the descriptor says "X".
    misnamed = files_with(build, r" _\w* = \d") if build.release.number < 33 else set()

    def check(expression):
        trial.assert_saved_equal(expression)
        [text], [json] = (trial.judged.texts(f"{form} {expression}") for form in ("text", "json"))
        assert_same_text(trial.seen.replies[f"viz text {expression}"], text, build.release)
        message = trial.message(expression)
        if build.release.number >= 22 and message.DESCRIPTOR.file.name not in misnamed:
            assert_same_json(trial.seen.replies[f"viz json {expression}"], json, build.release)
        if message.DESCRIPTOR.file.name not in secretive:
            assert_shows_message(trial.seen.shown[expression], message, expression)

    trial.check_each(check)
    assert_quiet(trial.seen)


@pytest.mark.full
def test_natvis_shows_them_too(release):
    build, flags = awkward_build(tuple(schemas(FIRST, 40, release)), release, ""), release.compile_flags
    trial = trial_of(build, "gdb")
    left_out = files_with(build, SECRET) | files_with(build, "string_type = CORD")  # Natvis cannot walk a long Cord.
    names = tuple(name for name in trial.expressions if trial.message(name).DESCRIPTOR.file.name not in left_out)
    types = complete_types(build.generated / "all.h", flags)
    seen = walk(build.program, types, natvis_for(*inputs(build), flags=flags), names)
    assert not seen.problems, "\n".join(seen.problems)
    for name in names:
        Expectations().assert_message(seen.shown[name], trial.message(name), name)


def test_accessors_on_a_core_give_what_the_compiled_ones_do(build):
    program = build.program
    calls = Reports(run([program.executable, *program.arguments], environment={"REPORT_ACCESSORS": "1"}).stdout)
    expected = {f"output (long long) {call}": calls.content(call).decode() for call in calls.names()}
    assert "output (long long) s0_0a_const.has_version()" in expected
    assert observe(Setting("gdb", on_core=True), program, generated(build), (), tuple(expected)).replies == expected


@pytest.mark.thorough
@pytest.mark.xdist_group("awkward-0")
def test_a_getter_stands_in_for_a_mutator_of_its_name_only_on_a_constant(release):
    build = awkward_build(tuple(schemas(0, 16, release)), release, "")
    message = trial_of(build, "gdb").message("s3_0a")
    commands = tuple(f"output {owner}.clear_x()" for owner in ("s3_0a_const", "s3_0a.next()", "s3_0a"))
    seen = observe(Setting("gdb", on_core=True), build.program, generated(build), (), commands)
    constant, returned, mutable = seen.replies.values()
    assert (constant, returned) == (str(message.clear_x), str(message.next.clear_x))
    assert mutable.startswith("error: ")  # The mutator cannot run on a core.
