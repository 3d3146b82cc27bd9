"""Replays what the manual shows and tells for a client of ONNX Runtime."""

import json

import pytest

from support.checks.pages import assert_replays
from support.harness.debuggers import Setting, observe
from support.harness.paths import CONTRIB
from support.harness.tool import in_shell, universal_files
from support.harness.transcripts import transcript
from support.obtain import debian
from support.obtain.conda import conda_prefix
from support.obtain.protobuf_releases import obtain
from support.oracles.pages import assert_reads_as, example, examples, exchanges_in
from support.subjects import onnxruntime_dnnl as dnnl
from support.subjects import onnxruntime_package as package
from support.subjects.onnxruntime_inference import overflowing_minilm, running, small_model

# The last digits of a float depend on the processor.
VARYING = r"(?<=@0x)\w+| *-?\d+\.\d{3,}(e[-+]\d+)?"

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("onnxruntime client")]


def assert_the_clients_examples_hold(origin, loaded):
    steps = exchanges_in(example("docs/libraries/onnxruntime.md", "(gdb) viz tensor inputs"))
    commands = tuple(command for command, _ in steps)
    replies = observe(Setting("gdb", True), running(small_model(), origin), loaded, (), commands).replies
    assert (len(steps), list(replies.items())) == (3, steps)


def test_the_examples_for_a_client():
    assert_the_clients_examples_hold("conda", universal_files())


def test_the_hunt_for_a_nan_at_run_time():
    steps = exchanges_in(
        *examples(
            "docs/guide/finding-a-nan.md",
            "(gdb) viz stats session",
            "(gdb) viz trace",
            "(gdb) select-frame function main\n(gdb) viz graph session",
        )
    )
    program = running(overflowing_minilm(), "conda", "on")
    replies = transcript(Setting("gdb", False), program, universal_files(), [*dict(steps), "kill"])
    assert len(steps) == 6
    for (_, shown), reply in zip(steps, replies):
        assert_reads_as(shown.lstrip(), f"{reply}\n".lstrip(), VARYING)


@pytest.mark.parametrize("recipe", [0, 1], ids=["own build", "package"])
def test_a_recipe_for_another_build_is_complete(recipe, tmp_path):
    """Debian 13's source and headers stand in for `apt-get` and for a build, and the universal files are not loaded."""
    source, tree = debian.upstream_source(dnnl.SUITE, "onnxruntime"), tmp_path / "onnxruntime-1.21"
    for folder in ("onnxruntime", "build/Linux/Release"):
        (tree / folder).mkdir(parents=True)
    for folder in ("include", "onnxruntime/core"):
        (tree / folder).symlink_to(source / folder)
    file = tree / "onnxruntime/core/framework/stream_execution_context.cc"
    entry = {"directory": str(tree), "file": str(file), "arguments": ["g++", *dnnl.header_flags(), "-c", str(file)]}
    (tree / "build/Linux/Release/compile_commands.json").write_text(json.dumps([entry]))
    script = examples("docs/libraries/onnxruntime.md", "dbgviz generate", "apt-get source")[recipe]
    assert len(script.replace("\\\n", "").splitlines()) <= 3
    include = debian.packages(dnnl.SUITE, *dnnl.HEADER_PACKAGES, with_dependencies=False).include
    headers = {"CPATH": f"{include}:{include}/safeint"} if recipe else {}
    in_shell(f"apt-get() {{ :; }}\n{script}", tmp_path if recipe else tree, **headers)
    assert_the_clients_examples_hold(dnnl.SUITE, tree / "viz")


def test_the_commands_of_a_trace(tmp_path):
    program = running(overflowing_minilm(), "conda", "on")
    replies = assert_replays(examples("docs/guide/tracing.md"), program, universal_files(), before=[f"cd {tmp_path}"])
    assert "LayerNormalization" in replies[-2]
    assert (replies[-1].startswith("No "), (tmp_path / "bad.npy").exists()) == (True, True), replies[-1]


@pytest.mark.parametrize("origin", ["conda", dnnl.SUITE])
def test_the_recipes_for_a_package(origin, tmp_path):
    generating, for_conda, for_debian = examples("contrib/README.md")
    (tmp_path / "contrib").symlink_to(CONTRIB)
    if origin == "conda":
        folders = {
            "ENV": package.prefix(),
            "PROTOBUF": obtain(package.PROTOBUF).prefix,
            "ABSEIL": conda_prefix(package.ABSEIL),
        }
    else:
        folders = {"SOURCE": debian.upstream_source(origin, "onnxruntime")}
        include = debian.packages(origin, *dnnl.HEADER_PACKAGES, with_dependencies=False).include
        for_debian = for_debian.replace(" --out", f" --include {include} --out")
    script = (for_conda if origin == "conda" else for_debian) + generating
    in_shell(script, tmp_path, **{name: str(folder) for name, folder in folders.items()})
    assert_the_clients_examples_hold(origin, tmp_path / "viz")
