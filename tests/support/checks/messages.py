"""What must be shown of the messages of cpp_fixtures/messages/messages.cc."""

import re
from dataclasses import dataclass

import pytest

from support.harness.debuggers import observe
from support.harness.paths import SCHEMAS
from support.harness.programs import Variant, message_program
from support.harness.tool import schema_visualizers
from support.oracles.message_expectations import assert_quiet, assert_shows_field, assert_shows_message
from support.oracles.reports import reports_of, schema_pool


@dataclass(frozen=True)
class Case:
    expression: str
    report: str = ""  # The fixture's report to compare with, if not the one named like the expression.
    field: str = ""  # The expression is this field of the reported message.
    needs_full_runtime: bool = False

    def applies_to(self, variant):
        return not (self.needs_full_runtime and variant.lite)

    def is_refused(self, variant, setting, text):
        """With any formatters, LLDB 19 fails on `*pointer` to an incomplete type, or summarises it itself."""
        may_be_incomplete = self.expression.endswith("base") or not variant.complete_types
        if setting.debugger != "lldb" or not self.expression.startswith("*") or not may_be_incomplete:
            return False
        only_summarised = (setting.version or 0) >= 21
        return bool(re.search("<incomplete type>" if only_summarised else "^error: |<incomplete type>", text))


CASES = [
    Case("order"),
    Case("pointer", "order"),
    Case("*pointer", "order"),
    Case("reference", "order"),
    Case("alias", "order"),
    Case("handle", "order"),
    Case("lite_base", "order"),
    Case("*lite_base", "order"),
    Case("lite_base_reference", "order"),
    Case("base", "order", needs_full_runtime=True),
    Case("*base", "order", needs_full_runtime=True),
    Case("items", "order", field="items"),
    Case("ratings", "order", field="ratings"),
    Case("on_arena"),
    Case("unknown_enum"),
    Case("empty"),
    Case("defaults"),
    Case("cleared"),
    Case("implicit_zeros"),
    Case("extremes"),
    Case("zeros"),
    Case("short_lists"),
    Case("long_lists"),
]
# What varies here hardly depends on the release, and test_sink.py covers what does, with GCC and complete types.
ON_EVERY_RELEASE = Variant("clang", lite=False, complete_types=False)


def program(release, variant):
    if variant.compiler == "clang" and release.number == 29:
        pytest.skip("built with clang, the fixture crashes inside this release's GCC-built library when it parses")
    return message_program("messages/messages.cc", ("inventory", "shop"), release, variant)


def observation(release, variant, setting):
    expressions = (*(case.expression for case in CASES if case.applies_to(variant)), "null_pointer")
    return observe(setting, program(release, variant), schema_visualizers("shop", release, variant.lite), expressions)


def reported(release, variant, name):
    return reports_of(program(release, variant)).message(name, schema_pool(release, SCHEMAS / "shop.proto"))


def assert_children_are_the_fields_that_are_set(release, variant, setting, case):
    shown = observation(release, variant, setting).shown[case.expression]
    if case.is_refused(variant, setting, shown.text):
        pytest.skip("LLDB refuses to dereference an incomplete type; the pointer itself is another case")
    message = reported(release, variant, case.report or case.expression)
    if case.field:
        field = message.DESCRIPTOR.fields_by_name[case.field]
        assert_shows_field(shown, field, getattr(message, case.field), case.expression)
    else:
        assert_shows_message(shown, message)


def assert_printing_shows_the_fields_and_no_internals(release, variant, setting):
    seen = observation(release, variant, setting)
    order = reported(release, variant, "order")
    fragments = [
        "shop.Order",
        f"id = {order.id}",
        "status = PAID",
        "items = ",
        *(f'sku = "{item.sku}"' for item in order.items),
        f'holder = "{order.card.holder}"',
        f'label = "{order.shelf.below.label}"',
    ]
    pointers = 0
    for case in CASES:
        if case.applies_to(variant) and "order" in (case.expression, case.report) and not case.field:
            text = seen.printed[case.expression]
            if case.is_refused(variant, setting, text):
                continue
            if re.fullmatch(r"(\$\d+ = )?(\(.*\) )?(\S+ = )?0x\w+ shop.Order\n", text):  # A pointer is one line.
                pointers += 1
                continue
            assert re.search(".*".join(map(re.escape, fragments)), text, re.DOTALL), text
            assert not re.search(r"_impl_|_has_bits_|_vptr|incomplete", text), text
    assert 0 < pointers < 7


def assert_null_pointer_has_no_fields(release, variant, setting):
    seen = observation(release, variant, setting)
    assert re.search(r"\b(0x0+|nullptr|NULL)\b", seen.printed["null_pointer"])
    assert "unreadable" not in seen.printed["null_pointer"]
    assert seen.shown["null_pointer"].children == ()


def assert_nothing_warns(release, variant, setting):
    assert_quiet(observation(release, variant, setting))
