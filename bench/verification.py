"""What it costs to check a message against the program, which the first command that shows one pays."""

from __future__ import annotations

from functools import partial
from typing import Iterator

from support.harness.programs import Program
from support.obtain.protobuf_releases import SYSTEM, Release, obtain
from support.subjects.parcels import SECTIONS, parcel_code, parcel_program, stripped_among_weights

from .builds import Build
from .debugging import DEBUGGERS, PRINT, timed
from .measure import Comparison, Rounds, require

_LARGE = 200_000_000


def _first_print(debugger: str, release: Release, lite: bool, program: Program, build: Build) -> list[float]:
    generated = build.visualizers(parcel_code(release, lite) / "parcel.pb.h", "--", *release.compile_flags)
    [first] = timed(debugger, program, generated, [f"{PRINT[debugger]} parcel"])
    require("weight = 1250" in first.reply, "the first print", first.reply)
    return [first.seconds]


def _bare_print(debugger: str, program: Program) -> list[float]:
    return [timed(debugger, program, None, [f"{PRINT[debugger]} parcel"])[0].seconds]


def checking_a_message(rounds: Rounds) -> Iterator[Comparison]:
    rounds, system = rounds.for_short_work(), obtain(SYSTEM)
    for debugger in DEBUGGERS:
        for release, lite in ((system, False), (system, True), (obtain("7.35.1"), False), (obtain("7.35.1"), True)):
            program = parcel_program(release, lite, True)
            work = partial(_first_print, debugger, release, lite, program)
            bare, ours = rounds.measure(work, partial(_bare_print, debugger, program))
            title = f"first print, {'lite' if lite else 'full'} {release.version} / without dbgviz, {debugger}"
            yield Comparison(title, ours, bare, None)
        for section in SECTIONS:
            small, large = (stripped_among_weights(system, section, size) for size in (0, _LARGE))
            work = partial(_first_print, debugger, system, False)
            usual, ours = rounds.measure(partial(work, large), partial(work, small, rounds.build))
            title = f"first print, stripped with 200 MB of {section} / without them, {debugger}"
            yield Comparison(title, ours, usual, None)
