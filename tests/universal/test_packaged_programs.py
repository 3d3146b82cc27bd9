"""Messages in programs that nobody here built. The oracle is each program's own serializer, called at the stop."""

import platform
import re
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest
from google.protobuf import descriptor_pb2
from google.protobuf.compiler import plugin_pb2

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import GDB, ON_CORES, each, observe
from support.harness.paths import ONNX_MODELS, ONNX_SCHEMA
from support.harness.processes import output_of
from support.harness.programs import Program
from support.harness.tool import universal_files
from support.obtain.conda import conda_prefix
from support.oracles.message_expectations import assert_quiet

OF_MESSAGE = "google::protobuf::MessageLite::"
SERIALIZE = "_ZNK6google8protobuf11MessageLite25SerializeToFileDescriptorEi"
SCHEMA = (f"-I{ONNX_SCHEMA.parent}", ONNX_SCHEMA.name)

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(platform.machine() != "x86_64", reason="it names the register of an x86-64 function's argument"),
]


class Run(NamedTuple):
    executable: Path
    arguments: tuple
    function: str  # Its first argument is the message.
    input: Path = Path("/dev/null")
    skipped_calls: int = 0


def protoc_writing_descriptors():
    return Run(Path("/usr/bin/protoc"), (*SCHEMA, "-o/dev/null"), f"{OF_MESSAGE}SerializeToCodedStream")


def protoc_decoding():
    model = ONNX_MODELS / "node/test_loop11/model.onnx"
    return Run(
        Path("/usr/bin/protoc"), (*SCHEMA, "--decode=onnx.ModelProto"), "google::protobuf::TextFormat::Print", model
    )


def orc_importing():
    """Its sixth message is the file's footer."""
    table = scratch_directory() / "table.csv"
    table.write_text("".join(f"{n},city {n % 7},{n / 8}\n" for n in range(5000)))
    arguments = ("struct<id:bigint,city:string,price:double>", table, table.with_suffix(".orc"))
    program = conda_prefix("orc=1.9.2", "libprotobuf=4.25.3") / "bin/csv-import"
    return Run(program, arguments, f"{OF_MESSAGE}SerializeToZeroCopyStream", skipped_calls=6)


def protobuf_c_answering():
    descriptors = scratch_directory() / "descriptors"
    output_of(["protoc", *SCHEMA, f"-o{descriptors}"])
    files = descriptor_pb2.FileDescriptorSet.FromString(descriptors.read_bytes()).file
    request = plugin_pb2.CodeGeneratorRequest(file_to_generate=[ONNX_SCHEMA.name], proto_file=files)
    descriptors.write_bytes(request.SerializeToString())
    program = conda_prefix("protobuf-c=1.5.2", "libprotobuf=6.33.5") / "bin/protoc-gen-c"
    return Run(program, (), f"{OF_MESSAGE}SerializeToFileDescriptor", descriptors)


@once
def stopped(make_run):
    """The program, its core, the message's address, and its bytes."""
    run, folder = make_run(), scratch_directory()
    arguments = shlex.join(map(str, run.arguments))
    steps = [
        *("set breakpoint pending on", f"break {run.function}", f"ignore 1 {run.skipped_calls}"),
        *(f"run {arguments} <{run.input} >/dev/null 9>{folder}/expected", "delete", f"gcore {folder}/core"),
        *("print/x $rdi", f"call ((char (*)(long, int)) {SERIALIZE})($, 9)"),
    ]
    [address] = re.findall(r"^\$1 = (0x\w+)", output_of([*GDB, *each("-ex", steps), run.executable]), re.MULTILINE)
    return Program(run.executable), folder / "core", address, (folder / "expected").read_bytes()


@pytest.mark.parametrize("setting", ON_CORES, ids=str)
@pytest.mark.parametrize(
    ("make_run", "version", "a_line"),
    [
        (protoc_writing_descriptors, "3.21.12", '    name: "ModelProto"'),
        (protoc_decoding, "3.21.12", '    op_type: "Loop"'),
        pytest.param(orc_importing, "4.25.3", "numberOfRows: 5000", marks=pytest.mark.full),
        pytest.param(protobuf_c_answering, "6.33.5", '  name: "onnx.pb-c.h"', marks=pytest.mark.full),
    ],
    ids=lambda each: getattr(each, "__name__", ""),
)
def test_a_bare_address_gives_the_programs_own_bytes(make_run, version, a_line, setting, tmp_path):
    program, core, address, expected = stopped(make_run)
    commands = (f"viz save {address} {tmp_path}/saved.pb", f"viz text {address}", "viz status")
    seen = observe(setting, program, universal_files(), (), commands, core)
    assert_quiet(seen)
    assert a_line in seen.replies[commands[1]].splitlines()
    assert (tmp_path / "saved.pb").read_bytes() == expected
    assert f"as stored for protobuf {version} with libstdc++\n" in seen.replies["viz status"]
