"""What a whole process costs."""

from __future__ import annotations

import resource
from typing import NamedTuple

from support.harness.processes import Command, run

from .measure import require

# A child of this process would start with its peak of memory, so a small one stands between.
_WITH_PEAK_KILOBYTES = ("/usr/bin/time", "--format=%M")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(command: Command) -> Cost:
    """The command must succeed without a complaint."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = run([*_WITH_PEAK_KILOBYTES, *command])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    *complaints, kilobytes = result.stderr.splitlines()
    is_quiet = not any(word in line.lower() for line in complaints for word in ("warning", "error"))
    require(result.returncode == 0 and is_quiet, str(command[0]), result.stderr)
    return Cost(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, int(kilobytes) * 1024 / 1e6)
