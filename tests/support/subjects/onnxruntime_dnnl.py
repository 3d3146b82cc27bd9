"""Debian 13's ONNX Runtime, stopped by GDB inside its stripped DNNL provider."""

from __future__ import annotations

import json
import shlex
from pathlib import Path

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import DRIVERS, GDB, STOP
from support.harness.paths import CONTRIB, FIXTURES
from support.harness.processes import describe, run
from support.harness.programs import compile_object, link
from support.obtain import debian
from support.oracles.squeezenet import SQUEEZENET
from support.subjects.onnxruntime_recipe import recipe_flags

SUITE = "trixie"
INTERNALS = CONTRIB / "onnxruntime/internals.h"
PROVIDER = "libonnxruntime_providers_dnnl.so"
HEADER_PACKAGES = (
    "libonnx-dev",
    "libprotobuf-dev",
    "libmsgsl-dev",
    "libflatbuffers-dev",
    "libhowardhinnant-date-dev",
    "libboost1.83-dev",
    "libsafeint-dev",
)

# After two destructors, GetDataTransfer and GetExternalDataLoader.
GET_CAPABILITY = f'$virtual_function("{PROVIDER}", "N11onnxruntime21DnnlExecutionProviderE", 4)'
# On x86-64 the first argument follows the place for the result and `this`.
GRAPH_VIEWER = "(onnxruntime::GraphViewer*)$rdx"


def runtime() -> debian.Tree:
    return debian.packages(SUITE, "libonnxruntime-dev")


def header_flags() -> tuple[str, ...]:
    source = debian.upstream_source(SUITE, "onnxruntime")
    include = debian.packages(SUITE, *HEADER_PACKAGES, with_dependencies=False).include
    return recipe_flags("debian", "--source", source, "--include", include)


@once
def executable() -> Path:
    tree = runtime()
    main = compile_object("gcc", FIXTURES / "onnxruntime_dnnl/session.cc", ["-std=c++17", f"-isystem{tree.include}"])
    # The provider has a search path of its own, so it finds oneDNN only if that is already loaded.
    libraries = [tree.libraries / "libonnxruntime.so", min(tree.libraries.glob("libdnnl.so.*"))]
    return link("gcc", "dnnl_session", [main], ["-Wl,--no-as-needed", *map(str, libraries), *tree.link_flags])


def ask(on_core: bool, visualizers: Path, *commands: str) -> dict[str, str]:
    """What each command prints at the first instruction of DnnlExecutionProvider::GetCapability."""
    directory = scratch_directory()
    (directory / "request.json").write_text(json.dumps({"expressions": [], "commands": commands}))
    stop = [f"core-file {_core()}"] if on_core else _run_to_provider()
    _gdb(directory, [f"source {visualizers / 'printers.py'}", *stop, f"source {DRIVERS / 'gdb_driver.py'}"])
    return json.loads((directory / "reply.json").read_text())["replies"]


@once
def _core() -> Path:
    core = scratch_directory() / "core"
    _gdb(core.parent, [*_run_to_provider(), f"gcore {core}"])
    return core


def _run_to_provider() -> list[str]:
    return [
        f"break {STOP}",
        f"run {shlex.quote(str(SQUEEZENET))}",
        f"source {DRIVERS / 'gdb_vtables.py'}",
        f"break *{GET_CAPABILITY}",
        "continue",
    ]


def _gdb(directory: Path, steps: list[str]) -> None:
    script = directory / "steps.gdb"  # In a script, unlike on the command line, any error ends the run.
    script.write_text("\n".join(steps))
    result = run([*GDB, "-x", script, executable()], directory, {"DEBUGINFOD_URLS": ""})
    if result.returncode != 0 or "Traceback" in result.stderr:
        raise RuntimeError(describe(result))
