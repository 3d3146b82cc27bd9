"""conda-forge's OpenVINO with its GPU plugin, and PoCL to run that without a GPU."""

from __future__ import annotations

from pathlib import Path

from support.harness.programs import Program, compile_object, link
from support.obtain.conda import conda_prefix
from support.subjects.cldnn_stand_in import SOURCES

# They need different releases of hwloc, so each has a prefix of its own.
OPENVINO = ("libopenvino=2026.4.0", "libopenvino-intel-gpu-plugin", "libopenvino-onnx-frontend")
POCL = ("pocl-cpu=7.1",)


def client(model: Path, input_file: Path, memory: str) -> Program:
    libraries = conda_prefix(*OPENVINO) / "lib"
    main = compile_object("gcc", SOURCES / "plugin_client.cc", ["-std=c++17"])
    flags = [f"-L{libraries}", f"-Wl,--disable-new-dtags,-rpath,{libraries}", "-rdynamic", "-Wl,--no-as-needed"]
    flags += [str(min(libraries.glob(name))) for name in ("libopenvino_c.so*", "libOpenCL.so*")]
    arguments = (conda_prefix(*POCL) / "etc" / "OpenCL" / "vendors", model, input_file, memory)
    return Program(link("gcc", "plugin_client", [main], flags), tuple(map(str, arguments)))
