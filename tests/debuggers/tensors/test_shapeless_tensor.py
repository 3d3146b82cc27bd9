"""A shape that is no list of numbers must not pass for that of a scalar."""

from support.harness.debuggers import Setting, observe
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.harness.tool import generate


def test_a_shape_with_only_plain_fields_is_refused(tmp_path):
    views = tmp_path / "grid.toml"
    views.write_text('[[view]]\ntype = "Grid"\ntensor = { shape = "extents", data = "cells" }\n')
    out = generate(tmp_path / "viz", FIXTURES / "tensors/shapeless_tensor.cc", "--views", views)
    seen = observe(
        Setting("gdb", False), plain_program("tensors/shapeless_tensor.cc", "gcc"), out, (), ("viz tensor grid",)
    )
    assert "Extents, which has no view as a list of numbers" in seen.replies["viz tensor grid"]
