"""What a view says about a class. Each part is compiled when it is first used."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Sequence

from ..base.damage import Corrupt, FailedCheck
from ..base.formatting import escape_unprintable
from .child_groups import Array, Elements, Group, Inline, compile_group
from .expressions import Value, require_invariant
from .role_keys import StorageRole
from .walks import Walk

if TYPE_CHECKING:
    from .compiler import Compiled
    from .role_keys import NumberKey, ValueKey
    from .specs import CaseSpec, ViewSpec
    from .types import Catalog, Type


class Case:
    """One alternative of a `summary`, `value`, `text` or role entry. What it does not hold is None."""

    def __init__(self, catalog: Catalog, spec: CaseSpec) -> None:
        optional = catalog.compiler.optional
        self.when = optional(spec.get("when"))
        self.data = optional(spec.get("data"))
        self.size = optional(spec.get("size"))
        self.value = Value(catalog, spec["value"]) if "value" in spec else None
        self.array = Array(catalog, spec["array"]) if "array" in spec else None
        self.walk = Walk(catalog, spec["walk"]) if "walk" in spec else None
        self.parts: list[str | Value] | None = None
        if "parts" in spec:
            self.parts = [
                escape_unprintable(part) if isinstance(part, str) else Value(catalog, part) for part in spec["parts"]
            ]


def choose(cases: Sequence[Case], this: int) -> Case | None:
    for case in cases:
        if case.when is None or case.when(this):
            return case
    return None


class View:
    def __init__(self, catalog: Catalog, spec: ViewSpec) -> None:
        self._catalog = catalog
        self.spec = spec
        self.depends_on_flags = spec.get("depends_on_flags", False)
        self.is_described = "origin" in spec  # Otherwise it only lists the plain fields.
        self.sorted = spec.get("sorted", False)
        self.unique = spec.get("unique", False)
        self.roles = frozenset(spec.get("roles", ())) - {
            StorageRole.ROLE
        }  # With that one, it is still just a container.
        # Without these entries, a `tensor` role only describes the tensors of other objects.
        self.has_tensor_values = not {"data", "entries"}.isdisjoint(spec.get("roles", {}).get("tensor", ()))

    @cached_property
    def checks(self) -> list[tuple[Compiled, str]]:
        return [(self._catalog.compiler.compile(check["test"]), check["text"]) for check in self.spec.get("valid", ())]

    @cached_property
    def value(self) -> list[Case]:
        return self._cases(self.spec.get("value", ()))

    @cached_property
    def text(self) -> list[Case]:
        return self._cases(self.spec.get("text", ()))

    @cached_property
    def summary(self) -> list[Case]:
        return self._cases(self.spec.get("summary", ()))

    @cached_property
    def groups(self) -> list[Group]:
        return [compile_group(self._catalog, group) for group in self.spec.get("children", ())]

    @cached_property
    def entries(self) -> dict[str, list[Case]]:
        """The cases of every role, by the keys of `role_keys`."""
        roles = self.spec.get("roles", {})
        return {f"{role}.{key}": self._cases(cases) for role in roles for key, cases in roles[role].items()}

    def is_container(self) -> bool:
        return any(isinstance(group, (Elements, Inline)) for group in self.groups)

    def child_types(self) -> list[Type]:
        """The types of what it wraps and of its children. Finding them compiles nothing."""
        groups = self.spec.get("children", ())
        values = [case.get("value") for case in self.spec.get("value", ())]
        values += [each for group in groups for each in (group.get("value"), group.get("element"), group.get("key"))]
        return [self._catalog.type(value["type"]) for value in values if value is not None]

    def entry(self, key: ValueKey | NumberKey, this: int) -> Value | None:
        """The expression of the first case that holds, if any does."""
        case = choose(self.entries.get(key, ()), this)
        return None if case is None else case.value

    def number(self, key: NumberKey, this: int) -> int:
        """An entry that every healthy object has."""
        value = self.entry(key, this)
        if value is None:
            raise Corrupt("{} has no valid {}".format(*key.split(".")))
        return int(value.scalar(this))

    def validate(self, this: int) -> None:
        for test, text in self.checks:
            if self.depends_on_flags:
                require_invariant(test, text, this)
            elif not test(this):
                raise FailedCheck(text)

    def _cases(self, specs: Sequence[CaseSpec]) -> list[Case]:
        return [Case(self._catalog, spec) for spec in specs]
