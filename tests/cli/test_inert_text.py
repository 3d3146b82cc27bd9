"""Text from schemas, views and file names stays data in the generated files and on the terminal."""

import ast
import json
import os

import pytest

from natvis.reading import entries, text_of
from support.harness.processes import describe, output_of
from support.harness.tool import dbgviz, generate
from support.subjects.awkward_schemas import proto_string
from support.subjects.hostile_text import CODE, HOSTILE, assert_harmless_in_a_terminal, toml_string, toml_summary

ESCAPED = CODE + r' """\x00\x1b[2J\u009b\x0d\uffff' + "\\"
FILE_NAME = CODE + os.fsdecode(b"\t\x1b[2J\xff")
ESCAPED_FILE_NAME = CODE + r"\x09\x1b[2J\xff"
# What dbgviz looks for in generated code.
LOOKALIKES = (
    "inline bool M::_internal_has_last() { _has_bits_[7] & 0x80",
    "inline bool M::has_last() { _has_bits_[7] & 0x80",
    "inline void M::set_has_last() { _oneof_case_[0]",
    "M::_InternalSerialize( InternalWriteGroup(91,",
    r"const char descriptor_table_protodef_ static const char descriptor[] '\n' '\001' 'a';",
    "*/ kOtherFieldNumber = 5; void clear_other(); ], json_name = ",
)


def catalog_of(script):
    """The index and the types, as Python reads them from the script without running it."""
    calls = [node for node in ast.walk(ast.parse(script.read_bytes())) if isinstance(node, ast.Call)]
    [install] = [call for call in calls if getattr(call.func, "attr", "").startswith("install_in_")]
    index, types = map(ast.literal_eval, install.args[-2:])
    lines = (line.split("\t", 1) for line in types.split("\n") if line)
    return json.loads(index), {name: json.loads(spec) for name, spec in lines}


def both_catalogs(out):
    assert catalog_of(out / "printers.py") == catalog_of(out / "formatters.py")
    return catalog_of(out / "printers.py")


def test_comments_and_defaults_of_a_schema(release, tmp_path):
    defaults = (HOSTILE, *LOOKALIKES)
    comment = HOSTILE.replace("\0", "").replace("\r", "") + " ."
    fields = "".join(
        f"// {comment}\noptional bytes f{number} = {number} [default = {proto_string(text)}];\n"
        for number, text in enumerate(defaults, 1)
    )
    (tmp_path / "m.proto").write_text(
        f'syntax = "proto2"; option optimize_for = LITE_RUNTIME;\n// {comment}\nmessage M {{\n{fields}'
        f"optional int32 last = 90 [json_name = {proto_string(CODE)}]; optional M inner = 91; }}"
    )
    output_of([release.protoc, "--cpp_out=.", "m.proto"], tmp_path)
    out = generate(tmp_path / "out", tmp_path / "m.pb.h", "--", *release.compile_flags)

    *quoting, last, inner = both_catalogs(out)[1]["M"]["message"]["fields"]
    assert [ast.literal_eval("b" + field["default"]).decode() for field in quoting] == list(defaults)
    assert last.get("json_name") == CODE
    assert last["has_bit"][0] == inner["has_bit"][0]
    assert inner["type"] == "message"
    shown = {row.get("Name") for row in entries(out)["M"].find("Expand")}
    assert shown >= {field["name"] for field in (*quoting, last, inner)}


@pytest.fixture(scope="module")
def arguments(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile") / f"a:1 {FILE_NAME}"
    folder.mkdir()
    (folder / f"{FILE_NAME}.h").write_text("struct Box { int n; struct { int x; } unnamed; };")
    (folder / f"{FILE_NAME}.toml").write_text(f"""[[view]]
        type = "Box"
        summary = {toml_summary(HOSTILE, "{n:odd}")}
        item = {{ name = {toml_string(HOSTILE)}, value = "unnamed" }}
        [labels.odd]
        1 = {toml_string(HOSTILE)}""")
    return folder / f"{FILE_NAME}.h", "--views", folder / f"{FILE_NAME}.toml"


def test_text_of_a_view_and_names_of_files(arguments):
    out = arguments[0].parent
    result = dbgviz("generate", *arguments, "-o", out)
    assert result.returncode == 0, describe(result)
    assert_harmless_in_a_terminal(result.stdout)
    assert f"{ESCAPED_FILE_NAME}/printers.py" in result.stdout

    index, types = both_catalogs(out)
    view = types["Box"]["view"]
    number, literal = view["summary"][0]["parts"]
    assert [number["labels"]["1"], literal, view["children"][0]["name"]] == [HOSTILE] * 3
    assert index["inputs"] == [FILE_NAME.replace("\udcff", "\ufffd") + ".h"]
    assert view["children"][0]["value"]["type"] in types
    assert "a:1 " not in (out / "printers.py").read_text()

    box = entries(out)["Box"]
    assert box.find("DisplayString").text == 2 * ESCAPED.replace("{n}", "{{n}}")
    assert box.find("Expand/Item").get("Name") == ESCAPED
    assert r"\x09\x1b[2J\xff.toml:1 -->" in text_of(out)


def test_inspect_and_diagnostics(arguments):
    report = dbgviz("inspect", *arguments, "--type", "Box").stdout
    assert f"layout 1 of {ESCAPED_FILE_NAME}.toml:1" in report
    as_json = dbgviz("inspect", *arguments, "--type", "Box", "--json").stdout
    assert json.loads(as_json)["view"]["origin"] == FILE_NAME.replace("\udcff", "\ufffd") + ".toml:1"
    unknown_key = arguments[-1].with_suffix(".bad")
    unknown_key.write_text(f"{toml_string(HOSTILE)} = 1")
    refusal = dbgviz("generate", "--views", unknown_key).stderr
    assert f"{ESCAPED_FILE_NAME}.bad:1:1: error: a view file has no key '{ESCAPED}'" in refusal
    bad_option = dbgviz("generate", f"--{FILE_NAME}").stderr
    assert ESCAPED_FILE_NAME in bad_option
    assert_harmless_in_a_terminal(report + as_json + refusal + bad_option)
