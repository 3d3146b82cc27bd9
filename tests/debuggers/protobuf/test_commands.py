"""The `viz` command in real debuggers, live and on a core, against what the fixtures themselves serialized."""

import json
import re

import pytest
from google.protobuf import json_format, text_format

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import SETTINGS, Setting, observe
from support.harness.paths import ONNX_SCHEMA, SCHEMAS
from support.harness.programs import Variant, message_program, onnx_program
from support.harness.tool import onnx_visualizers, schema_visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import assert_quiet
from support.oracles.reports import reports_of, schema_pool

pytestmark = pytest.mark.xdist_group("commands")
every_setting = pytest.mark.parametrize("setting", SETTINGS, ids=str)
on_cores = pytest.mark.parametrize("setting", [each for each in SETTINGS if each.on_core], ids=str)

REPORTS = ["order", "on_arena", "unknown_enum", "empty", "cleared", "implicit_zeros", "extremes", "zeros", "long_lists"]
SPELLINGS = {
    **dict.fromkeys(
        ["pointer", "*pointer", "reference", "&order", "handle", "base", "*lite_base", "( * pointer )"], ""
    ),
    **dict.fromkeys(["shop.Order@pointer", "shop::Order @ base", "google::protobuf::Message@pointer"], ""),
    **dict.fromkeys(["order.items[1]", "pointer->items[ 1 ]", "(*base).items[1]", "items[1]"], "item"),
    **dict.fromkeys(["shop.Order@pointer.items[1]", "shop.Order@(pointer).items[1]"], "item"),
    **dict.fromkeys(["reference.shelf.below", "*pointer->shelf.below"], "below"),
}
REFUSALS = {
    "viz text": "Usage: viz text EXPR",
    "viz save order": "Usage: viz save EXPR FILE",
    "viz save order order.csv": "must end in one of .pb",
    "viz save order 'order.pb": "no closing quotation",
    "viz save order absent/order.pb": "cannot write absent/order.pb",
    "viz save order.items items.pb": "order.items is not a message",
    "viz text nothing": "nothing: ",
    "viz text null_pointer": "null_pointer is null",
    "viz text order.voucher": "order.voucher is not set",
    "viz text order.colour": "order has no child colour",
    "viz text items[2]": "items has no child [2]",
    "viz text *order._impl_.shelf_": "order has no child _impl_",
    "viz text arena": "which no loaded file shows",
    "viz text order.items[": "order.items[",
    "viz as shop.Missing 0x10": "no loaded file has the type shop.Missing",
    "viz as shop.Order 0x10": "<unreadable 0x10>",
    "viz as shop.Item pointer": "holds a shop::Order, not a shop::Item",
    "viz help bogus": "there is no command bogus",
}
FINDINGS = {
    "viz find order A-1": ["order.items[0].sku"],
    'viz find *pointer "ring tw"': ["(*pointer).note"],
    "viz find order SHIP": ["order.until"],
    "viz find order -1": ["order.items[0].sku", "order.ratings[1]"],
    "viz find order 12": ["order.shelf.below.below.capacity"],
    r'viz find extremes "\377a"': ["extremes.f_bytes"],
    "viz find order zebra": ["No field holds zebra."],
}


def shop_program():
    return message_program("messages/messages.cc", ("shop", "inventory"), obtain(SYSTEM), Variant(complete_types=False))


def shop_visualizers():
    return schema_visualizers("shop", obtain(SYSTEM))


def expected(name):
    return reports_of(shop_program()).message(name, schema_pool(obtain(SYSTEM), SCHEMAS / "shop.proto"))


@once
def shop_session(setting):
    """The replies, and the directory of the saved files."""
    saved = scratch_directory()
    commands = ["viz", "viz help save", "viz status", "viz as shop.Order base", *REFUSALS, *FINDINGS]
    commands += [f"viz text {spelling}" for spelling in [*SPELLINGS, "order.items[0].sku", "order.ratings"]]
    commands += [f"viz {command} {name}" for name in REPORTS for command in ("text", "json")]
    commands += [f'viz save {name} "{saved}/my {name}.{end}"' for name in REPORTS for end in ("pb", "txtpb", "json")]
    seen = observe(setting, shop_program(), shop_visualizers(), (), tuple(commands))
    assert_quiet(seen)
    return seen.replies, saved


@every_setting
def test_messages_are_printed_and_saved_in_every_format(setting):
    replies, saved = shop_session(setting)
    for name in REPORTS:
        message = expected(name)
        assert (saved / f"my {name}.pb").read_bytes() == reports_of(shop_program()).content(name)
        for text in (replies[f"viz text {name}"], (saved / f"my {name}.txtpb").read_text()):
            assert text_format.Parse(text, type(message)()) == message
        for text in (replies[f"viz json {name}"], (saved / f"my {name}.json").read_text()):
            assert json_format.Parse(text, type(message)()) == message
    assert len(list(saved.iterdir())) == 3 * len(REPORTS)


@every_setting
def test_every_spelling_leads_to_its_message(setting):
    replies, order = shop_session(setting)[0], expected("order")
    parts = {"": order, "item": order.items[1], "below": order.shelf.below}
    for spelling, part in SPELLINGS.items():
        assert replies[f"viz text {spelling}"] == text_format.MessageToString(parts[part]), spelling
    assert replies["viz text order.items[0].sku"] == '"A-1"\n'
    assert re.findall(r"\] = (.*)", replies["viz text order.ratings"]) == list(map(str, order.ratings))
    assert replies["viz as shop.Order base"].startswith("shop.Order = {\n  id = 7\n  status = PAID\n")


@every_setting
def test_mistakes_are_errors_that_say_why(setting):
    replies = shop_session(setting)[0]
    for command, reason in REFUSALS.items():
        assert replies[command].startswith("error: viz "), command
        assert reason in replies[command], command


@every_setting
def test_find(setting):
    replies = shop_session(setting)[0]
    assert {command: replies[command].splitlines() for command in FINDINGS} == FINDINGS


@every_setting
def test_help_and_status(setting):
    replies = shop_session(setting)[0]
    assert "EXPR FILE" in replies["viz"]
    assert replies["viz help save"].startswith("viz save EXPR FILE")
    assert "shop.pb.h" in replies["viz status"]


@every_setting
def test_a_real_model_is_saved_as_the_program_would(setting):
    program, file = onnx_program("gcc", "node/test_loop11"), scratch_directory() / "model.onnx"
    commands = (f"viz save model {file}", "viz text model.graph.node[0]", "viz find model Loop")
    replies = observe(setting, program, onnx_visualizers(), (), commands).replies
    assert file.read_bytes() == reports_of(program).content("model")
    node = reports_of(program).message("node", schema_pool(obtain(SYSTEM), ONNX_SCHEMA))
    assert text_format.Parse(replies[commands[1]], type(node)()) == node
    assert replies[commands[2]] == "model.graph.node[0].op_type\n"


@on_cores
def test_one_command_serves_files_with_different_runtimes(setting):
    name, load = ("printers.py", "source") if setting.debugger == "gdb" else ("formatters.py", "command script import")
    source = (onnx_visualizers() / name).read_text()
    other_source, count = re.subn(r"(load_runtime\(\s*['\"])", r"\1other", source)
    assert count == 1
    other = scratch_directory() / f"other_{name}"
    other.write_text(other_source)
    asked = ("viz json order.items[0]", "viz json shop.Order@base.items[0]", "viz json base->items[0]")
    commands = (f"{load} {other}", *asked, "viz status", f"{load} {shop_visualizers() / name}", "viz text items[0]")
    seen = observe(setting, shop_program(), shop_visualizers(), (), commands)
    assert [json.loads(seen.replies[command]) for command in asked] == [{"sku": "A-1"}] * len(asked)
    assert "shop.pb.h" in seen.replies["viz status"]
    assert "onnx" in seen.replies["viz status"]
    assert seen.replies["viz text items[0]"] == 'sku: "A-1"\n'
    assert_quiet(seen)


def test_gdb_completes_casts_and_keeps_to_ascii_where_it_must():
    commands = (
        "complete viz s",
        "viz text shop.Order@(void *) pointer",
        "viz text shop.Order@(unsigned long) pointer + 0",
        "viz text order.items[1 - 1]",
        "viz text (pointer = 0)",
        "viz text fixture::stop_here()",
        "set host-charset ASCII",
        "viz json extremes",
    )
    replies = observe(Setting("gdb", on_core=False), shop_program(), shop_visualizers(), (), commands).replies
    assert replies[commands[0]].split("\n")[:3] == ["viz save", "viz stats", "viz status"]
    assert replies[commands[1]] == replies[commands[2]] == text_format.MessageToString(expected("order"))
    assert replies[commands[3]] == 'sku: "A-1"\n'
    assert "would change the program" in replies[commands[4]]
    assert "may-call-functions is off" in replies[commands[5]]
    assert replies[commands[7]].isascii()
    assert json.loads(replies[commands[7]])["fString"] == expected("extremes").f_string


def test_lldb_completes_subcommands():
    file = scratch_directory() / "completions"
    commands = (
        "script found = lldb.SBStringList()",
        "script lldb.debugger.GetCommandInterpreter().HandleCompletion('viz s', 5, 0, -1, found)",
        f"script import pathlib; pathlib.Path({str(file)!r}).write_text(' '.join(found))",
    )
    observe(Setting("lldb", on_core=True), shop_program(), shop_visualizers(), (), commands)
    assert file.read_text().split() == ["save", "stats", "status"]
