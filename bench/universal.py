"""What the universal files cost when they stay in an init file."""

from __future__ import annotations

from functools import partial
from typing import Iterator

from support.harness.caching import once, scratch_directory
from support.harness.paths import FIXTURES
from support.harness.programs import Program, compile_object, link, plain_program
from support.obtain.protobuf_releases import SYSTEM, obtain

from .builds import Build
from .debugging import DEBUGGERS, PRINT, bare_start, command_line, loading, timed
from .inputs import generated_code, schema_of_many
from .measure import Comparison, Rounds, Samples, require
from .printing import seconds_of_points
from .processes import cost_of

_FIRST_MESSAGE_SECONDS = 0.3


def _start(debugger: str, build: Build) -> list[float]:
    return [cost_of(command_line(debugger, loading(debugger, build.universal_files()))).seconds]


def _points(debugger: str, build: Build) -> list[float]:
    return seconds_of_points(debugger, [build.universal_files()], _without_protobuf())


def _without_protobuf() -> Program:
    return plain_program("bench/points.cc", "gcc", (f"-I{FIXTURES}",))


@once
def with_many_types(version: str, source: str = "many.cc") -> Program:
    """The generated code is in a stripped library, as it would be in a production core."""
    release = obtain(version)
    generated, libraries = generated_code(schema_of_many(1000), version), release.link_flags(lite=False)
    flags = [*release.compile_flags, "-fPIC", f"-I{generated}", f"-I{FIXTURES}"]
    messages = compile_object("clang", generated / "many.pb.cc", [*flags, "-g0"])
    library = link("gcc", "libmany.so", [messages], ["-shared", "-s", *libraries])
    main = compile_object("gcc", FIXTURES / "bench" / source, flags)
    return Program(link("gcc", "many", [main, library], libraries))


def _first_message(debugger: str, version: str, is_cached: bool, build: Build) -> list[float]:
    cache = scratch_directory() if not is_cached else None
    [first] = timed(debugger, with_many_types(version), build.universal_files(), [f"{PRINT[debugger]} last"], cache)
    require("id = 999" in first.reply and 'name = "below"' in first.reply, "the first message", first.reply)
    return [first.seconds]


def in_an_init_file(rounds: Rounds) -> Iterator[Comparison]:
    rounds, allowed = rounds.for_short_work(), Samples([_FIRST_MESSAGE_SECONDS])
    for debugger in DEBUGGERS:
        bare, ours = rounds.measure(partial(_start, debugger), partial(bare_start, debugger))
        yield Comparison(f"start with the universal file / bare, {debugger}", ours, bare, 1.25)
        yardstick = partial(seconds_of_points, debugger, [None], _without_protobuf())
        bare, ours = rounds.measure(partial(_points, debugger), yardstick)
        yield Comparison(f"print 10,000 structs in a program without protobuf / bare, {debugger}", ours, bare, 1.1)
        for version in (SYSTEM, "7.35.1"):
            for is_cached in (True, False):
                [ours] = rounds.measure(partial(_first_message, debugger, version, is_cached))
                title = (
                    f"first message of 1,000 types, {obtain(version).version}, {'with' if is_cached else 'no'} bytecode"
                )
                yield Comparison(
                    f"{title} / {_FIRST_MESSAGE_SECONDS} s, {debugger}", ours, allowed, 1 if is_cached else None
                )
