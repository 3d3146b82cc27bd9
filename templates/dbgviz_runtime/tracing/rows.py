"""The text of a trace."""

from __future__ import annotations

from typing import Iterator

from ..base.damage import Damage
from ..base.report_text import indented
from .operations_run import Operand, OperationRun

_ROW = "{:>4}  {:>12} {:>12} {:>6} {:>6}  {:<22}  {}"
HEADING = _ROW.format("row", "min", "max", "NaN", "inf", "type", "node -> output")


def row(number: int, run: OperationRun, output: Operand) -> str:
    tensor, found = output.tensor, output.statistics
    numbers = ["-"] * 4 if isinstance(found, Damage) else found.texts(with_mean=False)
    label = f"{run.title} -> {output.name or output.position}" + f": {found}" * isinstance(found, Damage)
    return _ROW.format(number, *numbers, "-" if isinstance(tensor, Damage) else tensor.title, label)


def stop_lines(run: OperationRun, is_first: bool) -> Iterator[str]:
    faults = sorted({fault for output in run.outputs for fault in output.faults})
    yield f"Stopped after {run.title}, which has made {'the first' if is_first else 'a new'} {' and '.join(faults)}."
    expressions = run.expressions
    yield f"  $node = {expressions['$node']}"
    for word, operands in run.sides.items():
        for operand in operands:
            name = f"${word}{operand.position}"
            yield f"  {name} = {expressions[name]}" if name in expressions else f"  {name} cannot be read"
            yield from indented(indented(_facts(operand, run.outputs if word == "in" else [])))


def _facts(operand: Operand, outputs: list[Operand]) -> Iterator[str]:
    tensor, found, name = operand.tensor, operand.statistics, f"{operand.name}: " * bool(operand.name)
    if isinstance(tensor, Damage) or isinstance(found, Damage):
        yield f"{name}{found}"
        return
    low, high, *_ = found.texts(with_mean=False)
    counts = (f"{tally.count} {kind}" for kind, tally in found.tallies.items() if tally.count)
    yield name + ", ".join(
        [tensor.title, *[f"{low} to {high}"] * (found.low is not None), *counts, *found.firsts(tensor)]
    )
    for output in (each for each in outputs if each.data and each.data == operand.data):
        yield f"These are the values of $out{output.position}, which has taken its memory."
