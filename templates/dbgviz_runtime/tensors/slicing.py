"""Slices as a user writes them."""

from __future__ import annotations

from ..base.damage import Unavailable


def parse_slice(text: str, rank: int) -> list[int | slice]:
    """`0,:,2:4` or `...,0`, with or without brackets, as numpy reads it."""
    keys: list[int | slice] = []
    parts = [part.strip() for part in text.strip("[]").split(",")]
    if len(parts) > 1 and not parts[-1]:
        parts.pop()
    if "..." in parts:
        position = parts.index("...")
        parts[position : position + 1] = [":"] * (rank - len(parts) + 1)
    for part in parts:
        try:
            bounds = [int(bound) if bound.strip() else None for bound in part.split(":")]
        except ValueError:
            bounds = []
        if len(bounds) == 1 and bounds[0] is not None:
            keys.append(bounds[0])
        elif len(bounds) in (2, 3) and bounds[2:] != [0]:
            keys.append(slice(*bounds))
        else:
            raise Unavailable(f"'{part}' is neither an index nor start:stop:step")
    return keys
