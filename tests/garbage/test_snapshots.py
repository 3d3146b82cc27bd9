"""Seeded corruptions of real objects, replayed on a fake memory under their real catalogs."""

import re
import tracemalloc
from collections import Counter
from itertools import chain

import pytest

from dbgviz_runtime.catalog import quick_readers
from dbgviz_runtime.commands import SUBCOMMANDS
from garbage.actions import FAILED, PRINT, Bench, HangError, counting_calls
from garbage.corruptions import cases, damaged
from garbage.subjects import SUBJECTS, each_subject, snapshot_of
from garbage.survey import WORD
from garbage.verdicts import MARK, assert_harmless, healthy_fields
from support.harness.paths import ROOT

QUICK_SUBJECTS = [name for name, subject in SUBJECTS.items() if not subject.is_slow]
ALL_CASES = 100_000
SAMPLE = 150
PRINTS = 100  # More, so that even a sample has healthy fields to look for.
MOST_BYTES = 64 * 2**20
WEIGHED_EVERY = 16  # Tracing allocations is slow.

NOT_EXERCISED = {
    "*::protobuf::internal::TaggedStringPtr": "the generator folds it into ArenaStringPtr's code, which is exercised",
    "*::protobuf::internal::TaggedPtr<$T>": "likewise, and only in protobuf 3.14 to 3.19",
    "*::protobuf::internal::FieldWithArena<$T>": "no subject's release holds its fields in one",
    "*::protobuf::internal::InternalMetadataWithArena": "only up to protobuf 3.11",
    "*::protobuf::internal::InternalMetadataWithArenaLite": "only up to protobuf 3.11",
    "*::protobuf::internal::ImplicitWeakMessage": "it is damaged inside its owner, and never shown by itself",
    "Ort::detail::ValueImpl": "the client holds only a ConstValueImpl, whose view is the same",
    "onnxruntime::StreamExecutionContext": "it is read only at a trace's stop in a running program",
    "grpc::string_ref": "the server holds none, as its metadata is read from the slices",
    **dict.fromkeys(
        ("grpc::CallbackServerContext", "grpc::GenericServerContext", "grpc::GenericCallbackServerContext"),
        "the server holds none, and each leads on to ServerContextBase, which is exercised",
    ),
    "onert::ir::IGraph": "every graph is of a derived class, whose view is used instead",
    "onert::ir::Model": "the stand-in's program holds none",
    "tflite::resource::ResourceVariable": "the stand-in does not declare it",
}


def check(bench, snapshot, case, tally):
    snapshot.has_refused = False
    with counting_calls():
        output = bench.perform(case.action, case.specimen.type_name, case.specimen.address)
    assert_harmless(output)
    is_command = "{" in case.action
    assert output.isascii() or not (bench.is_ascii and is_command)
    if snapshot.has_refused and case.action in (PRINT, "text {it}"):
        assert MARK.search(output) or FAILED in output, f"nothing marks the failed read in {output[:500]}"
        tally["marked"] += 1
    for name, text in healthy_fields(case).items():
        if case.action == PRINT:
            assert text in output, f"{name} is missing from {output[:500]}"
            tally["fields"] += 1
        elif case.action == "text {it}" and name in field_names(bench, case):
            # `print` reads only the start of a long string, whose end may be damaged, or be part of another Cord.
            is_seen_whole = case.touches(set(case.specimen.traces[PRINT].words)) and '"... (' not in text
            comment = "" if is_seen_whole else "(# )?"
            assert re.search(rf"^{comment}({name}|\[)", output, re.M | re.I), f"{name} is missing from {output[:500]}"


def field_names(bench, case):
    """Those that text format must show. It leaves out a field whose hint bit is clear, as protobuf's does."""
    message = bench.catalog.type(case.specimen.type_name).message

    def has_damaged_hint(field):
        return field.hint_bit and case.touches({(case.specimen.address + field.hint_bit.offset) & -WORD})

    return [field.name for field in message.fields if not has_damaged_hint(field)] if message else []


def assert_damage_is_marked_and_harmless(subject, count, is_full):
    snapshot, specimens = snapshot_of(subject, is_full)
    bench, tally, failures = Bench(snapshot.texts, snapshot), Counter(), []
    prints = cases(specimens, snapshot, PRINTS, seed=subject, actions=(PRINT,))
    for number, case in enumerate(chain(cases(specimens, snapshot, count, seed=subject), prints)):
        bench.is_ascii = number % 2 == 1
        with damaged(snapshot, case):
            if number % WEIGHED_EVERY == 0:
                tracemalloc.start()
            try:
                check(bench, snapshot, case, tally)
                assert tracemalloc.get_traced_memory()[1] < MOST_BYTES
            except (Exception, HangError) as failure:
                failures.append(f"case {number}, {case}: {failure!r}"[:900])
            tracemalloc.stop()
    print(f"{count + PRINTS} cases on {len(specimens)} objects: {dict(tally)}")
    assert not failures, f"{len(failures)} failed:\n" + "\n".join(failures[:8])
    assert tally["marked"] > 0
    assert tally["fields"] > 0 or not any(specimen.fields for specimen in specimens)


@each_subject(QUICK_SUBJECTS)
def test_a_sample_of_damage_is_marked_and_does_no_harm(subject, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_damage_is_marked_and_harmless(subject, SAMPLE, is_full=False)


@pytest.mark.full
@each_subject()
def test_damage_is_marked_and_does_no_harm(subject, damage_factor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_damage_is_marked_and_harmless(subject, -(-ALL_CASES * damage_factor // len(SUBJECTS)), is_full=True)


@each_subject(QUICK_SUBJECTS)
def test_quick_readers_agree_with_the_general_ones(subject, monkeypatch):
    """Here they run on the generator's own code."""
    snapshot, specimens = snapshot_of(subject, False)
    actions = ("text {it}", "graph {it}")

    def outputs():
        bench = Bench(snapshot.texts, snapshot)
        for case in cases(specimens, snapshot, SAMPLE // 3, seed=subject, actions=actions):
            with damaged(snapshot, case):
                yield bench.perform(case.action, case.specimen.type_name, case.specimen.address)

    quick = list(outputs())
    monkeypatch.setattr(quick_readers, "_compile", lambda _catalog, _result, general, *_, **__: general)
    assert quick
    assert quick == list(outputs())


def built_in_views():
    """Each view's type, by its origin."""
    found = {}
    for file in sorted((ROOT / "templates" / "views").glob("*.toml")):
        text = file.read_text()
        for view in re.finditer(r'^\[\[view\]\].*?^type = "(.*?)"', text, re.M | re.S):
            found[f"{file.name}:{text.count(chr(10), 0, view.start()) + 1}"] = view[1]
    return found


@pytest.mark.full
def test_every_built_in_view_and_command_is_exercised():
    specimens = [specimen for subject in SUBJECTS for specimen in snapshot_of(subject, True)[1] if specimen.traces]
    exercised = {origin for specimen in specimens for origin in specimen.views}
    idle = {type_ for origin, type_ in built_in_views().items() if origin not in exercised}
    assert idle == set(NOT_EXERCISED), " ".join(sorted(idle ^ set(NOT_EXERCISED)))
    commands = {action.split()[0] for specimen in specimens for action in specimen.traces}
    # These read no one object. The census is damaged along with a program's tables.
    assert set(SUBCOMMANDS) - commands == {"help", "limit", "messages", "redact", "status", "trace", "watch"}
