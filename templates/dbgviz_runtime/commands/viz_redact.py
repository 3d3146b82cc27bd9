"""viz redact [on|off|NAME...]"""

from __future__ import annotations

from typing import Iterator

from ..base.formatting import escape_unprintable
from ..catalog import redaction
from ..catalog.registry import Registry
from .shell.session import Session, UsageError, advice

ASKS_EVERY_RUNTIME = True


def run(session: Session, arguments: str) -> None:
    words, settings = arguments.split(), redaction.settings
    if words in (["on"], ["off"]):
        settings.is_on = words == ["on"]
    elif {"on", "off"} & set(words):
        raise UsageError("on and off stand alone")
    elif words:
        # A name is kept even if it is unknown, since the file that has it may be loaded later.
        settings.is_on, settings.names = True, list(dict.fromkeys([*settings.names, *words]))
    if words:
        session.console.forget_children()
    unknown, has_metadata = unknown_names(session), any(each.has_secret_keys for each in session.registry.files)
    for name, hint in unknown.items():
        aside = ", but a key of that name is hidden in metadata" * has_metadata
        session.write(escape_unprintable(f"No loaded message has a field {name}{aside}{hint}") + "\n")
    always = ["fields with debug_redact", *["credentials in metadata"] * has_metadata]
    hidden = escape_unprintable(", ".join([*always, *(n for n in settings.names if has_metadata or n not in unknown)]))
    session.write(
        f"Hidden: {hidden}.\n" if settings.is_on else f"Nothing is hidden. `viz redact on` hides: {hidden}.\n"
    )


def unknown_names(session: Session) -> dict[str, str]:
    """Those of the hidden names that no field has, each with any advice."""
    names = redaction.settings.names
    known = dict.fromkeys(_field_names(session.registry) if names else ())
    return {name: advice(name, known) for name in names if name not in known}


def _field_names(registry: Registry) -> Iterator[str]:
    for file in registry.files:
        for name in file.index.messages.values():
            message = file.catalog.type(name).message
            if message is not None:
                for field in (*message.fields, *file.catalog.extensions_of(message.name).values()):
                    yield from redaction.names_of(message, field)
    reader = registry.program_types()
    yield from () if reader is None else reader.field_names()
