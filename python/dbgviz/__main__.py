"""The `dbgviz` command of the Python package."""

from __future__ import annotations

import os
import signal
import sys
from typing import NoReturn

from .program import executable


def main() -> NoReturn:
    try:
        program = executable()
    except ImportError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the program would inherit that.
    os.execv(program, [str(program), *sys.argv[1:]])


if __name__ == "__main__":
    main()
