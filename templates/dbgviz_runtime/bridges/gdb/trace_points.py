"""The breakpoints of `viz trace`. They are internal, so that the user's own keep their numbers."""

from __future__ import annotations

from typing import Callable

import gdb

from ...commands.tracer import Tracer
from .children import encodable
from .program import output_of

_resumptions = [0]


def _count_resumption(_event: object) -> None:
    _resumptions[0] += 1


gdb.events.cont.connect(_count_resumption)
gdb.events.exited.connect(_count_resumption)


class TracePoints:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self._added: list[_Point] = []
        has_main = bool(output_of("info address main"))
        self._at_main = [_Point("-qualified main", tracer.at_main)] if has_main else []
        self.can_wait = has_main
        gdb.events.exited.connect(self._on_exit)

    def add(self, address: int) -> None:
        self._added.append(_Point(f"*{address:#x}", lambda: self._tracer.hit(address, _register)))

    def clear(self) -> None:
        _delete(self._added)

    def close(self) -> None:
        gdb.events.exited.disconnect(self._on_exit)
        _delete(self._added)
        _delete(self._at_main)

    def moment(self) -> object:
        return _resumptions[0]

    def write(self, text: str) -> None:
        gdb.write(encodable(text))
        gdb.flush()

    def _on_exit(self, _event: object) -> None:
        self._tracer.at_exit()


def _register(name: str) -> int:
    return int(gdb.newest_frame().read_register(name)) % 2**64


def _delete(points: list[_Point]) -> None:
    while points:
        point = points.pop()
        if point.is_valid():
            point.delete()


class _Point(gdb.Breakpoint):
    def __init__(self, place: str, should_stop: Callable[[], bool]) -> None:
        super().__init__(place, internal=True)
        self.silent = True
        self._should_stop = should_stop

    def stop(self) -> bool:
        return self._should_stop()
