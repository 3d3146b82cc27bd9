"""Every path to a message notices that it is gone, or that it is of another class."""

import pytest

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import ON_CORES
from support.harness.programs import Program, compile_object, link, objcopy
from support.harness.transcripts import replies
from support.subjects.parcels import SCHEMA, parcel_code, parcel_visualizers

GONE = "already destroyed"
CAUSES = {"destroyed": GONE, "base": GONE, "overwritten": GONE, "freed": GONE, "foreign": "post::Parcel"}
HOLDERS = ("holder", "list")

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.also_in_ci("7.35.1"),
    pytest.mark.xdist_group("staleness"),
    pytest.mark.parametrize("setting", ON_CORES, ids=str),
]
both_runtimes = pytest.mark.parametrize("lite", [False, True], ids=["full", "lite"])


def program(release, lite, *more):
    flags = [*release.compile_flags, "-fPIC", f"-I{parcel_code(release, lite)}", *more]
    sources = (SCHEMA.with_name("lifetimes.cc"), parcel_code(release, lite) / "parcel.pb.cc")
    return Program(
        link("gcc", "lifetimes", [compile_object("gcc", each, flags) for each in sources], release.link_flags(lite))
    )


@once
def ask(setting, built, generated):
    """By the kind of question and the pointer."""
    saved = scratch_directory()
    show = "print *{}" if setting.debugger == "gdb" else "frame variable -P1 {}"
    kinds = {"show": show, "text": "viz text {}", "json": "viz json {}", "save": f"viz save {{0}} {saved}/{{0}}.pb"}
    kinds.update({"accessor": "print {}->fragile()"} if setting.debugger == "gdb" else {})
    commands = {
        (kind, name): form.format(name) for kind, form in kinds.items() for name in ("alive", *CAUSES, *HOLDERS)
    }
    said = replies(setting, built, generated, list(commands.values()))
    assert [path.name for path in saved.iterdir()] == ["alive.pb"], said
    return {key: said[command] for key, command in commands.items()}


@both_runtimes
def test_a_message_that_is_gone_is_marked_and_refused(release, lite, setting):
    said = ask(setting, program(release, lite), parcel_visualizers(release, lite))
    is_lldb = setting.debugger == "lldb"  # It gives such a pointer its real class by itself.
    assert 'city = "Oslo"' in said["show", "alive"]
    for (kind, name), reply in said.items():
        if name in CAUSES and (kind, name) != ("accessor", "base") and not (name == "foreign" and is_lldb):
            assert CAUSES[name] in reply, (kind, name)
            assert "fragile" not in reply


@both_runtimes
def test_it_costs_its_holder_only_that_field(release, lite, setting):
    said = ask(setting, program(release, lite), parcel_visualizers(release, lite))
    for kind in ("show", "text", "json", "save"):
        assert all(GONE in said[kind, name] and "fragile" not in said[kind, name] for name in HOLDERS), said
    assert "weight = 1250" in said["show", "holder"]


def test_the_tables_tell_without_rtti_or_symbols(release, setting):
    if release.number < 8:
        pytest.skip("before 3.8, no table leads to the default instances")
    built = objcopy(program(release, False, "-fno-rtti").executable, "--wildcard", "--strip-symbol=_ZTV*")
    said = ask(setting, Program(built), parcel_visualizers(release, False))
    assert "unverified" not in said["save", "alive"]
    assert "destroyed" in said["text", "destroyed"]
    assert setting.debugger == "lldb" or "a post.Parcel, where a post.Label should be" in said["text", "foreign"]
