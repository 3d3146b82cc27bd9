"""A cross-section of the other files' tests, in the oldest and newest GDB and LLDB."""

import onnx
import pytest
from onnx import numpy_helper

from debuggers.graphs import test_arenas as test_memory_role
from debuggers.onnx import test_onnx
from debuggers.onnx.test_onnx_networks import assert_lists_operations
from debuggers.protobuf import test_accessors, test_commands, test_messages, test_staleness
from debuggers.tensors.test_stats import expected_numbers, rows_of
from debuggers.views import test_user_views
from support.harness.debuggers import STOP, Setting, core_of, each, observe
from support.harness.paths import FIXTURES, ROOT
from support.harness.processes import output_of
from support.harness.programs import Program, Variant, onnx_program, plain_program
from support.harness.tool import onnx_visualizers, visualizers
from support.obtain import debugger_releases
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.obtain.unavailable import UnavailableError
from support.oracles.message_expectations import assert_quiet
from support.oracles.reports import reports_of
from support.oracles.tensor_cells import assert_cells, indexed_cells

SETTINGS = [
    Setting(debugger, on_core, version)
    for debugger, versions in debugger_releases.VERSIONS.items()
    for version in versions
    for on_core in (False, True)
]
IN_GDB = [setting for setting in SETTINGS if setting.debugger == "gdb"]
VARIANTS = [Variant("gcc", complete_types=True), Variant("gcc", complete_types=False)]

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("debugger_versions")]
every_setting = pytest.mark.parametrize("setting", SETTINGS, ids=str)
in_gdb = pytest.mark.parametrize("setting", IN_GDB, ids=str)
once_in_each_gdb = pytest.mark.parametrize("setting", [setting for setting in IN_GDB if setting.on_core], ids=str)
every_variant = pytest.mark.parametrize("variant", VARIANTS, ids=str)


def each_check(*checks):
    return pytest.mark.parametrize("check", checks, ids=lambda check: check.__name__.removeprefix("test_"))


@pytest.fixture(autouse=True)
def _installed(setting):
    try:
        debugger_releases.obtain(f"{setting.debugger}={setting.version}")
    except UnavailableError as error:
        pytest.skip(str(error))


@every_setting
def test_the_named_version_is_the_one_that_runs(setting):
    command = "show version" if setting.debugger == "gdb" else "version"
    reply = observe(setting, plain_program("user_views/ring.cc", "gcc"), None, (), (command,)).replies[command]
    assert reply.splitlines()[0].replace("version", ")").partition(") ")[2].startswith(f"{setting.version}.")


@every_setting
@every_variant
@pytest.mark.parametrize("case", test_messages.CASES, ids=lambda case: case.expression)
def test_message_children(variant, setting, case):
    test_messages.test_children_are_the_fields_that_are_set(obtain(SYSTEM), variant, setting, case)


@every_setting
@every_variant
@each_check(
    test_messages.test_printing_shows_the_fields_and_no_internals,
    test_messages.test_null_pointer_has_no_fields,
    test_messages.test_nothing_warns,
)
def test_message_printing(variant, setting, check):
    check(obtain(SYSTEM), variant, setting)


@every_setting
@each_check(
    test_onnx.test_printing_a_node_names_its_operator_operands_and_attributes,
    test_onnx.test_children_expand_all_the_way_down,
)
def test_onnx_model(setting, check):
    check("gcc", test_onnx.NESTED_GRAPHS, setting)


@every_setting
@each_check(
    test_user_views.test_ring_shows_its_elements_in_order, test_user_views.test_damaged_ring_names_the_failed_check
)
def test_user_view(setting, check):
    check("gcc", (), setting)


@every_setting
@each_check(
    test_commands.test_messages_are_printed_and_saved_in_every_format,
    test_commands.test_every_spelling_leads_to_its_message,
    test_commands.test_mistakes_are_errors_that_say_why,
    test_commands.test_find,
    test_commands.test_help_and_status,
    test_memory_role.test_the_manual_shows_the_real_report,
    test_memory_role.test_graph_shows_totals_replacements_and_the_plan,
)
def test_command(setting, check):
    check(setting)


@every_setting
def test_tensor_stats_and_graph_agree_with_the_onnx_package(setting):
    program = onnx_program("gcc", test_onnx.CONVOLUTION)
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
    test_staleness.test_added_field_is_caught(obtain(SYSTEM), False, "grown", False, setting, tmp_path)


@every_setting
@pytest.mark.parametrize("flags", [(), ("-DRING_BEHIND_POINTER",)], ids=["matching", "stale"])
def test_a_class_is_compared_with_debug_info(setting, flags):
    test_staleness.test_class_with_a_view_is_compared_with_debug_info(flags, setting)


@in_gdb
@every_variant
def test_accessors_give_the_compiled_values(variant, setting):
    test_accessors.test_accessors_on_a_core_agree_with_the_compiled_ones(variant, obtain(SYSTEM), setting)


@once_in_each_gdb
@every_variant
def test_accessors_in_breakpoint_conditions(variant, setting):
    test_accessors.test_breakpoint_conditions_follow_the_program_and_run_none_of_it(variant, obtain(SYSTEM), setting)


@once_in_each_gdb
@each_check(
    test_accessors.test_an_accessor_that_cannot_answer_says_why,
    test_accessors.test_accessors_chain_through_the_incomplete_types_of_a_packaged_library,
    test_accessors.test_disabling_the_xmethods_brings_back_the_real_ones,
)
def test_accessor(setting, check):
    check(setting)


@in_gdb
def test_embedded_printers_load_by_themselves(setting, tmp_path):
    generated = visualizers(
        FIXTURES / "user_views/ring.cc", "--views", FIXTURES / "user_views/ring.toml", "--", "-std=c++17"
    )
    template = (ROOT / "cmake/package/embedded_printers.cc.in").read_text()
    (tmp_path / "embedded.cc").write_text(template.replace("@symbol@", "printers").replace("@output@", str(generated)))
    program = tmp_path / "ring"
    output_of(["g++", "-g", "-std=c++17", FIXTURES / "user_views/ring.cc", "embedded.cc", "-o", program], tmp_path)
    stop = [f"core-file {core_of(Program(program))}"] if setting.on_core else [f"break {STOP}", "run >/dev/null"]
    trust = ("-iex", f"add-auto-load-safe-path {tmp_path}")
    printed = output_of([*setting.launcher, *trust, *each("-ex", [*stop, "up", "p wrapped"]), program])
    elements = reports_of(Program(program)).texts("wrapped")
    summary, _, shown = printed.splitlines()[-1].partition(" = {")
    assert summary == f"$1 = size={len(elements)}"
    assert list(map(float, shown.rstrip("}").split(", "))) == list(map(float, elements))
