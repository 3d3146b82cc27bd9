"""For a target that the Python runtime cannot read, only the natvis file is of use, and dbgviz says so."""

import pytest

from support.harness.debuggers import GDB, LLDB
from support.harness.processes import describe, run
from support.harness.tool import dbgviz, generate


@pytest.fixture
def inputs(tmp_path):
    (tmp_path / "point.h").write_text("struct Point { int x; };")
    (tmp_path / "point.toml").write_text('[[view]]\ntype = "Point"\nsummary = "x={x}"\n')
    return tmp_path / "point.h", "--views", tmp_path / "point.toml", "--"


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("msp430", "its pointers have 2 bytes, not 4 or 8"),
        ("wasm32-wasi", "its object files are none of ELF, PE and Mach-O"),
        ("powerpc64-ibm-aix", "its object files are none of ELF, PE and Mach-O"),
        ("nvptx64-nvidia-cuda", "its pointers lead into several address spaces"),
        ("arm64e-apple-macos", "its objects hold signed pointers to their vtables"),
    ],
)
def test_the_python_files_are_refused(target, reason, inputs, tmp_path):
    out = generate(tmp_path / "out", *inputs)
    result = dbgviz("generate", "-o", out, *inputs, f"--target={target}")
    assert result.returncode == 0, describe(result)
    assert "warning: dbgviz cannot read a program for " in result.stderr
    assert reason in result.stderr
    assert '<Type Name="Point"' in (out / "visualizers.natvis").read_text()
    for name in ("printers.py", "formatters.py"):
        assert reason in (out / name).read_text()
        assert "Point" not in (out / name).read_text()


def test_a_refused_file_says_why_in_the_debugger(inputs, tmp_path):
    dbgviz("generate", "-o", tmp_path, *inputs, "--target=msp430")
    gdb = run([*GDB, "-ex", f"source {tmp_path / 'printers.py'}"])
    lldb = run([*LLDB, "-o", f"command script import {tmp_path / 'formatters.py'}"])
    for result in (gdb, lldb):
        assert result.returncode == 0, describe(result)
        assert "warning: dbgviz cannot read a program for msp430" in result.stderr


@pytest.mark.parametrize(
    "target",
    ["armv7m-none-eabi", "arm64-apple-macos", "i686-w64-mingw32", "aarch64-pc-windows-msvc", "arm64ec-pc-windows-msvc"],
)
def test_elf_pe_and_mach_o_targets_are_not_refused(target, inputs, tmp_path):
    out = generate(tmp_path / "out", *inputs, f"--target={target}")
    assert "install_in_lldb" in (out / "formatters.py").read_text()
