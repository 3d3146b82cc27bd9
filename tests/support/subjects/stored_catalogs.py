"""How the stored catalogs are made from real headers, and how their file is written."""

from __future__ import annotations

import ast
import base64
import gzip
import json
import re
from itertools import groupby
from pathlib import Path
from typing import Any, Callable, Iterator, NamedTuple

from dbgviz_runtime.base.wire import DELIMITED, read_varint
from dbgviz_runtime.catalog.generated_file import Index
from dbgviz_runtime.target.abi import LIBCXX, LIBSTDCXX, OLD_LIBSTDCXX
from dbgviz_runtime.universal.fingerprints import bytes_mark, layout_mark
from dbgviz_runtime.verification.static_runtime import OWN_SCHEMA
from support.harness.caching import scratch_directory
from support.harness.paths import DBGVIZ
from support.harness.processes import output_of
from support.obtain import cross_headers, libcxx
from support.obtain.protobuf_releases import Release, number_of, obtain

TRIPLES = ("x86_64-pc-linux-gnu", "aarch64-unknown-linux-gnu")
LIBRARIES = (LIBSTDCXX, OLD_LIBSTDCXX, LIBCXX)
_STRUCTS_OF_LITE_CODE = ("TcParseTableBase", "TcParseTableBase::FieldEntry")


class Stored(NamedTuple):
    heading: dict[str, Any]
    index: list[str]  # Parts of it, each a JSON object.
    types: list[str]


def catalogs_of(version: str) -> list[Stored]:
    release = obtain(version)
    return [_stored(release, triple, library) for triple in TRIPLES for library in LIBRARIES]


def _flags(triple: str, library: str) -> list[str]:
    cxx = [libcxx.headers()] if library == LIBCXX else cross_headers.libstdcxx(triple)
    folders = [f"-isystem{folder}" for folder in cxx] + [f"-idirafter{each}" for each in cross_headers.libc(triple)]
    abi = ["-D_GLIBCXX_USE_CXX11_ABI=0"] if library == OLD_LIBSTDCXX else []
    return [f"--target={triple}", "-std=c++17", "-nostdlibinc", "-nostdinc++", *folders, *abi]


def _stored(release: Release, triple: str, library: str) -> Stored:
    out = scratch_directory()
    options = ["--universal", "--strict", "--protoc", release.protoc, "-o", out]
    output_of([DBGVIZ, "generate", *options, "--", *_flags(triple, library)])
    index, specs = catalog_in(out)
    own = [spec for spec in specs.values() if "message" in spec and spec["message"]["file"] == OWN_SCHEMA]
    heading = {
        "version": index["protobuf_version"],
        "library": library,
        "target": index["target"],
        "own_schema": index["own_schema"],
        "own_layout": layout_mark(map(_layout, own)),
        "own_bytes": bytes_mark(_own_descriptor(release)),
        "table_shape": Index(json.dumps(index)).table_shape,
    }
    types = _needed(specs, [name for name in index["roots"].values() if specs[name] not in own])
    common = {key: index[key] for key in ("pointer_size", "byte_order")}
    parts = [
        {**common, "id": "", "inputs": [], "containers": {}},
        {"inline_namespaces": [each for each in index["inline_namespaces"] if each.startswith("__")]},
        {"structs": {name: each for name, each in index["structs"].items() if name not in _STRUCTS_OF_LITE_CODE}},
        {"roots": {name: name for name in types if re.search(r"::(Message|RepeatedField<[\w ]+>)$", name)}},
        {"messages": {schema_name: name for schema_name, name in index["messages"].items() if name in types}},
    ]
    lines = [f"{name}\t{compact(spec)}" for name, spec in types.items()]
    return Stored(heading, [compact(each) for each in parts], sorted(map(_with_short_names, lines)))


def catalog_in(generated: Path) -> tuple[Any, dict[str, Any]]:
    """The index and the types."""
    install: Any = ast.parse((generated / "printers.py").read_text()).body[-1]
    index_text, types_text = map(ast.literal_eval, install.value.args)
    lines = (line.split("\t") for line in types_text.splitlines())
    return json.loads(index_text), {name: json.loads(text) for name, text in lines}


def _layout(spec: Any) -> tuple[str, int, list[tuple[int, int]]]:
    message = spec["message"]
    return message["name"], spec["size"], [(field["number"], field["offset"]) for field in message["fields"]]


def _own_descriptor(release: Release) -> bytes:
    """As the library has it: a string literal, so that a NUL stands where the next tag would."""
    library = memoryview(Path(f"{release.prefix}/lib/libprotobuf.so").read_bytes())
    start = end = library.obj.index(b"\n\x20" + OWN_SCHEMA.encode() + b"\x12")
    while library[end] & 7 == DELIMITED:
        size, end = read_varint(library, end + 1)
        end += size
    return bytes(library[start:end])


def _needed(specs: dict[str, Any], roots: list[str]) -> dict[str, Any]:
    """What leads to no message of descriptor.proto, and with nothing that only serves to verify it."""
    types: dict[str, Any] = {}
    waiting = [name for name in roots if not _holds_own_message(specs, name)]
    while waiting:
        name = waiting.pop()
        if name not in types:
            types[name] = _without_evidence(specs[name])
            waiting += (each for each in _strings(types[name]) if each in specs)
    return types


def _holds_own_message(specs: dict[str, Any], name: str) -> bool:
    element = specs.get(name.partition("<")[2][:-1], {})
    return element.get("message", {}).get("file") == OWN_SCHEMA


def _without_evidence(spec: Any) -> Any:
    kept = {key: value for key, value in spec.items() if key not in ("shape", "premises", "part")}
    if "origin" in kept.get("view", {}):
        kept["view"] = {**kept["view"], "origin": ""}
    if kept.get("message", {}).get("name", "").startswith("dbgviz."):
        kept["message"] = {**kept["message"], "fields": []}
        kept["size"] = 0 if "view" in kept else kept["size"]
    return kept


def _with_short_names(line: str) -> str:
    """Releases give a MapField different template arguments, of which the first tells all."""
    return re.sub(r"(internal::MapField<[\w:]+),[^\t\"]*", r"\1>", line)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (dict, list)):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)


def compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=True)


def _by_release(version: str) -> Any:
    return number_of(version), [*map(int, version.split("."))]


def encoded(releases: dict[str, list[Stored]], order: Callable[[str], Any] = _by_release) -> str:
    """The form that `catalog/stored.py` in the runtime reads."""
    numbers: dict[str, int] = {}

    def number(line: str) -> int:
        return numbers.setdefault(line, len(numbers) + 1)

    headings = []
    for version in sorted(releases, key=order):
        for heading, index, types in releases[version]:
            steps = groupby(enumerate(sorted(map(number, types))), lambda pair: pair[1] - pair[0])
            runs = [(run[0][1], run[-1][1]) for run in ([*each] for _, each in steps)]
            places = {"package": version, "index": [*map(number, index)], "types": number(compact(runs))}
            headings.append({**heading, **places})
    return "".join(f"{line}\n" for line in (compact(headings), *numbers))


def packed(text: str) -> str:
    return base64.encodebytes(gzip.compress(text.encode(), mtime=0)).decode()


def with_other_stored(scripts: Path, text: str) -> Path:
    """A copy of the universal files, with these stored catalogs."""
    folder = scratch_directory()
    for script in ("printers.py", "formatters.py"):
        code, opening, _ = (scripts / script).read_text().rpartition("stored='''")
        (folder / script).write_text(f"{code}{opening}{packed(text)}''')\n")
    return folder


def decoded(text: str) -> dict[str, list[Stored]]:
    lines, releases = text.splitlines(), {}
    for heading in json.loads(lines[0]) if lines else ():
        runs, index = json.loads(lines[heading.pop("types")]), [lines[n] for n in heading.pop("index")]
        types = sorted(lines[n] for first, last in runs for n in range(first, last + 1))
        releases.setdefault(heading.pop("package"), []).append(Stored(heading, index, types))
    return releases
