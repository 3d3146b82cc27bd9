"""The stored catalogs are what the generator makes of each release's headers today."""

import json

import pytest

from support.obtain.protobuf_releases import CONDA_VERSIONS, number_of, stored_text, stored_versions
from support.subjects.stored_catalogs import LIBRARIES, TRIPLES, catalogs_of, decoded, encoded

NEVER_PACKAGED = {22, 30}  # By conda-forge.


@pytest.mark.every_stored_release
@pytest.mark.also_in_ci("7.35.1")
@pytest.mark.only_releases(*stored_versions())
def test_making_them_again_changes_nothing(release):
    assert decoded(stored_text())[release.version] == catalogs_of(release.version), "run ./dev store"


def test_the_file_is_as_the_script_writes_it():
    text = stored_text()
    assert encoded(decoded(text)) == text
    assert len(set(text.splitlines())) == text.count("\n")


def test_every_series_is_there_for_each_library_and_processor():
    headings = json.loads(stored_text().partition("\n")[0])
    wanted = set(range(8, max(map(number_of, CONDA_VERSIONS)) + 1)) - NEVER_PACKAGED
    found = {(number_of(each["package"]), each["library"], each["target"]) for each in headings}
    assert found == {(series, library, triple) for series in wanted for library in LIBRARIES for triple in TRIPLES}
