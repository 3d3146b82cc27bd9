"""The watchpoints of `viz watch`."""

from __future__ import annotations

import gdb

from ...commands.field_watch import FieldWatch, Word
from ...commands.shell.session import CommandError
from .children import encodable

_TYPES = {1: "char", 2: "short", 4: "int", 8: "long long"}


class Watchpoints:
    """They end together: when the user deletes one, or when the program exits."""

    def __init__(self, watch: FieldWatch) -> None:
        self._watch = watch
        self._points: dict[Word, _Point] = {}
        self._news: list[str] = []
        self._handlers = {"stop": self._on_stop, "exited": self._end, "cont": self._on_resume}
        for event, handler in self._handlers.items():
            getattr(gdb.events, event).connect(handler)
        try:
            self._arm()
        except RuntimeError as error:
            self._end()
            raise CommandError(f"GDB cannot set the watchpoint: {error}") from None

    @property
    def numbers(self) -> list[int]:
        return [point.number for point in self._points.values()]

    def should_stop(self) -> bool:
        if all(point.is_valid() for point in self._points.values()):
            self._news += filter(None, [self._watch.news()])
        return bool(self._news)

    def _arm(self) -> None:
        for word in [word for word in self._points if word not in self._watch.words]:
            self._points.pop(word).delete()
        for word in self._watch.words:
            if word not in self._points:
                self._points[word] = _Point(word, self)

    def _on_stop(self, _event: object) -> None:
        """Breakpoints may not be changed while GDB is deciding whether to stop, so that waits until now."""
        if self._news:
            gdb.write(encodable("\n" + "".join(self._news)))
            self._news.clear()
            gdb.execute("frame")
            self._arm()

    def _on_resume(self, _event: object) -> None:
        if not all(point.is_valid() for point in self._points.values()):
            gdb.post_event(self._end)

    def _end(self, _event: object = None) -> None:
        while self._handlers:
            event, handler = self._handlers.popitem()
            getattr(gdb.events, event).disconnect(handler)
        for point in filter(_Point.is_valid, self._points.values()):
            point.delete()


class _Point(gdb.Breakpoint):
    def __init__(self, word: Word, owner: Watchpoints) -> None:
        kind = gdb.WP_ACCESS if word.on_access else gdb.WP_WRITE
        super().__init__(f"*({_TYPES[word.size]} *) {word.address:#x}", gdb.BP_WATCHPOINT, kind)
        self.silent = True
        self._owner = owner

    def stop(self) -> bool:
        return self._owner.should_stop()
