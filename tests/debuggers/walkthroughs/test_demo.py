"""The demo runs the commands of docs/guide/finding-a-nan.md, which must show what they really print."""

import re

import numpy as np
import onnx
import pytest

from support.harness.caching import once
from support.harness.paths import ONNX_MODELS, ROOT
from support.harness.processes import describe, run
from support.oracles.pages import example, examples
from support.oracles.pictures import pixels_of

PICTURE = ROOT / "docs/guide/finding-a-nan.png"

pytestmark = pytest.mark.xdist_group("demo")


@once
def demo_output():
    result = run([ROOT / "scripts" / "demo.sh"])
    assert result.returncode == 0, describe(result)
    return result.stdout


def without_file_sizes(text):
    """They depend on the zlib at hand."""
    return re.sub(r"Saved \d+ bytes", "Saved", text)


def test_the_demo_begins_with_before_and_after():
    assert re.search(r"Before:.*<incomplete type>.*After:.*Conv.*viz stats", demo_output(), re.DOTALL)


def test_the_page_shows_the_real_output_and_picture():
    exchanges = "".join(
        examples(
            "docs/guide/finding-a-nan.md",
            "(gdb) select-frame function main\n(gdb) viz stats model",
            "(gdb) viz tensor model",
            "(gdb) viz graph model",
        )
    )
    assert example("docs/guide/finding-a-nan.md", "$ gdb") in demo_output()
    assert "viz graph" in exchanges
    assert without_file_sizes(exchanges) + "\nTo look around" in without_file_sizes(demo_output())
    assert np.array_equal(pixels_of(ROOT / "build/demo/weight.png"), pixels_of(PICTURE))


def test_the_hunt_ends_at_the_filter_that_was_pruned():
    model = onnx.load(ONNX_MODELS / "pytorch-operator/test_operator_conv/model.onnx")
    weight = onnx.numpy_helper.to_array(model.graph.initializer[0])
    assert f"first NaN at [{(weight**2).sum(axis=(1, 2, 3)).argmin()},0,0,0]" in demo_output()
