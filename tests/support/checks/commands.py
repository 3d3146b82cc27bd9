"""What the `viz` command must answer about the messages of cpp_fixtures/messages/messages.cc."""

import re

from google.protobuf import json_format, text_format

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import observe
from support.harness.paths import SCHEMAS
from support.harness.programs import Variant, message_program
from support.harness.tool import schema_visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.message_expectations import assert_quiet
from support.oracles.reports import reports_of, schema_pool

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
    "viz save order order.csv": "must end in one of .binpb .pb",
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


def assert_messages_are_printed_and_saved_in_every_format(setting):
    replies, saved = shop_session(setting)
    for name in REPORTS:
        message = expected(name)
        assert (saved / f"my {name}.pb").read_bytes() == reports_of(shop_program()).content(name)
        for text in (replies[f"viz text {name}"], (saved / f"my {name}.txtpb").read_text()):
            assert text_format.Parse(text, type(message)()) == message
        for text in (replies[f"viz json {name}"], (saved / f"my {name}.json").read_text()):
            assert json_format.Parse(text, type(message)()) == message
    assert len(list(saved.iterdir())) == 3 * len(REPORTS)


def assert_every_spelling_leads_to_its_message(setting):
    replies, order = shop_session(setting)[0], expected("order")
    parts = {"": order, "item": order.items[1], "below": order.shelf.below}
    for spelling, part in SPELLINGS.items():
        assert replies[f"viz text {spelling}"] == text_format.MessageToString(parts[part]), spelling
    assert replies["viz text order.items[0].sku"] == '"A-1"\n'
    assert re.findall(r"\] = (.*)", replies["viz text order.ratings"]) == list(map(str, order.ratings))
    assert replies["viz as shop.Order base"].startswith("shop.Order = {\n  id = 7\n  status = PAID\n")


def assert_mistakes_are_errors_that_say_why(setting):
    replies = shop_session(setting)[0]
    for command, reason in REFUSALS.items():
        assert replies[command].startswith("error: viz "), command
        assert reason in replies[command], command


def assert_find_gives_the_paths(setting):
    replies = shop_session(setting)[0]
    assert {command: replies[command].splitlines() for command in FINDINGS} == FINDINGS


def assert_help_and_status_answer(setting):
    replies = shop_session(setting)[0]
    assert "Write a message" in replies["viz"]
    assert max(map(len, replies["viz"].splitlines())) <= 120
    assert "Usage: viz save EXPR FILE" in replies["viz help save"]
    assert "shop.pb.h" in replies["viz status"]
