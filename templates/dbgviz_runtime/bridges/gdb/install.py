"""Registers the pretty-printer with GDB, and turns away other people's types as cheaply as it can."""

from __future__ import annotations

import gdb

from .. import handshake
from . import command, string_manners
from .state import INDIRECT, PROXY_BOUNDS, RECORDS, forget_signs, lent_types, record_tag, registry, shown_type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...catalog.generated_file import GeneratedFile


_MAY_BE_OURS = frozenset((*INDIRECT, *RECORDS, gdb.TYPE_CODE_TYPEDEF, gdb.TYPE_CODE_ARRAY))
_STRUCT, _FOREIGN_NAMES = gdb.TYPE_CODE_STRUCT, registry.foreign_names
_CHANGE_EVENTS = ("cont", "stop", "memory_changed", "inferior_call", "exited", "new_thread", "new_objfile")


class Lookup:
    """What `info pretty-printer` lists, with one subprinter for each loaded file."""

    name = "dbgviz"
    enabled = True
    subprinters = registry.files

    def __call__(self, value: gdb.Value) -> object:
        type_ = value.type
        code = type_.code
        if code not in _MAY_BE_OURS or (code == _STRUCT and type_.tag in _FOREIGN_NAMES and not lent_types):
            return None
        if code == gdb.TYPE_CODE_ARRAY:
            if type_.sizeof or type_.range() != PROXY_BOUNDS:
                return None
            from .printers import proxy_printer

            return proxy_printer(value)
        if shown_type(type_) is None and not (lent_types and record_tag(type_) in lent_types):
            return None
        from .printers import object_printer

        return object_printer(value)


class Matcher:
    """What `info xmethod` lists."""

    name = "dbgviz"
    enabled = True
    methods = None

    def match(self, class_type: gdb.Type, name: str) -> object:
        shown = shown_type(class_type)
        if (shown is None or not shown.is_message) and record_tag(class_type) not in lent_types:
            return None
        from .xmethods import workers

        return workers(class_type, name)


_lookup = Lookup()
_matcher = Matcher()
_made_outside_cpp: set[int] = set()
_embedded: list[tuple[gdb.Objfile, str | None, GeneratedFile]] = []  # With the path, which outlives the objfile.


def install(index: str, types: str, stored: str | None, libraries: str) -> None:
    if _lookup not in gdb.pretty_printers:
        for event in _CHANGE_EVENTS:
            getattr(gdb.events, event).connect(lambda _: registry.forget_memory())
        string_manners.install()
        gdb.events.breakpoint_created.connect(_note_language)
        gdb.events.breakpoint_modified.connect(_protect_condition)
        gdb.events.new_objfile.connect(_note_rebuild)
        gdb.events.new_objfile.connect(forget_signs)
    if stored is not None:
        registry.load_stored(stored, libraries)
    if index:
        file, binary = registry.load(index, types), gdb.current_objfile()
        _embedded.extend([] if binary is None else [(binary, binary.filename, file)])
    _register(_lookup, gdb.pretty_printers)
    _register(_matcher, gdb.xmethods)  # type: ignore[attr-defined]
    handshake.announce(handshake.GDB, command.GdbConsole, is_last_resort=not registry.files)
    command.register()


def _note_rebuild(event: gdb.NewObjFileEvent) -> None:
    path = event.new_objfile.filename
    if path and any(place == path and not binary.is_valid() for binary, place, _ in _embedded):
        from .rebuilds import keep_current

        elsewhere = [file for binary, place, file in _embedded if place != path and binary.is_valid()]
        keep_current(path, [file for _, place, file in _embedded if place == path], elsewhere)


def _note_language(point: gdb.Breakpoint) -> None:
    if hasattr(gdb, "current_language") and gdb.current_language() != "c++":  # It is there from GDB 13.
        _made_outside_cpp.add(point.number)
        _protect_condition(point)


def _protect_condition(point: gdb.Breakpoint) -> None:
    if point.number in _made_outside_cpp and "(" in (point.condition or ""):
        from .conditions import protect

        protect(point)


def _register(ours: Lookup | Matcher, entries: list[Any]) -> None:
    """The universal file alone comes last, after the files of other releases and the user's own printers."""
    others = [entry for entry in entries if entry is not ours]
    if any(getattr(entry, "name", None) == ours.name for entry in others):
        ours.name = handshake.RUNTIME
    entries[:] = [ours, *others] if registry.files else [*others, ours]
