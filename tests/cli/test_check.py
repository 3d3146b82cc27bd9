"""`dbgviz generate --check`."""

import shutil

import pytest

from support.harness.caching import once, scratch_directory
from support.harness.tool import OUTPUT_FILES, contents, dbgviz, generate
from support.subjects.parcels import CURRENT, schema_text


def schema(directory, revision):
    (directory / "parcel.proto").write_text(schema_text(revision))
    return directory / "parcel.proto"


@once
def fresh_output():
    directory = scratch_directory()
    return generate(directory / "out", schema(directory, CURRENT))


@pytest.fixture
def out(tmp_path):
    return shutil.copytree(fresh_output(), tmp_path / "out")


def check(out, revision=CURRENT):
    before = contents(out)
    result = dbgviz("generate", "--check", "-o", out, schema(out.parent, revision))
    assert contents(out) == before
    return result.returncode, [line.strip() for line in result.stdout.splitlines()[1:-1]]


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"], ids=["lf", "crlf"])
def test_fresh_output_passes(out, newline):
    for path in out.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", newline))
    assert check(out) == (0, [])


def test_only_the_changed_type_is_named(out):
    assert check(out, "padded") == (1, [*(f"{name} differs" for name in OUTPUT_FILES), "changed: post::Label"])


def test_missing_and_edited_files_are_named(out):
    (out / "visualizers.natvis").unlink()
    (out / "printers.py").write_text("'''")
    assert check(out) == (1, ["printers.py differs", "visualizers.natvis is missing"])


def test_missing_folder_is_not_made(tmp_path):
    assert dbgviz("generate", "--check", "-o", tmp_path / "out", schema(tmp_path, CURRENT)).returncode == 1
    assert not (tmp_path / "out").exists()


def test_bad_input_is_not_staleness(out):
    assert dbgviz("generate", "--check", "-o", out, out / "absent.h").returncode == 2
