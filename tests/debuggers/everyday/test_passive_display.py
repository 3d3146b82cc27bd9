"""What the debugger shows by itself is calm and short, whatever the size of the data."""

import re

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from support.harness.caching import once, scratch_directory
from support.harness.tool import onnx_visualizers
from support.harness.transcripts import replies, settings, transcript
from support.obtain.models import all_minilm
from support.oracles.reports import reports_of
from support.subjects.everyday import holder_of, line_of, service, service_visualizers

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("everyday")]

MOST_BYTES = 16 * 1024
PRINT = {"gdb": "p", "lldb": "v"}
# conda-forge's GDB does not find the printers for the standard library by itself.
STANDARD_PRINTERS = (
    "python import sys, warnings; warnings.simplefilter('ignore'); sys.path.append('/usr/share/gcc/python'); "
    "import libstdcxx.v6.printers as p; p.register_libstdcxx_printers(gdb.objfiles()[0])"
)
REQUEST = (
    'bank.Request = {id = 7, customer = {name = "Ada", flags = 255, tier = GOLD}, items = {{sku = "A-1", price = '
    '{units = 10}}, {sku = "B-2", price = {units = 20}}, {sku = "C-3", price = {units = 30}}}, labels = {["eu"] = 3}, '
    'ttl = 30s, detail = Any(bank.Item) = {sku = "A-1", price = {units = 10}}, password = "hunter2", '
    'token = "\\001\\377", '
    'cash = {units = 60}, scores = {4, 5}, notes = {"a note that is too long to lie inside its string"}, fee = {}, '
    "limits = {[5] = {units = 500}}}"
)


def prelude(setting):
    return [STANDARD_PRINTERS] if setting.debugger == "gdb" and setting.version else []


@pytest.mark.parametrize("complete_types", [True, False], ids=["complete", "incomplete"])
@pytest.mark.parametrize("setting", settings("gdb", on_core=(False, True)))
def test_each_fact_stands_once(setting, complete_types):
    commands = ("p *request", "p request", "p/x *request", "p request->fee()", "p -pretty -- request->items()")
    said = replies(setting, service(complete_types=complete_types), service_visualizers(), commands)
    assert said["p *request"] == REQUEST
    assert re.fullmatch(r"\(const bank::Request \*\) 0x[0-9a-f]+ bank.Request", said["p request"])
    assert "flags = 0xff" in said["p/x *request"]
    assert "token = {0x1, 0xff}" in said["p/x *request"]
    assert said["p request->fee()"] == "bank.Money = {}"
    assert said[commands[-1]].startswith('size=3 = {\n  [0] = {\n    sku = "A-1",\n')


@pytest.mark.parametrize("setting", settings("gdb", "lldb"))
def test_a_backtrace_has_addresses_and_types_but_no_fields(setting):
    [trace] = transcript(setting, service(frames=3), service_visualizers(), ["bt"])
    assert len(re.findall(r"request=0x[0-9a-f]+ bank.Request, customer=[^,]*bank.Account", trace)) == 4
    assert not re.search("hunter2|Ada", trace)


@pytest.mark.parametrize("setting", settings("lldb"))
def test_lldb_expands_a_pointer_on_request_and_checks_a_subscript(setting):
    said = replies(
        setting, service(complete_types=False), service_visualizers(), ("v -P1 request", "v request->items[3]")
    )
    assert 'sku = "C-3"' in said["v -P1 request"]
    assert said["v request->items[3]"].endswith("<not shown: there are only 3 children>")


@pytest.mark.parametrize("setting", settings("gdb", "lldb"))
def test_a_bushy_message_has_one_budget(setting):
    show, is_gdb = PRINT[setting.debugger], setting.debugger == "gdb"
    far = "p bushy.branches(4).branches(4).branches(4)" if is_gdb else "v bushy.branches[4].branches[4].branches[4]"
    more = "set print elements 1000" if is_gdb else "settings set target.max-children-count 1000"
    commands = (*prelude(setting), f"{show} bushy", f"{show} by_name", f"{show} forest", far, more, f"{show} bushy")
    *_, bushy, by_name, forest, deep, _, larger = transcript(
        setting, service(), service_visualizers(), commands, line_of("forest")
    )

    assert int(reports_of(service()).texts("bushy bytes")[0]) > 2_000_000
    assert [len(text) for text in (bushy, deep, *([forest] if is_gdb else [])) if len(text) > MOST_BYTES] == []
    # The field after the long list is there, in the message and in each of its branches.
    assert (bushy.count("weight = 8"), bushy.count("weight = 7"), "weight = 6" in bushy) == (1, 5, True)
    assert (by_name.count("bank.Tree"), "label" in by_name) == (5, False)
    assert "weight = 3" in deep
    assert len(larger) > 4 * len(bushy)


@once
def small_model():
    """It has the shape of a transformer: long names, many nodes, and weights as raw bytes."""
    weights = np.random.default_rng(0).standard_normal((20, 96, 384), dtype=np.float32)
    names = [f"/encoder/layer.{n}/attention/self/query/MatMul_output_0" for n in range(601)]
    nodes = [helper.make_node("MatMul", [a, "w0"], [b], b[:-9]) for a, b in zip(names, names[1:])]
    initializers = [numpy_helper.from_array(weight, f"w{n}") for n, weight in enumerate(weights)]
    path = scratch_directory() / "model.onnx"
    onnx.save(helper.make_model(helper.make_graph(nodes, "net", [], [], initializers)), path)
    return path


@pytest.mark.parametrize("model_file", [small_model, pytest.param(all_minilm, marks=pytest.mark.full)])
@pytest.mark.parametrize("setting", settings("gdb", "lldb"))
def test_a_model_and_its_weights_fit_on_a_few_screens(setting, model_file):
    program, show, is_gdb = holder_of(model_file()), PRINT[setting.debugger], setting.debugger == "gdb"
    weight = "p *matrix" if is_gdb else "v -P1 matrix"
    whole = "p model" if is_gdb else "v -P1 &model"
    lists = ("p model.graph().node()", "p &model") if is_gdb else ("v model.graph.node", "v model.graph.initializer")
    said = replies(
        setting,
        program,
        onnx_visualizers(),
        (*prelude(setting), whole, weight, *lists, f"{show} by_name", "viz tensor matrix"),
    )
    initializers = onnx.load(model_file()).graph.initializer

    assert {name: len(said[name]) for name in (whole, weight, *lists) if len(said[name]) > MOST_BYTES} == {}
    assert all(f"{name} = " in said[whole] for name in ("ir_version", "graph", "opset_import", "node", "initializer"))
    # GDB stops at 100 entries, and LLDB 21 at 24.
    assert (
        min(len(initializers), 24)
        <= len(re.findall(r'0x\w+ "[^"]+" \w+\[', said[f"{show} by_name"]))
        <= len(initializers)
    )
    assert "dims" not in said[f"{show} by_name"]
    [name] = reports_of(program).texts("matrix")
    array = numpy_helper.to_array(next(each for each in initializers if each.name == name))
    edges = array[np.ix_(*[[0, 1, 2, -3, -2, -1]] * 2)].ravel().tolist()
    for text in (said[weight].partition("values = ")[2], said["viz tensor matrix"].partition("\n")[2]):
        assert [float(np.float32(each)) for each in re.findall(r"-?\d\.\d+(?:e-\d+)?", text)] == edges
    assert f"raw_data = <{array.nbytes} bytes>" in said[weight]


@pytest.mark.parametrize("model_file", [small_model, pytest.param(all_minilm, marks=pytest.mark.full)])
@pytest.mark.parametrize("setting", settings("gdb"))
def test_find_agrees_with_numpy(setting, model_file):
    arrays = list(map(numpy_helper.to_array, onnx.load(model_file()).graph.initializer))
    wanted = arrays[-1].flat[arrays[-1].size // 2]
    said = transcript(
        setting, holder_of(model_file()), onnx_visualizers(), [f"viz find model {wanted!s}", "viz find model nan"]
    )
    assert said[0].splitlines() == [
        f"model.graph.initializer[{n}].values" + "".join(f"[{i}]" for i in index)
        for n, array in enumerate(arrays)
        for index in np.argwhere(array == wanted)
    ]
    assert said[1] == "No field holds nan."
