"""viz messages [TYPE] [--threads] [--json]"""

from __future__ import annotations

import json
from typing import Iterable, Iterator

from ..base.damage import Unavailable
from ..base.formatting import escape_unprintable
from ..base.report_text import counted
from ..census import wording
from ..census.candidates import Census
from ..census.holdings import holdings_of
from .shell.locating import named_type
from .shell.session import CommandError, Session, UnknownTypeError, UsageError, advice, upb_note
from .shell.words import take_options


def run(session: Session, arguments: str) -> None:
    name, options = take_options(arguments, {"--threads": False, "--json": False})
    if len(name.split()) > 1:
        raise UsageError("too many arguments")
    by_thread = "--threads" in options
    census = take_census(session, needs_frames=by_thread)
    gaps = [*wording.gap_lines(census)]
    if "--json" in options:
        for line in gaps:
            session.warn(line)
        rows = _Listing(session, census, name).rows(by_thread) if name or by_thread else _tallies(census)
        session.write("[" + ",\n ".join(map(json.dumps, rows)) + "]\n")
        return
    if name or by_thread:
        listing = _Listing(session, census, name)
        lines = listing.lines_by_thread() if by_thread else listing.lines()
    else:
        lines = wording.summary_lines(census)
    session.write_lines(map(escape_unprintable, lines))
    session.write_lines(map(escape_unprintable, [*gaps, *(f"Note: {each}." for each in [upb_note(session)] if each)]))


def take_census(session: Session, needs_frames: bool) -> Census:
    try:
        return Census(session.registry, session.progress, needs_frames)
    except Unavailable as lack:
        raise UnknownTypeError(lack.reason) from None


def _tallies(census: Census) -> Iterator[dict[str, object]]:
    for each in (each for each in census.tallies() if each.count):
        size = None if each.why_unread else each.bytes
        yield {"type": each.title, "count": each.count, "bytes": size, "failed": each.failed}


class _Listing:
    """The messages of one type, or with no name, those of every type."""

    def __init__(self, session: Session, census: Census, name: str) -> None:
        self._census, self._title = census, name and _title_of(session, census, name)
        self._holdings = [(stack.thread, holdings_of(census, stack)) for stack in census.stacks]
        self._holders: dict[int, list[int]] = {}
        for thread, holdings in self._holdings:
            for holding in holdings:
                self._holders.setdefault(holding.message, []).append(thread.number)

    def _among(self, indices: Iterable[int]) -> list[int]:
        census = self._census
        chosen = (each for each in indices if self._title in ("", census.kind(each).title))
        return sorted(chosen, key=census.rank)

    def rows(self, only_held: bool) -> Iterator[dict[str, object]]:
        census = self._census
        for index in filter(
            census.is_live.__getitem__, self._among(self._holders if only_held else range(len(census)))
        ):
            kind = census.kind(index)
            yield {
                "type": kind.title,
                "address": census.addresses[index],
                "bytes": None if kind.type is None else census.sizes[index],
                "threads": self._holders.get(census.top_of(index), []),
            }

    def lines(self) -> Iterator[str]:
        census = self._census
        for index in self._among(range(len(census))):
            top = census.top_of(index)
            inside = [f"inside {wording.expression_of(census, top)}"] if top != index and census.is_live[index] else []
            threads = [f"thread {number}" for number in self._holders.get(top, ())]
            yield ", ".join([wording.description_of(census, index), *inside, *threads])
        tallies = [each for each in census.tallies() if each.title == self._title]
        count, size = sum(each.count for each in tallies), sum(each.bytes for each in tallies)
        yield f"{count or 'No'} live {self._title}" + (f", with {counted(size, 'byte')}." if size else ".")
        yield from wording.unread_lines(tallies)

    def lines_by_thread(self) -> Iterator[str]:
        census, idle = self._census, 0
        for thread, holdings in self._holdings:
            shown = [each for each in holdings if self._title in ("", census.kind(each.message).title)]
            idle += bool(thread.frames) and not shown
            if shown or not thread.frames:
                yield f"Thread {thread.number} (id {thread.system_id}){'' if thread.frames else ' cannot be read'}"
                yield from (f"  {wording.holding_text(census, each)}" for each in shown)
        if idle:
            yield f"{counted(idle, 'thread')} {'holds' if idle == 1 else 'hold'} no {self._title or 'message'}."


def _title_of(session: Session, census: Census, name: str) -> str:
    titles = {each.title for each in census.kinds}
    if name.lstrip(":.") in titles:
        return name.lstrip(":.")
    try:
        type_ = named_type(session, name)
    except UnknownTypeError as error:
        qualified = [each for each in titles if each.endswith((f".{name}", f"::{name}"))]
        hint = f"; did you mean {qualified[0]}?" if qualified else advice(name, titles)
        raise UnknownTypeError(f"no live message is a {name}{hint}" if hint else str(error)) from None
    if type_.message is None:
        if type_.name in titles:
            return type_.name
        raise CommandError(f"{name} is not a message that can be read")
    return type_.name if type_.name in titles else type_.message.name
