"""Makes the internal headers of a packaged ONNX Runtime parse as they did when it was built.

Writes the headers that the package lacks into a folder, and prints the compiler flags, one on a line.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
from pathlib import Path

STAND_INS = Path(__file__).resolve().with_name("stand_ins.h")
HEADERS_THAT_CONDA_LACKS = (
    "onnxruntime_config.h",
    "core/common/flatbuffers.h",
    "core/common/path_string.h",
    "core/common/type_list.h",
    "core/framework/allocator_stats.h",
    "core/framework/prepacked_weights_container.h",
    "core/framework/session_options.h",
    "core/graph/function_template.h",
    "core/graph/ort_format_load_options.h",
    "core/session/abi_key_value_pairs.h",
)
SESSION_HEADERS = ("core/framework/stream_execution_context.h", "core/session/inference_session.h")
ONNX_SCHEMAS = ("onnx/onnx-ml.proto", "onnx/onnx-operators-ml.proto", "onnx/onnx-data.proto")
COMMON_FLAGS = ("-std=c++17", "-DNDEBUG", "-DONNX_ML=1", "-DONNX_NAMESPACE=onnx", "-DONNX_API=")


def prepare_conda(package: Path, protobuf: Path, abseil: Path, out: Path) -> list[str]:
    """ONNX's messages are compiled here, because their layout depends on the protobuf inside the library."""
    schema = _find(package, f"lib/python*/site-packages/{ONNX_SCHEMAS[0]}")
    protoc = _find(protobuf, "bin/protoc")
    for name in (*HEADERS_THAT_CONDA_LACKS, *SESSION_HEADERS):
        stand_ins = STAND_INS.with_name("session_stand_ins.h") if name in SESSION_HEADERS else STAND_INS
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_text(f'#include "{stand_ins}"\n')
    subprocess.run([str(protoc), f"-I{schema.parents[1]}", f"--cpp_out=lite:{out}", *ONNX_SCHEMAS], check=True)
    folders = (out, _find(package, "include/onnxruntime"), abseil / "include", package / "include")
    return [*COMMON_FLAGS, f"-isystem{protobuf / 'include'}", *(f"-I{folder}" for folder in folders)]


def prepare_debian(source: Path, include: Path, out: Path) -> list[str]:
    folders = (_find(source, "include/onnxruntime"), source / "onnxruntime", out, include, include / "safeint")
    # CMake writes this header, and nothing in it bears on a layout.
    out.mkdir(parents=True, exist_ok=True)
    (out / "onnxruntime_config.h").touch()
    return [*COMMON_FLAGS, "-DDISABLE_ABSEIL", *(f"-I{folder}" for folder in folders)]


def _find(folder: Path, pattern: str) -> Path:
    found = sorted(folder.glob(pattern))
    if not found:
        sys.exit(f"error: {folder} has no {pattern}")
    return found[0]


def _absolute(path: str) -> Path:
    return Path(path).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    origins = parser.add_subparsers(dest="origin", required=True)
    conda = origins.add_parser("conda", help="conda-forge's onnxruntime-cpp 1.24.2")
    conda.add_argument("--package", type=_absolute, required=True, help="the environment that has it, and onnx")
    conda.add_argument("--protobuf", type=_absolute, required=True, help="an environment with libprotobuf 3.21.12")
    conda.add_argument("--abseil", type=_absolute, required=True, help="an environment with libabseil 20250814")
    debian = origins.add_parser("debian", help="Debian 13's ONNX Runtime 1.21")
    debian.add_argument("--source", type=_absolute, required=True, help="the unpacked source package")
    debian.add_argument("--include", type=_absolute, default="/usr/include", help="its dependencies' headers")
    for origin in (conda, debian):
        origin.add_argument("--out", type=_absolute, required=True, help="the folder for the added headers")
    options = parser.parse_args()
    if options.origin == "conda":
        flags = prepare_conda(options.package, options.protobuf, options.abseil, options.out)
    else:
        flags = prepare_debian(options.source, options.include, options.out)
    print(*flags, sep="\n")


if __name__ == "__main__":
    main()
