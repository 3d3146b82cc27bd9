"""Reads the examples of a page of the manual, to compare them with what is printed.

tests/structure/test_examples.py looks for the calls of `example` and `examples`, so give them literal arguments.
"""

import re
from textwrap import dedent

from support.harness.paths import ROOT

_PROMPT = r"(?:\$|\(gdb\)|\(lldb\)) "
ADDRESSES = r"(?<=0x)[0-9a-f]+"


def examples(page, *starts, language=None):
    """The fenced blocks that begin with one of the texts, or all of a language, or all. The path is from the root."""
    blocks = re.findall(r"(?ms)^ *```(\w*)\n(.*?)^ *```$", (ROOT / page).read_text())
    chosen = [text for kind, text in blocks if language in (None, kind)]
    chosen = [dedent(text) for text in chosen if text.lstrip().startswith(starts or "")]
    assert chosen, f"{page} has no such example"
    assert [start for start in starts if not any(text.lstrip().startswith(start) for text in chosen)] == [], page
    return chosen


def example(page, start):
    [text] = examples(page, start)
    return text


def exchanges_in(*blocks):
    """Each command that is typed at a shell or at a debugger, with the lines under it."""
    return re.findall(rf"(?m)^{_PROMPT}(.*)\n((?:(?!{_PROMPT}).*\n)*)", "".join(blocks))


def assert_reads_as(shown, printed, varying=ADDRESSES):
    """A line of three dots on the page stands for any lines. What `varying` matches may differ."""
    parts = re.split(r"(?m)^ *\.\.\.\n", re.sub(varying, "_", shown))
    pattern = "(?:.*\n)*?".join(map(re.escape, parts))
    assert re.fullmatch(pattern, re.sub(varying, "_", printed)), f"The page has:\n{shown}\nThe output is:\n{printed}"
