"""`dbgviz setup` adds one line to each init file, keeps the rest, and undoes itself."""

import stat

import pytest

from support.harness.debuggers import GDB, LLDB, core_of, each
from support.harness.paths import DBGVIZ
from support.harness.processes import describe, run
from support.harness.tool import at_home
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects.parcels import parcel_program

INIT_FILES = (".gdbinit", ".lldbinit")
CONTENTS = [
    b"",
    b"# mine\n",
    b"# no last newline",
    b"# one\r\n# two\r\n",
    b"\xef\xbb\xbf# caf\xc3\xa9\r\n# \xff",
    b"\n\n",
]


@pytest.fixture
def home(tmp_path):
    (tmp_path / "José's home").mkdir()
    return tmp_path / "José's home"


def environment(home, **more):
    return {**at_home(home), **more}


def set_up(home, *options, **more):
    result = run([DBGVIZ, "setup", *options], None, environment(home, **more))
    assert (result.returncode, result.stderr) == (0, ""), describe(result)
    return result.stdout


def state_of(home):
    return {path: path.is_file() and (path.read_bytes(), path.lstat().st_mode) for path in home.rglob("*")}


@pytest.mark.parametrize("contents", [None, *CONTENTS], ids=repr)
def test_it_adds_one_line_once_and_undoes_that(contents, home):
    for name in INIT_FILES if contents is not None else ():
        (home / name).write_bytes(contents)
        (home / name).chmod(0o640)
    before = state_of(home)
    set_up(home)
    for name in INIT_FILES:
        *kept, added = (home / name).read_bytes().splitlines()
        assert (kept, b"dbgviz" in added) == ((contents or b"").splitlines(), True)
        assert contents is None or stat.S_IMODE((home / name).stat().st_mode) == 0o640
    once = state_of(home)
    assert set_up(home).count("Already in") == len(INIT_FILES)
    assert state_of(home) == once
    set_up(home, "--remove")
    assert state_of(home) == before
    assert set_up(home, "--remove") == "Nothing is set up.\n"


def test_removing_keeps_what_was_added_since(home):
    set_up(home)
    (home / ".gdbinit").write_text(f"# before\n{(home / '.gdbinit').read_text()}source ~/dbgviz/printers.py\n")
    set_up(home, "--remove")
    assert (home / ".gdbinit").read_text() == "# before\nsource ~/dbgviz/printers.py\n"


@pytest.mark.parametrize("options", [(), ("--remove",)])
def test_printing_changes_nothing(options, home):
    if options:
        set_up(home)
    before, said = state_of(home), set_up(home, "--print", *options)
    assert state_of(home) == before
    set_up(home, *options)
    for name in INIT_FILES:
        assert str(home / name) in said
        assert options or (home / name).read_text() in said


def test_a_line_for_another_folder_is_renewed_in_place(home):
    set_up(home, XDG_DATA_HOME=str(home / "old"))
    (home / ".gdbinit").write_text(f"{(home / '.gdbinit').read_text()}# after\n")
    set_up(home)
    assert (home / ".gdbinit").read_text() == f"source {home}/.local/share/dbgviz/universal/printers.py\n# after\n"


def test_a_link_stays_a_link(home):
    (home / "dotfiles").write_text("# mine\n")
    (home / ".gdbinit").symlink_to("dotfiles")
    before = state_of(home)
    set_up(home)
    assert ((home / ".gdbinit").is_symlink(), (home / "dotfiles").read_text().count("\n")) == (True, 2)
    set_up(home, "--remove")
    assert state_of(home) == before


@pytest.mark.parametrize(
    ("fault", "cause"), [("read-only", "this file is read-only"), ("folder", "this is a folder"), ("no home", "HOME")]
)
def test_a_refusal_changes_nothing(fault, cause, home):
    (home / ".lldbinit").mkdir() if fault == "folder" else (home / ".lldbinit").touch(0o400)
    before = state_of(home)
    result = run([DBGVIZ, "setup"], None, environment("" if fault == "no home" else home))
    assert (result.returncode, cause in result.stderr) == (2, True), describe(result)
    assert state_of(home) == before


@pytest.mark.thorough
@pytest.mark.parametrize("others", [(), (".config/gdb/gdbinit", ".lldbinit-lldb")], ids=["usual", "preferred"])
def test_a_new_debugger_then_shows_messages(others, home):
    for name in others:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text("# A debugger reads this in place of the usual file.\r\n")
    set_up(home)
    program = parcel_program(obtain(SYSTEM), False, False)
    for launcher, option, steps in (
        (GDB, "-ex", [f"file {program.executable}", f"core-file {core_of(program)}", "up", "print parcel"]),
        (LLDB, "-o", [f"target create {program.executable} --core {core_of(program)}", "up", "frame variable parcel"]),
    ):
        command = [word for word in launcher if word not in ("-nx", "--no-lldbinit")]
        result = run([*command, *each(option, steps)], home.parent, environment(home))
        assert "weight = 1250" in result.stdout, describe(result)
    set_up(home, "--remove")
    assert not (home / ".local").exists()
