"""The kitchen sink with protobuf linked in statically, as a production core has it: no symbol, and so no variable."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import Setting, core_of, each, gdb_for, observe, output_before_core
from support.harness.processes import output_of
from support.harness.programs import Program, link, objcopy
from support.obtain import static_protobuf
from support.obtain.protobuf_releases import Release
from support.oracles.reports import Reports
from support.subjects.sink import Build, sink_build, sink_objects
from support.subjects.sink_trials import Trial


@once
def static_sink(release: Release) -> Build:
    shared = sink_build(release, False)
    objects = sink_objects("sink", release, shared.generated, lite=False)
    return replace(shared, program=Program(link("gcc", "sink", objects, static_protobuf.link_flags(release, False))))


@once
def addresses_in(program: Program) -> dict[str, str]:
    """Of each exhibit, as GDB without dbgviz has it from the unstripped program."""
    names = Reports(output_before_core(program).read_text()).names()
    asks = [f"print/x (long) {'' if name.endswith(']') else '&'}{name}" for name in names]
    said = output_of([*gdb_for(program), *each("-ex", ["up", *asks]), program.executable, core_of(program)])
    return dict(zip(names, re.findall(r"^\$\d+ = (0x\w+)$", said, re.MULTILINE), strict=True))


def stripped_trial(build: Build, debugger: str, loaded: Path, *first: str) -> Trial:
    """Each message is named by its bare address. The replies are filed under its variable, as in any other trial."""
    reports, saved, addresses = output_before_core(build.program), scratch_directory(), addresses_in(build.program)
    saves = {name: f"viz save {at} {saved / f'{index}.pb'}" for index, (name, at) in enumerate(addresses.items())}
    printing = {f"viz {form} {name}": f"viz {form} {at}" for name, at in addresses.items() for form in ("text", "json")}
    stripped = Program(objcopy(build.program.executable, "--strip-all"))
    commands = (*first, *saves.values(), *printing.values(), "viz status", "viz text assorted")
    seen = observe(Setting(debugger, on_core=True), stripped, loaded, (), commands, core_of(build.program))
    assert "error: viz text: assorted: " in seen.replies["viz text assorted"], "the program is not stripped"
    seen = replace(seen, replies={**seen.replies, **{name: seen.replies[asked] for name, asked in printing.items()}})
    judged = Reports(output_of([build.judge, reports, saved]))
    saving = {name: seen.replies[each] for name, each in saves.items()}
    return Trial(build, Reports(reports.read_text()), tuple(saves), seen, judged, saving)
