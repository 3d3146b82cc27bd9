"""The census as text for people."""

from __future__ import annotations

from typing import Iterator, Sequence

from ..base import limits
from ..base.report_text import counted, first_few, table_lines
from .candidates import Census, Tally
from .holdings import Holding

_NAMED = 5


def expression_of(census: Census, index: int) -> str:
    """A DynamicMessage goes by its address alone, as its type may have no other name."""
    kind, address = census.kind(index), census.addresses[index]
    return f"{address:#x}" if kind.type is None or kind.type.is_dynamic else f"{kind.title}@{address:#x}"


def description_of(census: Census, index: int) -> str:
    kind = census.kind(index)
    if not census.is_live[index]:
        return f"{kind.title} at {census.addresses[index]:#x} fails its checks: {census.why_failed(index)}"
    size = "not read" if kind.type is None else counted(census.sizes[index], "byte")
    title = f"{kind.title}, " if kind.type is None or kind.type.is_dynamic else ""
    return f"{expression_of(census, index)}  {title}{size}"


def holding_text(census: Census, holding: Holding) -> str:
    named = (f"{each} or beyond" if each == limits.FRAMES - 1 else str(each) for each in holding.frames[:_NAMED])
    frames = ", ".join(named) + ", ..." * (len(holding.frames) > _NAMED)
    place = "on the stack, " * holding.is_on_stack + f"seen in frame{'s' * (len(holding.frames) > 1)} {frames}"
    return f"{description_of(census, holding.message)}, {place}"


def summary_lines(census: Census) -> Iterator[str]:
    tallies = census.tallies()
    live, failed = [each for each in tallies if each.count], [each for each in tallies if each.failed]
    rows = [[str(each.count), "?" if each.why_unread else str(each.bytes), each.title] for each in live]
    yield from table_lines([["count", "bytes", "type"], *rows], (0, 1)) if rows else ()
    top_level = [*map(census.sizes.__getitem__, census.top_level())]
    total = counted(sum(each.count for each in live), "live message")
    if live and all(each.why_unread for each in live):
        yield f"{total}, of which none can be read."
    elif top_level:
        yield f"{total}, {len(top_level)} of them top-level, own {counted(sum(top_level), 'byte')}."
    else:
        yield "No live message was found."
    if failed:
        failed.sort(key=lambda each: -each.failed)
        total = counted(sum(each.failed for each in failed), "more candidate")
        by_type = first_few([f"{each.failed} {each.title}" for each in failed], _NAMED)
        yield f"{total} failed the checks, as destroyed or damaged messages do: {by_type}."
    yield from unread_lines(live)


def unread_lines(tallies: Sequence[Tally]) -> Iterator[str]:
    by_reason: dict[str, list[str]] = {}
    for tally in (each for each in tallies if each.why_unread):
        by_reason.setdefault(tally.why_unread.replace(tally.title, "it"), []).append(tally.title)
    for reason, titles in by_reason.items():
        yield f"Counted, but neither checked nor measured: {first_few(titles, _NAMED)}: {reason}."


def gap_lines(census: Census) -> Iterator[str]:
    """What may have kept messages from being found."""
    classes = census.classes
    lacking = [each.file_name for each in classes.modules.without_files()]
    if lacking:
        files = first_few(lacking, _NAMED)
        yield f"Messages may be missing, as the debugger lacks the files of this very build: {files}."
    if census.unread_bytes:
        yield f"Messages may be missing, as {counted(census.unread_bytes, 'byte')} of memory could not be read."
    if census.too_large:
        yield f"{counted(census.too_large, 'mapping')} of more than a terabyte, such as a sanitizer's, went unsearched."
    unseen = classes.unseen_lite_files()
    if not (classes.has_seen_any or unseen):
        yield "No class of a message was seen. Those of mingw, and lite ones without RTTI, need `dbgviz generate`."
    for title in unseen:
        yield f"No class of {title} was seen. If the program uses those, it has neither RTTI nor symbols for them."
