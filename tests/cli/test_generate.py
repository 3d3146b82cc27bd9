"""What `dbgviz generate` accepts, and the promises about the files it writes."""

import ast
import datetime
import shutil

import pytest

from support.harness.debuggers import Setting, observe
from support.harness.paths import FIXTURES, ROOT, SCHEMAS
from support.harness.programs import Variant, generated_code, message_program
from support.harness.tool import OUTPUT_FILES, contents, generate, schema_visualizers
from support.oracles.message_expectations import assert_shows_message
from support.oracles.reports import reports_of, schema_pool

AWKWARD_NAME = "mes données & co"


def assert_order_is_readable(out, release):
    program = message_program("messages/messages.cc", ("inventory", "shop"), release, Variant())
    order = reports_of(program).message("order", schema_pool(release, SCHEMAS / "shop.proto"))
    for debugger in ("gdb", "lldb"):
        assert_shows_message(observe(Setting(debugger, on_core=True), program, out, ("order",)).shown["order"], order)


def generate_ring(out, directory=FIXTURES / "user_views"):
    return generate(out, directory / "ring.cc", "--views", directory / "ring.toml", "--", "-std=c++17")


def copy_ring(directory):
    directory.mkdir()
    shutil.copy(FIXTURES / "fixture.h", directory.parent)
    for name in ("ring.cc", "ring.h", "ring.toml"):
        shutil.copy(FIXTURES / "user_views" / name, directory)
    return directory


def test_header_gives_exactly_the_three_files(release):
    assert sorted(contents(schema_visualizers("shop", release))) == list(OUTPUT_FILES)


def test_source_file_covers_the_messages_it_includes(release, tmp_path):
    generate(tmp_path, FIXTURES / "messages/messages.cc", "--", f"-I{generated_code(release)}", *release.compile_flags)
    assert_order_is_readable(tmp_path, release)


def test_schema_is_compiled_with_the_given_protoc_and_imports(release, tmp_path):
    directory = tmp_path / AWKWARD_NAME
    (directory / "imports").mkdir(parents=True)
    shutil.copy(SCHEMAS / "shop.proto", directory)
    shutil.copy(SCHEMAS / "inventory.proto", directory / "imports")
    options = ["--protoc", release.protoc, "--proto-path", directory, "--proto-path", directory / "imports"]
    out = generate(directory / "out", directory / "shop.proto", *options, "--", *release.compile_flags)
    assert_order_is_readable(out, release)


def test_schema_needs_no_options_and_is_reproducible(tmp_path):
    first, second = (generate(tmp_path / name, SCHEMAS / "inventory.proto") for name in ("first", "second"))
    assert b"inventory::Scalars" in contents(first)["visualizers.natvis"]
    assert contents(first) == contents(second)


def test_output_does_not_depend_on_where_the_headers_are(release, tmp_path):
    moved = shutil.copytree(generated_code(release), tmp_path / AWKWARD_NAME)
    out = generate(tmp_path / "out", "shop.pb.h", "--", *release.compile_flags, cwd=moved)
    assert contents(out) == contents(schema_visualizers("shop", release))


def test_output_does_not_depend_on_where_the_views_are(tmp_path):
    moved = copy_ring(tmp_path / AWKWARD_NAME)
    assert contents(generate_ring(moved / "new" / "out", moved)) == contents(generate_ring(tmp_path / "out"))


def test_output_holds_no_absolute_path_or_date(release):
    forbidden = [ROOT, "/usr/include", "/usr/lib", datetime.date.today(), *filter(None, [release.prefix])]
    for name, content in contents(schema_visualizers("shop", release)).items():
        assert [text for text in map(str, forbidden) if text.encode() in content] == [], name


def test_view_file_from_a_windows_editor_changes_nothing(tmp_path):
    moved = copy_ring(tmp_path / "windows")
    view = moved / "ring.toml"
    view.write_bytes(b"\xef\xbb\xbf" + view.read_bytes().replace(b"\n", b"\r\n"))
    assert contents(generate_ring(moved / "out", moved)) == contents(generate_ring(tmp_path / "out"))


def test_regenerating_replaces_the_output_and_nothing_else(tmp_path):
    expected = contents(generate_ring(tmp_path))
    (tmp_path / "printers.py").write_text("stale")
    (tmp_path / "notes.txt").write_text("mine")
    assert contents(generate_ring(tmp_path)) == {**expected, "notes.txt": b"mine"}


@pytest.mark.parametrize("script", ["printers.py", "formatters.py"])
def test_scripts_are_python_3_8(script, tmp_path):
    assert ast.parse((generate_ring(tmp_path) / script).read_bytes(), feature_version=(3, 8)).body
