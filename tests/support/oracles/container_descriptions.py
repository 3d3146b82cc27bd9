"""Compares what a debugger shows with the JSON of cpp_fixtures/containers/describe.h."""

from __future__ import annotations

import json
from typing import Any

from support.harness.debuggers import Shown
from support.oracles.message_expectations import ADDRESS
from support.oracles.reports import Reports

NOTHING = ("nullptr", "nullopt", "expired", "valueless", "0x0")


def assert_shows_members(shown: Shown, reports: Reports) -> None:
    assert_shows(shown, {name: json.loads(reports.content(name)) for name in reports.names()}, shown.name)


def assert_shows(shown: Shown, described: Any, path: str) -> None:
    where = f"{path}: {shown.text}"
    if described is None:
        assert shown.text in NOTHING, where
    elif isinstance(described, str):
        assert ADDRESS.sub("", shown.text) == described, where
    elif isinstance(described, list):
        assert shown.text == f"size={len(described)}", where
        assert len(shown.children) == len(described), where
        for child, element in zip(shown.children, described):
            assert_shows(child, element, path + child.name)
    else:
        assert described or shown.text == "size=0", where
        assert sorted(child.name for child in shown.children) == sorted(described), where
        for child in shown.children:
            assert_shows(child, described[child.name], f"{path}.{child.name}")
