"""The tables of protobuf before 3.8, which nothing ties together. Only a symbol leads to the offsets."""

from __future__ import annotations

import re
from functools import cached_property
from typing import Iterator

from ..base import limits
from ..base.damage import Corrupt, Damage, or_damage
from ..base.wire import DELIMITED, VARINT, read_varint
from ..target.modules import Module
from .descriptors import MessageDescriptor
from .file_table import NONE, FileTable, Layout, read_layout

_BOOKKEEPING = 5
_LONGEST_NAME = 127
_LAST_FIELD = 12  # Of a FileDescriptorProto.


class _LooseTable(FileTable):
    @cached_property
    def _offsets(self) -> int | None:
        identifier = re.sub(rb"[^A-Za-z0-9]", lambda match: b"_%02x" % match[0][0], self.name.encode()).decode()
        symbol = self.module.find_variable(f"protobuf_{identifier}", "TableStruct", "offsets")
        return None if symbol is None else symbol.address

    def layout(self, message: MessageDescriptor) -> Layout | None:
        start = self._offsets
        if start is None:
            return None
        for each in self.descriptor.messages.values():
            kept = [self._u32(start + 4 * index) for index in range(4)]
            first = start + 4 * _BOOKKEEPING
            bits = first + 4 * (len(each.fields) + len(each.oneofs))
            if each is message:
                return read_layout(self._u32, message, None, kept, first, 0 if kept[0] == NONE else bits)
            start = bits if kept[0] == NONE else bits + 4 * len(each.fields)
        return None


def _extent(module: Module, start: int) -> range:
    """A descriptor is a string literal, so a NUL stands where the next tag would."""
    at = start
    for _ in range(limits.settings.steps):
        head = memoryview(module.memory.read(at, 6))
        if not head[0]:
            return range(start, at)
        if not 0 < head[0] >> 3 <= _LAST_FIELD or head[0] & 7 not in (VARINT, DELIMITED):
            break
        number, end = read_varint(head, 1)
        at += end + (number if head[0] & 7 == DELIMITED else 0)
    raise Corrupt("not a descriptor")


def scan(module: Module, is_executable: bool) -> Iterator[FileTable | None]:
    """Finds each descriptor by its start: a tag, a length and the file's name."""
    is_user = is_executable or any("protobuf" in name for name in (module.name, *module.needed))
    for start, data in module.pieces(module.constants if is_user else [], _LONGEST_NAME + 2):
        if data is None:
            yield None
        elif b".proto" in data:
            for match in re.finditer(rb"\n(?=([\x07-\x7f])([^\0\n]{1,121}?\.proto))", data):
                if match[1][0] == len(match[2]) and match.start() < limits.SCAN_PIECE_BYTES:
                    text = or_damage(_extent, module, start + match.start())
                    if not isinstance(text, Damage):
                        yield _LooseTable(module, match[2].decode("utf-8", "replace"), text)
