"""What it costs to check a message against the program, which the first command that shows one pays."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Iterator

from support.harness.caching import cached, once
from support.harness.debuggers import STOP
from support.harness.processes import output_of
from support.harness.programs import Program, compile_object, link, objcopy
from support.obtain.protobuf_releases import SYSTEM, Release, obtain
from support.subjects.parcels import SCHEMA, parcel_code, parcel_program

from .builds import Build
from .debugging import DEBUGGERS, PRINT, timed
from .measure import Comparison, Rounds, require

_HALF = 100_000_000
_SECTIONS = {"constants": '.rodata, "a"', "variables": '.data, "aw"'}


def _first_print(debugger: str, release: Release, lite: bool, program: Program, build: Build) -> list[float]:
    generated = build.visualizers(parcel_code(release, lite) / "parcel.pb.h", "--", *release.compile_flags)
    [first] = timed(debugger, program, generated, [f"{PRINT[debugger]} parcel"])
    require("weight = 1250" in first.reply, "the first print", first.reply)
    return [first.seconds]


def _bare_print(debugger: str, program: Program) -> list[float]:
    return [timed(debugger, program, None, [f"{PRINT[debugger]} parcel"])[0].seconds]


@once
def _stripped(section: str | None) -> Program:
    """With a section, the tables lie in the middle of 200 MB of it. Only main's own file keeps debug info."""
    release = obtain(SYSTEM)
    code = parcel_code(release, False)
    flags = [*release.compile_flags, "-fPIC", f"-I{code}"]
    objects = [compile_object("gcc", SCHEMA.with_suffix(".cc"), flags)]
    objects.append(objcopy(compile_object("gcc", code / "parcel.pb.cc", flags), "--strip-debug"))
    if section is not None:
        text = f'.section {section}\n.fill {_HALF // 4}, 4, 0x3f8ccccd\n.section .note.GNU-stack, ""\n'

        def assemble(out: Path) -> None:
            (out / "ballast.s").write_text(text)
            output_of(["g++", "-c", "ballast.s"], out)

        ballast = cached("ballast", [text], assemble) / "ballast.o"
        objects = [ballast, *objects, ballast]
    linked = link("gcc", "parcel", objects, release.link_flags(False))
    return Program(
        objcopy(
            linked, "--wildcard", f"--keep-symbol=*{STOP.partition('::')[2]}*", "--keep-symbol=main", "--strip-symbol=*"
        )
    )


def checking_a_message(rounds: Rounds) -> Iterator[Comparison]:
    rounds, system = rounds.for_short_work(), obtain(SYSTEM)
    for debugger in DEBUGGERS:
        for release, lite in ((system, False), (system, True), (obtain("7.35.1"), False), (obtain("7.35.1"), True)):
            program = parcel_program(release, lite, True)
            work = partial(_first_print, debugger, release, lite, program)
            bare, ours = rounds.measure(work, partial(_bare_print, debugger, program))
            title = f"first print, {'lite' if lite else 'full'} {release.version} / without dbgviz, {debugger}"
            yield Comparison(title, ours, bare, None)
        for name, section in _SECTIONS.items():
            small = partial(_first_print, debugger, system, False, _stripped(None), rounds.build)
            usual, large = rounds.measure(partial(_first_print, debugger, system, False, _stripped(section)), small)
            yield Comparison(
                f"first print, stripped with 200 MB of {name} / without them, {debugger}", large, usual, None
            )
