"""Generating for arm64 macOS. No macOS program is run, and the SDK is a STAND-IN: zig's copy of Apple's C headers,
with Debian's libc++."""

import pytest

from natvis.compiling import compile_errors
from natvis.reading import text_of
from natvis.subjects import Subject
from support.harness.paths import FIXTURES
from support.harness.processes import output_of
from support.harness.tool import generate, in_shell, inspect_json
from support.obtain import libcxx, wheels
from support.obtain.protobuf_releases import obtain
from support.oracles.pages import example
from support.subjects.sink import sink_code

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("macos")]
each_release = pytest.mark.parametrize("version", ["3.21.12", "7.35.1"])


def mac_flags(*others):
    sdk = wheels.zig() / "lib/libc/include/any-macos-any"
    return ("--target=arm64-apple-macos14", "-nostdlibinc", f"-isystem{libcxx.headers()}", f"-idirafter{sdk}", *others)


def sink(version):
    release = obtain(version)
    return sink_code(release, False) / "all.h", mac_flags(*release.compile_flags)


@each_release
def test_every_field_is_decoded_and_clang_accepts_the_natvis(version, tmp_path):
    header, flags = sink(version)
    out = generate(tmp_path, header, "--strict", "--", *flags)
    assert '"target":"arm64-apple-macosx14.0.0"' in (out / "formatters.py").read_text()
    subject = Subject(header, flags)
    assert compile_errors(subject, {"libc++": text_of(subject.generated("libc++"))}) == []


@each_release
def test_clang_agrees_on_every_offset(version, tmp_path):
    header, flags = sink(version)
    report = inspect_json("sink::Sink", header, "--", *flags)
    own = [each for each in report["members"] if "::" not in each["name"]]
    claims = [f"sizeof(sink::Sink) == {report['size']}"]
    claims += [f"__builtin_offsetof(sink::Sink, {each['name']}) == {each['offset']}" for each in own]
    assert len(claims) > 50
    source = tmp_path / "claims.cc"
    source.write_text("".join([f'#include "{header}"\n', *(f"static_assert({each});\n" for each in claims)]))
    output_of(["clang++-19", "-fsyntax-only", "-fno-access-control", "-w", *flags, source])


def test_the_standard_containers_have_views(tmp_path):
    inputs = (FIXTURES / "containers/standard.cc", "--views", FIXTURES / "containers/held.toml")
    generate(tmp_path, *inputs, "--strict", "--", *mac_flags("-std=c++20"))
    assert inspect_json("std::string", *inputs, "--", *mac_flags("-std=c++20"))["view"]


@pytest.mark.parametrize(
    "script",
    [
        example("docs/guide/other-machines.md", "dbgviz generate order.pb.h"),
        example("docs/reference/command-line.md", "dbgviz generate order.pb.h"),
    ],
    ids=["guide", "reference"],
)
def test_the_manuals_command(script, tmp_path):
    headers = tmp_path / "MacOSX.sdk/usr/include"
    (headers / "c++").mkdir(parents=True)
    (headers / "c++/v1").symlink_to(libcxx.headers())
    for each in (wheels.zig() / "lib/libc/include/any-macos-any").iterdir():
        (headers / each.name).symlink_to(each)
    (tmp_path / "protobuf/include").mkdir(parents=True)
    (tmp_path / "protobuf/include/google").symlink_to("/usr/include/google")
    (tmp_path / "order.proto").write_text(example("docs/guide/visual-studio.md", "syntax"))
    assert "Covered 2 messages" in in_shell(f"protoc --cpp_out=. order.proto\n{script}", tmp_path)
    assert '"target":"arm64-apple-macosx14.0.0"' in next(tmp_path.rglob("formatters.py")).read_text()
