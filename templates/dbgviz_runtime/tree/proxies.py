"""Lets a debugger hold a child whose type it lacks: as a proxy, a small array that carries a handle to the node."""

from __future__ import annotations

import zlib
from typing import MutableMapping
from weakref import WeakValueDictionary

from ..base import limits
from ..base.damage import Unavailable
from .nodes import Node, Notice

# Differs between bundled runtimes, so that in LLDB each recognises only its own proxies.
MARKER = 0xDB6F12 << 32 | zlib.crc32(__name__.encode())


class Proxies:
    def __init__(self, *, are_held_elsewhere: bool = False) -> None:
        """A handle lasts as long as its node is held elsewhere, or otherwise until it is too old."""
        self._nodes: MutableMapping[int, Node] = WeakValueDictionary() if are_held_elsewhere else {}
        self._expires_by_age = not are_held_elsewhere
        self._last_handle = 0

    def add(self, node: Node) -> int:
        self._last_handle += 1
        if self._expires_by_age:
            self._nodes.pop(self._last_handle - limits.PROXIES, None)
        self._nodes[self._last_handle] = node
        return self._last_handle

    def get(self, handle: int) -> Node:
        return self._nodes.get(handle) or Notice(Unavailable("this child has expired; show its parent again"))
