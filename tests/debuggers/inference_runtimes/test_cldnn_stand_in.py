"""clDNN's views on stand-ins for its classes, against arrays that numpy has laid out."""

import json
import re

import numpy as np
import pytest

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import Setting, observe
from support.harness.tool import visualizers
from support.oracles.message_expectations import assert_quiet
from support.oracles.tensor_cells import assert_cells, assert_texts, child_cells, indexed_cells
from support.subjects.cldnn_stand_in import (
    EVERY_FORMAT,
    EVERY_HALF,
    OUTPUTS,
    READABLE,
    SOURCES,
    SUMMARIES,
    UNREADABLE,
    program,
)

REASONS = {
    "device": "float32[1,2,2,3], byxf: order [0, 2, 3, 1], padding before [0, 1, 1, 2], padding after [1, 0, 2, 1]: "
    "<not shown: the data is in usm_device, which the host cannot read",
    "buffer": "the data is in cl_mem, which the host cannot read",
    "image": "the data is in cl_mem, which the host cannot read",
    "unknown": "only a derived class knows where the data is",
    "nv12": "the order of the elements in the layout nv12 is unknown",
    "any": "the layout any is unknown",
    "custom": "the layout custom is unknown",
    "swizzled": "the layout os_is_yx_osv32_isv4_swizzled_by_2 is unknown",
    "nibbles": "4-bit weights in os_iyx_osv16 are packed in an order of their own",
    "bits": "the element type u1 is unknown",
    "dynamic": "the shape is dynamic",
    "too_deep": "more than the 4 dimensions of the layout bfyx",
    "too_short": "<corrupt: 48 bytes of data, but the shape needs 96>",
}
ELEMENT, FEATURE_MAP = "viz tensor padded --slice 0,17,1,2", "viz tensor padded --slice 0,16 --indexed"
STATS, SHRUNK = "viz stats network.outputs --json", 'viz tensor network.outputs["output_shrunk"] --indexed'
SMALLEST_HALVES = 'viz tensor network.memories["every_half"] --slice 0,0 --indexed'
SAVED = (*EVERY_FORMAT, "every_half")
OTHERS = (SMALLEST_HALVES, ELEMENT, FEATURE_MAP, STATS, SHRUNK, "viz stats layout", "viz tensor rankless")

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("cldnn")]


def indexed(name):
    return f'viz tensor network.memories["{name}"] --indexed'


@once
def saved(debugger):
    return scratch_directory()


@pytest.fixture(params=["gdb", "lldb"])
def debugger(request):
    return request.param


@pytest.fixture
def seen(debugger):
    generated = visualizers(SOURCES / "memories.cc", "--views", SOURCES / "memories.toml", "--", "-std=c++17")
    saves = (f'viz save network.memories["{name}"] {saved(debugger) / name}.npy' for name in SAVED)
    commands = (*map(indexed, [*READABLE, *UNREADABLE]), *saves, *OTHERS)
    return observe(Setting(debugger, on_core=True), program(), generated, (*SUMMARIES, "damaged"), commands)


def test_summaries_give_type_sizes_format_and_padding(seen):
    assert {name: re.sub(r"^0x\w+ ", "", seen.shown[name].text) for name in SUMMARIES} == SUMMARIES


@pytest.mark.parametrize("name", READABLE)
def test_values_come_in_logical_order(seen, name):
    assert_cells(indexed_cells(seen.replies[indexed(name)]), READABLE[name].array)


def test_every_format_with_a_tag_means_what_its_name_says(seen, debugger):
    assert len(EVERY_FORMAT) > 100
    for name, memory in EVERY_FORMAT.items():
        np.testing.assert_array_equal(np.load(saved(debugger) / f"{name}.npy"), memory.array, name, strict=True)


def test_every_half_float_is_exact(seen, debugger):
    assert np.load(saved(debugger) / "every_half.npy").tobytes() == EVERY_HALF.array.tobytes()
    assert_texts([text for _, text in indexed_cells(seen.replies[SMALLEST_HALVES])], EVERY_HALF.array[0, 0])


def test_a_base_class_reference_expands_to_the_values(seen):
    array = READABLE["padded"].array
    assert_cells(child_cells(seen.shown["padded"].children[-1], array.shape), array)


def test_one_element_and_one_feature_map(seen):
    array = READABLE["padded"].array
    assert_texts(seen.replies[ELEMENT].splitlines()[1:], array[0, 17, 1, 2:])
    assert_texts([text for _, text in indexed_cells(seen.replies[FEATURE_MAP])], array[0, 16])


@pytest.mark.parametrize("name", UNREADABLE)
def test_what_cannot_be_read_says_why(seen, name):
    assert REASONS[name] in seen.replies[indexed(name)]


def test_device_memory_says_so_in_place_of_its_values(seen):
    assert "usm_device, which the host cannot read" in seen.shown["on_device"].children[-1].text


def test_a_layout_alone_has_no_values(seen):
    assert [child.name for child in seen.shown["layout"].children] == ["data_type", "format", "size", "padding"]
    assert seen.replies["viz stats layout"].strip() == "There is no tensor in layout."
    assert "the shape is dynamic" in seen.replies["viz tensor rankless"]


def test_a_format_outside_the_enum_is_damage(seen):
    assert seen.shown["damaged"].text.startswith("<corrupt: the format is not one of")


def test_an_output_goes_by_its_own_layout(seen):
    assert_cells(indexed_cells(seen.replies[SHRUNK]), OUTPUTS["output_shrunk"].array.ravel()[:8].reshape(1, 2, 2, 2))


def test_stats_cover_a_map_of_outputs(seen):
    rows = {row["name"].split('"')[1]: row for row in json.loads(seen.replies[STATS])}
    assert list(rows) == list(OUTPUTS)
    assert len(json.loads(seen.replies[STATS])) == len(OUTPUTS)
    for name in ("output_boxes", "output_scores"):
        array, row = OUTPUTS[name].array, rows[name]
        finite = array[np.isfinite(array)].astype(float)
        assert [row["min"], row["max"], row["mean"]] == pytest.approx(
            [finite.min(), finite.max(), finite.mean()], 1e-12
        )
        assert (row["nan"], row["inf"]) == (np.isnan(array).sum(), np.isinf(array).sum())
        assert (row["dtype"], tuple(row["shape"])) == (array.dtype.name, array.shape)
    assert "usm_device" in rows["output_device"]["error"]
    assert "no data" in rows["output_missing"]["error"]


def test_nothing_else_is_written(seen):
    assert_quiet(seen)
