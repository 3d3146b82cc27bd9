"""viz trace [--until nan] [--save DIR], and viz trace off"""

from __future__ import annotations

import os

from ..base.formatting import escape_unprintable
from .shell.session import CommandError, Session, UnknownTypeError, UsageError
from .shell.words import native_path, take_options
from .tracer import Tracer

_tracers: list[Tracer] = []  # There is at most one.


def run(session: Session, arguments: str) -> None:
    word, options = take_options(arguments, {"--until": True, "--save": True})
    if word not in ("", "off") or (word and options):
        raise UsageError("too many arguments")
    if word:
        _turn_off(session)
        return
    if options.get("--until", "nan").lower() != "nan":
        raise UsageError("--until takes `nan`, which stands for an infinity too")
    if session.console.core_file() is not None:
        raise CommandError("a core file cannot go on; this needs a running program")
    folder = _new_folder(options["--save"]) if "--save" in options else None
    tracer = Tracer(session.registry, "--until" in options, folder)
    tracer.breakpoints = session.console.trace(tracer)
    try:
        if not (session.console.is_running() or tracer.breakpoints.can_wait):
            raise CommandError("the program has no symbol `main`; stop it once its libraries are loaded, and try again")
        lacks = tracer.arm() if session.console.is_running() else []
    except BaseException:
        tracer.breakpoints.close()
        raise
    while _tracers:
        _tracers.pop().breakpoints.close()
    _tracers.append(tracer)
    functions = ", ".join(dict.fromkeys(each.function for each in tracer.points.values()))
    start = f"at {functions}, once the program goes on" if functions else "from `main` on, once the program is run"
    lines = [*(f"Not traced: {each}." for each in lacks), f"Tracing {start}. `viz trace off` ends it."]
    session.write_lines(map(escape_unprintable, lines))


def _turn_off(session: Session) -> None:
    if not _tracers:
        raise UnknownTypeError("no trace is on")  # Another runtime's may be.
    tracer = _tracers.pop()
    tracer.breakpoints.close()
    session.write(f"{escape_unprintable(tracer.total)}\n")


def _new_folder(name: str) -> str:
    folder = os.path.abspath(os.path.expanduser(name))
    try:
        os.makedirs(native_path(folder), exist_ok=True)
    except OSError as error:
        raise CommandError(f"cannot make the folder {name}: {error.strerror or error}") from None
    return folder
