"""The files in generated/ are what the tool writes today. Run with UPDATE_DROP_INS=1 to rewrite them."""

import os

import pytest

from support.harness.paths import NEWEST_ONNX_SCHEMA, ROOT
from support.harness.tool import contents, onnx_visualizers, visualizers


def assert_current(name, fresh_directory):
    directory, fresh = ROOT / "generated" / name, contents(fresh_directory)
    if os.environ.get("UPDATE_DROP_INS"):
        directory.mkdir(exist_ok=True)
        for file, content in fresh.items():
            (directory / file).write_bytes(content)
    stored = contents(directory)
    assert [file for file in {*fresh, *stored} if fresh.get(file) != stored.get(file)] == []


def test_drop_ins_for_debians_onnx():
    assert_current("onnx-1.12-protobuf-3.21.12", onnx_visualizers())


@pytest.mark.only_releases("7.35.1")
def test_drop_ins_for_the_newest_onnx(release):
    assert_current("onnx-1.24-protobuf-7.35.1", visualizers(NEWEST_ONNX_SCHEMA, "--protoc", release.protoc))
