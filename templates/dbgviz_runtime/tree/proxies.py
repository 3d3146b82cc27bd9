"""Lets a debugger hold a child whose type it lacks: as a proxy, a small array that carries a handle to the node."""

from __future__ import annotations

import zlib
from collections import OrderedDict

from ..base import limits
from ..base.damage import Unavailable
from .nodes import Node, Notice

# Differs between bundled runtimes, so that in LLDB each recognises only its own proxies.
MARKER = 0xDB6F12 << 32 | zlib.crc32(__name__.encode())


class Proxies:
    def __init__(self) -> None:
        self._nodes: OrderedDict[int, Node] = OrderedDict()
        self._last_handle = 0

    def add(self, node: Node) -> int:
        if len(self._nodes) >= limits.PROXIES:
            self._nodes.popitem(last=False)
        self._last_handle += 1
        self._nodes[self._last_handle] = node
        return self._last_handle

    def get(self, handle: int) -> Node:
        return self._nodes.get(handle) or Notice(Unavailable("this child has expired; show its parent again"))
