"""Chooses, for each object, the loaded file that describes it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..base.damage import Mismatch
from ..base.formatting import escape_unprintable
from ..target.memory import DirectMemory
from ..target.selection import modules_of
from .evidence import Evidence
from .findings import LAYOUT, MISMATCHED, SCHEMA, UNVERIFIED, VERIFIED, Verdict

if TYPE_CHECKING:
    from ..catalog.registry import Registry
    from ..catalog.types import Catalog, Type
    from ..target.modules import Modules
    from ..target.program import Program


class Verifier:
    """It serves one state of the program's object files, and one set of loaded files."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._identity = program.identity()
        self.doubts: dict[Type, Verdict] = {}  # The unverified types that objects have been taken for.
        self._modules: dict[str, Modules] = {}
        self._evidence: dict[Catalog, Evidence] = {}
        self._fitting: dict[tuple[Type, int | None], tuple[Type, Verdict]] = {}

    def forget_memory(self, program: Program) -> bool:
        """Returns whether what is known still holds."""
        for modules in self._modules.values():
            modules.forget_memory()
        return self._identity == program.identity() and all(each.forget_memory() for each in self._evidence.values())

    def modules(self, catalog: Catalog) -> Modules:
        index = catalog.index
        if index.triple not in self._modules:
            memory = DirectMemory(self._program, index.pointer_size, index.byte_order)
            self._modules[index.triple] = modules_of(self._program, memory, index.triple)
        return self._modules[index.triple]

    def evidence(self, catalog: Catalog) -> Evidence:
        if catalog not in self._evidence:
            self._evidence[catalog] = Evidence(catalog, self.modules(catalog))
        return self._evidence[catalog]

    def reconsider(self, type_: Type) -> None:
        """The debugger has named the type for the first time, so its debug info can now be looked up."""
        if type_.message is None and type_.catalog in self._evidence:
            self._fitting.pop((type_, None), None)
            self._evidence[type_.catalog].reconsider(type_)

    def is_mismatched(self, type_: Type) -> bool:
        return self.evidence(type_.catalog).verdict(type_, None).state == MISMATCHED

    def require_platform(self, type_: Type, vptr: int) -> None:
        verdict = self.evidence(type_.catalog).of_platform(vptr)
        if verdict.state == MISMATCHED:
            raise self._refusal(type_, verdict.reasons, None, is_certain=True)

    def fitting(self, type_: Type, address: int | None) -> Type:
        vptr = type_.memory.pointer(address) if address is not None and type_.has_vtable else None
        found, verdict = self._fitting.get((type_, vptr)) or self._choose(type_, vptr)
        if verdict.state == UNVERIFIED and found.is_judged:
            self.doubts[found] = verdict
        return found

    def _choose(self, type_: Type, vptr: int | None) -> tuple[Type, Verdict]:
        verdicts = {type_: self.evidence(type_.catalog).verdict(type_, vptr)}
        for rival in () if verdicts[type_].state == VERIFIED else type_.catalog.registry.find_all(type_.name):
            verdicts[rival] = self.evidence(rival.catalog).verdict(rival, vptr)
        fit = [each for each, verdict in verdicts.items() if verdict.state != MISMATCHED]
        if not fit:
            return self._instead_of(type_, verdicts[type_].reasons, vptr)
        best = fit[0] if len(fit) == 1 or vptr is None else self._best_of(fit, verdicts, vptr)
        self._fitting[type_, vptr] = best, verdicts[best]
        return best, verdicts[best]

    def _instead_of(self, type_: Type, difference: str, vptr: int | None) -> tuple[Type, Verdict]:
        """No loaded file fits."""
        raise self._refusal(type_, difference, vptr, is_certain=True)

    def _best_of(self, types: list[Type], verdicts: dict[Type, Verdict], vptr: int) -> Type:
        """Among equals the first wins, unless the program may well have several classes of this name."""
        from ..target.embedded_printers import EmbeddedPrinters

        evidence = self.evidence(types[0].catalog)
        files = [EmbeddedPrinters(path) for home in evidence.homes(vptr) if home.is_same_as_file for path in home.paths]

        def merit(type_: Type) -> tuple[bool, ...]:
            is_embedded = any(file.include(type_.catalog.index.id) for file in files)
            return verdicts[type_].state == VERIFIED, is_embedded, LAYOUT in verdicts[type_].proven

        best = max(types, key=merit)
        if any(merit(best)[:2]) or all(merit(each) != merit(best) or each.is_same_as(best) for each in types):
            return best
        lacks_tables = best.message is not None and not best.message.is_lite and SCHEMA not in verdicts[best].proven
        if lacks_tables or evidence.has_several(best):
            raise self._refusal(
                best, "the loaded files disagree about it, and nothing tells which is right", None, is_certain=False
            )
        return best

    def _refusal(
        self, type_: Type, reason: str, vptr: int | None, is_certain: bool, outcome: str = "shown raw"
    ) -> Mismatch:
        """The first time for a file, it also warns."""
        catalog = type_.catalog
        if catalog not in catalog.registry.warned:
            evidence, remedy = (
                self.evidence(catalog),
                "Run `dbgviz generate` again with this build's headers and flags.",
            )
            if not is_certain:
                remedy = "Load only the file for the module that you are debugging, or build with debug info."
            elif vptr and evidence.has_several(type_):
                remedy = (
                    f"Several modules have this class. Run `dbgviz generate` with the headers of "
                    f"{evidence.file_of(vptr)}, and load the result too."
                )
            warning = (
                f"warning: the visualizers made from {catalog.index.title} {'do' if is_certain else 'may'} not match "
                f"this program's {type_.name}: {reason}. Such types are {outcome}. {remedy}"
            )
            self.warn_once(catalog.registry, catalog, warning)
        return Mismatch(type_.name, reason, is_certain)

    def warn_once(self, registry: Registry, cause: Catalog | str, text: str) -> None:
        if cause not in registry.warned:
            registry.warned.add(cause)
            self._program.warn(escape_unprintable(text))
