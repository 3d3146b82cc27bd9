"""All that a class's view shows is compared with debug info, and the machine with the debugger's own."""

import shutil

import pytest

from support.checks.staleness import STATUS, state, warnings
from support.harness.debuggers import ON_CORES, observe
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.harness.tool import generate, visualizers
from support.obtain import libcxx

SOURCES = FIXTURES / "staleness"
VIEWS = ("--views", SOURCES / "gauge.toml")
# Each edit keeps the class's size and its own members' offsets.
EDITS = {
    "member type": ("int total = 5", "float total = 5", "member total is int of 4 bytes, not float"),
    "sign": ("int total = 5", "unsigned total = 5", "member total is signed, not unsigned"),
    "bit-field": ("ready : 3", "ready : 2", "member "),
    "bases": ("Serial, Revision", "Revision, Serial", "is missing or has moved"),
    "enumerator": ("kIdle, kBusy", "kIdle, kPaused, kBusy", "member mode has no enumerator kPaused"),
    "nested class": ("int low = 1;\n  int high = 2", "int high = 1;\n  int low = 2", "member detail.high is at offset"),
    "behind a pointer": (
        "int reading = 3;\n  int spare",
        "int spare = 3;\n  int reading",
        "member sensor.reading",
    ),
    "class of a member": ("Detail detail", "Sensor detail", "member detail is Detail, not Sensor"),
    "element type": ("vector<int>", "vector<float>", "member samples"),
}

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.xdist_group("gauge"),
    pytest.mark.parametrize("setting", ON_CORES, ids=str),
]
both_compilers = pytest.mark.parametrize("compiler", ["gcc", "clang"])


def look(setting, generated, compiler="gcc", flags=()):
    return observe(setting, plain_program("staleness/gauge.cc", compiler, flags), generated, ("gauge",), (STATUS,))


def assert_mismatched(seen, reason):
    (warning,) = warnings(seen)
    assert reason in warning
    assert state(seen) == "mismatched"
    assert "reading=" not in seen.printed["gauge"]


@both_compilers
def test_the_matching_class_is_verified(setting, compiler):
    seen = look(setting, visualizers(SOURCES / "gauge.h", *VIEWS), compiler)
    assert (state(seen), warnings(seen)) == ("verified", [])
    assert "reading=3" in seen.printed["gauge"]


@both_compilers
@pytest.mark.parametrize("edit", EDITS)
def test_a_change_that_moves_no_member_is_caught(edit, setting, compiler, tmp_path):
    old, new, reason = EDITS[edit]
    assert old in (SOURCES / "gauge.h").read_text()
    (tmp_path / "gauge.h").write_text((SOURCES / "gauge.h").read_text().replace(old, new))
    assert_mismatched(look(setting, generate(tmp_path / "out", tmp_path / "gauge.h", *VIEWS), compiler), reason)


def test_another_signedness_of_char_is_caught(setting):
    if setting.debugger == "lldb":
        pytest.skip("LLDB takes the sign of a plain char from the machine, and not from debug info")
    seen = look(setting, visualizers(SOURCES / "gauge.h", *VIEWS), flags=("-funsigned-char",))
    assert_mismatched(seen, "member level is unsigned, not signed")


def test_another_standard_library_is_caught(setting):
    seen = look(setting, visualizers(SOURCES / "gauge.h", *VIEWS, "--", *libcxx.compile_flags()))
    assert_mismatched(seen, "member samples is std::vector, not std::__1::vector")


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("aarch64-linux-gnu", "its processor is x86, not AArch64"),
        ("powerpc64-linux-gnu", "it is little-endian, not big-endian"),
        ("i386-linux-gnu", "its pointers have 8 bytes, not 4"),
        ("x86_64-pc-windows-msvc", "it is in the ELF format, and so not for x86_64-pc-windows-msvc"),
    ],
)
def test_another_machine_is_caught(target, reason, setting, tmp_path):
    """Other machines' C++ libraries are not installed, so the vector is left out of what the generator reads."""
    header = (
        (SOURCES / "gauge.h").read_text().replace("#include <vector>", "").replace("std::vector<int> samples{6};", "")
    )
    (tmp_path / "gauge.h").write_text(header)
    generated = generate(tmp_path / "out", tmp_path / "gauge.h", *VIEWS, "--", f"--target={target}")
    assert_mismatched(look(setting, generated), reason)


def test_a_built_in_view_is_compared_too(setting, tmp_path):
    """The program and its header are stand-ins for TensorFlow Lite's."""
    source = shutil.copytree(FIXTURES / "tflite", tmp_path / "tflite") / "stand_in.h"
    program = plain_program("tflite/stand_in.cc", "gcc")
    matching = observe(setting, program, generate(tmp_path / "same", source), (), (STATUS,))
    assert state(matching) == "verified", matching.replies[STATUS]
    assert "size_t bytes;" in source.read_text()
    source.write_text(source.read_text().replace("size_t bytes;", "long spare;\n  size_t bytes;"))
    stale = observe(setting, program, generate(tmp_path / "other", source), (), (STATUS,))
    assert state(stale) == "mismatched"
    assert "TfLiteTensor" in stale.replies[STATUS]
