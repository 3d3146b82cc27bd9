"""The pieces that reports are made of: aligned columns, indented lines, and lists of numbers."""

from __future__ import annotations

from typing import Container, Iterable, Iterator, Sequence

_WIDEST_COLUMN = 60  # One long name does not push every row aside.
_SHORTEST_RUN = 3


def table_lines(rows: Sequence[Sequence[str]], right_aligned: Container[int]) -> Iterator[str]:
    """A row may stop early, and then widens no column."""
    columns = max(map(len, rows), default=0)
    whole = (row for row in rows if len(row) == columns)
    widths = [min(max(map(len, column)), _WIDEST_COLUMN) for column in zip(*whole)]
    pads = [str.rjust if column in right_aligned else str.ljust for column in range(len(widths))]
    for row in rows:
        yield "  ".join([pad(cell, width) for pad, cell, width in zip(pads, row, widths)]).rstrip()


def indented(lines: Iterable[str]) -> Iterator[str]:
    return ("  " + line for line in lines)


def collapsed(items: Iterable[object]) -> str:
    """Collapses runs, as in `[0-3,7]`. What is not a number, such as damage, stays in its place."""
    runs: list[list[object]] = []
    expected = None
    for item in items:
        if expected is not None and item == expected:
            runs[-1].append(item)
        else:
            runs.append([item])
        expected = item + 1 if isinstance(item, int) and item >= 0 else None
    texts = (f"{run[0]}-{run[-1]}" if len(run) >= _SHORTEST_RUN else ",".join(map(str, run)) for run in runs)
    return f"[{','.join(texts)}]"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def first_few(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
