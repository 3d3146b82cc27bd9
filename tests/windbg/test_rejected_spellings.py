"""WinDbg's engine really rejects what the lint forbids on its behalf, and accepts what dbgviz writes instead."""

import pytest

from natvis.lint import problems
from support.harness.minidumps import plain_windows_program
from support.harness.windbg import NotLoadedError, shown_by_windbg

pytestmark = [pytest.mark.windbg, pytest.mark.xdist_group("windbg-spellings")]

ELEMENTS = "<Size>2</Size><ValuePointer>(&amp;numbers[0])</ValuePointer>"
BOX = f'<Type Name="Box&lt;*>"><Expand><ArrayItems>{ELEMENTS}</ArrayItems></Expand></Type>'


def entry(expansion, name="Probe"):
    return f'<Type Name="{name}"><Expand>{expansion}</Expand></Type>'


def item(code, name="Probe"):
    return entry(f'<Item Name="[0]">{code}</Item>', name)


def loop(name):
    return entry(f'<CustomListItems Optional="true"><Item Name="{name}">1</Item></CustomListItems>')


NEVER = '<IndexListItems Condition="word == 0"><Size>1</Size><ValueNode>1</ValueNode></IndexListItems>'
# By the lint's rule: the variable, a file that breaks the rule, one that keeps it, and what that one shows first.
CASES = {
    "negative beside unsigned": ("probe", item("word &amp; -8"), item("word &amp; ~7ull"), ("[0]", "0x128")),
    "number without a point": ("probe", item("1e3"), item("1.0e3"), ("[0]", "1000.000000")),
    "type that WinDbg lacks": ("probe", item("(unsigned)word"), item("(unsigned int)word"), ("[0]", "0x12d")),
    "cast that WinDbg respells": (
        "wide_box",
        item("((Box&lt;long long>*)this)->numbers[0]", "Box&lt;long long>"),
        item("numbers[0]", "Box&lt;long long>"),
        ("[0]", "4"),
    ),
    "argument in a collection's condition": (
        "box",
        BOX.replace("<ArrayItems>", '<ArrayItems Condition="sizeof($T1) == 4">'),
        BOX.replace("<Size>2", "<Size>sizeof($T1) == 4 ? 2 : 0"),
        ("[0]", "4"),
    ),
    "expanded item beside a collection": (
        "probe",
        BOX + entry(f"<ExpandedItem>box</ExpandedItem>{NEVER}"),
        BOX + entry("<ExpandedItem>box</ExpandedItem>"),
        ("[0]", "4"),
    ),
    "key in brackets": ("probe", loop("[{box.numbers[0]}]"), loop("{box.numbers[0]}"), ('["4"]', "1")),
    "intrinsic or view": (
        "probe",
        entry('<Item Name="[1]" IncludeView="rare">2</Item><Item Name="[0]">1</Item>'),
        item("1"),
        ("[0]", "1"),
    ),
}


def first_row(variable, text, file):
    file.write_text(text)
    try:
        rows = shown_by_windbg(plain_windows_program("windbg/spellings.cc"), file, (variable,))[variable].children
    except NotLoadedError:
        return None
    return (rows[0].name, rows[0].text) if rows else None


@pytest.mark.parametrize("rule", CASES)
def test_the_engine_agrees_with_the_lint(rule, tmp_path):
    variable, *entries, expected = CASES[rule]
    bad, good = (
        f'<AutoVisualizer xmlns="http://schemas.microsoft.com/vstudio/debugger/natvis/2010">{each}</AutoVisualizer>'
        for each in entries
    )
    assert [found for found, _, _ in problems(bad, "msvc")] == [rule]
    assert problems(good, "msvc") == []
    assert first_row(variable, good, tmp_path / "good.natvis") == expected
    assert first_row(variable, bad, tmp_path / "bad.natvis") != expected
