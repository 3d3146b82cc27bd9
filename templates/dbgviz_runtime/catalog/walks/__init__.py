"""Traversals that the view language cannot express, one module each.

A module offers `walk(memory, root, arguments)`, where `arguments[name](node, i=0)` runs the view's code of that name.
It yields `(node, i)` for each element of a group, or the pieces of a string as bytes. It raises Damage rather than
loop without yielding; the caller bounds how much is yielded.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any, Callable, Iterator

from ...base import limits
from ...base.damage import Corrupt, CutShort, Unavailable

if TYPE_CHECKING:
    from ..compiler import Compiled
    from ..specs import WalkSpec
    from ..types import Catalog


def checked_count(count: int, limit: int, what: str) -> int:
    if not 0 <= count <= limit:
        raise Corrupt(f"{count} {what}")
    return count


def visit(node: int, seen: set[int]) -> None:
    if node in seen:
        raise Corrupt(f"links loop at {node:#x}")
    if len(seen) > limits.settings.steps:
        raise CutShort(f"more than {limits.settings.steps} nodes", "steps")
    seen.add(node)


def _bind(code: Compiled, this: int) -> Callable[..., Any]:
    return lambda node=0, i=0: code(this, i, node)


class Walk:
    def __init__(self, catalog: Catalog, spec: WalkSpec) -> None:
        self._memory = catalog.memory
        self._using = spec["using"]
        self._root = catalog.compiler.compile(spec["root"])
        self._arguments = {name: catalog.compiler.compile(code) for name, code in spec.get("arguments", {}).items()}

    def run(self, this: int) -> Iterator[Any]:
        try:
            module = import_module(f".{self._using}", __package__)
        except ModuleNotFoundError:
            raise Unavailable(f"there is no walk named {self._using}") from None
        arguments = {name: _bind(code, this) for name, code in self._arguments.items()}
        yield from module.walk(self._memory, self._root(this), arguments)
