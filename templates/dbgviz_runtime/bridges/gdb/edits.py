"""Completes an assignment through an accessor, such as `set var order.id() = 7`, by setting the field's has-bit."""

from __future__ import annotations

import struct

import gdb

from ...catalog.messages import Field

# The fields that accessors have found unset since the program last ran, and their messages, by the field's address.
_unset: dict[int, tuple[Field, int]] = {}


def set_when_written(address: int, field: Field, this: int) -> None:
    _unset[address] = field, this


def _on_write(event: gdb.MemoryChangedEvent) -> None:
    if int(event.address) not in _unset:
        return
    field, this = _unset.pop(int(event.address))
    bit, memory = field.has_bit or field.hint_bit, field.storage.memory
    if bit is not None:
        memory.forget()
        word = memory.readers["u32"](this + bit.offset) | bit.mask
        gdb.selected_inferior().write_memory(this + bit.offset, struct.pack(f"{memory.struct_prefix}I", word))


gdb.events.memory_changed.connect(_on_write)
gdb.events.cont.connect(lambda _: _unset.clear())
gdb.events.stop.connect(lambda _: _unset.clear())
