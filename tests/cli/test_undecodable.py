"""What cannot be decoded is a warning, or with --strict an error. Most headers here are edited stand-ins."""

import pytest

from natvis.lint import problems
from natvis.reading import text_of
from runtime.fakes import generated_catalog
from support.harness.paths import FIXTURES, SCHEMAS
from support.harness.processes import describe, output_of
from support.harness.tool import OUTPUT_FILES, contents, dbgviz, inspect_json
from support.subjects.undecodable import NO_VIEW, edited_shop

FIELDS = f"dbgviz cannot decode inventory.Shelf.roomName, shop.Order.note, shop.Order.voucher: {NO_VIEW}"
NO_COMMENTS = "the comments in its class do not declare its fields"


@pytest.fixture
def header(tmp_path):
    return edited_shop(tmp_path / "gen")


def fields_of(out, message):
    return {field.name: field for field in generated_catalog(out).message_type(message).message.fields}


def test_it_is_a_warning_and_the_rest_is_generated(header, tmp_path):
    result = dbgviz("generate", "-o", tmp_path / "out", header)
    assert result.returncode == 0, describe(result)
    assert f"warning: {FIELDS}\n" in result.stderr
    assert f"warning: dbgviz cannot decode shop.Item: {NO_COMMENTS}\n" in result.stderr
    assert "protoc" not in result.stderr
    assert tuple(sorted(contents(tmp_path / "out"))) == OUTPUT_FILES
    assert not problems(text_of(tmp_path / "out"), "msvc")
    order = fields_of(tmp_path / "out", "shop.Order")
    assert [name for name, field in order.items() if field.why_undecodable] == ["note", "voucher"]
    assert order["voucher"].oneof == order["points"].oneof


def test_strict_makes_it_an_error(header, tmp_path):
    result = dbgviz("generate", "--strict", "-o", tmp_path / "out", header)
    assert result.returncode == 2, describe(result)
    assert f"error: {FIELDS}\n" in result.stderr
    assert f"error: dbgviz cannot decode shop.Item: {NO_COMMENTS}\n" in result.stderr
    assert not list(tmp_path.glob("out/*"))


@pytest.mark.parametrize(
    ("old", "new", "field", "reason"),
    [
        ("capacity_", "moved_", "capacity", "its class has no member 'capacity_'"),
        ("below_", "moved_", "below", "its class has no member 'below_'"),
        ("f_enum_", "moved_", "f_enum", "its class has no member 'f_enum_'"),
        (
            "bool f_bool_;",
            "std::atomic<bool> f_bool_;",
            "f_bool",
            "it is stored in an unknown way, as std::atomic<bool>",
        ),
        ("(_impl_._has_bits_[0] & 0x00008000u) != 0", "true", "f_enum", "its presence is tested in an unknown way"),
        ("\n// optional int32 capacity", "\n// ", "capacity", "the header does not define its accessors"),
    ],
)
def test_a_field_of_any_unknown_shape_keeps_what_the_schema_says(header, old, new, field, reason, tmp_path):
    def described(out):
        assert dbgviz("generate", "-o", out, inventory).returncode == 0
        found = {**fields_of(out, "inventory.Shelf"), **fields_of(out, "inventory.Scalars")}
        return found, [
            (each.name, each.number, each.type, each.label, each.of and each.of.name) for each in found.values()
        ]

    inventory = header.with_name("inventory.pb.h")
    _, before = described(tmp_path / "before")
    assert old in inventory.read_text()
    inventory.write_text(inventory.read_text().replace(old, new))
    fields, after = described(tmp_path / "after")
    assert after == before
    reasons = {name: each.why_undecodable for name, each in fields.items() if each.why_undecodable}
    assert reasons == {field: reason, "roomName": NO_VIEW}


def test_inspect_gives_the_reason(header):
    fields = inspect_json("shop.Order", header)["message"]["fields"]
    assert {each["name"]: each["undecodable"] for each in fields if "undecodable" in each} == dict.fromkeys(
        ("note", "voucher"), NO_VIEW
    )
    assert f"The message cannot be decoded: {NO_COMMENTS}" in dbgviz("inspect", "--type", "shop.Item", header).stdout


def test_a_view_of_the_storage_makes_the_field_decodable_and_a_mistake_in_it_is_an_error(header, tmp_path):
    views = tmp_path / "odd.toml"
    views.write_text('[[view]]\ntype = "OddString"\nvalue = "value(tagged_ptr_)"\n')
    result = dbgviz("generate", "-o", tmp_path / "out", "--views", views, header)
    assert result.returncode == 0, describe(result)
    assert not any(field.why_undecodable for field in fields_of(tmp_path / "out", "shop.Order").values())

    views.write_text(views.read_text().replace("tagged_ptr_", "misspelt_"))
    result = dbgviz("generate", "-o", tmp_path / "out", "--views", views, header)
    assert result.returncode == 2, describe(result)
    assert "misspelt_" in result.stderr


@pytest.mark.only_releases("7.35.1")
@pytest.mark.also_in_ci("7.35.1")
def test_a_new_layout_of_an_optional_kind_of_string_is_no_unknown_era(release, tmp_path):
    name = "google/protobuf/micro_string.h"
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / name).write_text((release.prefix / "include" / name).read_text().replace("kTagShift", "kRenamed"))
    option = f"--cpp_out=experimental_cpp_micro_string:{tmp_path}"
    output_of([release.protoc, f"-I{FIXTURES / 'storage'}", option, "micro.proto"])
    flags = (f"-I{tmp_path}", *release.compile_flags)
    result = dbgviz("generate", "-o", tmp_path / "out", tmp_path / "micro.pb.h", "--", *flags)
    assert result.returncode == 0, describe(result)
    assert "micro.Strings.text: google::protobuf::internal::MicroString fits no layout of its view" in result.stderr


@pytest.mark.only_releases("7.35.1")
@pytest.mark.also_in_ci("7.35.1")
def test_a_real_header_without_declarations_in_its_comments(release, tmp_path):
    option = f"--cpp_out=experimental_strip_nonfunctional_codegen:{tmp_path}"
    output_of([release.protoc, f"-I{SCHEMAS}", option, "inventory.proto"])
    result = dbgviz("generate", "-o", tmp_path / "out", tmp_path / "inventory.pb.h", "--", *release.compile_flags)
    assert result.returncode == 0, describe(result)
    assert f"inventory.Lists, inventory.Scalars, inventory.Shelf: {NO_COMMENTS}" in result.stderr
