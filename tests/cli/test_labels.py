"""Label tables whose keys are enumerators."""

import pytest

from dbgviz_runtime.tree.node_factory import open_object
from runtime.fakes import Program, expanded, generated_catalog
from support.harness.tool import dbgviz, generate

VIEWS = """
[[view]]
type = "Cell"
summary = "{kind:kinds}"
item = { name = "one", value = "kind", format = "kinds" }
array = { count = "1", element = "(&kind)[$i]", format = "kinds" }

[labels.kinds]
kFloat = "float32"
kRemoved = "never shown"
9 = "nine"
"""


def inputs(folder, declarations):
    (folder / "cell.h").write_text(f"{declarations}\nstruct Cell {{ Kind kind; }};")
    (folder / "v.toml").write_text(VIEWS)
    return folder / "cell.h", "--views", folder / "v.toml"


@pytest.mark.parametrize(
    ("enumerators", "labels"),
    [
        ("kFloat, kOther", {0: "float32", 1: "kOther", 2: "2", 9: "nine"}),
        ("kOther = -1, kAlias = 5, kFloat = 5", {-1: "kOther", 0: "0", 5: "float32"}),
    ],
)
def test_labels_follow_their_enumerators(tmp_path, enumerators, labels):
    program = Program()
    addresses = {number: program.put("i", number) for number in labels}
    out = generate(tmp_path / "out", *inputs(tmp_path, f"enum class Kind {{ {enumerators} }};"))
    cell = generated_catalog(out, lambda: program).type("Cell")
    for number, label in labels.items():
        assert expanded(open_object(cell, addresses[number])) == f"{label} = {{one = {label}, [0] = {label}}}"


def test_enumerators_cannot_label_an_integer(tmp_path):
    result = dbgviz("generate", "-o", tmp_path / "out", *inputs(tmp_path, "using Kind = int;"))
    assert result.returncode == 2
    assert "v.toml:4:13: error: " in result.stderr
    assert "'int' is not an enum" in result.stderr
