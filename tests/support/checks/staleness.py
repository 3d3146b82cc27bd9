"""What must happen when visualizers meet a program that they were not generated for."""

import re

from support.harness.debuggers import child, observe
from support.harness.paths import FIXTURES
from support.harness.programs import plain_program
from support.harness.tool import visualizers
from support.subjects.parcels import parcel_program, parcel_visualizers

EXPRESSIONS = ("label", "base", "parcel", "stops")
STATUS = "viz status"
TEXT = "viz text parcel"
FIRST_PARSE_TABLES = 25


def look(setting, program, generated, *commands):
    return observe(setting, program, generated, EXPRESSIONS, (STATUS, TEXT, *commands))


def state(seen):
    return re.search(r"^  (\w+): ", seen.replies[STATUS], re.MULTILINE)[1]


def warnings(seen):
    everything = "\n".join([seen.console, *seen.printed.values(), *seen.replies.values()])
    assert not re.search("Traceback|Python Exception", everything), everything
    return re.findall(r"warning: .*`dbgviz generate` again.*", everything)


def assert_raw(seen, *expressions):
    for expression in expressions:
        assert not re.search(r"post\.|size=|mismatched", seen.printed[expression]), seen.printed[expression]


def assert_added_field_is_caught(release, lite, revision, debug_info, setting, tmp_path):
    save = f"viz save parcel {tmp_path / 'parcel.pb'}"
    seen = look(setting, parcel_program(release, lite, debug_info), parcel_visualizers(release, lite, revision), save)
    if lite and revision == "padded" and not debug_info and release.number < FIRST_PARSE_TABLES:
        # Such a program holds nothing that could tell, and an equal size must not pass for proof.
        assert state(seen) == "unverified"
        return
    (warning,) = warnings(seen)
    assert "post::Label" in warning
    assert state(seen) == "mismatched"
    assert_raw(seen, "label", "base")
    parcel = seen.shown["parcel"]
    assert child(parcel, "weight").text == "1250"
    for nested in (child(parcel, "label"), child(parcel, "earlier").children[0]):
        assert nested.text.startswith("<mismatched: post::Label")
        assert not nested.children
    assert "mismatched" in seen.replies[save]
    assert not list(tmp_path.iterdir())


def assert_class_is_compared_with_debug_info(flags, setting):
    generated = visualizers(
        FIXTURES / "user_views/ring.cc", "--views", FIXTURES / "user_views/ring.toml", "--", "-std=c++17", *flags
    )
    seen = observe(setting, plain_program("user_views/ring.cc", "gcc"), generated, ("wrapped", "partial"), (STATUS,))
    assert state(seen) == ("mismatched" if flags else "verified")
    assert len(warnings(seen)) == len(flags)
    assert ("slots_ = " in seen.printed["wrapped"]) == bool(flags)
