"""Measures CPU time and memory, as ratios, which carry over from one machine to another."""

from __future__ import annotations

import statistics
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Callable, Sequence

from support.harness.processes import output_of
from support.harness.programs import Program
from support.oracles.reports import Reports

from .builds import Build

SHORT_ROUNDS = 3  # How many times as often to measure what is short, and so noisy.


@dataclass(frozen=True)
class Samples:
    """One quantity, as each round measured it."""

    values: Sequence[float]
    of_other_build: Sequence[float] = ()

    @property
    def median(self) -> float:
        return statistics.median(self.values)


@dataclass(frozen=True)
class Rounds:
    count: int
    build: Build
    other_build: Build | None = None
    scales: Sequence[int] = (1, 10)

    def sizes(self, usual: int) -> list[int]:
        return [usual * scale for scale in self.scales]

    def measure(
        self, work: Callable[[Build], Sequence[float]], yardsticks: Callable[[], Sequence[float]] = tuple
    ) -> list[Samples]:
        """The yardsticks' quantities, and then the work's.

        A round measures them all, so that a change in the machine's load falls on all alike. Two builds share the
        yardsticks, and take turns to go first.
        """
        shared: list[Sequence[float]] = []
        ours: list[Sequence[float]] = []
        others: list[Sequence[float]] = []
        turns = [(self.build, ours), *([(self.other_build, others)] if self.other_build else [])]
        for _ in range(self.count):
            shared.append(yardsticks())
            for build, rounds in turns:
                rounds.append(work(build))
            turns.reverse()
        both = zip_longest(zip(*ours), zip(*others), fillvalue=())
        return [*map(Samples, zip(*shared)), *(Samples(*pair) for pair in both)]

    def for_short_work(self) -> Rounds:
        return replace(self, count=self.count * SHORT_ROUNDS)


@dataclass(frozen=True)
class Comparison:
    title: str
    ours: Samples
    yardstick: Samples
    target_ratio: float | None  # None for a line that only explains another.
    unit: str = "s"

    def __str__(self) -> str:
        ours, yardstick = self.ours.median, self.yardstick.median
        ratio = ours / yardstick
        line = f"{self.title}: {ours:.3g} {self.unit} / {yardstick:.3g} {self.unit} = {ratio:.2f}"
        if self.target_ratio is not None:
            line += f" (target {self.target_ratio:g}: {'met' if ratio <= self.target_ratio else 'MISSED'})"
        return f"{line}\n  {self._beside_other_build()}" if self.ours.of_other_build else line

    def _beside_other_build(self) -> str:
        """The spread of the rounds tells a real difference from noise."""
        ours, other = self.ours.median, statistics.median(self.ours.of_other_build)
        line = f"this build / the other: {ours:.3g} {self.unit} / {other:.3g} {self.unit}"
        if min(self.ours.of_other_build) <= 0:
            return line
        ratios = [this / that for this, that in zip(self.ours.values, self.ours.of_other_build)]
        return f"{line} = {ours / other:.2f} (rounds from {min(ratios):.2f} to {max(ratios):.2f})"


def require(is_right: bool, work: str, answer: object) -> None:
    if not is_right:
        raise RuntimeError(f"{work} gave a wrong answer: {str(answer)[:500]}")


def reports_of(program: Program) -> Reports:
    return Reports(output_of([program.executable, *program.arguments]))


def own_seconds(program: Program) -> float:
    """The CPU time that a fixture reports for its own way of doing the work."""
    return float(reports_of(program).content("seconds"))
