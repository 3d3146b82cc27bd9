"""Whether a loaded file still describes the program being debugged (docs/guide/staleness.md)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..damage import Damage
from ..formatting import escape_unprintable
from .findings import MISMATCHED

if TYPE_CHECKING:
    from ..catalog import Type


class Mismatch(Damage):
    def __init__(self, type_: Type, difference: str) -> None:
        super().__init__(f"<mismatched: {type_.name} was generated for another build: {difference}>")


def require_match(type_: Type, address: int | None) -> None:
    """Raises Mismatch if the program's type is not the generated one. The first time for a file, it also warns."""
    library = type_.catalog.library
    verifier = library.verifier()
    if verifier is None or type_ in verifier.cleared:
        return
    verdict = verifier.verdict(type_, address)
    if verdict.state != MISMATCHED:
        return
    if type_.catalog not in library.warned:
        library.warned.add(type_.catalog)
        inputs = ", ".join(type_.catalog.index["inputs"])
        verifier.program.warn(
            escape_unprintable(
                f"warning: the visualizers made from {inputs} do not match this program's {type_.name}: "
                f"{verdict.reasons}. Such types are shown raw. Run `dbgviz generate` again with this build's headers."
            )
        )
    raise Mismatch(type_, verdict.reasons)


def needs_raw_view(type_: Type, address: int) -> bool:
    """Whether a variable must be left to the debugger."""
    try:
        if type_.spec.get("message_base"):
            from ..dynamic_types import dynamic_message_type

            type_ = dynamic_message_type(type_, address)
        require_match(type_, address)
    except Damage as damage:
        return isinstance(damage, Mismatch)
    return False
