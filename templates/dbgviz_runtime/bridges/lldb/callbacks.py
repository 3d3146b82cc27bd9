"""What a function needs that LLDB calls at a breakpoint or a watchpoint."""

from __future__ import annotations

import sys
from contextlib import contextmanager
from typing import Iterator


@contextmanager
def adding_callbacks(session: dict[str, object]) -> Iterator[None]:
    """A new callback adds a function to the session, and LLDB's caller then expects it among its globals too."""
    known = set(session)
    try:
        yield
    finally:
        vars(sys.modules["__main__"]).update({name: session[name] for name in session.keys() - known})
