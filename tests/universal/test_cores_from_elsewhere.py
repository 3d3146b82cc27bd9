"""A production core is opened on another machine, where its libraries are in another place, missing, or rebuilt."""

import re
import shutil

import pytest

from garbage.cores import as_by_the_kernel
from support.harness.debuggers import GDB, ON_CORES, core_of, each, loading
from support.harness.processes import output_of, run
from support.harness.programs import Program, link
from support.harness.tool import universal_files
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects.parcels import parcel_library, parcel_objects, parcel_visualizers

pytestmark = [pytest.mark.thorough, pytest.mark.parametrize("setting", ON_CORES, ids=str)]


@pytest.fixture
def library(tmp_path):
    (tmp_path / "built").mkdir()
    return shutil.copy(parcel_library(obtain(SYSTEM), False), tmp_path / "built/libparcel.so")


@pytest.fixture
def replies(setting, library, tmp_path):
    """The core is made first. Then the test changes the library, and calls this."""
    release = obtain(SYSTEM)
    program = Program(link("gcc", "parcel", [parcel_objects(release, False)[0], library], release.link_flags(False)))
    listing = output_of([*GDB, "-ex", "info proc mappings", program.executable, core_of(program)])
    mappings = [[int(n, 16) for n in pair] for pair in re.findall(r"^ *(0x\w+) +(0x\w+) .* /", listing, re.MULTILINE)]
    core = as_by_the_kernel(core_of(program), mappings, tmp_path / "core")

    def ask(command, loaded=None):
        steps = [loading(setting.debugger, loaded or universal_files())]
        if setting.debugger == "gdb":
            steps += [f"set solib-search-path {tmp_path}/moved", f"file {program.executable}", f"core-file {core}"]
        else:
            steps += [f"settings set target.exec-search-paths {tmp_path}/moved"] * (tmp_path / "moved").exists()
            steps += [f"target create {program.executable} --core {core}"]
        result = run([*setting.launcher, *each("-ex" if setting.debugger == "gdb" else "-o", [*steps, "up", command])])
        return result.stdout + result.stderr

    return ask


def test_a_library_that_has_moved_is_read_where_it_is(replies, library, tmp_path):
    library.parent.rename(tmp_path / "moved")
    assert 'city: "Oslo"' in replies("viz text parcel.label")
    assert "\n  verified: " in replies("viz status", parcel_visualizers(obtain(SYSTEM), False))


def test_a_library_that_is_missing_is_named(replies, library):
    library.unlink()
    assert re.search(
        r"the debugger has not found (libparcel.so|a library), which holds", replies("viz text parcel.label")
    )
    assert re.search(r"has not found their files: (libparcel.so|a library)\n", replies("viz status"))


def test_a_library_that_was_rebuilt_is_not_believed(replies, library):
    shutil.copy(parcel_library(obtain(SYSTEM), False, "retyped"), library)
    assert re.search("is not the build that made this core|has not found", replies("viz text parcel.label"))
