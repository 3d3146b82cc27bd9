"""One debugger run over all that a program of cpp_fixtures/sink holds, and protobuf's verdict on the results."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from google.protobuf.message import Message

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import Observation, Setting, observe, output_before_core
from support.harness.processes import output_of
from support.harness.tool import visualizers
from support.oracles.message_expectations import assert_quiet, assert_shows_message
from support.oracles.protobuf_printers import assert_same_json, assert_same_text
from support.oracles.reports import Reports, pool_of
from support.subjects.sink import Build

DIFFERENT_IN_EACH_RUN = ("tree_bucket",)  # Its keys are chosen to collide, and the hash depends on an address.


@dataclass(frozen=True)
class Trial:
    build: Build
    held: Reports  # By expression, from the process in the core.
    expressions: tuple[str, ...]
    seen: Observation
    judged: Reports  # See cpp_fixtures/sink/judge.h.
    saving: dict[str, str]  # By expression: the reply to `viz save`.

    def message(self, expression: str) -> Message:
        return self.held.message(expression, pool_of(self.build.generated / "descriptors.pb"))

    def assert_saved_equal(self, expression: str) -> None:
        assert self.judged.texts(f"saved {expression}") == ["equal"], self.saving[expression]

    def assert_same_text(self, expression: str) -> None:
        [expected] = self.judged.texts(f"text {expression}")
        assert_same_text(self.seen.replies[f"viz text {expression}"], expected, self.build.release)

    def assert_same_json(self, expression: str) -> None:
        [expected] = self.judged.texts(f"json {expression}")
        assert_same_json(self.seen.replies[f"viz json {expression}"], expected, self.build.release)

    def assert_same_children(self, expression: str, plain_summaries: bool = True) -> None:
        shown, held = self.seen.shown[expression], self.message(expression)
        assert_shows_message(shown, held, expression, plain_summaries=plain_summaries)

    def assert_all_is_right(self) -> None:
        assert_quiet(self.seen)
        for check in (self.assert_saved_equal, self.assert_same_text, self.assert_same_json):
            self.check_each(check)
        if self.seen.shown:  # A program without debug info has no variable for a pane.
            self.check_each(self.assert_same_children)

    def check_each(self, check: Callable[[str], None]) -> None:
        """Names every expression that fails, with the cause for the first."""
        failures = {}
        for expression in self.expressions:
            try:
                check(expression)
            except AssertionError as failure:
                failures[expression] = failure
        if failures:
            raise AssertionError(f"wrong for {', '.join(failures)}") from next(iter(failures.values()))


@once
def run_trial(
    build: Build,
    debugger: str,
    inputs: tuple[str | Path, ...] = (),
    only: tuple[str, ...] = ("",),
    loaded: Path | None = None,
    on_core: bool = True,
) -> Trial:
    """Generates from `inputs`, by default the build's, and looks at the expressions that start like one of `only`.

    With `loaded`, nothing is generated, and the debugger loads the files in that folder.
    """
    reports = output_before_core(build.program)
    held = Reports(reports.read_text())
    saved = scratch_directory()
    saves = {
        name: f"viz save {name} {saved / f'{index}.pb'}"
        for index, name in enumerate(held.names())
        if name.startswith(only) and (on_core or name not in DIFFERENT_IN_EACH_RUN)
    }
    assert saves
    commands = (*saves.values(), *(f"viz {form} {name}" for name in saves for form in ("text", "json")), "viz status")
    generated = loaded or visualizers(*(inputs or build.inputs), "--", *build.release.compile_flags)
    seen = observe(Setting(debugger, on_core), build.program, generated, tuple(saves), commands)
    judged = Reports(output_of([build.judge, reports, saved]))
    return Trial(build, held, tuple(saves), seen, judged, {name: seen.replies[each] for name, each in saves.items()})
