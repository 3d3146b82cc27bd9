"""Replays what the manual shows and tells for a client of ONNX Runtime."""

import json
import os
import re

import pytest

from support.harness.debuggers import Setting, observe
from support.harness.paths import DBGVIZ, ROOT
from support.harness.processes import describe, run
from support.harness.tool import universal_files
from support.harness.transcripts import transcript
from support.obtain import debian
from support.oracles.pages import assert_reads_as, exchanges_in
from support.subjects import onnxruntime_dnnl as dnnl
from support.subjects.onnxruntime_inference import overflowing_minilm, running, small_model

PAGE = (ROOT / "docs/libraries/onnxruntime.md").read_text()
# The last digits of a float depend on the processor.
VARYING = r"(?<=@0x)\w+| *-?\d+\.\d{3,}(e[-+]\d+)?"

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("onnxruntime client")]


def assert_the_clients_examples_hold(origin, loaded):
    steps = exchanges_in(PAGE.partition("## Other builds")[0])
    commands = tuple(command for command, _ in steps)
    replies = observe(Setting("gdb", True), running(small_model(), origin), loaded, (), commands).replies
    assert (len(steps), list(replies.items())) == (3, steps)


def test_the_examples_for_a_client():
    assert_the_clients_examples_hold("conda", universal_files())


def test_the_hunt_for_a_nan_at_run_time():
    steps = exchanges_in((ROOT / "docs/guide/finding-a-nan.md").read_text().partition("\n## A NaN that arises")[2])
    program = running(overflowing_minilm(), "conda", "on")
    replies = transcript(Setting("gdb", False), program, universal_files(), [*dict(steps), "kill"])
    assert len(steps) == 6
    for (_, shown), reply in zip(steps, replies):
        assert_reads_as(shown.lstrip(), f"{reply}\n".lstrip(), VARYING)


@pytest.mark.parametrize("recipe", [0, 2], ids=["own build", "package"])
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
    script = re.findall(r"```sh\n(.*?)```", PAGE, re.S)[recipe]
    assert len(script.replace("\\\n", "").splitlines()) <= 3
    include = debian.packages(dnnl.SUITE, *dnnl.HEADER_PACKAGES, with_dependencies=False).include
    environment = {"PATH": f"{DBGVIZ.parent}:{os.environ['PATH']}"}
    environment.update({"CPATH": f"{include}:{include}/safeint"} if recipe else {})
    result = run(["bash", "-ec", f"apt-get() {{ :; }}\n{script}"], tmp_path if recipe else tree, environment)
    assert (result.returncode, "warning" in result.stderr) == (0, False), describe(result)
    assert_the_clients_examples_hold(dnnl.SUITE, tree / "viz")
