"""What GDB must answer when an expression calls protobuf's accessors."""

import re

from support.harness.debuggers import core_of, each, observe
from support.harness.processes import run
from support.harness.programs import Variant, message_program, onnx_program
from support.harness.tool import onnx_visualizers, schema_visualizers
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.oracles.reports import reports_of

OTHERS = {
    "p order->items(0)": '= shop.Item = {sku = "A-1", quantity = 50}',
    "p order->shelf().below().below()": "= <not set>",
    "set $card = &blank->card()": "",
    "set $shelf = &blank->shelf()": "",
    "p $card->holder()": '= ""',
    "p $shelf->capacity()": "= 12",
    "p lists->strings()": '= size=5 = {"", "x", "xx", "xxx", "xxxx"}',
    'p $_streq(order->card().holder(), "Ada") ? 7 : 8': "= 7",
    "p order->signature().size()": "= 100000",
    "viz text order->items(0)": "quantity: 50",
}
REFUSALS = {
    "p order->items(2)": "items has 2 elements, so no index 2",
    "p order->items(0).holder()": "holder",
    "p null_order->id()": "<unreadable 0x0>",
}


def built(release, variant):
    program = message_program("messages/accessors.cc", ("shop", "inventory"), release, variant)
    return program, schema_visualizers("shop", release, variant.lite)


def in_gdb(setting, program, visualizers, *steps):
    return run([*setting.launcher, *each("-ex", [f"source {visualizers / 'printers.py'}", *steps]), program.executable])


def assert_accessors_agree_with_the_compiled_ones(variant, release, setting):
    program, visualizers = built(release, variant)
    expected = {f"p {name}": reports_of(program).content(name).decode() for name in reports_of(program).names()}
    seen = observe(setting, program, visualizers, (), (*expected, *OTHERS))

    assert len(expected) > 20
    assert {command: re.sub(r'^\$\d+ = "?|"?\n$', "", seen.replies[command]) for command in expected} == expected
    for command, text in OTHERS.items():
        assert text in seen.replies[command]
    assert "Traceback" not in seen.console


def assert_an_accessor_that_cannot_answer_says_why(setting):
    program, visualizers = built(obtain(SYSTEM), Variant(complete_types=False))
    result = in_gdb(setting, program, visualizers, f"core-file {core_of(program)}", *REFUSALS)
    assert [text for text in REFUSALS.values() if text not in result.stderr] == []
    assert "$1" not in result.stdout
    assert "Traceback" not in result.stderr


def assert_breakpoint_conditions_follow_the_program(variant, release, setting):
    program, visualizers = built(release, variant)
    result = in_gdb(
        setting,
        program,
        visualizers,
        "set may-call-functions off",
        "break visit if order->has_card() && order->items(0).quantity() == 20",
        'break visit if $_streq(order->note(), "late")',
        *("run", "p round_number", "continue", "p round_number"),
    )
    assert re.findall(r"^\$\d+ = (.*)", result.stdout, re.MULTILINE) == ["2", "4"]
    assert "rror" not in result.stderr


def assert_accessors_chain_through_incomplete_types(setting):
    program = onnx_program("gcc", "pytorch-converted/test_Conv2d")
    commands = ("p model.graph().node(0).op_type()", "p model.graph().node(0).attribute(0)", "p node->input_size()")
    replies = observe(setting, program, onnx_visualizers(), (), commands).replies
    assert [replies[command].partition(" = ")[2].strip()[:16] for command in commands] == [
        '"Conv"',
        "dilations=[1, 1]",
        "3",
    ]


def assert_disabling_the_xmethods_brings_back_the_real_ones(setting):
    program, visualizers = built(obtain(SYSTEM), Variant(complete_types=False))
    commands = ("info xmethod", "disable xmethod global dbgviz", "p order->id()")
    replies = observe(setting, program, visualizers, (), commands).replies
    assert "dbgviz" in replies["info xmethod"]
    assert replies["p order->id()"].startswith("error: ")
