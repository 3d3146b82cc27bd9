"""Reads the examples of a page of the manual, to compare them with what is printed."""

import re


def exchanges_in(page):
    """Each command that is typed at a shell or at GDB, with the lines under it."""
    blocks = "".join(body for language, body in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page) if not language)
    return re.findall(r"(?m)^(?:\$|\(gdb\)) (.*)\n((?:(?!\$ |\(gdb\) ).*\n)*)", blocks)


def assert_reads_as(shown, printed, varying=r"(?<=@0x)\w+"):
    """A line of three dots on the page stands for any lines. What `varying` matches may differ."""
    parts = re.split(r"(?m)^ *\.\.\.\n", re.sub(varying, "_", shown))
    assert re.fullmatch("(?:.*\n)*?".join(map(re.escape, parts)), re.sub(varying, "_", printed)), printed
