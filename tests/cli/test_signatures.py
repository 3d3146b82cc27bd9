"""The table of ONNX's operand names."""

import sys

from support.harness.paths import FIXTURES, ROOT
from support.harness.processes import output_of
from support.harness.tool import contents, dbgviz, onnx_visualizers, visualizers


def test_the_table_is_what_the_script_writes():
    written = output_of([sys.executable, ROOT / "scripts" / "onnx_signatures.py"])
    assert written == (ROOT / "templates" / "views" / "onnx_signatures.toml").read_text()


def test_only_outputs_with_onnx_carry_the_table():
    ring = visualizers(
        FIXTURES / "user_views/ring.cc", "--views", FIXTURES / "user_views/ring.toml", "--", "-std=c++17"
    )
    assert b"BatchNormalization" in contents(onnx_visualizers())["printers.py"]
    assert not any(b"BatchNormalization" in text for text in contents(ring).values())


def test_an_unknown_table_is_refused(tmp_path):
    views = tmp_path / "views.toml"
    views.write_text('[[view]]\ntype = "demo::Step"\noperation = { type = "x", inputs = "after", signatures = "onx" }')
    result = dbgviz("generate", FIXTURES / "graphs/graphs.cc", "--views", views, "-o", tmp_path / "out")
    assert result.returncode == 2
    assert "views.toml:3" in result.stderr
    assert "there is no table of signatures 'onx'" in result.stderr
