"""Makes a registry, and hands it what lies in the layers above its own. Each of those is imported on first use."""

from __future__ import annotations

from ..catalog.registry import Registry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

    from ..target.memory import Target
    from ..target.program import Program
    from ..tree.records import TensorDisplay
    from ..verification.verifier import Verifier


def new_registry(get_target: Callable[[], Target], get_program: Callable[[], Program] | None = None) -> Registry:
    """Without a Program, nothing is verified."""

    def renew_verifier(registry: Registry, known: Verifier | None) -> Verifier | None:
        if get_program is None:
            return None
        program = get_program()
        if known is not None and known.forget_memory(program):
            return known
        if registry.stored is not None:
            from ..universal.reader import ProgramReader

            return ProgramReader(program, registry)
        from ..verification.verifier import Verifier

        return Verifier(program)

    return Registry(get_target, renew_verifier, _get_tensor_display)


def _get_tensor_display() -> TensorDisplay:
    from ..tensors import value_nodes

    return value_nodes
