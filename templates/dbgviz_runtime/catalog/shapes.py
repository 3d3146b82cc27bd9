"""What debug info should say of a type, as far as anything that is shown depends on it."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Callable

if TYPE_CHECKING:
    from .specs import PremisesSpec, ShapeSpec


class Shape:
    """`kind` is as in `DebugType`. It is empty for a type that is not compared."""

    def __init__(self, spec: ShapeSpec, shape_at: Callable[[str], Shape]) -> None:
        self._spec, self._shape_at = spec, shape_at
        self.kind, self.name, self.size = spec.get("kind", ""), spec.get("name", ""), spec.get("size", 0)
        self.is_signed = spec.get("signed", False)
        self.enumerators = spec.get("values", [])

    @cached_property
    def target(self) -> Shape | None:
        return self._shape_at(self._spec["target"]) if "target" in self._spec else None

    @cached_property
    def members(self) -> dict[str, tuple[int, int, Shape]]:
        """The offset of each in bits, its width if it is a bit-field, and its shape."""
        found = self._spec.get("members", {}).items()
        return {name: (offset, width, self._shape_at(key)) for name, (offset, width, key) in found}

    @cached_property
    def bases(self) -> list[tuple[int | None, Shape]]:
        """A virtual base has no offset."""
        return [(offset, self._shape_at(key)) for key, offset in self._spec.get("bases", {}).items()]


class Premises:
    """What a view takes for granted besides the members of its own type. Each is listed under its C++ name."""

    def __init__(self, spec: PremisesSpec, shape_at: Callable[[str], Shape]) -> None:
        self.shapes = {name: shape_at(key) for name, key in spec.get("shapes", {}).items()}
        self.schema_enums = spec.get("enums", {})  # The name in the schema, and the values.
        self.messages, self.constants = spec.get("messages", []), spec.get("constants", {})
