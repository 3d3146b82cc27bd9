"""What `viz memory` and `viz graph` must report for cpp_fixtures/graphs/arenas.cc."""

from support.harness.debuggers import observe
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.harness.tool import visualizers
from support.oracles.pages import assert_reads_as, examples, exchanges_in

COMMANDS = (
    "viz memory engine",
    "viz memory damaged",
    "viz memory block",
    "viz graph engine",
    "viz graph damaged",
    "viz graph engine --around scratch",
)


def replies(setting):
    generated = visualizers(FIXTURES / "graphs/arenas.cc", "--views", FIXTURES / "graphs/arenas.toml")
    return observe(setting, plain_program("graphs/arenas.cc", "gcc"), generated, (), COMMANDS).replies


def assert_the_manual_shows_the_real_report(setting):
    [(command, shown)] = exchanges_in(*examples("docs/guide/arenas.md"))
    assert_reads_as(shown, replies(setting)[command])


def assert_graph_shows_totals_replacements_and_the_plan(setting):
    assert replies(setting)["viz graph engine"].splitlines()[2:12] == [
        "  [2] Fused (replaces [0,1])",
        '    in  0 = #0 "image"',
        '    out 0 = #2 "mask"',
        '    tmp 0 = #3 "scratch"',
        "    bytes: inputs 128, outputs 32, temporaries 64",
        '  output #2 "mask"',
        "  bytes: inputs 128, outputs 32",
        "  plan: [2]",
        "  not in the order:",
        "    [0] Sobel (replaced by [2])",
    ]
