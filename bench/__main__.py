"""Prints one line for each measurement, with its target."""

import argparse
import shutil
from pathlib import Path

from support.harness.paths import DBGVIZ

from . import (
    arenas,
    census,
    conditions,
    everyday,
    expanding,
    first_command,
    generation,
    graph,
    large_messages,
    printing,
    save,
    start_up,
    stats,
    text,
    trace,
    universal,
    verification,
)
from .builds import Build
from .measure import Rounds

BENCHMARKS = {
    "generation": generation.for_onnx,
    "many-messages": generation.for_many_messages,
    "containers": generation.for_maps_and_extensions,
    "eigen": generation.for_eigen,
    "many-files": generation.for_many_files,
    "start-up": start_up.start_up,
    "universal": universal.in_an_init_file,
    "verification": verification.checking_a_message,
    "first-command": first_command.on_a_small_message,
    "no-view": printing.values_without_a_view,
    "first-screen": printing.first_screen,
    "everyday": everyday.beside_the_bare_debugger,
    "expand": expanding.sub_messages_in_lldb,
    "condition": conditions.with_an_accessor,
    "find": everyday.finding_in_a_model,
    "census": census.messages_in_a_large_core,
    "text": text.text_of_a_model,
    "save": save.saving_a_model,
    "large": large_messages.whole_commands,
    "one-key": large_messages.one_key,
    "stats": stats.stats_of_a_weight,
    "graph": graph.around_a_value,
    "trace": trace.a_transformer,
    "memory": arenas.arenas_of_an_interpreter,
}


def _build(executable: str) -> Build:
    found = shutil.which(executable)
    if found is None:
        raise argparse.ArgumentTypeError(f"{executable} is not an executable")
    return Build(Path(found).absolute())


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--only", choices=BENCHMARKS, action="append", help="run just this benchmark; can be repeated")
    parser.add_argument("--repeats", type=int, default=3, help="runs to take the median of")
    parser.add_argument("--scale", type=int, choices=(1, 10), help="only the usual sizes, or only ten times those")
    parser.add_argument(
        "--beside",
        type=_build,
        metavar="OTHER_DBGVIZ",
        help="also measure this executable, in turns with ours, and print our cost over its cost",
    )
    options = parser.parse_args()
    rounds = Rounds(options.repeats, Build(DBGVIZ), options.beside, [options.scale] if options.scale else Rounds.scales)
    for name in options.only or BENCHMARKS:
        for comparison in BENCHMARKS[name](rounds):
            print(comparison, flush=True)


if __name__ == "__main__":
    main()
