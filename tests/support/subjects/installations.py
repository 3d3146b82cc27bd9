"""What the Python package must be able to do, however it was installed."""

import os
import shutil
from pathlib import Path

from support.harness import tool
from support.harness.paths import FIXTURES, ROOT
from support.harness.processes import describe, output_of, run

PROJECT = FIXTURES / "outside_project"
USE_API = "import dbgviz, sys; dbgviz.generate(sys.argv[1], 'api', views=sys.argv[2])"


def assemble(folder: Path, checkout: Path = ROOT) -> Path:
    """Puts the package together from a checkout and its build, as a wheel holds it. Gives the program in it."""
    package = shutil.copytree(checkout / "python/dbgviz", folder / "dbgviz")
    (package / "native").mkdir()
    return Path(shutil.copy(checkout / "build/dbgviz", package / "native"))


def assert_command_module_and_cmake_package_work(environment: Path, tmp_path: Path) -> None:
    programs = environment / "bin"
    inputs = (PROJECT / "stack.h", PROJECT / "stack.toml")
    output_of([programs / "dbgviz", "generate", inputs[0], "--views", inputs[1], "-o", "command"], tmp_path)
    output_of([programs / "python", "-c", USE_API, *inputs], tmp_path)
    assert tool.contents(tmp_path / "api") == tool.contents(tmp_path / "command")
    assert b"used={used}" in tool.contents(tmp_path / "api")["visualizers.natvis"]
    assert list(environment.glob("lib/*/site-packages/dbgviz/py.typed"))

    activated = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    result = run(["cmake", "-S", PROJECT, "-B", "build", "-G", "Ninja", "-DSTACK_DEPTH=2"], tmp_path, activated)
    assert result.returncode == 0, describe(result)
    assert "Covered 1 message and 1 type" in output_of(["cmake", "--build", "build"], tmp_path)
