"""Whatever a view's texts hold, a debugger shows them as text."""

from xml.etree import ElementTree

import pytest

from support.harness.debuggers import Setting, observe
from support.harness.paths import FIXTURES
from support.harness.processes import output_of
from support.harness.programs import plain_program
from support.harness.tool import generate
from support.oracles.message_expectations import assert_quiet
from support.subjects.hostile_text import CODE, HOSTILE, assert_harmless_in_a_terminal, toml_string, toml_summary

pytestmark = pytest.mark.xdist_group("inert")

ESCAPED = CODE + r' """\000\033[2J\302\233\r\357\277\277' + "\\"
VIEWS = f"""
[[view]]
type = "demo::Pipeline"
summary = {toml_summary(HOSTILE, "{1:odd}")}
item = {{ name = {toml_string(HOSTILE)}, value = "steps", format = {toml_string(f"list({HOSTILE})")} }}
graph = {{ name = {toml_summary(HOSTILE)}, operations = "steps" }}

[[view]]
type = "demo::Step"
summary = "step"
operation = {{ type = "{{1:odd}}", note = {toml_summary(HOSTILE)}, inputs = "after" }}

[labels.odd]
1 = {toml_string(HOSTILE)}
"""


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inert")
    (folder / "views.toml").write_text(VIEWS)
    return generate(folder, FIXTURES / "graphs/graphs.cc", "--views", folder / "views.toml")


@pytest.mark.parametrize("debugger", ["gdb", "lldb"])
def test_summaries_labels_names_and_roles(generated, tmp_path, debugger):
    commands = ("viz graph pipeline", f"viz save pipeline {tmp_path / 'graph.dot'}", "viz find pipeline step")
    seen = observe(
        Setting(debugger, True), plain_program("graphs/graphs.cc", "gcc"), generated, ("pipeline",), commands
    )
    assert_quiet(seen)
    for text in (seen.printed["pipeline"], *seen.replies.values()):
        assert_harmless_in_a_terminal(text)
    assert seen.shown["pipeline"].text == 2 * ESCAPED
    [item] = seen.shown["pipeline"].children
    assert (item.name, item.text) == (ESCAPED, f"step{ESCAPED}step")
    assert f"{ESCAPED} ({ESCAPED})" in seen.replies["viz graph pipeline"]

    picture = ElementTree.fromstring(output_of(["dot", "-Tsvg", tmp_path / "graph.dot"]))
    nodes = ["".join(text.text for text in node.findall("{*}text")) for node in picture.findall(".//*[@class='node']")]
    assert [node.replace(" ", "").count(ESCAPED.replace(" ", "")) for node in nodes] == [2, 2]
