"""Has gdb_walker.py show a core through a natvis file. It stands in for Microsoft's engines, which CI lacks."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from support.harness.caching import cached, once, scratch_directory
from support.harness.debuggers import GDB, Shown, core_of
from support.harness.processes import describe, run
from support.harness.programs import compile_object
from support.harness.tool import visualizers

WALKER = Path(__file__).with_name("gdb_walker.py")
# Only the library instantiates the type of repeated message extensions, and the nodes of a Struct.
LIBRARY_INSTANCES = """
static_assert(sizeof(google::protobuf::RepeatedPtrField<google::protobuf::MessageLite>));
#include <google/protobuf/struct.pb.h>
void add_node(google::protobuf::Struct& object) { (*object.mutable_fields())[""]; }
"""


@dataclass(frozen=True)
class Walk:
    shown: dict  # By expression.
    problems: list  # Entries that do not parse and have no fallback, and evaluations that fail.
    losses: list  # Optional elements that do not parse, and entries that gave way to their fallback.


def natvis_for(*inputs, flags):
    return visualizers(*inputs, "--natvis-stl", "libstdc++", "--", *flags) / "visualizers.natvis"


def complete_types(header, flags):
    """An object file that describes every class of a header, as only unusual builds do. It spares a rebuild."""
    text = f'#include "{header}"\n{LIBRARY_INSTANCES}'
    source = cached("types", [text, header], lambda out: (out / "types.cc").write_text(text)) / "types.cc"
    return compile_object(
        "gcc", source, [*flags, "-w", "-femit-class-debug-always", "-fno-eliminate-unused-debug-types"]
    )


@once
def walk(program, types, file, expressions, is_lazy=False):
    """One GDB run, in the frame that called the stop."""
    directory = scratch_directory()
    files = [str(file), str(WALKER.with_name("stock.natvis"))]
    (directory / "request.json").write_text(
        json.dumps({"files": files, "expressions": expressions, "is_lazy": is_lazy})
    )
    steps = ["set may-call-functions off", f"core-file {core_of(program)}"]
    steps += [f"add-symbol-file {types}"] if types else []
    steps += ["up", f"source {WALKER}"]
    result = run([*GDB, "-iex", "set auto-load off", *(f"-ex={step}" for step in steps), program.executable], directory)
    if not (directory / "reply.json").exists():
        raise RuntimeError(describe(result))
    reply = json.loads((directory / "reply.json").read_text())
    return Walk({row["name"]: Shown.from_json(row) for row in reply["shown"]}, reply["problems"], reply["losses"])


def only_fallbacks(file):
    """A copy of a natvis file without the entries that have a fallback."""
    text = file.read_text()
    for name in re.findall(r'<Type Name="([^"]*)" Priority="Low">', text):
        text, count = re.subn(rf'<Type Name="{re.escape(name)}">.*?</Type>', "", text, flags=re.DOTALL)
        assert count == 1
    assert text != file.read_text()
    copy = scratch_directory() / file.name
    copy.write_text(text)
    return copy


def mutated(file, entry, old, new):
    """A copy of a natvis file with one text replaced throughout one entry."""
    before, start, rest = file.read_text().partition(f'<Type Name="{entry}">')
    body, end, after = rest.partition("</Type>")
    assert old in body
    copy = scratch_directory() / file.name
    copy.write_text(before + start + body.replace(old, new) + end + after)
    return copy
