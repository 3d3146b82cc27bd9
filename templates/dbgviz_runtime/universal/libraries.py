"""The stored catalogs of other libraries than protobuf. Each is for one build, which is known by its code."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from ..base.damage import or_damage
from ..catalog.stored import StoredLibrary, stored_libraries

if TYPE_CHECKING:
    from ..catalog.generated_file import GeneratedFile
    from ..catalog.registry import Registry
    from ..catalog.types import Catalog, Type
    from ..target.modules import Module, Modules


class Libraries:
    def __init__(self, modules: Modules, registry: Registry) -> None:
        self._modules, self._stored = modules, stored_libraries(registry.stored_libraries, registry)

    @cached_property
    def builds(self) -> dict[Module, StoredLibrary | None]:
        """Each module that has the name of a stored library, with the catalog of that very build if there is one."""
        found: dict[Module, StoredLibrary | None] = {}
        for module in self._modules:
            named = [each for each in self._stored if (module.name or module.file_name).startswith(each.module)]
            if named:
                mark = or_damage(module.code_mark)
                found[module] = next((each for each in named if each.mark == mark), None)
        return found

    @property
    def file(self) -> GeneratedFile | None:
        """With two builds in one program, nothing says which of them made an object."""
        chosen = set(self.builds.values())
        build = chosen.pop() if len(chosen) == 1 else None
        return None if build is None else build.file

    def find(self, name: str) -> Type | None:
        return None if self.file is None else self.file.find(name)

    def has(self, catalog: Catalog) -> bool:
        return "builds" in vars(self) and self.file is not None and self.file.catalog is catalog

    def why_not(self) -> str:
        """It is empty if a catalog has been chosen."""
        if self.file is not None or not self._stored:
            return ""
        names = " and ".join(each.file_name for each in self.builds)
        known = " and ".join(each.title for each in self._stored)
        remedy = f"run `dbgviz generate` for this build, as {self._stored[0].page} shows"
        if any(not each.has_constants() or each.may_have_foreign_constants() for each in self.builds):
            return f"the debugger lacks the very file of {names} that the program has used"
        if len(self.builds) > 1:
            return f"this program has several builds of one library, {names}; {remedy}"
        subject = f"{names} is another build" if names else f"this program has no {self._stored[0].module}"
        return f"the universal files know only {known}, and {subject}; {remedy}"
