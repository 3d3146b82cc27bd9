"""`dbgviz inspect` agrees with the compiled program."""

import pytest

from support.harness.caching import once
from support.harness.paths import FIXTURES, SCHEMAS
from support.harness.programs import Variant, generated_code, message_program, plain_program
from support.harness.tool import dbgviz, inspect_json
from support.oracles.reports import reports_of, schema_pool

RING = (FIXTURES / "user_views/ring.cc", "--views", FIXTURES / "user_views/ring.toml")

pytestmark = pytest.mark.xdist_group("inspect")


@once
def inspect_scalars(release):
    return inspect_json("inventory::Scalars", generated_code(release) / "inventory.pb.h", "--", *release.compile_flags)


def changed_bits(reports, field, before, after):
    """The bits of the whole object that differ between two of the fixture's snapshots, as one number."""
    first, second = (int.from_bytes(reports.content(f"{field} {state}"), "little") for state in (before, after))
    return first ^ second


def message_bytes(release):
    return reports_of(message_program("messages/message_bytes.cc", ("inventory",), release, Variant()))


def test_fields_are_those_of_the_schema(release):
    descriptor = schema_pool(release, SCHEMAS / "inventory.proto").FindMessageTypeByName("inventory.Scalars")
    report = inspect_scalars(release)
    assert (report["format"], report["type"]) == (1, "inventory::Scalars")
    assert report["message"]["name"] == descriptor.full_name
    # Each field of this message is named after its type.
    assert [(field["name"], field["number"], f"f_{field['type']}") for field in report["message"]["fields"]] == [
        (field.name, field.number, field.name) for field in descriptor.fields
    ]


def test_size_offsets_and_has_bits_are_where_the_setters_write(release):
    report, snapshots = inspect_scalars(release), message_bytes(release)
    fields = {field["name"]: field for field in report["message"]["fields"]}
    assert report["size"] == len(snapshots.content("f_int32 unset"))
    for name in ("f_int32", "f_uint64", "f_sfixed32", "f_bool"):
        assert changed_bits(snapshots, name, "zero", "one") == 1 << 8 * fields[name]["offset"], name
        has_bit_position = changed_bits(snapshots, name, "unset", "zero").bit_length() - 1
        assert fields[name]["has_bit"] == {"word": 0, "mask": 1 << has_bit_position % 32}, name


def test_members_of_a_plain_class_tile_it():
    report = inspect_json("demo::Ring<int>", *RING)
    members = report["members"]
    assert [member["name"] for member in members] == ["slots_", "head_", "count_", "capacity_"]
    assert [str(report["size"])] == reports_of(plain_program("user_views/ring.cc", "gcc")).texts("sizeof")
    ends = [member["offset"] + member["size"] for member in members]
    assert [0, *ends] == [*(member["offset"] for member in members), report["size"]]


def test_later_layout_is_chosen_with_the_reason_against_the_first():
    first = inspect_json("demo::Ring<int>", *RING)
    second = inspect_json("demo::Ring<int>", *RING, "--", "-DRING_BEHIND_POINTER")
    assert first["view"]["origin"].startswith("ring.toml:")
    assert first["rejected"] == []
    assert second["view"]["layout"] != first["view"]["layout"]
    [rejected] = second["rejected"]
    assert rejected["layout"] == first["view"]["layout"]
    assert "slots_" in rejected["reason"]


def test_text_report_names_members_and_the_view():
    result = dbgviz("inspect", *RING, "--type", "demo::Ring<int>")
    assert (result.returncode, result.stderr) == (0, "")
    assert [word for word in ("demo::Ring<int>", "slots_", "capacity_", "ring.toml") if word not in result.stdout] == []


def test_unknown_type_is_named():
    result = dbgviz("inspect", *RING, "--type", "demo::Necklace")
    assert (result.returncode, result.stdout) == (2, "")
    assert "demo::Necklace" in result.stderr
    assert "remedy:" in result.stderr
