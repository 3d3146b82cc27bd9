"""The parts of `./dev test --full`. Each takes less than 45 minutes on two cores, with nothing cached."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import pytest

from support.harness.paths import ROOT
from support.obtain.protobuf_releases import SYSTEM, number_of


@dataclass(frozen=True)
class Traits:
    """What decides the part of a test."""

    folders: tuple[str, ...]  # From tests/ down.
    release: str
    is_thorough: bool
    is_full: bool
    is_also_in_ci: bool

    @staticmethod
    def of(item: pytest.Item) -> Traits:
        release = release_of(item)
        return Traits(
            folders=Path(item.path).relative_to(ROOT / "tests").parent.parts,
            release=release,
            is_thorough=item.get_closest_marker("thorough") is not None,
            is_full=item.get_closest_marker("full") is not None,
            is_also_in_ci=any(not mark.args or release in mark.args for mark in item.iter_markers("also_in_ci")),
        )

    @property
    def is_basic(self) -> bool:
        """Whether the test runs without --full and --protobuf."""
        return self.release == SYSTEM and not self.is_full


def release_of(item: pytest.Item) -> str:
    return item.callspec.params.get("release", SYSTEM) if hasattr(item, "callspec") else SYSTEM


Selection = Callable[[Traits], bool]


def _on_releases(numbers: range) -> Selection:
    return lambda test: (
        _is_extra(test) and not _is_universal(test) and test.release != SYSTEM and number_of(test.release) in numbers
    )


def _is_extra(test: Traits) -> bool:
    return not test.is_basic and not test.is_also_in_ci


def _is_universal(test: Traits) -> bool:
    return test.folders[:1] == ("universal",)


def _full_in(*folders: str) -> Selection:
    return lambda test: (
        not test.is_also_in_ci and test.release == SYSTEM and test.is_full and _subject_folder(test) in folders
    )


def _subject_folder(test: Traits) -> str:
    return next(
        (each for each in test.folders if each in ("inference_runtimes", "machines")), "".join(test.folders[:1])
    )


# In the order in which ./dev runs them. The first three are CI's.
PARTS: dict[str, Selection] = {
    "quick": lambda test: test.is_basic and not test.is_thorough,
    "thorough": lambda test: test.is_basic and test.is_thorough,
    "cross-section": lambda test: not test.is_basic and test.is_also_in_ci,
    "protobuf-to-19": _on_releases(range(20)),
    "protobuf-20-to-25": _on_releases(range(20, 26)),
    "protobuf-26-to-29": _on_releases(range(26, 30)),
    "protobuf-from-30": _on_releases(range(30, 1000)),
    "universal": lambda test: _is_extra(test) and _is_universal(test),
    "environments": _full_in("cli", "debuggers"),
    "machines": _full_in("machines"),
    "packages": _full_in("packages"),
    "inference-runtimes": _full_in("inference_runtimes", "natvis"),
    "windows": _full_in("windows"),
    "corruption": _full_in("garbage"),
    "fuzz": _full_in("fuzz"),
}
