"""A cross-section of the other files' checks, in the oldest and newest GDB and LLDB."""

import onnx
import pytest
from onnx import numpy_helper

from support.checks import accessors, arenas, commands, messages, onnx_messages, ring, staleness
from support.harness.debuggers import STOP, Setting, core_of, each, observe
from support.harness.paths import FIXTURES, ROOT
from support.harness.processes import output_of
from support.harness.programs import Program, Variant, onnx_program, plain_program
from support.harness.tool import onnx_visualizers, visualizers
from support.obtain import debugger_releases
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import assert_quiet
from support.oracles.onnx_operations import assert_lists_operations
from support.oracles.reports import reports_of
from support.oracles.tensor_cells import assert_cells, indexed_cells
from support.oracles.tensor_statistics import expected_numbers, rows_of

SETTINGS = [
    Setting(debugger, on_core, version)
    for debugger, versions in debugger_releases.VERSIONS.items()
    for version in versions
    for on_core in (False, True)
]
IN_GDB = [setting for setting in SETTINGS if setting.debugger == "gdb"]
GDB_ON_CORES = [setting for setting in IN_GDB if setting.on_core]
VARIANTS = [Variant("gcc", complete_types=True), Variant("gcc", complete_types=False)]

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("debugger_versions")]


def each_setting(settings):
    """CI runs each GDB on cores. It leaves out the LLDBs, which are large downloads."""
    in_ci = pytest.mark.also_in_ci
    parameters = [pytest.param(one, marks=[in_ci] if one in GDB_ON_CORES else []) for one in settings]
    return pytest.mark.parametrize("setting", parameters, ids=str)


every_setting = each_setting(SETTINGS)
in_gdb = each_setting(IN_GDB)
once_in_each_gdb = each_setting(GDB_ON_CORES)
every_variant = pytest.mark.parametrize("variant", VARIANTS, ids=str)


def each_check(*checks):
    return pytest.mark.parametrize("check", checks, ids=lambda check: check.__name__.removeprefix("assert_"))


@every_setting
def test_the_named_version_is_the_one_that_runs(setting):
    command = "show version" if setting.debugger == "gdb" else "version"
    reply = observe(setting, plain_program("user_views/ring.cc", "gcc"), None, (), (command,)).replies[command]
    assert reply.splitlines()[0].replace("version", ")").partition(") ")[2].startswith(f"{setting.version}.")


@every_setting
@every_variant
@pytest.mark.parametrize("case", messages.CASES, ids=lambda case: case.expression)
def test_message_children(variant, setting, case):
    messages.assert_children_are_the_fields_that_are_set(obtain(SYSTEM), variant, setting, case)


@every_setting
@every_variant
@each_check(
    messages.assert_printing_shows_the_fields_and_no_internals,
    messages.assert_null_pointer_has_no_fields,
    messages.assert_nothing_warns,
)
def test_message_printing(variant, setting, check):
    check(obtain(SYSTEM), variant, setting)


@every_setting
@each_check(
    onnx_messages.assert_node_names_its_operator_operands_and_attributes,
    onnx_messages.assert_children_expand_all_the_way_down,
)
def test_onnx_model(setting, check):
    check("gcc", onnx_messages.NESTED_GRAPHS, setting)


@every_setting
@each_check(ring.assert_ring_shows_its_elements_in_order, ring.assert_damaged_ring_names_the_failed_check)
def test_user_view(setting, check):
    check("gcc", (), setting)


@every_setting
@each_check(
    commands.assert_messages_are_printed_and_saved_in_every_format,
    commands.assert_every_spelling_leads_to_its_message,
    commands.assert_mistakes_are_errors_that_say_why,
    commands.assert_find_gives_the_paths,
    commands.assert_help_and_status_answer,
    arenas.assert_the_manual_shows_the_real_report,
    arenas.assert_graph_shows_totals_replacements_and_the_plan,
)
def test_command(setting, check):
    check(setting)


@every_setting
def test_tensor_stats_and_graph_agree_with_the_onnx_package(setting):
    program = onnx_program("gcc", onnx_messages.CONVOLUTION)
    model = onnx.load(program.arguments[0])
    arrays = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    tensors = [f"viz tensor model.graph.initializer[{index}] --indexed" for index in range(len(arrays))]
    seen = observe(setting, program, onnx_visualizers(), (), (*tensors, "viz stats model --json", "viz graph model"))
    rows = rows_of(seen.replies["viz stats model --json"])

    assert len(arrays) == 2
    for command, (name, array) in zip(tensors, arrays.items()):
        assert_cells(indexed_cells(seen.replies[command]), array)
        assert rows[name] == {"name": name, "dtype": "float32", "shape": list(array.shape), **expected_numbers(array)}
    assert_lists_operations(seen.replies["viz graph model"], model)
    assert_quiet(seen)


@every_setting
def test_a_stale_message_warns_and_is_not_saved(setting, tmp_path):
    staleness.assert_added_field_is_caught(obtain(SYSTEM), False, "grown", False, setting, tmp_path)


@every_setting
@pytest.mark.parametrize("flags", [(), ("-DRING_BEHIND_POINTER",)], ids=["matching", "stale"])
def test_a_class_is_compared_with_debug_info(setting, flags):
    staleness.assert_class_is_compared_with_debug_info(flags, setting)


@in_gdb
@every_variant
def test_accessors_give_the_compiled_values(variant, setting):
    accessors.assert_accessors_agree_with_the_compiled_ones(variant, obtain(SYSTEM), setting)


@once_in_each_gdb
@every_variant
def test_accessors_in_breakpoint_conditions(variant, setting):
    accessors.assert_breakpoint_conditions_follow_the_program(variant, obtain(SYSTEM), setting)


@once_in_each_gdb
@each_check(
    accessors.assert_an_accessor_that_cannot_answer_says_why,
    accessors.assert_accessors_chain_through_incomplete_types,
    accessors.assert_disabling_the_xmethods_brings_back_the_real_ones,
)
def test_accessor(setting, check):
    check(setting)


@in_gdb
def test_embedded_printers_load_by_themselves(setting, tmp_path):
    generated = visualizers(
        FIXTURES / "user_views/ring.cc", "--views", FIXTURES / "user_views/ring.toml", "--", "-std=c++17"
    )
    variables = (f"-DPRINTERS={generated / 'printers.py'}", "-DSYMBOL=printers", "-DOUTPUT=embedded.cc")
    output_of(["cmake", *variables, "-P", ROOT / "cmake/package/WriteEmbedding.cmake"], tmp_path)
    program = tmp_path / "ring"
    output_of(["g++", "-g", "-std=c++17", FIXTURES / "user_views/ring.cc", "embedded.cc", "-o", program], tmp_path)
    stop = [f"core-file {core_of(Program(program))}"] if setting.on_core else [f"break {STOP}", "run >/dev/null"]
    trust = ("-iex", f"add-auto-load-safe-path {tmp_path}")
    printed = output_of([*setting.launcher, *trust, *each("-ex", [*stop, "up", "p wrapped"]), program])
    elements = reports_of(Program(program)).texts("wrapped")
    summary, _, shown = printed.splitlines()[-1].partition(" = {")
    assert summary == f"$1 = size={len(elements)}"
    assert list(map(float, shown.rstrip("}").split(", "))) == list(map(float, elements))
