"""WinDbg's engine on minidumps of the kitchen sink and of ONNX, against protobuf's own reports and the onnx package."""

import pytest

from natvis import onnx_cases
from natvis.readings import WindbgReading
from natvis.walk_expectations import MISSING_NOTE, Expectations
from support.harness.minidumps import minidump_of
from support.harness.windbg import shown_by_windbg
from support.oracles.reports import Reports, pool_of
from support.subjects.onnx_tensors import TYPES
from support.subjects.windows_sink import windows_graph_build, windows_onnx_build, windows_sink_build
from windbg.flavours import each_flavour, natvis_of

pytestmark = pytest.mark.windbg
onnx_group = pytest.mark.xdist_group("windbg-onnx")
sink_group = pytest.mark.xdist_group("windbg-sink")


def shown(build, library, *expressions):
    file = natvis_of(library, build.generated / "all.h", flags=(*build.release.compile_flags, f"-I{build.generated}"))
    return shown_by_windbg(build.program, file, expressions, whole=True)


def assert_shows_reports(build, library, **differences):
    held = Reports(minidump_of(build.program).output.read_text())
    pool = pool_of(build.generated / "descriptors.pb")

    def as_its_class(name):
        """The engine cannot tell the class behind a pointer from mingw's vtables."""
        real = held.message(name, pool).DESCRIPTOR.full_name.replace(".", "::")
        return f"*({real}*){name}" if name.endswith("]") else name

    names = {as_its_class(name): name for name in held.names()}
    seen = shown(build, library, *names)
    assert seen
    expectations = Expectations(WindbgReading(), has_library_classes=False, finds_real_classes=False, **differences)
    failures = expectations.failures(seen, lambda expression: held.message(names[expression], pool))
    assert not failures, "\n".join(failures)


@sink_group
@each_flavour
@pytest.mark.parametrize("lite", [False, True], ids=["full", "lite"])
def test_every_protobuf_feature(library, lite):
    assert_shows_reports(windows_sink_build(lite, described=True), library, is_lite=lite)


@sink_group
def test_fields_whose_classes_clang_leaves_out_do_not_pass_for_unset():
    assorted = shown(windows_sink_build(False), "libstdc++", "assorted")["assorted"]
    assert assorted.text == "sink.Sink"
    assert assorted.children[-1].text == MISSING_NOTE


@onnx_group
@each_flavour
def test_onnx_models(library):
    assert_shows_reports(windows_onnx_build(False, described=True), library, has_views=True)


def graph(library):
    build = windows_graph_build(onnx_cases.graph_file())
    return onnx_cases.graph_in_windbg(lambda expressions: shown(build, library, *expressions))


@onnx_group
@each_flavour
@pytest.mark.parametrize("type_name", TYPES)
def test_tensor_values_agree_with_the_onnx_package(library, type_name):
    onnx_cases.assert_tensors_of_type(graph(library), TYPES[type_name], WindbgReading())


@onnx_group
@each_flavour
def test_onnx_summaries_and_notes(library):
    onnx_cases.assert_summaries(graph(library))
    for name in onnx_cases.NOTED:
        onnx_cases.assert_note(graph(library), name, WindbgReading(), library)
