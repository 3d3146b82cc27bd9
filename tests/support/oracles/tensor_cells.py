"""Reads back what dbgviz shows of a tensor, to compare it with a numpy array."""

from __future__ import annotations

import numpy as np

from support.harness.debuggers import Shown


def title(array: np.ndarray) -> str:
    name = "string" if array.dtype.kind in "OU" else array.dtype.name
    return f"{name}[{','.join(map(str, array.shape))}]"


def indexed_cells(reply: str) -> list[tuple[str, str]]:
    """The index and text of each line of `viz tensor --indexed`."""
    return [(index, text) for index, _, text in (line.partition(" = ") for line in reply.splitlines()[1:])]


def child_cells(values: Shown, shape: tuple[int, ...], index: tuple[int, ...] = ()) -> list[tuple[str, str]]:
    """The same from a `values` child, which must nest as `shape` says."""
    assert len(values.children) == (shape[0] if shape else 0), values
    if not shape:
        return [(label(index), values.text)]
    return [cell for n, child in enumerate(values.children) for cell in child_cells(child, shape[1:], (*index, n))]


def label(index: tuple[int, ...]) -> str:
    return f"[{','.join(map(str, index))}]"


def assert_cells(cells: list[tuple[str, str]], array: np.ndarray) -> None:
    assert [index for index, _ in cells] == [label(index) for index in np.ndindex(array.shape)], cells[:3]
    assert_texts([text for _, text in cells], array)


def assert_texts(texts: list[str], array: np.ndarray) -> None:
    """Exactly: a zero keeps its sign, and a narrow float reads back as the float32 that it equals."""
    flat, name = array.ravel(), array.dtype.name
    if "float" in name or "complex" in name:
        parse = complex if "complex" in name else float
        wide = array.dtype if name in ("float64", "complex64", "complex128") else np.float32
        with np.errstate(invalid="ignore"):  # Signalling NaNs.
            expected = flat.astype(wide).tolist()
        assert list(map(repr, np.array(list(map(parse, texts)), wide).tolist())) == list(map(repr, expected))
    elif array.dtype.kind in "OU":
        assert texts == [f'"{each}"' for each in flat]
    else:
        assert texts == [str(each).lower() if name == "bool" else str(int(each)) for each in flat]
