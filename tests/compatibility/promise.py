"""What it means for an answer of today to keep the promise that the release's answer made."""

from __future__ import annotations

import json
import re
from typing import Any, Iterable

# The wording of damage is meant for people, so only its kind is compared.
DAMAGE = re.compile(r"<(corrupt|not shown): .*>")
WORD = re.compile(r"[\w|]+")
# What a listing tells of the program: the fixtures' capitalised names, numbers, and the names of operands and fields.
FACT = re.compile(r"\b[A-Z]\w*|\b\d+\b|\w+(?= = )")


def assert_only_gained(released: Any, today: Any, path: str = "") -> None:
    """Objects may have more keys. All else is equal."""
    if isinstance(released, dict):
        assert isinstance(today, dict), path
        for key, value in released.items():
            assert key in today, f"{path} has lost {key}"
            assert_only_gained(value, today[key], f"{path}/{key}")
    elif isinstance(released, list):
        assert isinstance(today, list), path
        assert len(today) == len(released), path
        for index, (old, new) in enumerate(zip(released, today)):
            assert_only_gained(old, new, f"{path}/{index}")
    else:
        assert (today, isinstance(today, bool)) == (released, isinstance(released, bool)), path


def assert_in_order(released: Iterable[str], today: Iterable[str], answer: str) -> None:
    remaining = iter(today)
    for item in released:
        assert item in remaining, f"{item!r} is lost or out of order in:\n{answer}"


def assert_kept(kind: str, command: str, released: str, today: str) -> None:
    """`kind` is the list of questions.toml that holds the command."""
    assert today.startswith("error:") == (kind == "refused"), today
    if kind in ("refused", "accepted"):
        return
    # Gains are allowed, so the frozen views mark what must stay hidden.
    assert "never" not in today.lower(), today
    if kind == "json" or command.endswith(".json"):
        assert_only_gained(_parsed(released), _parsed(today))
    elif kind == "text" or command.endswith('.txtpb"'):
        assert_in_order(_lines(released), _lines(today), today)
    elif kind == "listings":
        assert_in_order(FACT.findall(released), WORD.findall(today), today)
        assert "problem" not in today, today
    else:
        assert today.splitlines() == released.splitlines()


def _lines(text: str) -> list[str]:
    return DAMAGE.sub(r"<\1>", text).splitlines()


def _parsed(text: str) -> Any:
    def without_wording(members: dict[str, Any]) -> dict[str, Any]:
        return {**members, "error": True} if members.get("error") else members

    return json.loads(text, object_hook=without_wording)
