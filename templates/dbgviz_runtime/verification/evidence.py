"""Gathers the evidence about the types of one catalog.

A verdict on an object with a vtable belongs to the module that owns the vtable, since two modules may each have their
own class of one name.
"""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Iterator

from ..base.damage import Damage, Unavailable
from ..catalog.dynamic_types import is_vtable_of
from .findings import (
    LAYOUT,
    LIBRARY,
    MISMATCHED,
    NO_EVIDENCE,
    RELEASE,
    SCHEMA,
    UNVERIFIED,
    VERIFIED,
    Finding,
    Verdict,
    doubt,
)
from .platforms import abi_differences, compare_library, library_of, machine_differences
from .releases import compare_release, is_protobuf, linked_protobuf

if TYPE_CHECKING:
    from ..catalog.types import Catalog, Type
    from ..target.modules import Module, Modules
    from .debug_info import Compared
    from .full_messages import FullMessages
    from .lite_messages import LiteMessages
    from .tables import ProgramTables


class Evidence:
    def __init__(self, catalog: Catalog, modules: Modules) -> None:
        self.catalog, self.modules, self._program = catalog, modules, modules.program
        self._verdicts: dict[tuple[Type, int | None], Verdict] = {}
        self._nearest: dict[tuple[Type, Module | None], Verdict] = {}  # Of the messages that views use.
        self._runtimes: dict[Module, Verdict] = {}
        self._has_messages = False  # Some message has been found to fit, and so have the containers inside it.
        self.of_machine = Verdict(machine_differences(catalog.index, modules))

    @cached_property
    def _full(self) -> FullMessages:
        from .full_messages import FullMessages

        return FullMessages(self.catalog, self.modules)

    @cached_property
    def _lite(self) -> LiteMessages:
        from .lite_messages import LiteMessages

        return LiteMessages(self.catalog, self.modules)

    @property
    def tables(self) -> ProgramTables:
        return self._full.tables

    def forget_memory(self) -> bool:
        """Returns whether the evidence still holds. It does not if it was sought before the program had set it up."""
        return "_full" not in vars(self) or self.tables.forget_memory()

    def reconsider(self, type_: Type) -> None:
        self._verdicts.pop((type_, None), None)

    def verdict(self, type_: Type, vptr: int | None) -> Verdict:
        """Of the objects with this vtable, or else of the copy of the class that fits best.

        It raises Damage for a vtable that is not the message's own.
        """
        if self.of_machine.state == MISMATCHED:
            return self.of_machine
        is_container = type_.is_part and "::protobuf::" in type_.name
        if is_container and self._has_messages:
            return NO_EVIDENCE
        if is_container and self.of_containers.state == MISMATCHED:
            return self.of_containers
        if (type_, vptr) not in self._verdicts:
            self._verdicts[type_, vptr] = self._new_verdict(type_, vptr)
        verdict = self._verdicts[type_, vptr]
        self._has_messages |= type_.message is not None and vptr is not None and verdict.state != MISMATCHED
        return verdict

    def of_platform(self, vptr: int) -> Verdict:
        """Whether the machine and the vtable's ABI are those that the catalog is for."""
        return self.of_machine if self.of_machine.state == MISMATCHED else Verdict(abi_differences(self.modules, vptr))

    def present_verdict(self, type_: Type) -> Verdict:
        """Of the copy that fits best, now that more of the program may have been seen."""
        self.reconsider(type_)
        return self.verdict(type_, None)

    def mismatched_parts(self) -> list[tuple[Type, Verdict]]:
        return [
            (type_, each) for (type_, _), each in self._verdicts.items() if type_.is_part and each.state == MISMATCHED
        ]

    def mismatched_copies(self) -> list[tuple[Type, str, Verdict]]:
        """Each with the file of its module. Only those whose objects have been looked at are known."""
        return [
            (type_, self.file_of(vptr), each)
            for (type_, vptr), each in self._verdicts.items()
            if vptr and each.state == MISMATCHED
        ]

    def file_of(self, vptr: int) -> str:
        homes = self.homes(vptr)
        return re.split(r"[\\/]", homes[-1].paths[0])[-1] if homes and homes[-1].paths else "another module"

    def has_several(self, type_: Type) -> bool:
        """Whether more than one module has a class of this name."""
        return len({homes[-1] for homes, _ in self.copies(type_) if homes}) > 1

    def _new_verdict(self, type_: Type, vptr: int | None) -> Verdict:
        if vptr is not None and (platform := self.of_platform(vptr)).state == MISMATCHED:
            return platform
        compared: Compared = set()
        if type_.message is None:
            own = Verdict(self._class_findings(type_, vptr, compared), LAYOUT)
        else:
            own = self._own_message_verdict(type_, vptr)
        premises = type_.premises
        if premises is None or own.state == MISMATCHED:
            return own
        from .premises import compare_messages, compare_premises

        homes = [] if vptr is None else self.homes(vptr)
        home = homes[-1] if homes else None
        tables = self.tables if premises.schema_enums and not self.catalog.is_lite else None
        more = chain(
            compare_messages(type_, premises, lambda message: self._nearest_verdict(message, home)),
            compare_premises(type_, premises, self.modules, home, tables, {shape for shape, _ in compared}),
        )
        # Where the type itself has too little evidence, further doubts would only hide that.
        wanted = (each for each in more if each.differs or own.state == VERIFIED)
        return Verdict(chain(own.findings, wanted), *own.needed)

    def _nearest_verdict(self, message: Type, home: Module | None) -> Verdict:
        if (message, home) not in self._nearest:
            homes, vtable = next(self.copies(message, home), ([], 0))
            self._nearest[message, home] = self._message_verdict(message, homes, vtable, True)
        return self._nearest[message, home]

    def _own_message_verdict(self, type_: Type, vptr: int | None) -> Verdict:
        if vptr is not None:
            is_named = is_vtable_of(type_, vptr, self.modules)
            return self._message_verdict(type_, self.homes(vptr), vptr, is_named)
        best = None
        for homes, vtable in self.copies(type_):
            verdict = self._message_verdict(type_, homes, vtable, True)
            if best is None or verdict.state == VERIFIED or (verdict.state, best.state) == (UNVERIFIED, MISMATCHED):
                best = verdict
            if best.state == VERIFIED:
                break
        return best or self._message_verdict(type_, [], 0, True)

    def homes(self, vptr: int) -> list[Module]:
        """Where a class's evidence may be. A module may hold a mere copy of a library's vtable."""
        owner = self.modules.at(vptr)
        if owner is None:
            return []
        return [owner, *self.modules.origins_of_vtable(owner, vptr, lambda each: is_protobuf(each.name))]

    def copies(self, type_: Type, near: Module | None = None) -> Iterator[tuple[list[Module], int]]:
        """The homes and the vtable of each class of this name that can be found without an object of it.

        One in the module `near` comes first.
        """
        known = set() if near else {vptr for each, vptr in self._verdicts if each is type_ and vptr}
        yield from ((self.homes(vptr), vptr) for vptr in known)
        if type_.message is not None and not type_.message.is_lite:
            with suppress(Damage):
                for module, vptr in self._full.copies(type_, near):
                    yield from () if vptr in known else [([module], vptr)]
                    known.add(vptr)
        if known and not (type_.message and type_.message.is_lite):
            return
        for module in self.modules.starting_with(near):
            vptr = module.find_vtable(type_.name) or 0
            # The loader may not have filled in the vtable yet, and a library's is unused if it has been copied.
            yield from [(self.homes(vptr), vptr)] if vptr and vptr not in known else ()

    def _class_findings(self, type_: Type, vptr: int | None, compared: Compared) -> Iterator[Finding]:
        # A container's name has no one spelling, so it waits until the debugger has spelt it.
        is_container = type_.is_part and type_.view is not None and type_.view.is_described
        if (is_container and type_.name not in self.catalog.registry.debugger_names) or type_.shape is None:
            return
        from .debug_info import compare_class

        homes = [] if vptr is None else self.homes(vptr)
        for module in [*homes, None]:
            findings = list(compare_class(type_, self.modules, module, compared))
            if findings:
                yield from findings
                return
            if homes and len(list(self.copies(type_))) > 1:
                return  # Other debug info may be about another module's class.

    def _message_verdict(self, type_: Type, homes: list[Module], vptr: int, is_named: bool) -> Verdict:
        return Verdict(self._message_findings(type_, homes, vptr, is_named), SCHEMA, LAYOUT, RELEASE, LIBRARY)

    def _message_findings(self, type_: Type, homes: list[Module], vptr: int, is_named: bool) -> Iterator[Finding]:
        assert type_.message is not None
        if not homes:
            from .debug_info import compare_message

            yield from compare_message(type_, self.modules, None)
            return
        if any(each.may_have_foreign_constants() for each in homes):
            yield doubt(f"{homes[0].paths[0]} is not the build that made this core")
            return
        home = next((each for each in homes if linked_protobuf(each)), homes[0])
        runtime = self.of_runtime(home, type_.message.is_lite)
        yield from runtime.findings if runtime.state == MISMATCHED else ()
        if type_.message.is_lite:
            yield from self._lite.findings(type_, homes, vptr)
        else:
            yield from self._full.findings(type_, homes, vptr, is_named)
        yield from runtime.findings

    def of_runtime(self, module: Module, is_lite: bool) -> Verdict:
        """Whether the protobuf that a module uses lays out strings and containers as the catalog has them."""
        if module not in self._runtimes:
            self._runtimes[module] = Verdict(self._runtime_findings(module, is_lite), RELEASE, LIBRARY)
        return self._runtimes[module]

    def _runtime_findings(self, module: Module, is_lite: bool) -> Iterator[Finding]:
        index, name = self.catalog.index, linked_protobuf(module)
        if name:
            library = self.modules.named(name, module)
            yield compare_release(name, library, index.protobuf_version or 0)
            found = None if library is None else library_of(library, is_shared=True)
            yield (
                doubt(f"{name} does not tell its standard library") if found is None else compare_library(found, index)
            )
            return
        from .static_runtime import library_findings, table_findings

        yield from library_findings(self.catalog, module) if is_lite else ()
        with suppress(Unavailable):
            yield from () if is_lite else table_findings(self.catalog, self.tables, module)
        yield doubt("protobuf is linked statically, so nothing names its release")

    @cached_property
    def of_containers(self) -> Verdict:
        """Protobuf's containers do not say which module made them, so they must fit at least one."""
        if self.catalog.index.protobuf_version is None:
            return NO_EVIDENCE
        libraries = [each for each in self.modules if is_protobuf(each.name)]
        verdicts = [self.of_runtime(each, False) for each in libraries]
        if verdicts and all(each.state == VERIFIED for each in verdicts):
            return verdicts[0]
        is_lite = self.catalog.is_lite
        for module in self.modules:
            if not linked_protobuf(module) and self._has_own_protobuf(module, is_lite):
                verdicts.append(self.of_runtime(module, is_lite))
        return min(verdicts, key=lambda each: each.state == MISMATCHED, default=NO_EVIDENCE)

    def _has_own_protobuf(self, module: Module, is_lite: bool) -> bool:
        if module is self.modules.executable and not is_lite and any(self.tables.files(module)):
            return True
        return module.find_vtable("google::protobuf::MessageLite") is not None
