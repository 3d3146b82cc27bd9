"""The test that docs/internals/testing.md gives as a pattern."""

import pytest

from support.harness.debuggers import SETTINGS, observe
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.harness.tool import visualizers
from support.oracles.pages import example
from support.oracles.reports import reports_of

IMPORTED = {"pytest": pytest, "SETTINGS": SETTINGS, "FIXTURES": FIXTURES}
IMPORTED.update({function.__name__: function for function in (observe, plain_program, visualizers, reports_of)})

exec(example("docs/internals/testing.md", "@pytest"), IMPORTED, globals())
