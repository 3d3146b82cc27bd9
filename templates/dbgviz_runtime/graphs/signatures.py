"""What an operator calls its operands. A signature reads `X W B? -> Y`: `?` is optional, and `*` variadic."""

from __future__ import annotations

from functools import lru_cache
from typing import Iterator, Sequence

from ..base.damage import Damage
from ..catalog.role_keys import GraphRole, OperationRole, OperatorSetRole
from ..catalog.types import SignatureTable
from ..roles.objects import Item, Object
from .graph import Graph

INPUTS, OUTPUTS = 0, 1


def signatures_of(operation: Object, graph: Graph) -> tuple[str, ...]:
    """One; or where the operator set is not known, every one that the operator has had."""
    try:
        stated = operation.text(OperationRole.SIGNATURE)
        if stated or not operation.has(OperationRole.SIGNATURES):
            return (stated,) if stated else ()
        table = operation.type.catalog.signatures(operation.text(OperationRole.SIGNATURES))
        domain = table.domain(operation.text(OperationRole.DOMAIN))
        history = table.history(domain, operation.text(OperationRole.TYPE))
        versions = [*operation.items(OperationRole.VERSION), *_imported_versions(graph, table, domain)]
    except Damage:
        return ()
    since = sorted(history)
    [used, *_] = versions or [None]
    if isinstance(used, int) and used > 0:
        since = [version for version in since if version <= used][-1:]
    return tuple(history[version] for version in since)


@lru_cache(maxsize=1024)
def role_names(signatures: tuple[str, ...], side: int, count: int) -> Sequence[str]:
    """A name for each of `count` operands, then one for each that is left out although every signature has it."""
    choices = [_names(signature.partition("->")[2 * side].split(), count) for signature in signatures]
    total = max(count, min(map(len, choices), default=0))
    return [
        "|".join(dict.fromkeys(names[position] for names in choices if position < len(names))) or str(position)
        for position in range(total)
    ]


def _names(formals: list[str], count: int) -> list[str]:
    names = [formal.rstrip("?") for formal in formals if not formal.endswith("*")]
    if formals and formals[-1].endswith("*"):
        names += [f"{formals[-1][:-1]}[{index}]" for index in range(count - len(names))]
    return names


def _imported_versions(graph: Graph, table: SignatureTable, domain: str) -> Iterator[Item]:
    """The nearest import comes first."""
    for source in [graph.source, *graph.surroundings]:
        for imported in source.items(GraphRole.OPERATOR_SETS):
            if not isinstance(imported, Object) or not imported.has_role(OperatorSetRole.ROLE):
                continue
            if table.domain(imported.text(OperatorSetRole.DOMAIN)) == domain:
                yield from imported.items(OperatorSetRole.VERSION)
    if graph.parent is not None:
        yield from _imported_versions(graph.parent, table, domain)
