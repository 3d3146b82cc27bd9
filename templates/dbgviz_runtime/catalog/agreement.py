"""Merges the catalogs of releases that the evidence does not tell apart, so that only what all agree on is shown.

Where two compute something in different ways, the merged code does both, and compares the results for each object.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, Sequence

from .compiler import DISAGREEMENT
from .generated_file import GeneratedFile
from .role_keys import DescriptorRole

if TYPE_CHECKING:
    from .types import Catalog

_CONDITIONS = ("when", "test")
_CODE = (*_CONDITIONS, "at", "value", "size", "count", "data", "buckets", "first", "next", "node", "root")
_OF_TABLES = ("DescriptorTable", "MigrationSchema")  # Every rival has read these alike.


class _ConflictError(Exception):
    """No code can reconcile the two."""


def merged(rivals: Sequence[Catalog]) -> Catalog:
    if len(rivals) == 1:
        return rivals[0]
    index = dict(min(rivals, key=lambda each: each.index.protobuf_version or 0).index.spec)
    structs = [each.index.spec["structs"] for each in rivals]
    index["structs"] = {
        name: struct
        for name, struct in structs[0].items()
        if name in _OF_TABLES or all(struct == each.get(name) for each in structs)
    }
    lines = (f"{name}\t{json.dumps(_merged_type(name, rivals))}\n" for name in rivals[0].names)
    return GeneratedFile(rivals[0].registry, json.dumps(index), "".join(lines)).catalog


def _merged_type(name: str, rivals: Sequence[Catalog]) -> object:
    specs = [each.spec_of(name) for each in rivals if name in each.names]
    try:
        return _merged("", specs)
    except _ConflictError:
        # A message only serves as an example, and is used only where the program's own is the same.
        return specs[0] if "message" in specs[0] else {"kind": "opaque", "size": 1, "reason": DISAGREEMENT}


def _merged(key: str, values: list[Any]) -> Any:
    first = values[0]
    if all(each == first for each in values):
        return first
    if all(isinstance(each, dict) and each.keys() == first.keys() for each in values):
        return {inner: _merged(inner, [each[inner] for each in values]) for inner in first}
    if all(isinstance(each, list) and len(each) == len(first) for each in values):
        return [_merged(key, list(column)) for column in zip(*values)]
    if key in _CODE and all(isinstance(each, str) for each in values):
        spelling = "(not not ({}))" if key in _CONDITIONS else "({})"
        return f"same({','.join(map(spelling.format, dict.fromkeys(values)))})"
    raise _ConflictError


def stores_alike(generated: Catalog, stored: Catalog) -> bool:
    """Whether the two read protobuf's containers in the same way, as far as both have them."""

    def essence(catalog: Catalog, name: str) -> object:
        spec = catalog.spec_of(name)
        view: dict[str, Any] = dict(spec.get("view", {}))
        # Only `generate --universal` describes the insides of descriptors.
        roles = {role: keys for role, keys in view.get("roles", {}).items() if role != DescriptorRole.ROLE}
        return spec["size"], {**view, "origin": "", "roles": roles}

    shared = (name for name in stored.names if name in generated.names and "message" not in stored.spec_of(name))
    return all(essence(generated, name) == essence(stored, name) for name in shared if not name.endswith("*"))
