"""`--views NAME`, with a stand-in for DLPack's header. The real libraries are in debuggers/inference_runtimes."""

import re

import pytest

from support.harness.paths import ROOT
from support.harness.tool import dbgviz, generate
from support.subjects.dlpack import DLPACK_STAND_IN

NAMES = sorted(each.stem for each in (ROOT / "templates/named_views").iterdir())


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tensor.h").write_text(DLPACK_STAND_IN)
    return tmp_path


def test_they_are_used_only_when_named_and_are_no_dependency(folder):
    assert "nothing to show" in dbgviz("generate", "tensor.h", cwd=folder).stderr
    (folder / "dlpack").mkdir()
    out = generate(folder / "out", "tensor.h", "--views", "dlpack", "--depfile", "rule.d", cwd=folder)
    assert "dlpack.toml" in (out / "printers.py").read_text()
    assert "dlpack" not in (folder / "rule.d").read_text()


def test_a_file_of_that_name_wins(folder):
    (folder / "dlpack").write_text('[[view]]\ntype = "DLTensor"\nsummary = "my own"\n')
    assert (
        "my own" in (generate(folder / "out", "tensor.h", "--views", "dlpack", cwd=folder) / "printers.py").read_text()
    )


def test_a_library_that_the_inputs_lack_gets_one_warning(folder):
    result = dbgviz("generate", "tensor.h", "--views", "dlpack", "--views", "eigen", cwd=folder)
    assert (result.returncode, result.stderr.count("warning"), "uses the library" in result.stderr) == (0, 1, True)


def test_a_wrong_name_lists_the_right_ones_and_cmake_knows_the_same(folder):
    error = dbgviz("generate", "tensor.h", "--views", "eigne", cwd=folder).stderr
    assert f"one of: {', '.join(NAMES)}" in error
    assert (
        re.findall(r'MATCHES "\^\((.*?)\)', (ROOT / "cmake/package/AddVisualizers.cmake").read_text())[0].split("|")
        == NAMES
    )
