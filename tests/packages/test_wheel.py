"""The wheel of `./dev wheel`, which must need nothing of this machine but an old glibc."""

import re
import sys
import zipfile
from pathlib import Path

import pytest

from support.harness import tool
from support.harness.caching import once, scratch_directory
from support.harness.paths import ROOT, SCHEMAS, USER_CACHE
from support.harness.processes import describe, output_of, run
from support.obtain.conda import conda_prefix
from support.oracles.pages import example
from support.subjects.installations import assert_command_module_and_cmake_package_work

GLIBC_LIBRARIES = {"ld-linux-x86-64.so.2", "libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "librt.so.1"}

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("wheel")]


@once
def wheel():
    return (
        ROOT
        / re.search(r"Built (\S+\.whl)", output_of(example("docs/guide/installing.md", "./dev wheel").split(), ROOT))[1]
    )


@once
def native_folder():
    """Unpacked where a path has a space and an accent."""
    folder = scratch_directory() / "José's packages"
    output_of([sys.executable, "-m", "pip", "install", "--no-index", "--target", folder, wheel()])
    return folder / "dbgviz/native"


def test_it_is_one_small_file_for_every_python():
    assert wheel().name.endswith("-py3-none-manylinux_2_28_x86_64.whl")
    assert wheel().stat().st_size < 100e6


def test_it_loads_only_glibc_and_what_it_carries():
    loaded = dict(re.findall(r"(\S+) => (.+) \(0x", output_of(["ldd", native_folder() / "dbgviz"])))
    outside = {name for name, path in loaded.items() if Path(path).resolve().parent != native_folder().resolve()}
    assert outside <= GLIBC_LIBRARIES
    assert "libclang.so.13" in loaded.keys() - outside
    program = (native_folder() / "dbgviz").read_bytes()
    assert [each for each in (ROOT, USER_CACHE) if bytes(each) in program] == []


def test_each_library_has_its_licence():
    licences = native_folder() / "licences"
    listed = re.findall(r"(?m)^(lib\S+): (\S+) ", (licences / "README.txt").read_text())
    assert len(listed) == len(list(native_folder().glob("lib*.so*"))) > 0
    packages = [*(package for _, package in listed), "cli11", "fmtlib", "nlohmann-json3", "pugixml", "tomlplusplus"]
    assert [each for each in packages if not any((licences / each).iterdir())] == []
    assert "dbgviz/native/clang/include/stddef.h" in zipfile.ZipFile(wheel()).namelist()


def test_on_glibc_2_28_it_writes_what_this_build_does(tmp_path):
    glibc = next(conda_prefix("sysroot_linux-64=2.28").glob("*/sysroot/lib64"))
    # A loader that is run by name counts as the program, so it too must lie beside the builtin headers.
    loader = native_folder() / "loader"
    loader.write_bytes((glibc / "ld-linux-x86-64.so.2").read_bytes())
    loader.chmod(0o755)
    command = [loader, "--library-path", glibc, native_folder() / "dbgviz", "generate", SCHEMAS / "shop.proto"]
    result = run([*command, "-o", tmp_path / "old"], None, {"LD_BIND_NOW": "1"})
    assert result.returncode == 0, describe(result)
    assert str(glibc / "libc.so.6") in output_of([*command[:3], "--list", command[3]])
    assert tool.contents(tmp_path / "old") == tool.contents(tool.generate(tmp_path / "here", SCHEMAS / "shop.proto"))


@pytest.mark.parametrize("python", ["3.8", "3.14"])
def test_it_works_in_the_oldest_and_the_newest_python(python, tmp_path):
    output_of([conda_prefix(f"python={python}") / "bin/python", "-m", "venv", tmp_path / "environment"])
    script = f"source {tmp_path}/environment/bin/activate\n{example('docs/guide/installing.md', 'pip install')}"
    assert "generate" in tool.in_shell(script, wheel().parent, PIP_NO_INDEX="1")
    assert_command_module_and_cmake_package_work(tmp_path / "environment", tmp_path)
