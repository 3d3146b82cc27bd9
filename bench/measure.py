"""Measures CPU time and memory, as ratios, which carry over from one machine to another."""

from __future__ import annotations

import statistics
from dataclasses import dataclass
from typing import Callable, Sequence

from support.harness.processes import output_of
from support.harness.programs import Program
from support.oracles.reports import Reports

SHORT_ROUNDS = 3  # How many times as often to measure what is short, and so noisy.


@dataclass(frozen=True)
class Comparison:
    title: str
    ours: float
    yardstick: float
    target_ratio: float | None  # None for a line that only explains another.
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.ours / self.yardstick
        line = f"{self.title}: {self.ours:.3g} {self.unit} / {self.yardstick:.3g} {self.unit} = {ratio:.2f}"
        if self.target_ratio is None:
            return line
        return f"{line} (target {self.target_ratio:g}: {'met' if ratio <= self.target_ratio else 'MISSED'})"


def medians(repeats: int, one_round: Callable[[], Sequence[float]]) -> list[float]:
    """A round measures both the work and its yardstick, so that a change in the machine's load falls on both alike."""
    return [statistics.median(column) for column in zip(*(one_round() for _ in range(repeats)))]


def require(is_right: bool, work: str, answer: object) -> None:
    if not is_right:
        raise RuntimeError(f"{work} gave a wrong answer: {str(answer)[:500]}")


def reports_of(program: Program) -> Reports:
    return Reports(output_of([program.executable, *program.arguments]))


def own_seconds(program: Program) -> float:
    """The CPU time that a fixture reports for its own way of doing the work."""
    return float(reports_of(program).content("seconds"))
