"""viz watch EXPR"""

from __future__ import annotations

from ..base.formatting import escape_unprintable
from ..catalog import redaction
from .field_watch import FieldWatch
from .shell.locating import locate_field
from .shell.session import CommandError, Session


def run(session: Session, arguments: str) -> None:
    if session.console.core_file() is not None:
        raise CommandError("a core file cannot change; this needs a running program")
    field, owner = locate_field(session, arguments)
    if owner.message is None or owner.address is None:
        raise CommandError(f"{arguments} exists only as bytes inside an Any; watch the Any's `value`")
    redaction.settings.applies = None  # The debugger reports the changes by itself.
    path = escape_unprintable(arguments)
    watch = FieldWatch(path, owner.message, field, owner.address)
    numbers = session.console.watch(watch)
    watchpoints = f"watchpoint{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
    session.write(f"Watching {path}, which is {watch.text}, with {watchpoints}.\n")
    if field.label != "single" or field.is_single_message:
        what = "whether it is set" if field.is_single_message else "its size"
        session.write(f"That covers only {what}. To see a change inside it, watch a field there.\n")
