"""The rows that docs/guide/visual-studio.md shows are those of WinDbg's engine."""

import pytest

from support.harness.minidumps import WindowsProgram, windows_binary, windows_object
from support.harness.windbg import shown_by_windbg
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.pages import example
from support.subjects.manual import source_around
from support.subjects.sink import generate_as_one
from support.subjects.windows_sink import mingw_release
from windbg.flavours import natvis_of

FILLING = """shop::Order order;
order.set_id(7);
order.add_items()->set_sku("A-1");
order.mutable_items(0)->set_count(2);
(*order.mutable_tags())["eu"] = 3;
"""

pytestmark = pytest.mark.windbg


def rows_of(shown, indent=""):
    yield f"{indent}{shown.name:{17 - len(indent)}}{shown.text}"
    for child in shown.children:
        yield from rows_of(child, indent + "  ")


def test_the_order_expands_as_shown():
    schema, release = example("docs/guide/visual-studio.md", "syntax"), mingw_release()
    generated = generate_as_one(obtain(SYSTEM), {"order": schema}, lite=False)
    flags = (*release.compile_flags, f"-I{generated}")
    main = windows_object(source_around(FILLING, "all.cc"), [*flags, "-fstandalone-debug"])
    program = WindowsProgram(windows_binary("app.exe", [main], release.link_flags(lite=False)))
    shown = shown_by_windbg(program, natvis_of("msvc", generated / "all.h", flags=flags), ("order",))["order"]
    # The harness leaves out the arena, which leads round in circles.
    on_page = [row for row in example("docs/guide/visual-studio.md", "order  ").splitlines() if "[arena]" not in row]
    assert list(rows_of(shown)) == on_page
