"""The `viz` command on a fake program, with a stand-in for the debugger."""

import os
import resource
import signal

import pytest

from dbgviz_runtime import commands
from dbgviz_runtime.commands.shell.words import take_options
from runtime.fake_debugger import Debugger
from runtime.fakes import UNMAPPED, Program, at, record
from support.oracles.pages import example


@pytest.fixture
def debugger(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Debugger()


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ('order.tags["eu"]', "PAID"),
        (r'order . tags[ "\145u" ]', "PAID"),
        ("numbers[i]", "5"),
        ('holder."the order".id', "7"),
        ("holder.hidden.id", "7"),
        ("context->orders[1].id", "7"),
        ("numbers[2]", "error: viz text: numbers has no child [2]; its size is 2"),
        (
            "context->data",
            "error: viz text: context->data does not say what it points to, and no message's vtable is there; "
            "use TYPE@context->data",
        ),
    ],
)
def test_paths(debugger, expression, shown):
    assert debugger.viz(f"text {expression}").rstrip() == shown


def test_the_option_help_describes_its_command(debugger):
    assert debugger.viz("save --help") == debugger.viz("help save")
    assert "Usage: viz save" in debugger.viz("save --help")


def test_the_manuals_new_command(debugger, tmp_path, monkeypatch):
    (tmp_path / "viz_size.py").write_text(example("docs/internals/runtime.md", "from .shell"))
    monkeypatch.setattr(commands, "__path__", [*commands.__path__, str(tmp_path)])
    monkeypatch.setitem(commands.SUBCOMMANDS, "size", ("EXPR", "Count the children.", "order.items"))
    assert debugger.viz("size numbers") == "2 children\n"
    assert "Count the children." in debugger.viz("help")


def test_an_address_ends_where_the_path_begins(debugger):
    debugger.program.symbols[0] = ("vtable for shop::Order", 16)
    for address in ("context->data", hex(debugger.order), str(debugger.order)):
        assert debugger.viz(f"text shop::Order@{address}.items[0].sku") == '"A-1"\n'


@pytest.mark.parametrize("key", [b"x] y", b'x"[', "x\N{SNOWMAN}".encode(), b"x\xff\n\\", b"x = 1", b"x" * 2000])
def test_a_path_that_is_found_can_be_followed(debugger, key):
    debugger.program.patch(debugger.order + 40, "QQ", *debugger.program.table({key: 42, b"other": 0}))
    path = debugger.viz("find holder x").splitlines()[0]
    assert path.isascii()
    assert debugger.viz(f"text {path}") == "42\n"
    assert debugger.viz(f"find {path} 42") == f"{path}\n"


def test_find_names_what_it_could_not_search(debugger):
    debugger.set_parent(debugger.order)
    assert debugger.viz("find order PAID").splitlines() == [
        "order.status",
        'order.tags["eu"]',
        f"Not searched: order.parent <cycle: shop.Order at {debugger.order:#x}>",
    ]


@pytest.mark.parametrize("name", ["order.pb", "order.txtpb", "order.json"])
def test_damage_is_shown_in_text_but_never_saved(debugger, tmp_path, name):
    debugger.set_parent(UNMAPPED)
    (tmp_path / name).write_text("before")
    assert "nothing was saved" in debugger.viz(f"save order {name}")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["before"]
    text = debugger.viz("text order")
    assert "id: 7" in text
    assert "<unreadable" in text


def test_an_interrupted_save_leaves_nothing(debugger, tmp_path):
    debugger.is_interrupted = True
    with pytest.raises(KeyboardInterrupt):
        debugger.viz("save order order.pb")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["long.pb", "long.txtpb", "long.json"])
def test_a_full_disk_leaves_the_old_file(debugger, tmp_path, name):
    """A limit on file size fails a write midway, as a full disk does."""
    debugger.variables["long"] = ("shop::Item", debugger.program.put("QQ", 0, debugger.program.string(b"a" * 200_000)))
    assert debugger.viz(f"save order {name}").startswith("Saved")
    before = (tmp_path / name).read_bytes()
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, usual[1]))
    try:
        reply = debugger.viz(f"save long {name}")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert reply == f"error: viz save: cannot write {name}: File too large"
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_ctrl_c_in_the_middle_of_a_file_leaves_the_old_one(debugger, tmp_path, monkeypatch):
    def pieces(contents):
        yield bytes(100_000)
        assert sorted(file.stat().st_size for file in tmp_path.iterdir()) == [len("before"), 100_000]
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("dbgviz_runtime.protobuf.wire_writer.wire_pieces", pieces)
    (tmp_path / "order.pb").write_text("before")
    with pytest.raises(KeyboardInterrupt):
        debugger.viz("save order order.pb")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["before"]


def test_saving_keeps_a_link_and_its_targets_permissions(debugger, tmp_path):
    target = tmp_path / "private"
    target.touch(0o600)
    os.symlink(target, "a link.pb")
    assert debugger.viz(r"save order.items[0] a\ link.pb") == "Saved 5 bytes to a link.pb\n"
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"\n\x03A-1", 0o600)


def test_long_output_comes_in_pieces(debugger):
    debugger.variables["long"] = ("shop::Item", debugger.program.put("QQ", 0, debugger.program.string(b"a" * 200_000)))
    assert debugger.viz("text long") == f'sku: "{"a" * 200_000}"\n'
    assert len(debugger.pieces) > 1


def test_find_searches_a_key_that_only_shows_as_a_string():
    key = record(summary=[{"parts": [at("String", "this")]}])
    chain = {"kind": "chain", "first": "{u64[8]}", "next": "u64(node)", "element": at("int", "node + 24")}
    debugger = Debugger()
    debugger.program = Program(Key=key, Stock=record(children=[{**chain, "key": at("Key", "node + 8")}]))
    debugger.registry = debugger.program.registry
    debugger.variables["stock"] = "Stock", debugger.program.put("QQ", *debugger.program.table({b"apple": 1, b"fig": 2}))
    assert debugger.viz("find stock app") == 'stock["apple"]\n'


@pytest.mark.parametrize(
    ("line", "rest", "value"),
    [
        ("w --slice 1:3, 4:6", "w", "1:3, 4:6"),
        ("--slice [0 , :] w", "w", "[0 , :]"),
        ("w --slice=..., 0 out.npy", "w  out.npy", "..., 0"),
        ("w --slice 0, 1.npy", "w  1.npy", "0,"),
        ("w --slice '0, 1' 2", "w  2", "0, 1"),
    ],
)
def test_a_slice_may_hold_spaces(line, rest, value):
    assert take_options(line, {"--slice": True}) == (rest, {"--slice": value})
