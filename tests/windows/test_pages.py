"""Replays the manual's commands for Windows. The standard library's headers are a stand-in for Microsoft's."""

import pytest

from support.harness.debuggers import LLDB, core_of, each
from support.harness.minidumps import minidump_of
from support.harness.processes import describe, output_of
from support.harness.tool import visualizers
from support.harness.windows_tool import dbgviz_exe
from support.harness.wine import SYSTEM_DLLS, windows_path
from support.obtain import mingw
from support.oracles.pages import example, exchanges_in
from support.oracles.reports import Reports
from support.subjects.microsoft_stand_in import include_folders, library_folders
from support.subjects.windows_sink import windows_onnx_build

pytestmark = pytest.mark.full


@pytest.mark.parametrize(
    "line",
    [
        example("docs/guide/installing.md", "C:\\tools"),
        example("docs/guide/visual-studio.md", "dbgviz generate"),
        example("docs/reference/command-line.md", "dbgviz generate gen"),
    ],
    ids=["installing", "visual studio", "reference"],
)
def test_generating(line, tmp_path):
    (tmp_path / "order.proto").write_text(example("docs/guide/visual-studio.md", "syntax"))
    (tmp_path / "gen").mkdir()
    output_of(["protoc", "--cpp_out=gen", "order.proto"], tmp_path)
    line = line.replace(r"C:\protobuf\bin", windows_path(mingw.protobuf_for_mingw()))
    line = line.replace(r"C:\protobuf\include", windows_path(include_folders()[-1]))
    library = [f"/external:I{windows_path(folder)}" for folder in library_folders()]
    include = ";".join(map(windows_path, include_folders()))
    result = dbgviz_exe(*line.split()[1:], *library, cwd=tmp_path, INCLUDE=include)
    assert (result.returncode, "warning" in result.stderr) == (0, False), describe(result)
    assert '<Type Name="shop::Order"' in (tmp_path / "viz/visualizers.natvis").read_text()


@pytest.mark.xdist_group("lldb-minidump-messages")
def test_a_minidump_in_lldb(tmp_path):
    build = windows_onnx_build(False)
    (tmp_path / "viz").symlink_to(visualizers(*build.inputs, "--", *build.release.compile_flags))
    (tmp_path / "app.dmp").symlink_to(core_of(build.program))
    session = example("docs/guide/debuggers.md", "(lldb)")
    session = session.replace("folder/of/the/dlls", str(SYSTEM_DLLS)).replace("app.exe", str(build.program.executable))
    output_of([*LLDB, *each("-o", [command for command, _ in exchanges_in(session)])], tmp_path)
    held = Reports(minidump_of(build.program).output.read_text())
    assert (tmp_path / "model.onnx").read_bytes() == held.content("model")
