"""Messages on other processors, under qemu-user, and with other standard libraries."""

import pytest

from support.checks import accessors, census
from support.harness.debuggers import ON_CORES, Setting, core_of, loading, observe
from support.harness.programs import Variant
from support.harness.tool import dbgviz, universal_files, visualizers
from support.obtain.machines import AARCH64, S390X, machine_of
from support.subjects.depot import depot, depot_visualizers
from support.subjects.platforms import ANDROID, TAGGED, on_platforms, release_of, sink_on
from support.subjects.sink import dynamic_build
from support.subjects.sink_trials import run_trial
from support.subjects.stripped_sink import addresses_in, stripped_trial

EMULATED = ("aarch64", TAGGED, "arm", "s390x")
SIXTY_FOUR_BIT_ARM = ("aarch64", TAGGED, ANDROID)

each_debugger = pytest.mark.parametrize("debugger", ["gdb", "lldb"])


@each_debugger
@on_platforms(in_ci=("aarch64",))
def test_the_round_trip_on_a_core(platform, debugger):
    trial = run_trial(sink_on(platform), debugger)
    trial.assert_all_is_right()
    is_static = platform not in EMULATED  # Then nothing names protobuf's release.
    assert ("unverified: nothing differs" if is_static else "  verified: it matches") in trial.seen.replies[
        "viz status"
    ]


@each_debugger
@on_platforms(*EMULATED, in_ci=(TAGGED,))
def test_the_round_trip_through_the_stub(platform, debugger):
    run_trial(sink_on(platform), debugger, on_core=False).assert_all_is_right()


@each_debugger
@on_platforms(in_ci=())
def test_the_round_trip_on_the_lite_runtime(platform, debugger):
    run_trial(sink_on(platform, lite=True), debugger).assert_all_is_right()


@each_debugger
@on_platforms(*SIXTY_FOUR_BIT_ARM)
def test_the_round_trip_with_the_universal_files(platform, debugger):
    run_trial(sink_on(platform), debugger, loaded=universal_files()).assert_all_is_right()


@each_debugger
@on_platforms(*SIXTY_FOUR_BIT_ARM, in_ci=())
def test_and_in_a_stripped_program(platform, debugger):
    stripped_trial(sink_on(platform), debugger, universal_files()).assert_all_is_right()


@each_debugger
@on_platforms(TAGGED, in_ci=())
def test_and_for_dynamic_messages(platform, debugger):
    build = dynamic_build(release_of(platform))
    run_trial(build, debugger, loaded=universal_files()).assert_all_is_right()


@each_debugger
@on_platforms("arm", "s390x")
def test_elsewhere_the_universal_files_name_the_command_that_teaches_them(platform, debugger):
    build = sink_on(platform)
    seen = observe(Setting(debugger, on_core=True), build.program, universal_files(), (), ("viz text assorted",))
    assert "run `dbgviz generate --universal" in seen.replies["viz text assorted"]
    assert (
        f"stored for a {'32-bit' if platform == 'arm' else 'big-endian'} program" in seen.replies["viz text assorted"]
    )
    taught = visualizers("--universal", "--", *build.release.compile_flags)
    if platform == "s390x":
        run_trial(build, debugger, loaded=taught).assert_all_is_right()
    else:
        run_trial(
            build, debugger, only=("assorted", "crowd", "cords", "descriptors"), loaded=taught
        ).assert_all_is_right()
        refusal = run_trial(build, debugger, only=("maps",), loaded=taught).saving
        assert "a map of messages needs `dbgviz generate` with its header" in "".join(refusal.values())


@each_debugger
@on_platforms("aarch64", in_ci=())
def test_a_file_for_the_other_byte_order_leaves_the_universal_files_working(platform, debugger):
    program, other = sink_on(platform).program, visualizers("--universal", "--", *S390X.flags)
    asked = (loading(debugger, other), "viz text assorted")
    with_it, alone = (
        observe(Setting(debugger, True), program, universal_files(), (), each) for each in (asked, asked[1:])
    )
    assert "one_string" in alone.replies[asked[1]]
    assert with_it.replies[asked[1]] == alone.replies[asked[1]]


@on_platforms(TAGGED, ANDROID)
def test_the_stand_in_really_tags(platform):
    program = sink_on(platform).program
    assert machine_of(program.executable) == AARCH64
    assert any(int(address, 16) >> 60 == 0xB for address in addresses_in(program).values())
    assert (b"St6__ndk1" in program.executable.read_bytes()) == (platform == ANDROID)


@pytest.mark.parametrize("setting", ON_CORES, ids=str)
@on_platforms(*EMULATED, ANDROID, "libc++", in_ci=(TAGGED,))
def test_the_census_is_exact(platform, setting):
    release = release_of(platform)
    program = depot(release)
    seen = census.census_of(setting, program, depot_visualizers(release, False))
    census.assert_counts_are_exact(seen, program)
    census.assert_addresses_are_exact(seen, program)
    census.assert_bytes_are_near(seen, program)
    census.assert_threads_hold_their_own(seen, program, can_unwind=False)


@on_platforms(TAGGED)
def test_a_core_of_another_processor_is_reported(platform):
    program = depot(release_of(platform))
    result = dbgviz("core", program.executable, core_of(program))
    assert result.stdout.count("depot.Crate@") >= 2, result.stdout + result.stderr


@on_platforms(*EMULATED, in_ci=())
def test_accessors_give_the_compiled_values(platform):
    accessors.assert_accessors_agree_with_the_compiled_ones(Variant(), release_of(platform), Setting("gdb", True))
