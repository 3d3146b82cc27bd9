"""Gathers the evidence about each type, once for each state of the program's object files."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import Iterator

from ..base.damage import Damage, Mismatch, or_damage
from ..base.formatting import escape_unprintable
from ..catalog.types import Catalog, Type
from ..target.itanium import variable_symbol, vtable_symbol
from ..target.modules import Module, open_modules
from ..target.program import Program
from .debug_info import compare_debug_info
from .findings import LAYOUT, MISMATCHED, RELEASE, UNVERIFIED, VERIFIED, Finding, Verdict, difference, weigh
from .parse_table import compare_parse_table
from .reflection import compare_reflection
from .releases import compare_release, generated_release

_PROTOBUF = "google::protobuf::"
# Before this series, a default instance is followed by the defaults of its oneofs.
_FIRST_BARE_DEFAULT_INSTANCE = 15


class Verifier:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.identity = program.identity()
        self.cleared: set[Type] = set()  # No object of these types can be mismatched.
        self._definers: dict[str, list[Module]] = {}
        self._verdicts: dict[tuple[Type, Module | None], Verdict] = {}
        self._holders: dict[int, Module | None] = {}
        self._releases: dict[Catalog, Verdict] = {}
        self._followed: set[tuple[Catalog, Module]] = set()

    @cached_property
    def modules(self) -> list[Module]:
        return open_modules(self.program.mapped_files(), self.program)

    def verdict(self, type_: Type, address: int | None = None) -> Verdict:
        """Of the object at `address`. Without one, of the copy of the class that fits best."""
        generated = type_.memory.pointer_size
        real = self.modules[0].file.pointer_size if self.modules else generated
        if real != generated:
            return weigh([difference(f"its pointers have {real} bytes, not {generated}")])
        if type_.message is not None:
            return self._message_verdict(type_, address)
        is_container = type_.name.startswith(_PROTOBUF)
        verdict = self.release_verdict(type_.catalog) if is_container else self._in_module(type_, None)
        if verdict.state != MISMATCHED:
            self.cleared.add(type_)
        return verdict

    def is_mismatched(self, type_: Type) -> bool:
        return self.verdict(type_).state == MISMATCHED

    def require_match(self, type_: Type, address: int | None) -> None:
        """Raises Mismatch if the program's class is not the generated one. The first time for a file, it also warns."""
        verdict, catalog = self.verdict(type_, address), type_.catalog
        if verdict.state != MISMATCHED:
            return
        if catalog not in catalog.registry.warned:
            catalog.registry.warned.add(catalog)
            warning = (
                f"warning: the visualizers made from {catalog.index.title} do not match this program's "
                f"{type_.name}: {verdict.reasons}. Such types are shown raw. "
                "Run `dbgviz generate` again with this build's headers."
            )
            self.program.warn(escape_unprintable(warning))
        raise Mismatch(type_.name, verdict.reasons)

    def known_verdict(self, type_: Type) -> Verdict:
        """As `verdict`, with what objects shown earlier have revealed of a stripped program."""
        verdict = self.verdict(type_)
        seen = [self._verdicts.get((type_, module)) for module in self.modules if not verdict.findings]
        return min(filter(None, seen), key=lambda each: each.state != MISMATCHED, default=verdict)

    def release_verdict(self, catalog: Catalog) -> Verdict:
        """For protobuf's containers, which do not say which module made them."""
        if catalog not in self._releases:
            version = catalog.index.protobuf_version
            found = {module: compare_release(module, self.modules, version) for module in self.modules}
            findings = list(dict.fromkeys(filter(None, found.values())))
            has_static_copy = any(found[module] is None for module in self._definers_of(_PROTOBUF + "MessageLite"))
            is_mixed = has_static_copy or len({finding.differs for finding in findings}) > 1
            self._releases[catalog] = Verdict(UNVERIFIED) if is_mixed else weigh(findings, RELEASE)
        return self._releases[catalog]

    def _message_verdict(self, type_: Type, address: int | None) -> Verdict:
        definers = self._definers_of(type_.name)
        holder = None if address is None or len(definers) == 1 else self._holder(type_, address)
        # An executable may hold a mere copy of a library's vtable, which says nothing.
        if holder is not None and (not definers or self._in_module(type_, holder).state != UNVERIFIED):
            candidates: list[Module | None] = [holder]
        else:
            candidates = [*definers] or [None]
        order = (VERIFIED, MISMATCHED, UNVERIFIED) if address is None else (MISMATCHED, VERIFIED, UNVERIFIED)
        module = min(candidates, key=lambda each: order.index(self._in_module(type_, each).state))
        if address is not None and module is not None:
            self._follow_release(type_.catalog, module)
            if definers and all(self._in_module(type_, each).state != MISMATCHED for each in definers):
                self.cleared.add(type_)
        return self._in_module(type_, module)

    def _follow_release(self, catalog: Catalog, module: Module) -> None:
        """In a process with two protobufs, containers are judged by the modules whose messages have been shown."""
        if (catalog, module) in self._followed:
            return
        self._followed.add((catalog, module))
        shown = [each for owner, each in self._followed if owner is catalog]
        found = [compare_release(each, self.modules, catalog.index.protobuf_version) for each in shown]
        self._releases[catalog] = weigh(list(dict.fromkeys(filter(None, found))), RELEASE)
        self.cleared.clear()

    def _definers_of(self, class_name: str) -> list[Module]:
        if class_name not in self._definers:
            vtable = vtable_symbol(class_name)
            self._definers[class_name] = [module for module in self.modules if module.symbol(vtable)]
        return self._definers[class_name]

    def _holder(self, type_: Type, address: int) -> Module | None:
        vptr = or_damage(type_.memory.pointer, address)
        if isinstance(vptr, Damage):
            return None
        if vptr not in self._holders:
            self._holders[vptr] = next((module for module in self.modules if module.covers(vptr)), None)
        return self._holders[vptr]

    def _in_module(self, type_: Type, module: Module | None) -> Verdict:
        if (type_, module) not in self._verdicts:
            findings: list[Finding] = []
            for finding in filter(None, () if module is None else self._built_findings(type_, module)):
                findings.append(finding)
                if finding.differs:
                    break
            is_settled = any(finding.differs or finding.proves == LAYOUT for finding in findings)
            # A debugger finds a type by name alone, so among two it might find the other.
            if not is_settled and len(self._definers.get(type_.name, ())) < 2:
                findings += filter(None, [compare_debug_info(type_, self.program)])
            needed = (LAYOUT, RELEASE) if type_.message is not None else (LAYOUT,)
            self._verdicts[type_, module] = weigh(findings, *needed)
        return self._verdicts[type_, module]

    def _built_findings(self, type_: Type, module: Module) -> Iterator[Finding | None]:
        version, message = type_.catalog.index.protobuf_version, type_.message
        assert message is not None  # Only messages are looked for in modules.
        yield compare_release(module, self.modules, version)
        # A table that cannot be read, as in a truncated core, is no evidence either way.
        with suppress(Damage):
            yield from compare_reflection(type_, message, module)
        *scope, name = type_.name.split("::")
        table = module.symbol(variable_symbol(*scope, name, "_table_"))
        instance = module.symbol(variable_symbol(*scope, f"_{name}_default_instance_"))
        if table is not None:
            with suppress(Damage):
                yield compare_parse_table(message, table)
            # Without a table of its own, this symbol holds the table too.
            instance = instance or module.symbol(variable_symbol(*scope, f"{name}_globals_"))
        if instance is None or not instance.size:
            return
        may_be_longer = generated_release(version or 0).series < _FIRST_BARE_DEFAULT_INSTANCE and any(
            field.oneof for field in message.fields
        )
        if instance.size == type_.size:
            yield Finding("the default instance has the same size")
        elif instance.size < type_.size or not may_be_longer:
            yield difference(f"it has {instance.size} bytes, not {type_.size}")
