"""The natvis files that WinDbg's engine is given for a mingw program."""

import pytest

from natvis.translating import for_libstdcxx
from support.harness.tool import visualizers

each_flavour = pytest.mark.parametrize("library", ["libstdc++", "msvc"])


def natvis_of(library, *inputs, flags):
    file = visualizers(*inputs, "--natvis-stl", library, "--", *flags) / "visualizers.natvis"
    return for_libstdcxx(file, on_linux=False) if library == "msvc" else file
