"""Lets the printers in a rebuilt binary take the place of those in its earlier builds.

GDB runs an embedded script once for each name, and never undoes it. So each build's script has its own name, and one
that comes back after another has to be restored here.
"""

from __future__ import annotations

from ...catalog.generated_file import GeneratedFile
from ...target.embedded_printers import EmbeddedPrinters
from .state import registry


def keep_current(path: str, files: list[GeneratedFile], needed_elsewhere: list[GeneratedFile]) -> None:
    """`files` are those that any build at `path` has brought."""
    embedded = EmbeddedPrinters(path)
    if not embedded.exist():
        return
    for file in files:
        if embedded.include(file.index.id):
            registry.put_first(file)
        elif file not in needed_elsewhere:
            registry.unload(file)
