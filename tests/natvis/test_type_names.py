"""Entries have the names that a PDB gives their types, by clang's CodeView."""

import re

import pytest

from natvis.reading import parse, text_of
from support.harness.caching import once
from support.harness.paths import FIXTURES
from support.harness.processes import output_of
from support.harness.programs import compile_object
from support.harness.tool import visualizers

SOURCE = FIXTURES / "natvis/type_names.cc"
MICROSOFT, MINGW = "--target=x86_64-pc-windows-msvc", "--target=x86_64-w64-mingw32"

pytestmark = pytest.mark.xdist_group("natvis-names")


@once
def codeview_names(target):
    listing = output_of(
        ["llvm-readobj-19", "--codeview", compile_object("clang", SOURCE, [target, "-gcodeview", "-ffreestanding"])]
    )
    types = listing.partition("CodeViewTypes")[2]
    return set(re.findall(r"^ +Name: (spelt::(?:Of|Holding)<.*>)$", types, re.MULTILINE))


def names_of_entries(library, *flags):
    out = visualizers(
        SOURCE, "--views", SOURCE.with_suffix(".toml"), "--natvis-stl", library, "--", "-ffreestanding", *flags
    )
    return [[each.get("Name") for each in (entry, *entry.findall("AlternativeType"))] for entry in parse(text_of(out))]


@pytest.mark.parametrize("flags", [(MICROSOFT,), ()], ids=["parsed-for-windows", "parsed-for-linux"])
def test_the_default_flavour_spells_names_as_clangs_pdb_does(flags):
    assert len(codeview_names(MICROSOFT)) >= len(re.findall(r"^(Of|Holding)<", SOURCE.read_text(), re.MULTILINE)) > 0
    assert {names[0] for names in names_of_entries("msvc", *flags)} == codeview_names(MICROSOFT)


def test_a_file_for_mingw_also_has_the_names_of_its_pdb():
    """Debuggers ignore the spaces in a name."""
    spelt = {name.replace(" ", "") for names in names_of_entries("libstdc++", MINGW) for name in names}
    assert {name.replace(" ", "") for name in codeview_names(MINGW)} <= spelt


def test_the_spellings_of_microsofts_compiler_are_alternatives():
    """That compiler cannot run here. WinDbg's engine respells these names so."""
    alternatives = {names[0]: names[1:] for names in names_of_entries("msvc", MICROSOFT)}
    assert alternatives["spelt::Of<unsigned long long>"] == ["spelt::Of<unsigned __int64>"]
    assert alternatives["spelt::Of<const char *>"] == ["spelt::Of<char const *>"]
    assert alternatives[f"spelt::Holding<unsigned long long,{2**64 - 1}>"] == ["spelt::Holding<unsigned __int64,-1>"]
    assert alternatives["spelt::Holding<bool,1>"] == []
