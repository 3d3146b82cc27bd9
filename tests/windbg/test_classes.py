"""WinDbg's engine on users' classes: handles across two DLLs, and classes that the PDB lacks."""

import pytest

from natvis.readings import WindbgReading
from support.harness.caching import once
from support.harness.debuggers import child
from support.harness.minidumps import WindowsProgram, plain_windows_program, windows_binary, windows_object
from support.harness.paths import FIXTURES
from support.harness.windbg import shown_by_windbg
from support.obtain.mingw import toolchain
from windbg.flavours import each_flavour, natvis_of

BRIDGE = FIXTURES / "bridge"
SPELLINGS = FIXTURES / "windbg/spellings.cc"

pytestmark = [pytest.mark.windbg, pytest.mark.xdist_group("windbg-spellings"), each_flavour]


@once
def bridge_program():
    dlls = tuple(
        windows_binary(f"{name}.dll", [windows_object(BRIDGE / f"{name}.cc")]) for name in ("core", "provider")
    )
    executable = windows_binary(
        "bridge.exe", [windows_object(BRIDGE / "main.cc"), *dlls], ["-Wl,--allow-multiple-definition"]
    )
    return WindowsProgram(executable, dlls=dlls)


def shown(program, library, source, views, *expressions):
    file = natvis_of(library, source, "--views", views, flags=("-std=c++17", *toolchain().compile_flags))
    return shown_by_windbg(program, file, expressions)


def test_a_handle_shows_the_class_of_another_dll(library):
    seen = shown(
        bridge_program(), library, BRIDGE / "core.h", BRIDGE / "bridge.toml", "graph_viewer", "node", "graph", "session"
    )
    assert {name: WindbgReading().in_decimal(each.text) for name, each in seen.items()} == {
        "graph_viewer": 'viewer of "tiny"',
        "node": "Conv #1",
        "graph": 'graph "tiny"',
        "session": "seed 42, limit -1",
    }
    assert len(child(seen["graph_viewer"], "graph_").children) == 2


def test_a_rare_branch_without_its_class_leaves_the_usual_one(library):
    program = plain_windows_program("windbg/spellings.cc")
    seen = shown(program, library, SPELLINGS, SPELLINGS.with_suffix(".toml"), "either", "guarded")
    assert {name: (each.text, [(row.name, row.text) for row in each.children]) for name, each in seen.items()} == {
        "either": ("box of 4", [("second", "5")]),
        "guarded": ("7 counted", [("count", "7")]),
    }
