"""Keeps those awkward schemas that protoc and g++ accept, and builds cpp_fixtures/awkward_schemas around them."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Iterable, Iterator, Sequence

from google.protobuf.descriptor import Descriptor
from google.protobuf.descriptor_pb2 import DescriptorProto, FileDescriptorSet

from support.harness.caching import cached, once
from support.harness.paths import FIXTURES
from support.harness.processes import describe, output_of, run
from support.harness.programs import COMPILERS, Program
from support.obtain.protobuf_releases import Release
from support.oracles.reports import pool_of
from support.subjects.awkward_schemas import OPTIONS_SCHEMA
from support.subjects.sink import Build, include_with_own_statics

MAIN = FIXTURES / "awkward_schemas/main.cc"
FILLINGS = "ab"  # Each message is there twice, so that most fields are seen both set and unset.
_INTEGRAL = r"(?:bool|int|\w*int(?:32|64)(?:_t)?|\w*Case)"


@once
def awkward_build(schemas: tuple[str, ...], release: Release, option: str) -> Build:
    """`option` is for protoc's C++ generator. Schema N is sN.proto, and all.h includes those that were kept."""
    full = awkward_build(schemas, release, "") if option == "lite" else None
    texts = dict(enumerate(schemas)) if full is None else kept_schemas(full)
    sources = [MAIN, Path(__file__), *sorted((FIXTURES / "sink").glob("*.h"))]
    ingredients = [repr(release), option, OPTIONS_SCHEMA, repr(texts), *sources]
    folder = cached("awkward", ingredients, lambda out: _build(out, texts, release, option))
    if full is None:
        return Build(release, folder, Program(folder / "main"), folder / "main")
    contents = cached("contents", [str(full.judge)], lambda out: (out / "reports").write_text(output_of([full.judge])))
    return Build(release, folder, Program(folder / "main", (str(contents / "reports"),)), full.judge)


def kept_schemas(build: Build) -> dict[int, str]:
    numbers = map(int, re.findall(r'"s(\d+)\.pb\.h"', (build.generated / "all.h").read_text()))
    return {number: (build.generated / f"s{number}.proto").read_text() for number in numbers}


def _build(out: Path, texts: dict[int, str], release: Release, option: str) -> None:
    (out / "options.proto").write_text(OPTIONS_SCHEMA)
    output_of([release.protoc, "--cpp_out=.", "options.proto"], out)
    kept = [f"s{number}" for number, text in texts.items() if _protoc_accepts(out, f"s{number}", text, release, option)]
    compiler = [*COMPILERS["gcc"], *release.compile_flags, "-w", "-I.", f"-I{FIXTURES}"]
    compiler += ["-DFIXTURE_LITE"] * (option == "lite")
    # Custom options need the full library, even beside lite messages.
    whole = ["-g", "-fno-access-control", str(MAIN), "-o", "main", *release.link_flags(lite=False)]
    for step in (["-fsyntax-only", "-xc++", "all.h"], whole):
        while True:
            _write_lists(out, kept, release)
            result = run([*compiler, *step], out)
            if result.returncode == 0:
                break
            blamed = re.findall(r"^(?:\./)?(s\d+)\.pb\.(?:h|cc):\d+:\d+: +(?:error|required from)", result.stderr, re.M)
            if not set(blamed) & set(kept):
                raise RuntimeError(describe(result))
            kept = [name for name in kept if name not in blamed]


def _protoc_accepts(out: Path, name: str, text: str, release: Release, option: str) -> bool:
    """Leaves out the lines that protoc objects to."""
    lines = text.splitlines()
    while True:
        (out / f"{name}.proto").write_text("\n".join(lines) + "\n")
        result = run([release.protoc, f"--cpp_out={option}:." if option else "--cpp_out=.", f"{name}.proto"], out)
        refused = {int(line) for line in re.findall(rf"^{name}\.proto:(\d+):\d+: (?!warning)", result.stderr, re.M)}
        if result.returncode == 0 or not refused or max(refused) > len(lines):
            return result.returncode == 0
        lines = [line for number, line in enumerate(lines, 1) if number not in refused]


def _write_lists(out: Path, kept: Sequence[str], release: Release) -> None:
    includes = "".join(f'#include "{name}.pb.h"\n' for name in kept)
    (out / "all.h").write_text("#include <sys/sysmacros.h>\n" + includes)
    descriptors = out / f"descriptors{len(kept)}.pb"
    output_of([release.protoc, "--include_imports", f"-o{descriptors}", *(f"{name}.proto" for name in kept)], out)
    files = FileDescriptorSet.FromString(descriptors.read_bytes())
    for file in files.file:
        _allow_json_conflicts(file.message_type)
    for path in (descriptors, out / "descriptors.pb"):
        path.write_bytes(files.SerializeToString())
    messages, accessors = [], []
    for name in kept:
        for index, (type_, schema_name, text) in enumerate(_classes((out / f"{name}.pb.h").read_text())):
            declared = _integral_accessors(pool_of(descriptors).FindMessageTypeByName(schema_name), text)
            for variable in (f"{name}_{index}{filling}" for filling in FILLINGS):
                messages.append(f"each(class {type_}, {variable})")
                accessors += [f"each({variable}_const, {accessor})" for accessor in declared]
    (out / "exhibited.h").write_text(
        '#include "all.h"\n'
        + "".join(map(include_with_own_statics, ("options", *kept)))
        + f"#define MESSAGES(each) {' '.join(messages)}\n#define ACCESSORS(each) {' '.join(accessors)}\n"
    )


def _allow_json_conflicts(messages: Iterable[DescriptorProto]) -> None:
    """Python's protobuf otherwise refuses what protoc only warns of."""
    for message in messages:
        message.options.deprecated_legacy_json_field_conflicts = True
        _allow_json_conflicts(message.nested_type)


def _classes(header: str) -> Iterator[tuple[str, str, str]]:
    """Each message's C++ name, its name in the schema, and its class's text."""
    start = r"^class [^;{]*?(\w+)(?: final| PROTOBUF_FINAL)? :[^;{]*?class_definition:([\w.]+)\)"
    for found in re.finditer(start + r".*?^};", header, re.M | re.S):
        namespaces: list[str] = []
        for opened in re.findall(r"^(?:namespace (\w+) {|} +// namespace.*)$", header[: found.start()], re.M):
            namespaces = [*namespaces, opened] if opened else namespaces[:-1]
        yield "::".join(["", *namespaces, found[1]]), found[2], found[0]


def _integral_accessors(message: Descriptor, class_text: str) -> list[str]:
    code = re.sub(r"//.*", "", class_text)
    names = [f"{oneof.name}_case" for oneof in message.oneofs]
    for field in message.fields:
        patterns = ["{}_size"] if field.is_repeated else ["{}", *["has_{}"] * field.has_presence]
        accessor = field.name.lower() + "_" * (f"void clear_{field.name.lower()}(" not in code)
        names += [pattern.format(accessor) for pattern in patterns]
    names = [name for name in names if name not in ("major", "minor")]  # Macros, in the code that would call them.
    return [name for name in dict.fromkeys(names) if re.search(rf"\b{_INTEGRAL}\s+{name}\(\)\s+const;", code)]
