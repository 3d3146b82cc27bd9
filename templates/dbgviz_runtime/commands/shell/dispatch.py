"""Runs one `viz` command line. Only Ctrl-C escapes from here."""

from __future__ import annotations

import gc
from contextlib import contextmanager
from importlib import import_module
from typing import Iterator

from ...base.damage import Damage
from ...base.formatting import escape_unprintable
from ...catalog import redaction
from .. import usage
from .session import CommandError, Console, Session, UnknownTypeError, UsageError, known_command

_OBJECTS_PER_COLLECTION = 100_000


def attempt(line: str, console: Console) -> tuple[str | None, bool]:
    """The error, if any, and whether the next runtime should be asked too."""
    name, arguments = [*line.split(None, 1), "", ""][:2]
    if not name or arguments.strip() == "--help":
        name, arguments = "help", name
    session = Session(console)
    try:
        with explicitly(), _rarely_collecting():
            module = import_module(f"..viz_{known_command(name)}", __package__)
            session.registry.forget_memory()
            module.run(session, arguments.strip())
        return None, getattr(module, "ASKS_EVERY_RUNTIME", False)
    except UsageError as error:
        text, ask_next = f"{error}{'' if str(error).endswith('?') else '.'} Usage: {usage(name)}", False
    except (CommandError, Damage) as error:
        text, ask_next = str(error), isinstance(error, UnknownTypeError)
    except MemoryError:
        text, ask_next = "out of memory", False
    except Exception as error:
        text, ask_next = f"internal error, please report it: {error!r}", False
    return session.encodable(escape_unprintable(f"viz {name}: {text}")), ask_next


@contextmanager
def explicitly() -> Iterator[None]:
    """What the user asks for by name is shown whole, unless the command decides otherwise."""
    redaction.settings.applies = False
    try:
        yield
    finally:
        redaction.settings.applies = None


@contextmanager
def _rarely_collecting() -> Iterator[None]:
    """Commands make many objects and few cycles. Looking for those as often as usual takes a sixth of their time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
