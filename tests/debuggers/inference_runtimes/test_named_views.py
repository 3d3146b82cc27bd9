"""The views that `--views NAME` brings, on Debian's libraries, against what each library says of its own tensors."""

import numpy as np
import pytest

from support.harness.caching import once
from support.harness.debuggers import ON_CORES, observe
from support.harness.paths import FIXTURES
from support.harness.programs import Program, compile_object, link
from support.harness.tool import visualizers
from support.obtain import debian
from support.oracles.message_expectations import assert_quiet
from support.oracles.reports import reports_of

# The packages, the folder of their headers, and the libraries to link.
LIBRARIES = {
    "eigen": (("libeigen3-dev",), "eigen3", ()),
    "opencv": (("libopencv-core-dev",), "opencv4", ("opencv_core",)),
    "torch": (("libtorch-dev",), "", ("torch_cpu", "c10")),
    "dlpack": (("libtorch-dev",), "", ("torch_cpu", "c10")),
}
REFUSED = {
    "torch": {"conjugate": "conjugated or negated", "sparse": "sparse, nested", "elsewhere": "on the device Meta"},
    "dlpack": {"elsewhere": "on the device kDLCUDA"},
}

pytestmark = [
    pytest.mark.full,
    pytest.mark.parametrize("setting", ON_CORES, ids=str),
    pytest.mark.parametrize("suite", [debian.own_suite(), "trixie"]),
]
each_library = pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=pytest.mark.xdist_group(packages[0])) for name, (packages, *_) in LIBRARIES.items()],
)


@once
def built(name, suite):
    packages, folder, libraries = LIBRARIES[name]
    tree, source = debian.packages(suite, *packages), FIXTURES / f"libraries/{name}.cc"
    flags = ("-std=c++17", f"-idirafter{tree.include / folder}")
    [home] = tree.root.glob("usr/lib/*-linux-gnu") if libraries else [tree.root]
    links = [str(home / f"lib{each}.so") for each in libraries]
    links += tree.link_flags if libraries and suite != debian.own_suite() else ("-Wl,--disable-new-dtags",)
    folders = [home, tree.root / "usr/lib", *(home / each for each in ("blas", "lapack", "openblas-pthread"))]
    # Debian 12 keeps some libraries in /lib. The system's come first, as its loader needs its own C library.
    folders += [f"/lib/{home.name}", tree.root / "lib" / home.name]
    links += [f"-Wl,-rpath={each}" for each in folders]
    program = Program(link("gcc", name, [compile_object("gcc", source, flags)], links))
    return program, visualizers(source, "--views", name, "--", *flags)


@each_library
def test_every_tensor_is_what_its_library_says(name, suite, setting, tmp_path):
    program, generated = built(name, suite)
    names = tuple(reports_of(program).names())
    saves = tuple(f"viz save {each} {tmp_path}/{each}.npy" for each in names)
    seen = observe(setting, program, generated, names, saves)
    assert len(names) >= 6
    for each, save in zip(names, saves):
        element, shape, values = reports_of(program).content(each).decode().split(";")
        assert f"{element}[{','.join(shape.split())}]" in seen.shown[each].text
        expected = np.array(values.split(), float).reshape([*map(int, shape.split())])
        assert seen.replies[save].startswith("Saved"), seen.replies[save]
        np.testing.assert_array_equal(
            np.load(tmp_path / f"{each}.npy").astype(complex), expected.astype(complex), each, strict=True
        )
    assert_quiet(seen)


@pytest.mark.xdist_group("libtorch-dev")
@pytest.mark.parametrize("name", REFUSED)
def test_values_that_are_not_in_plain_memory_are_refused(name, suite, setting):
    replies = observe(setting, *built(name, suite), (), tuple(f"viz tensor {each}" for each in REFUSED[name])).replies
    assert [reason in reply for reason, reply in zip(REFUSED[name].values(), replies.values())] == [True] * len(
        replies
    ), replies


@pytest.mark.xdist_group("libtorch-dev")
def test_an_undefined_tensor_says_so(suite, setting):
    assert observe(setting, *built("torch", suite), ("undefined",)).shown["undefined"].text == "undefined"
