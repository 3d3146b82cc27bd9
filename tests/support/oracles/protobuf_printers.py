"""Compares `viz text` and `viz json` with protobuf's own printers. All that is allowed to differ is stated here."""

from __future__ import annotations

import json
from typing import Any

from support.obtain.protobuf_releases import Release

GROUPS = ("box", "row")  # Of cpp_fixtures/sink/proto2.proto.


def assert_same_text(shown: str, printed: str, release: Release) -> None:
    assert shown.rstrip("\n").splitlines() == printed.splitlines()


def assert_same_json(shown: str, printed: str, release: Release) -> None:
    """As parsed values, since JSON leaves escapes and the order of members open."""
    assert printed[:1] == "{", printed
    assert shown[:1] == "{", shown
    ours = json.loads(shown, object_hook=_without_extensions_and_groups if release.number < 22 else None)
    assert _canonical(ours) == _canonical(json.loads(printed))


def _without_extensions_and_groups(members: dict[str, Any]) -> dict[str, Any]:
    """Before release 22 the printer omits extensions, and garbles groups, so the judge clears them."""
    return {name: value for name, value in members.items() if name not in GROUPS and not name.startswith("[")}


def _canonical(value: Any) -> list[str]:
    """Lines show where two values differ, and unlike `==` they tell true from 1."""
    return json.dumps(value, indent=1, sort_keys=True).splitlines()
