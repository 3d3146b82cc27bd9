"""Validates a natvis file by Microsoft's schema."""

import os

from support.harness.processes import describe, run
from support.obtain.unavailable import UnavailableError


def assert_valid(out):
    schema = os.environ.get("NATVIS_XSD")
    if not schema:
        raise UnavailableError("NATVIS_XSD does not name a copy of Visual Studio's natvis.xsd")
    result = run(["xmllint", "--noout", "--nonet", "--schema", schema, out / "visualizers.natvis"])
    assert result.returncode == 0, describe(result)
