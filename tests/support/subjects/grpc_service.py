"""The programs of cpp_fixtures/grpc, and the core of its server, which crashes with six requests in flight."""

from __future__ import annotations

import resource
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from support.harness.caching import cached, once, scratch_directory
from support.harness.debuggers import GDB, each
from support.harness.paths import FIXTURES
from support.harness.processes import HANG_SECONDS, output_of
from support.harness.programs import Program, compile_object, link, objcopy
from support.harness.tool import visualizers
from support.obtain.conda import conda_prefix
from support.obtain.protobuf_releases import SYSTEM, Release, obtain
from support.obtain.unavailable import UnavailableError

SOURCES = FIXTURES / "grpc"
NEWEST, ITS_PROTOBUF = "1.83.1", "7.35.1"
VERSIONS = (SYSTEM, pytest.param(NEWEST, marks=pytest.mark.full))

_ITEMS = 'items { sku: "A-1" quantity: 2 } items { sku: "C-3" quantity: 1 }'
FINISHED = {number: f'id: {number} customer: "Customer {number}" {_ITEMS}' for number in range(1, 21)}
CULPRIT = 104
IN_FLIGHT = {
    101: f'id: 101 customer: "Customer 101" {_ITEMS}',
    102: 'id: 102 customer: "Customer 102" items { sku: "B-2" quantity: 5 } notes { key: "door" value: "back" }',
    103: "id: 103 " + 'items { sku: "C-3" quantity: 1 } ' * 3000 + f'coupon: "{"z" * 100_000}"',
    CULPRIT: 'id: 104 customer: "Customer 104" items { sku: "A-1" quantity: 2 } items { sku: "a-1" quantity: 1 } '
    r'coupon: "\n\006SPRING\020\017"',
    105: 'id: 105 notes { key: "floor" value: "3" } notes { key: "gift" value: "yes" }',
    106: "id: 106",
}


@dataclass(frozen=True)
class Crash:
    server: Path
    core: Path
    sent: dict[int, Path]  # The files of the requests that were in flight, by their ids.


def _release(version: str) -> Release:
    return obtain(SYSTEM) if version == SYSTEM else Release(ITS_PROTOBUF, conda_prefix(f"libgrpc={version}"))


def _flags(version: str) -> tuple[str, ...]:
    """Without NDEBUG, the headers of conda-forge's Abseil call a function that its library lacks."""
    return (*_release(version).compile_flags, *["-DNDEBUG"] * (version != SYSTEM))


@once
def generated_code(version: str) -> Path:
    release = _release(version)
    plugin = shutil.which("grpc_cpp_plugin") if release.is_system else release.prefix / "bin/grpc_cpp_plugin"
    outputs = ["--cpp_out=.", "--grpc_out=.", f"--plugin=protoc-gen-grpc={plugin}"]
    command = [release.protoc, f"-I{SOURCES}", *outputs, "checkout.proto"]
    return cached("checkout", [*command, SOURCES / "checkout.proto"], lambda out: output_of(command, cwd=out))


@once
def program(name: str, version: str, optimisation: str) -> Path:
    release, generated = _release(version), generated_code(version)
    flags = [*_flags(version), f"-I{generated}"]
    stubs = [] if name == "client" else ["checkout.pb.cc", "checkout.grpc.pb.cc"]
    objects = [compile_object("gcc", generated / each, [*flags, "-O2", "-g0"]) for each in stubs]
    main = compile_object("gcc", SOURCES / f"{name}.cc", [*flags, optimisation])
    abseil = ["-labsl_synchronization"] if release.is_system else []
    return link("gcc", name, [main, *objects], [*release.link_flags(False), "-lgrpc++", "-lgrpc", "-lgpr", *abseil])


def contexts(version: str) -> tuple[Program, Path]:
    inputs = (generated_code(version) / "checkout.grpc.pb.h", "--", *_flags(version))
    return Program(program("contexts", version, "-O0")), visualizers(*inputs)


@once
def crash(version: str = SYSTEM, by_kernel: bool = False) -> Crash:
    """The server is optimised and stripped, and has answered twenty requests before."""
    folder, client = scratch_directory(), program("client", version, "-O0")
    server = Path(shutil.copy(objcopy(program("server", version, "-O2"), "--strip-all"), folder))
    finished, in_flight = ({n: _encoded(folder, n, text) for n, text in each.items()} for each in (FINISHED, IN_FLIGHT))
    if by_kernel and Path("/proc/sys/kernel/core_pattern").read_text().strip() != "core":
        raise UnavailableError("this kernel does not write cores into the working folder")
    command = [server] if by_kernel else [*GDB, *each("-ex", ["run", "gcore core"]), server]
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, preexec_fn=_allow_cores
    ) as process:
        try:
            port = next(line.split()[1] for line in process.stdout if line.startswith("port "))
            assert output_of([client, port, *finished.values()]).split() == ["0"] * len(finished)
            output_of([client, port, *in_flight.values()])
            process.communicate(timeout=HANG_SECONDS)
        finally:
            process.kill()
    [core] = folder.glob("core*")
    return Crash(server, core.rename(folder / "core"), in_flight)


def _allow_cores() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_CORE)
    resource.setrlimit(resource.RLIMIT_CORE, (most, most))


def _encoded(folder: Path, number: int, text: str) -> Path:
    command = ["protoc", f"-I{SOURCES}", "--encode=shop.Order", "--deterministic_output", "checkout.proto"]
    file = folder / f"order-{number}.binpb"
    file.write_bytes(subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout)
    return file
