"""A search goes by each object's real class, as `print` does. Each tensor here has its own number and a NaN."""

import pytest

from support.harness.debuggers import ON_CORES, observe
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.harness.tool import visualizers
from support.oracles.tensor_statistics import rows_of

SOURCE = "tensors/layers.cc"
TENSORS = {
    "net.plain.weights": 1,
    "net.referred.weights": 2,
    "net.shared.weights": 3,
    'net.named["block"].inner[1].weights': 4,
    "net.referred.weights.gradient": 5,
    "net.virtually.weights": 6,
}
COMMANDS = ("viz stats net --json", "viz stats net.named --json", "viz stats bare", "viz find net nan")

pytestmark = [pytest.mark.xdist_group("behind-bases"), pytest.mark.parametrize("setting", ON_CORES, ids=str)]


def replies(setting):
    generated = visualizers(FIXTURES / SOURCE, "--views", (FIXTURES / SOURCE).with_suffix(".toml"))
    seen = observe(setting, plain_program(SOURCE, "gcc"), generated, (), COMMANDS)
    return [seen.replies[command] for command in COMMANDS]


def test_stats_finds_each_tensor_once(setting):
    whole, part, bare, _ = replies(setting)
    assert {path: (row["max"], row["nan"]) for path, row in rows_of(whole).items()} == {
        path: (number, 1) for path, number in TENSORS.items()
    }
    assert [row["max"] for row in rows_of(part).values()] == [4]
    assert bare == "There is no tensor in bare.\n"


def test_find_reaches_each_by_every_path(setting):
    assert set(replies(setting)[3].splitlines()) == {f"{path}.values[1]" for path in [*TENSORS, "net.again.weights"]}
