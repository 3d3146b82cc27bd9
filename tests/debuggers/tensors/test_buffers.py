"""Arrays, vectors, spans and pointers as tensors, with only the universal files, against numpy and ml_dtypes."""

import json

import ml_dtypes
import numpy as np
import pytest
from onnx import helper, numpy_helper

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import ON_CORES, SETTINGS, observe
from support.harness.paths import FIXTURES
from support.harness.programs import Program, compile_object, link, plain_program
from support.harness.tool import universal_files
from support.obtain import libcxx
from support.obtain.machines import MACHINES, S390X
from support.oracles.pages import assert_reads_as, example, exchanges_in
from support.oracles.pictures import pixels_of
from support.oracles.tensor_cells import assert_cells, indexed_cells, title
from support.oracles.tensor_statistics import expected_numbers
from support.subjects.onnx_tensors import TYPES, random_array

SIX = np.arange(6)
HELD = {
    "grid": SIX.reshape(2, 3).astype("f4"),
    "&grid": SIX.reshape(2, 3).astype("f4"),
    "grid[1]": SIX[3:].astype("f4"),
    "grid --shape -1": SIX.astype("f4"),
    "nested": SIX.reshape(2, 3).astype("i2"),
    "points": SIX.reshape(2, 3).astype("f4"),
    "floats": SIX.astype("f4"),
    "floats --shape 2, 2": SIX[:4].reshape(2, 2).astype("f4"),
    "--shape=[3,-1] floats": SIX.reshape(3, 2).astype("f4"),
    "floats --dtype uint16": SIX.astype("f4").view("u2"),
    "&floats[2] --shape 3": SIX[2:5].astype("f4"),
    "longs": SIX,
    "floats.data() --shape sides": SIX.reshape(3, 2).astype("f4"),
    "halves --dtype half": SIX.astype("f2"),
    "bytes": SIX.astype("u1"),
    "small": SIX.astype("i1"),
    "waves": SIX.astype("c8"),
    "halves --dtype float16": SIX.astype("f2"),
    "flags": np.array([True, False, True]),
    "&counts[1] --shape 2": SIX[1:3].astype("u4"),
    "span": SIX.astype("f4"),
    "fixed_span": SIX.astype("u4"),
    "pointer --shape 2,3": SIX.reshape(2, 3).astype("f4"),
    "rows --shape 2,3": SIX.reshape(2, 3).astype("f4"),
    "untyped --shape 6 --dtype float32": SIX.astype("f4"),
    "address --shape 6 --dtype float32": SIX.astype("f4"),
    "owned --shape 6": SIX.astype("f4"),
    "layer->weights": SIX.astype("f8"),
    "layer->cells --shape layer->rows,layer->columns": SIX.reshape(2, 3).astype("f4"),
    "behind": SIX.astype("f4"),
    "empty": SIX[:0].astype("f4"),
    "ragged[1]": np.array([3], "f4"),
}
MISTAKES = {
    "pointer": "give every dimension, as in --shape 2,3",
    "pointer --shape -1,3": "give every dimension",
    "floats --shape 7": "floats has 24 bytes, but float32[7] needs 28",
    "behind --shape 7": "behind has 24 bytes",
    "&grid --shape 3,3": "&grid has 24 bytes",
    "span --shape 2,3 --dtype float64": "span has 24 bytes, but float64[2,3] needs 48",
    "floats --shape 4,-1": "no whole number of rows of 4 float32",
    "gapped --shape 3,1024": "run past readable memory",
    "pointer --shape 100000000": "run past readable memory",
    "pointer --shape 99999999,99999999": "cannot have more than",
    "null --shape 2": "null is null",
    "untyped --shape 6": "say what they are, as in --dtype float32",
    "halves": "has elements of type Half",
    "floats --dtype real": "the types are bool, int2",
    "floats --shape 2x3": "'2x3' is none",
    "floats --shape -1,-1": "of which one may be -1",
    "ragged --dtype float32": "no loaded file shows",
    "words --dtype uint8": "no loaded file shows",
    "ragged[2]": "its size is 2",
}
NUMBERS = {helper.tensor_dtype_to_np_dtype(code).name: code for name, code in TYPES.items() if name != "STRING"}
COUNT = 24

pytestmark = pytest.mark.xdist_group("buffers")
on_cores = pytest.mark.parametrize("setting", ON_CORES, ids=str)


def program(blob=b"", machine=None):
    path = scratch_directory() / "blob"
    path.write_bytes(blob)
    flags = ("-std=c++20", *(machine.link_flags if machine else ()))
    return Program(plain_program("tensors/buffers.cc", "gcc", flags).executable, (str(path),))


plain = once(program)


def ask(setting, subject, *commands):
    return list(observe(setting, subject, universal_files(), (), commands).replies.values())


def assert_all_are_read(setting, subject, held=HELD):
    replies = ask(setting, subject, *(f"viz tensor {each} --indexed" for each in held))
    for (expression, array), reply in zip(held.items(), replies):
        assert reply.startswith(f"{title(array)}, row-major\n"), (expression, reply)
        assert_cells(indexed_cells(reply), array)


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_each_kind_of_buffer_is_a_tensor(setting):
    assert_all_are_read(setting, plain())


@pytest.mark.full
@on_cores
@pytest.mark.parametrize("machine", MACHINES, ids=str)
def test_so_are_those_of_other_processors(setting, machine):
    halves_of_floats = SIX.astype(">f4").view(">u2").astype("u2")
    held = {**HELD, "floats --dtype uint16": halves_of_floats} if machine == S390X else HELD
    assert_all_are_read(setting, program(machine=machine), held)


@pytest.mark.thorough
@on_cores
def test_so_are_those_of_clang_and_libcxx(setting):
    flags = ["-std=c++20", "-fstandalone-debug", *libcxx.compile_flags()]
    main = compile_object("clang", FIXTURES / "tensors/buffers.cc", flags)
    assert_all_are_read(setting, Program(link("clang", "buffers", [main], libcxx.link_flags()), plain().arguments))


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
@pytest.mark.parametrize("command", ["tensor {}", "stats {}", "save {} out.npy"])
def test_a_shape_that_does_not_fit_is_an_error(setting, command):
    mistakes = {
        each: text for each, text in MISTAKES.items() if not (command[:2] == "st" and each[:6] in ("ragged", "words "))
    }
    replies = ask(setting, plain(), *(f"viz {command.format(each)}" for each in mistakes))
    assert {
        each: reply for each, reply in zip(mistakes, replies) if mistakes[each] not in reply or "error" not in reply
    } == {}


@on_cores
def test_stats_go_into_containers_and_take_slices(setting):
    commands = (
        "viz stats ragged",
        "viz stats ragged[*] --json",
        "viz stats grid --slice :,1 --json",
        "viz stats grid --bad",
    )
    table, chosen, column, bad = ask(setting, plain(), *commands)
    assert [line.split()[:4] for line in table.splitlines()[1:3]] == [
        ["ragged[0]", "float32[2]", "1", "2"],
        ["ragged[1]", "float32[1]", "3", "3"],
    ]
    assert table.endswith("Total: 2 tensors of 3 elements, with no NaN or inf.\n")
    assert [row["name"] for row in json.loads(chosen)] == ["ragged[0]", "ragged[1]"]
    assert json.loads(column) == [
        {"name": "grid", "dtype": "float32", "shape": [2], **expected_numbers(np.array([1.0, 4]))}
    ]
    assert bad == "Total: 1 tensor of 6 elements, with no NaN or inf.\n"


@once
def of_every_type(machine=None):
    """Each array, and the offset at which the blob has it as ONNX packs it."""
    random, blob, placed = np.random.default_rng(18), b"", {}
    for name, code in NUMBERS.items():
        array = random_array(code, (2, COUNT // 2), random)
        placed[name] = array, f"&start[{len(blob)}] --shape 2,{COUNT // 2} --dtype {name}"
        raw, width = numpy_helper.from_array(array).raw_data, array.real.itemsize
        blob += np.frombuffer(raw, f"u{width}").byteswap().tobytes() if machine == S390X else raw
    return placed, program(blob, machine)


@on_cores
@pytest.mark.parametrize("machine", [None, pytest.param(S390X, marks=pytest.mark.full)], ids=["here", "big-endian"])
def test_every_dtype_agrees_with_numpy_and_ml_dtypes(setting, machine, tmp_path):
    placed, subject = of_every_type(machine)
    assert len(placed) >= 25
    commands = []
    for name, (array, expression) in placed.items():
        np.save(tmp_path / f"{name}.npy", array)
        commands += [f"viz tensor {expression} --indexed", f"viz stats {expression} --json"]
        commands += [
            f"viz diff {expression} {tmp_path}/{name}.npy --json",
            f"viz save {expression} {tmp_path}/{name}-saved.npy",
        ]
    replies = iter(ask(setting, subject, *commands))
    for (name, (array, _)), cells, stats, diff, _ in zip(placed.items(), replies, replies, replies, replies):
        assert_cells(indexed_cells(cells), array)
        [row] = json.loads(stats)
        assert row == {**row, "dtype": name, **expected_numbers(array)}
        assert json.loads(diff)["differing"] == 0, name
        saved = np.load(tmp_path / f"{name}-saved.npy")
        with np.errstate(invalid="ignore"):
            np.testing.assert_array_equal(saved, array.astype(saved.dtype), name)


def figures(left, right):
    """By numpy, in double precision."""
    a, b = (each.astype("c16" if "c" in (left.dtype.kind, right.dtype.kind) else "f8") for each in (left, right))
    differs, finite = (a != b) & ~(np.isnan(a) & np.isnan(b)), np.isfinite(a) & np.isfinite(b)
    a, b = a[finite], b[finite]
    unit_a, unit_b = (each / np.abs(each).max() for each in (a, b))
    return {
        "differing": differs.sum(),
        "first_index": np.argwhere(differs)[0].tolist() if differs.any() else None,
        "max_abs": pytest.approx(np.abs(a - b).max(), rel=1e-12),
        "max_rel": pytest.approx((np.abs(a - b)[b != 0] / np.abs(b[b != 0])).max(), rel=1e-12),
        "cosine": pytest.approx(
            np.vdot(unit_a, unit_b).real / np.linalg.norm(unit_a) / np.linalg.norm(unit_b), abs=1e-12
        ),
        "not_finite": (differs & ~finite).sum(),
    }


@once
def pairs():
    random = np.random.default_rng(19)
    base = random.normal(size=(300, 500))
    spoilt = base.astype("f4")
    spoilt[3, 4], spoilt[299, 499], spoilt[200, 0], spoilt[7, 7] = np.nan, np.inf, 0, -np.inf
    other = spoilt.copy()
    other[299, 499], other[150, 1], other[151, 1] = -np.inf, np.nan, 5
    small = base[:4, :6]
    return {
        "equal": (spoilt, spoilt),
        "not finite": (spoilt, other),
        "rounded": (base.astype(ml_dtypes.bfloat16), base),
        "in Fortran's order": (base.astype("f2"), np.asfortranarray(base)),
        "big-endian": (small.astype("f4"), (small + 1).astype(">f4")),
        "integers": ((small * 50).astype("i1"), (small * 90).astype("i8")),
        "complex": ((small * (1 + 2j)).astype("c8"), (small[::-1] * 1j).astype(">c16")),
        "huge": (small * 1e200, small[::-1] * 1e200),
        "tiny": (small * 1e-200, small[::-1] * 1e-200),
    }


@on_cores
def test_the_figures_of_a_diff_agree_with_numpy(setting, tmp_path):
    blob, commands = b"", []
    for number, (left, right) in enumerate(pairs().values()):
        np.save(tmp_path / f"{number}.npy", right)
        form = f"--shape {','.join(map(str, left.shape))} --dtype {left.dtype.name}"
        commands.append(f"viz diff &start[{len(blob)}] {form} {tmp_path}/{number}.npy --json")
        blob += left.tobytes()
    *replies, text = ask(setting, program(blob), *commands, commands[1].removesuffix(" --json"))
    assert dict(zip(pairs(), map(json.loads, replies))) == {name: figures(*pair) for name, pair in pairs().items()}
    assert text.startswith("3 of 150000 elements differ in float32[300,500].\nfirst    at [150,1]: ")


@on_cores
def test_two_buffers_and_files_that_do_not_fit(setting, tmp_path):
    np.save(tmp_path / "square.npy", np.zeros((3, 3), "f4"))
    np.save(tmp_path / "flat é.npy", SIX.reshape(1, 6))
    np.save(tmp_path / "objects.npy", np.array([print], object))
    (tmp_path / "cut.npy").write_bytes((tmp_path / "square.npy").read_bytes()[:-1])
    (tmp_path / "text.npy").write_text("no array")
    (tmp_path / "code.npy").write_bytes(b"\x93NUMPY\x01\x00\x08\x00print(1)")
    expected = {
        "grid pointer": "No differences in float32[2,3].\n",
        "grid longs": "No differences in float32[2,3] against int64[2,3].\n",
        "halves pointer --dtype float16": "No differences in float16[6] against float32[6].\n",
        "floats halves --dtype float16": "No differences in float32[6] against float16[6].\n",
        "floats halves": "halves has elements of type Half; say what they are",
        "floats untyped": "No differences in float32[6].\n",
        "grid points --slice 1": "No differences in float32[3], which is the slice [1].\n",
        f'floats "{tmp_path}/flat é.npy"': "No differences in float32[6] against int64[1,6].\n",
        "floats grid": "floats is float32[6], but grid is float32[2,3]; give --shape",
        f"grid {tmp_path}/square.npy": "square.npy is float32[3,3]",
        f"grid {tmp_path}/objects.npy": "objects or records",
        f"grid {tmp_path}/cut.npy": "cut short, with 35 of its 36 bytes",
        f"grid {tmp_path}/text.npy": "not a .npy file",
        f"grid {tmp_path}/code.npy": "its header is damaged",
        f"grid {tmp_path}/none.npy": "No such file",
    }
    replies = ask(setting, plain(), *(f"viz diff {each}" for each in expected))
    assert {each: reply for each, reply in zip(expected, replies) if expected[each] not in reply} == {}


@on_cores
def test_pictures_in_colour_and_their_range(setting, tmp_path):
    random = np.random.default_rng(20)
    image = random.integers(200, size=(32, 64, 3), dtype="u1")
    planes = (image.transpose(2, 0, 1) / 255).astype("f4")
    planes[1, 5, 6] = np.nan
    weight = random.normal(size=(64, 64)).astype("f4")
    spoilt = weight.copy()
    spoilt[9, 9] = 1e6
    at = np.cumsum([0, image.nbytes, planes.nbytes, weight.nbytes])
    saves = {
        "last": "blob --shape 32,64,3",
        "swapped": "blob --shape 32,64,3 --bgr",
        "first": f"&start[{at[1]}] --dtype float32 --shape 1,3,32,64",
        "clean": f"&start[{at[2]}] --dtype float32 --shape 64,64",
        "outlier": f"&start[{at[3]}] --dtype float32 --shape 64,64",
        "ranged": f"&start[{at[3]}] --dtype float32 --shape 64,64 --range -1,1",
        "flat": "bytes",
        "backwards": "grid --range 1,-1",
    }
    subject = program(b"".join(each.tobytes() for each in (image, planes, weight, spoilt)))
    said = dict(
        zip(saves, ask(setting, subject, *(f"viz save {each} {tmp_path}/{name}.png" for name, each in saves.items())))
    )
    cells = {name: pixels_of(tmp_path / f"{name}.png")[4::8, 4::8].astype(int) for name in list(saves)[:-1]}
    marked = image.copy()
    marked[5, 6] = (255, 0, 255)
    assert [
        np.array_equal(cells[name], each)
        for name, each in (("last", image), ("swapped", image[..., ::-1]), ("first", marked))
    ] == [True] * 3
    assert "The first dimension is red, green and blue." in said["first"]
    assert cells["outlier"].std() > 0.9 * cells["clean"].std()
    assert ("cut off" in said["clean"], "cut off, and reach 1000000 at [9,9]" in said["outlier"]) == (False, True)
    assert cells["outlier"][9, 9].tolist() == [122, 48, 10], "it has the darkest brown"
    assert (
        len(np.unique(cells["ranged"][spoilt >= 1], axis=0))
        == 1
        < len(np.unique(cells["ranged"][spoilt >= 0.9], axis=0))
    )
    assert "the lesser first" in said["backwards"]


@on_cores
def test_the_manuals_examples(setting, tmp_path):
    np.save(tmp_path / "expected.npy", np.array([0, 1, 2, 3, 4.5, 5], "f4"))
    steps = exchanges_in(example("docs/guide/tensors.md", "(gdb) viz tensor pointer"))
    steps += exchanges_in(example("docs/reference/commands.md", "(gdb) viz diff halves"))
    replies = ask(setting, plain(), *(command.replace("expected", f"{tmp_path}/expected") for command, _ in steps))
    for (_, shown), reply in zip(steps, replies):
        assert_reads_as(shown, reply.removeprefix("error: ").rstrip("\n") + "\n")
