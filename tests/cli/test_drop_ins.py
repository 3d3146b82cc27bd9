"""The files in generated/ are what the tool writes today, and scripts/refresh_drop_ins.py keeps them so."""

import shutil
import sys

import pytest

from support.harness.paths import ROOT
from support.harness.processes import describe, run
from support.harness.tool import contents
from support.subjects.drop_ins import DROP_INS, FOR_DEBIAN, NEWEST_PROTOBUF

GENERATED = ROOT / "generated"
UNIVERSAL = "universal"
NEEDS_CATALOGS = "run ./dev refresh --catalogs"

pytestmark = pytest.mark.xdist_group("drop-ins")


def try_refresh(*arguments):
    return run([sys.executable, ROOT / "scripts/refresh_drop_ins.py", *arguments])


def refresh(*arguments):
    result = try_refresh(*arguments)
    assert result.returncode == 0, describe(result)


def differing(first_folder, second_folder):
    first, second = contents(first_folder), contents(second_folder)
    return sorted(file for file in {*first, *second} if first.get(file) != second.get(file))


@pytest.fixture(scope="module")
def refreshed(tmp_path_factory):
    copy = shutil.copytree(GENERATED, tmp_path_factory.mktemp("drop-ins") / "generated")
    refresh(copy)
    return copy


def test_every_folder_has_a_recipe():
    assert sorted(folder.name for folder in GENERATED.iterdir() if folder.is_dir()) == sorted([*DROP_INS, UNIVERSAL])


@pytest.mark.parametrize("name", [*DROP_INS, UNIVERSAL])
def test_the_runtime_is_todays(name, refreshed):
    assert differing(GENERATED / name, refreshed / name) == [], "run ./dev refresh"


def test_a_quick_refresh_equals_full_generation_for_debians_onnx(refreshed):
    assert differing(refreshed / FOR_DEBIAN, DROP_INS[FOR_DEBIAN]()) == [], NEEDS_CATALOGS


@pytest.mark.also_in_ci(NEWEST_PROTOBUF)
@pytest.mark.only_releases(NEWEST_PROTOBUF)
@pytest.mark.usefixtures("release")
def test_refreshing_the_catalogs_equals_a_quick_refresh_in_every_folder(refreshed, tmp_path):
    refresh("--catalogs", tmp_path)
    for name in DROP_INS:
        assert differing(refreshed / name, tmp_path / name) == [], NEEDS_CATALOGS


def test_a_quick_refresh_replaces_an_edited_runtime(tmp_path):
    fresh = DROP_INS[FOR_DEBIAN]()
    edited = shutil.copytree(fresh, tmp_path / FOR_DEBIAN)
    for script in edited.glob("*.py"):
        script.write_bytes(script.read_bytes().replace(b"import sys\n", "import sys  # Café.\n\n".encode()))
    assert differing(edited, fresh) == ["formatters.py", "printers.py"]
    refresh(tmp_path)
    assert differing(edited, fresh) == []


@pytest.mark.parametrize("damage", ["<<<<<<< HEAD\n", "pass\n"])
def test_a_script_without_a_catalog_is_named_and_nothing_is_written(damage, tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder/printers.py").write_text("install('index', 'types')\n")
    (tmp_path / "folder/formatters.py").write_text(damage)
    before = contents(tmp_path / "folder")
    result = try_refresh(tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith(f"error: {tmp_path / 'folder/formatters.py'} ")
    assert contents(tmp_path / "folder") == before
