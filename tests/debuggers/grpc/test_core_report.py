"""`dbgviz core`, on a real gRPC server that is optimised and stripped."""

import os
import re
import shutil
import stat
import subprocess

import pytest

from garbage.cores import cut_short
from support.harness.caching import once, scratch_directory
from support.harness.debuggers import GDB, core_of
from support.harness.paths import DBGVIZ
from support.harness.processes import describe, output_of, run
from support.harness.programs import Program, link
from support.harness.tool import dbgviz
from support.obtain.protobuf_releases import SYSTEM, obtain
from support.subjects.depot import depot, depot_visualizers, overflowing
from support.subjects.grpc_service import CULPRIT, SOURCES, VERSIONS, crash, program
from support.subjects.pairs import pairs
from support.subjects.parcels import parcel_library, parcel_objects

each_debugger = pytest.mark.parametrize("debugger", ["gdb", "lldb"])
pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("grpc crash")]


@once
def report_of(debugger, version=SYSTEM, by_kernel=False):
    crashed, folder = crash(version, by_kernel), scratch_directory() / "saved é/requests"
    result = dbgviz("core", crashed.server, crashed.core, "-o", folder, "--debugger", debugger)
    assert (result.returncode, result.stderr) == (0, ""), describe(result)
    return crashed, result.stdout, folder


def assert_names_each_request(crashed, report, folder):
    threads, holders = re.split(r"(?m)^(?=Thread )", report.partition("All messages")[0])[1:], {}
    for thread in threads:
        for number, stem in re.findall(
            r"  shop.Order@.*\n    id: (\d+)\n(?:    .*\n)*?    Saved as (\S+).binpb", thread
        ):
            holders[int(number)] = thread
            assert (folder / f"{stem}.binpb").read_bytes() == crashed.sent[int(number)].read_bytes()
            command = ["protoc", f"-I{SOURCES}", "--decode=shop.Order", "checkout.proto"]
            decoded = subprocess.run(command, input=crashed.sent[int(number)].read_bytes(), capture_output=True).stdout
            assert (folder / f"{stem}.txtpb").read_bytes() == decoded
    assert sorted(holders) == sorted(crashed.sent)
    assert len(set(holders.values())) == len(holders), "two requests are under one thread"
    assert holders[CULPRIT] == threads[0]
    assert re.match(r"Thread \d+ \(id \d+\), which got SIGSEGV\n  #0  server\+0x", threads[0])
    assert re.search(r"(?m)^ +6 +\d+  shop.Order$", report)


@each_debugger
@pytest.mark.parametrize("version", VERSIONS)
def test_each_request_is_named_under_its_thread_and_saved_whole(version, debugger):
    assert_names_each_request(*report_of(debugger, version))


@pytest.mark.full
@each_debugger
def test_a_core_that_the_kernel_wrote(debugger):
    assert_names_each_request(*report_of(debugger, by_kernel=True))


@each_debugger
def test_strings_are_hidden_unless_asked_for(debugger):
    crashed, report, folder = report_of(debugger)
    shown = dbgviz("core", crashed.server, crashed.core, "--show-values", "--debugger", debugger).stdout
    for text in ("Customer 10", "A-1", "door", "back", "SPRING"):
        assert (text in report, text in shown) == (False, True), text
    assert 'customer: "[hidden: 12 bytes]"' in report
    assert "sesame" not in report + shown
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_no_kind_of_string_is_left_in_the_report():
    """The kitchen sink has strings in maps, Anys, Structs, extensions, groups and unknown fields."""
    sink = pairs(obtain(SYSTEM))
    report = dbgviz("core", sink.executable, core_of(sink)).stdout
    assert report.count("[type.googleapis.com/") > 10
    strings = re.findall(r'"(.*)"', report.partition("  sink")[2])
    assert len(strings) > 1000
    assert {each for each in strings if not re.fullmatch(r"\[hidden( key \d+)?: \d+ bytes\]", each)} == set()


@each_debugger
def test_a_stack_that_has_overflowed_says_where_reading_stopped(debugger):
    made = overflowing(obtain(SYSTEM))
    arguments = ("core", made.executable, core_of(made), "--debugger", debugger)
    report = dbgviz(*arguments).stdout
    assert re.search(r"  #\d+ +.*descend.*, and the same to #1023\n  Any further frames were not read.\n", report)
    assert re.search(r"  google.protobuf.Any@.* on the stack, seen in frames? (0, )?1023 or beyond\n", report)
    assert '    type_url: "[hidden: 14 bytes]/google.protobuf.StringValue"\n    value: "[hidden: 8 bytes]"\n' in report
    assert 'type_url: "secret.example/google.protobuf.StringValue"' in dbgviz(*arguments, "--show-values").stdout


@each_debugger
def test_a_loaded_file_reads_lite_messages(debugger, tmp_path):
    release = obtain(SYSTEM)
    lite, folder = depot(release, lite=True), shutil.copytree(depot_visualizers(release, True), tmp_path / 'a "b" é')
    (tmp_path / "init").write_bytes("\ufeff# Secrets.\r\n\r\nviz redact id\r\nviz redact idd\r\n".encode())
    arguments = ("core", lite.executable, core_of(lite), "--debugger", debugger)
    assert "neither checked nor measured: depot::Part" in dbgviz(*arguments).stdout
    report = dbgviz(*arguments, "--load", folder / "printers.py").stdout
    assert re.search(r"  depot.Crate@.*on the stack.*\n    id: 30\n", report)
    assert re.search(r"no thread holds\n  depot.Numbers@", report)
    hidden = dbgviz(*arguments, "--load", folder, "--load", tmp_path / "init")
    assert ("depot.Crate@" in hidden.stdout, "id: 30" in hidden.stdout) == (True, False), describe(hidden)
    assert hidden.stderr == "dbgviz: warning: `viz redact idd` hides nothing: no message has such a field.\n"


@each_debugger
def test_libraries_are_found_under_a_sysroot(debugger, tmp_path):
    release, root = obtain(SYSTEM), tmp_path / "the root"
    (tmp_path / "built").mkdir()
    library = shutil.copy(parcel_library(release, False), tmp_path / "built/libparcel.so")
    made = Program(link("gcc", "parcel", [parcel_objects(release, False)[0], library], release.link_flags(False)))
    arguments = ("core", made.executable, core_of(made), "--debugger", debugger, "--show-values")
    for path in re.findall(r"(/\S+) \(0x", output_of(["ldd", made.executable])):
        (root / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, root / path[1:])
    library.unlink()
    without = dbgviz(*arguments)
    assert without.returncode == 1
    assert re.search("warning: Messages may be missing, .*: (libparcel.so|a library)", without.stderr), without.stderr
    found = dbgviz(*arguments, "--sysroot", root)
    assert (found.returncode, 'city: "Oslo"' in found.stdout) == (0, True), describe(found)


@each_debugger
def test_each_wrong_input_gets_its_own_message(debugger, tmp_path):
    crashed = crash()
    with crashed.core.open("rb") as core:
        start = core.read(2**20)
    (tmp_path / "cut").write_bytes(start)
    (tmp_path / "stub").write_bytes(start[:40])
    (tmp_path / "text").write_text("no core")
    (tmp_path / "broken.py").write_text("1 / 0\n")
    (tmp_path / "misspelt").write_text("viz redcat id\nviz redact customer\n")
    rebuilt = shutil.copy(program("contexts", SYSTEM, "-O0"), tmp_path / "server")
    expected = {
        ("/bin/sh", crashed.core): f"the core of another program than sh: {crashed.server}",
        (rebuilt, crashed.core): "the core of another build of server",
        (crashed.core, crashed.server): "this is a program, and not a core",
        (crashed.server, tmp_path / "cut"): f"truncated: it has {2**20} of ",
        (crashed.server, tmp_path / "stub"): "truncated, within its header",
        (crashed.server, tmp_path / "text"): "cannot be read as a core",
        (tmp_path / "text", crashed.core): "not a whole ELF program",
        (crashed.server, tmp_path / "none"): "there is no such file",
        (crashed.server, crashed.core, "--sysroot", tmp_path / "none"): "not a folder",
        (crashed.server, crashed.core, "--load", tmp_path / "broken.py"): "the debugger cannot load this",
        (crashed.server, crashed.core, "--load", tmp_path / "misspelt"): "the debugger cannot load this",
        (crashed.server, crashed.core, "-o", tmp_path / "text/below"): "cannot make this folder",
    }
    for arguments, message in expected.items():
        result = dbgviz("core", *arguments, "--debugger", debugger)
        assert (result.returncode, result.stdout, message in result.stderr) == (2, "", True), describe(result)


def test_a_build_that_differs_only_in_its_identifier_is_refused(tmp_path):
    crashed = crash()
    [identifier] = re.findall(r"Build ID: (\w+)", output_of(["readelf", "--notes", crashed.server]))
    (tmp_path / "server").write_bytes(crashed.server.read_bytes().replace(bytes.fromhex(identifier), bytes(20)))
    assert "another build of server" in dbgviz("core", tmp_path / "server", crashed.core).stderr


@each_debugger
def test_a_core_that_is_truncated_late_gives_what_it_has(debugger, tmp_path):
    made = depot(obtain(SYSTEM))
    stack = output_of([*GDB, "-ex", "print/x $sp", made.executable, core_of(made)]).split()[-1]
    result = dbgviz(
        "core", made.executable, cut_short(core_of(made), int(stack, 16), tmp_path / "core"), "--debugger", debugger
    )
    assert result.returncode == 1, describe(result)
    for output in (result.stdout, result.stderr):
        assert re.search(r"The core is truncated: it has \d+ of \d+ bytes", output)
    assert re.search(r"(?m)^ +\d+ +\d+  depot.Crate$", result.stdout)


def test_the_first_debugger_that_is_installed_is_used(tmp_path):
    crashed = crash()
    command = [DBGVIZ, "core", crashed.server, crashed.core]
    missing = run(command, None, {"PATH": str(tmp_path)})
    assert (missing.returncode, "no debugger was found: gdb or lldb" in missing.stderr) == (2, True)
    os.symlink(shutil.which("lldb-19"), tmp_path / "lldb-19")
    assert "shop.Order@" in run(command, None, {"PATH": str(tmp_path)}).stdout
    assert "the debugger wrote no report" in run([*command, "--debugger", "/bin/false"]).stderr
