"""Debian unstable's TensorFlow Lite, stripped, against its own PrintInterpreterState in the same process."""

import re

import numpy
import pytest

from support.checks.pages import assert_replays
from support.harness.caching import once, scratch_directory
from support.harness.debuggers import SETTINGS, Setting, observe
from support.harness.tool import in_shell
from support.oracles import tflite_reports as reports
from support.oracles.pages import example, examples
from support.oracles.tensor_cells import assert_cells, child_cells
from support.subjects import tflite

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("tflite")]

SUBGRAPHS = {"model": 3, "handmade": 1}
GDB_ON_CORE = Setting("gdb", on_core=True)
WITHOUT_MODEL_FILE = (Setting("lldb", on_core=True), "model")  # A core omits mapped files, and only GDB reopens them.
RUNS = [(setting, name) for setting in SETTINGS for name in SUBGRAPHS if (setting, name) != WITHOUT_MODEL_FILE]
# Python for each debugger that reads a C string of the stopped program.
READ_TEXT = {
    "gdb": "python text = gdb.parse_and_eval({!r}).string()",
    "lldb": "script p = lldb.debugger.GetSelectedTarget().process; text = p.ReadCStringFromMemory("
    "p.selected_thread.GetSelectedFrame().GetValueForVariablePath({!r}).unsigned, 1 << 20, lldb.SBError())",
}


@once
def stopped(setting):
    """One debugger run, and the folder into which it copied the library's accounts."""
    accounts = scratch_directory()
    commands = [f"viz {verb} {name}" for name in (*SUBGRAPHS, "with_opaque_delegate") for verb in ("memory", "graph")]
    for text in (f"{name}_account.{member}" for name in SUBGRAPHS for member in ("state", "contents")):
        commands.append(
            f"{READ_TEXT[setting.debugger].format(text)}; print(text, file=open({str(accounts / text)!r}, 'w'))"
        )
    commands += ["viz memory loaded"]
    return observe(
        setting, tflite.real_program(), tflite.real_visualizers(), tuple(SUBGRAPHS), tuple(commands)
    ), accounts


class Run:
    """What one debugger shows of one interpreter, and the library's account of it."""

    def __init__(self, setting, name):
        seen, accounts = stopped(setting)
        self.replies, self.shown = seen.replies, seen.shown[name]
        self.memory, self.graph = (seen.replies[f"viz {verb} {name}"] for verb in ("memory", "graph"))
        self.dump, self.contents = ((accounts / f"{name}_account.{text}").read_text() for text in ("state", "contents"))
        self.dumped = reports.dumped_subgraphs(self.dump)
        assert len(self.dumped) == SUBGRAPHS[name]

    def pairs(self, reply):
        return zip(reports.our_subgraphs(reply), self.dumped, strict=True)


@pytest.fixture(params=RUNS, ids=lambda each: f"{each[0]}-{each[1]}")
def run(request):
    return Run(*request.param)


def test_nothing_is_damaged_or_left_out(run):
    assert not re.search("<|problem|not counted", run.memory + run.graph)


def test_summaries_count_tensors_and_nodes(run):
    counts = re.findall(r"Subgraph-(\d+) has (\d+) tensors and (\d+) nodes", run.dump)
    assert [
        re.fullmatch(r'subgraph (\d+) "\w*", tensors=(\d+), nodes=(\d+)', each.text).groups()
        for each in run.shown.children
    ] == counts


def test_inputs_and_outputs(run):
    for ours, theirs in run.pairs(run.memory):
        assert reports.our_ends(ours) == reports.dumped_ends(theirs) != []


def test_tensor_table(run):
    for ours, theirs in run.pairs(run.memory):
        assert reports.our_tensors(ours) == reports.dumped_tensors(theirs)
        assert f"has {len(reports.our_tensors(ours))} tensors" in theirs


def test_arenas(run):
    for ours, theirs in run.pairs(run.memory):
        assert reports.our_arenas(ours) == reports.dumped_arenas(theirs) != {}


def test_dynamic_tensors(run):
    pattern = r"Tensors \[(\d+)\] have the max size (\d+).*\nThere are (\d+) dynamic tensors, taking (\d+)"
    found = re.findall(r"dynamic: (\S+), (\d+) bytes\n +largest: #(\d+), (\d+)", run.memory)
    ours = [(largest, most, str(len(reports.numbers(listed))), size) for listed, size, largest, most in found]
    assert ours == re.findall(pattern, run.dump) != []


def test_lifetimes_and_busy_steps(run):
    """The dump's own lines for each node take its number for its step, so the steps are judged by its lifetimes."""
    for ours, theirs in run.pairs(run.memory):
        plan = reports.numbers(re.search("in-order: (.*)", theirs)[1])
        lifetimes = reports.dumped_lifetimes(theirs, len(plan))
        assert reports.our_lifetimes(ours) == lifetimes
        tensors = reports.dumped_tensors(theirs)
        busy = re.findall(r"busy step (\d+), operation \[(\d+)\]: (\d+) bytes, .* in (.*)", ours)
        assert bool(busy) == bool(lifetimes)
        for step, node, size, listed in busy:
            pool = tensors[reports.numbers(listed)[0]][3]
            live = [each for each in tensors if each[3] == pool and int(step) in lifetimes.get(each[0], ())]
            expected = (plan[int(step)], sum(each[4] for each in live), [each[0] for each in live])
            assert (int(node), int(size), reports.numbers(listed)) == expected


def assert_totals_and_shares_agree(run):
    total, arena, persistent, dynamic, resources = map(
        int, re.findall(r"\d+", re.search("^total:.*", run.memory, re.M)[0])
    )
    ours = {"": total, "arena ": arena + persistent, "dynamic ": dynamic, "resource ": resources}
    theirs = {kind: int(size) for kind, size in re.findall(r"Total (\w+ |)memory usage: (\d+)", run.dump)}
    assert ours == {"resource ": 0, **theirs}
    assert reports.our_shares(run.memory) == reports.dumped_shares(run.dump) != []


def test_totals_and_shares(run):
    assert_totals_and_shares_agree(run)


def assert_nodes_agree(run):
    for ours, theirs in run.pairs(run.graph):
        assert reports.our_nodes(ours) == reports.dumped_nodes(theirs)
        assert f"and {len(reports.our_nodes(ours))} nodes" in theirs


def test_nodes(run):
    assert_nodes_agree(run)


def test_plans_and_delegates(run):
    for ours, theirs in run.pairs(run.graph):
        assert re.search("execution plan: (.*)", ours)[1] == re.search("in-order: (.*)", theirs)[1]
        delegates = re.findall(r"Node (\d+) is a (\w+) node \((\w+)\), which has delegated \d+ nodes: (.*)", theirs)
        assert re.findall(r"\[(\d+)\] (\w+) \(delegate (\w+)\) \(replaces (.*)\)", ours) == delegates


def test_values_are_the_bytes_that_the_program_reads(run):
    lines = run.contents.strip().splitlines()
    assert len(lines) > 15
    for part, index, kind, *numbers in map(str.split, lines):
        tensors = next(each for each in run.shown.children[int(part)].children if each.name == "tensors")
        tensor, data = tensors.children[int(index)], bytes(map(int, numbers))
        shape = tuple(reports.numbers(re.search(r"\w(\[[\d,]*\])", tensor.text)[1]))
        assert_cells(child_cells(tensor.children[-1], shape), decoded(kind, data).reshape(shape))


def decoded(kind, data):
    if kind == "STRING":
        return numpy.array(["one", "three"])
    if kind == "INT4":
        return numpy.array([((byte >> shift & 15) ^ 8) - 8 for byte in data for shift in (0, 4)])
    return numpy.frombuffer(data, kind.lower())


def test_without_the_model_file_names_are_unreadable_and_the_rest_holds():
    run = Run(*WITHOUT_MODEL_FILE)
    for ours, theirs in run.pairs(run.memory):
        rows = reports.our_tensors(ours)
        assert rows[0][1].startswith("<unreadable 0x")
        assert [row[2:] for row in rows] == [row[2:] for row in reports.dumped_tensors(theirs)]
    assert_totals_and_shares_agree(run)
    assert_nodes_agree(run)


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_quantization(setting):
    children = {each.name: each for each in Run(setting, "handmade").shown.children[0].children}
    tensor = children["tensors"].children[15]
    assert tensor.text == '"quantized" int8[4] scale=0.5 zero_point=-3'
    assert {("scale", "[0.5]"), ("zero_point", "[-3]")} <= {(each.name, each.text) for each in tensor.children}


def test_commands_take_the_owning_pointer(run):
    assert run.replies["viz memory loaded"] == run.replies["viz memory model"]


def test_an_opaque_delegate_is_read_as_a_plain_one():
    replies = Run(GDB_ON_CORE, "model").replies
    plain, opaque = (re.sub(r"0x\w+", "", replies[f"viz graph {name}"]) for name in ("model", "with_opaque_delegate"))
    assert "(replaces [1,2])" in opaque
    assert opaque == plain


def test_the_manuals_recipe_and_commands(tmp_path):
    (tmp_path / "internals.h").write_text(example("docs/libraries/tflite.md", "#include"))
    # The package is unpacked, not installed.
    in_shell(f"{example('docs/libraries/tflite.md', 'dbgviz').strip()} {tflite.header_flags()[-1]}", tmp_path)
    blocks = examples("docs/libraries/tflite.md", "(gdb)")
    assert_replays(blocks, tflite.real_program(), tmp_path / "viz", setting=GDB_ON_CORE)
