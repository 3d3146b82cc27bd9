"""Debian 13's ONNX Runtime, stopped in GetCapability of its stripped DNNL provider, against the `onnx` package."""

import re

import pytest

from support.harness.caching import once
from support.harness.tool import visualizers
from support.oracles.squeezenet import assert_attributes_are_the_models, assert_graph_is_the_models
from support.subjects import onnxruntime_dnnl as dnnl

pytestmark = [
    pytest.mark.full,
    pytest.mark.xdist_group("onnxruntime-dnnl"),
    pytest.mark.parametrize("on_core", [False, True], ids=["live", "core"]),
]

LISTING = f"viz graph {dnnl.GRAPH_VIEWER}"
PRINT = f"print *{dnnl.GRAPH_VIEWER}"
WITHOUT_DEBIANS_FLAG = "-UDISABLE_ABSEIL"


@once
def replies(on_core, *flags):
    generated = visualizers(dnnl.INTERNALS, "--", *dnnl.header_flags(), *flags)
    return dnnl.ask(on_core, generated, "frame", LISTING, PRINT)


def test_the_stop_is_in_the_stripped_provider(on_core):
    assert re.match(rf"#0 .* in \?\? \(\) from .*/{dnnl.PROVIDER}", replies(on_core)["frame"])


def test_graph_is_the_models(on_core):
    listing = replies(on_core)[LISTING]
    assert_graph_is_the_models(listing)
    assert_attributes_are_the_models(listing)


def test_the_handle_expands(on_core):
    printed = replies(on_core)[PRINT]
    assert 'graph "squeezenet_old", nodes=105' in printed
    assert "corrupt" not in printed


def test_generating_without_debians_flag_is_reported(on_core):
    report = r"<corrupt: .*compiler flags may differ>\n?"
    assert re.fullmatch(rf"\$1 = {report}", replies(on_core, WITHOUT_DEBIANS_FLAG)[PRINT])
    assert re.fullmatch(rf"error: viz graph: .*: {report}", replies(on_core, WITHOUT_DEBIANS_FLAG)[LISTING])
