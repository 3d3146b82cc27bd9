"""Fixtures that between them hold an object of every built-in view, and the variables that lead to those."""

import pickle
from typing import Callable, NamedTuple

import pytest

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import Setting, observe
from support.harness.paths import FIXTURES, ROOT
from support.harness.programs import Program
from support.harness.tool import onnx_visualizers, visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import assert_quiet
from support.subjects import (
    cldnn_stand_in,
    containers,
    everyday,
    grpc_service,
    onert_package,
    onnx_models,
    onnxruntime_inference,
    onnxruntime_session,
    tflite,
)
from support.subjects.onnx_networks import networks_program
from support.subjects.sink import sink_build
from support.subjects.storage import storage_subject
from support.subjects.well_known import events_program, well_known_visualizers


class Subject(NamedTuple):
    build: Callable  # Gives the program and its visualizers.
    variables: str
    group: str  # Of the tests that generate the same visualizers.
    is_slow: bool = False
    paths: str = ""  # More objects, which only `viz` can reach.


def _sink(release=SYSTEM, lite=False):
    build = sink_build(obtain(release), lite)
    return build.program, visualizers(*build.inputs, "--", *build.release.compile_flags)


def _storage(name, release):
    subject = storage_subject(name, obtain(release))
    return subject.program, visualizers(subject.header, "--strict", "--", *subject.release.compile_flags)


def _well_known():
    return events_program(obtain(SYSTEM)), well_known_visualizers(obtain(SYSTEM), "event")


def _onnx():
    files = onnx_models.model_files({"everything": onnx_models.everything(), "nested": onnx_models.nested()})
    return networks_program(files), onnx_visualizers()


def _onnxruntime():
    return onnxruntime_session.program(), onnxruntime_session.generated()


def _onnxruntime_client():
    return onnxruntime_inference.running(onnxruntime_inference.small_model()), onnxruntime_session.generated()


def _statuses():
    program, generated = containers.abseil_containers(obtain(SYSTEM))
    return Program(program.executable, ("statuses",)), generated


def _descriptors(release):
    return everyday.payloads(obtain(release)), everyday.payloads_visualizers(obtain(release))


def _cldnn():
    source = FIXTURES / "cldnn" / "memories.cc"
    generated = visualizers(source, "--views", source.with_suffix(".toml"), "--", "-std=c++17")
    return cldnn_stand_in.program(), generated


_SINK = "assorted only_unknown defaults"
_KNOWN = " ".join(f"well_known_ways[{way}]" for way in range(4))
_DESCRIPTORS = "descriptor letters speed enumeration enumerator oneof file service method"
_HALVES = " ".join(f"onnxruntime::{name}@&halves._M_elems[4]" for name in ("MLFloat16", "BFloat16"))
_MEMORIES = " ".join(f'network.memories["{name}"]' for name in ("attached", "locked_buffer", "unknown"))
_MEMORIES += ' network.outputs["output_scores"]'
SUBJECTS = {
    "protobuf": Subject(_sink, f"{_SINK} stale_table", "sink-full"),
    "protobuf-large": Subject(_sink, "proto2 maps tree_bucket well_known", "sink-full", True, _KNOWN),
    "protobuf-lite": Subject(lambda: _sink(lite=True), _SINK, "sink-lite", True, "maps"),
    "well-known": Subject(_well_known, "event packed twice", "well_known", True),
    "std": Subject(lambda: containers.standard_containers("libstdc++"), "held", "containers"),
    "libc++": Subject(lambda: containers.standard_containers("libc++"), "held", "containers", True),
    "abseil": Subject(lambda: containers.abseil_containers(obtain(SYSTEM)), "held", "containers", True),
    "onnx": Subject(_onnx, "models[0] models[1]", "onnx_graphs"),
    "onnxruntime": Subject(
        _onnxruntime, "finished part node floats integers strings sequence", "onnxruntime", True, _HALVES
    ),
    "tflite": Subject(
        lambda: (tflite.stand_in_program(), tflite.stand_in_visualizers()),
        "interpreter first input convolution",
        "tflite_stand_in",
    ),
    "cldnn": Subject(_cldnn, "padded layout on_device bounded", "cldnn", True, _MEMORIES),
    "onert": Subject(
        lambda: (onert_package.stand_in_program(), visualizers(onert_package.STAND_IN, "--", "-std=c++17")),
        "session graph conv kernel",
        "onert-stand-in",
        True,
    ),
    "onnxruntime-client": Subject(_onnxruntime_client, "session handle borrowed inputs", "onnxruntime", True),
    "statuses": Subject(_statuses, "failed detailed some none", "containers", True),
    "descriptors": Subject(lambda: _descriptors(SYSTEM), _DESCRIPTORS, "payloads", True),
    "descriptors-7.35.1": Subject(lambda: _descriptors("7.35.1"), _DESCRIPTORS, "payloads", True),
    "grpc": Subject(
        lambda: grpc_service.contexts(SYSTEM),
        "failed short_slice long_slice buffer compressed server client finished",
        "grpc views",
        True,
    ),
    "protobuf-7.35.1": Subject(lambda: _sink("7.35.1"), f"{_SINK} stale_table chunked_cords", "sink-full", True),
    "weak-fields": Subject(lambda: _storage("weak", SYSTEM), "linked dropped", "weak", True),
    "micro-strings": Subject(lambda: _storage("micro", "7.35.1"), "on_heap on_arena", "micro", True),
}


def each_subject(names=SUBJECTS):
    def marks(subject):
        return [pytest.mark.xdist_group(subject.group), *[pytest.mark.full] * subject.is_slow]

    return pytest.mark.parametrize("subject", [pytest.param(name, marks=marks(SUBJECTS[name])) for name in names])


def run_inside(debugger, subject, function, expressions, *arguments):
    return run_in(debugger, *SUBJECTS[subject].build(), function, expressions, *arguments)


def run_in(debugger, program, loaded, function, expressions, *arguments):
    """Calls a function of in_debugger.py in a live program, and gives the file that it wrote."""
    file = scratch_directory() / "result"
    paths = [str(ROOT / "templates"), str(ROOT / "tests")]
    arguments = ", ".join(map(repr, (str(file), expressions.split(), *arguments)))
    call = f"in_debugger.{function}(in_debugger.{debugger.title()}(), {arguments})"
    script = f"import sys; sys.path[:0] = {paths}; from garbage import in_debugger; {call}"
    command = f"{'python' if debugger == 'gdb' else 'script'} {script}"
    seen = observe(Setting(debugger, on_core=False), program, loaded, (), (command,))
    assert file.exists(), seen.replies[command] + seen.console
    assert_quiet(seen)
    return file


@once
def snapshot_of(subject, is_full):
    """The fake memory, and the specimens in it."""
    roots = f"{SUBJECTS[subject].variables} {SUBJECTS[subject].paths}"
    return pickle.loads(run_inside("gdb", subject, "take_snapshot", roots, 4 if is_full else 1).read_bytes())
