"""Has clang compile every expression of a natvis file in the scope of its class."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Iterator
from xml.etree.ElementTree import Element

from support.harness.caching import scratch_directory
from support.harness.paths import FIXTURES
from support.harness.processes import describe, run

from .reading import MODULE, expressions, parse, rewrite_objects, template_parts
from .subjects import Subject

# The function of natvis_check.h that accepts what each role needs. Any other role takes a value.
CHECKS = {"Condition": "condition", "Size": "size", "ValuePointer": "pointer", "HeadPointer": "pointer", "Text": "text"}


def compile_errors(subject: Subject, files: dict[str, str], *flags: str) -> list[str]:
    """Compiles natvis texts, given by their library, in one run. Each error is followed by the line that has it."""
    known = _known_types(subject.generated(next(iter(files))))
    lines = [f'#include "{subject.source}"', f'#include "{FIXTURES / "natvis/natvis_check.h"}"']
    for library, text in files.items():
        for entry in parse(text):
            for name, arguments in _instances(entry.get("Name"), known):
                scope = [
                    f"struct Scope{len(lines)} : {_with_typed_values(name)} {{ void viz_check() {{",
                    *_statements(entry),
                    "}};",
                ]
                lines += [_for_this_machine(line, arguments, library) for line in scope]
    source = scratch_directory() / "expressions.cc"
    source.write_text("\n".join(lines))
    # A derived class stands for the scope, so no class may be final.
    options = ["-fsyntax-only", "-fno-access-control", "-Dfinal=", "-w", "-ferror-limit=0", "-fno-caret-diagnostics"]
    result = run(["clang++-19", *options, *subject.flags, *flags, source])
    errors = [
        f"{message}\n{lines[int(line) - 1] if file == str(source) else file}"
        for file, line, message in re.findall(r"^(.*?):(\d+):\d+: (?:fatal )?error: (.*)", result.stderr, re.MULTILINE)
    ]
    assert bool(errors) == (result.returncode != 0), describe(result)
    return errors


def _with_typed_values(name: str) -> str:
    """A PDB writes an enumerator as its number, which C++ does not take for an enum."""
    return re.sub(r"(?<=,)(\d{1,9})(?=[,>])", r"natvis_check::Number<\1>{}", name)


def _known_types(out: Path) -> list[str]:
    """The names that start the lines of the catalog."""
    return re.findall(r"^(?:''')?([^\t\n]+)\t\{", (out / "printers.py").read_text(encoding="utf-8"), re.MULTILINE)


def _instances(name: str, known: list[str]) -> list[tuple[str, list[str]]]:
    """The classes that an entry is for, with their template arguments. A wildcard stands for every known instance."""
    template, wanted = template_parts(name)
    if "*" not in wanted:
        return [(name, wanted)]
    found = [
        (other, arguments)
        for other in known
        for candidate, arguments in [template_parts(other)]
        if candidate == template and wanted[0] in ("*", arguments[0])
    ]
    assert found, f"no instance of {name}"
    return found


def _for_this_machine(line: str, arguments: list[str], library: str) -> str:
    line = re.sub(r"\$T(\d+)", lambda match: arguments[int(match[1]) - 1], line).replace("$i", "natvis_check::index")
    line = MODULE.sub("", line)  # Here all classes are in one module.
    # The headers instantiate their templates with this machine's int64_t.
    return line.replace("long long", "long") if library == "msvc" else line


def _statements(element: Element) -> Iterator[str]:
    for role, code in expressions(element):
        if role == "InitialValue":
            yield f"auto {element.get('Name')} = {next(_with_stand_ins(code))};"
        else:
            check = "(void)" if role == "Exec" else f"natvis_check::{CHECKS.get(role, 'value')}"
            yield from (f"{check}(({each}));" for each in _with_stand_ins(code))
    if element.tag == "TreeItems":
        yield from _tree_statements(element)
    elif len(element):
        yield "{"
        for child in element:
            yield from _statements(child)
        yield "}"


def _tree_statements(tree: Element) -> Iterator[str]:
    """All but the size and the head are in the scope of a node."""
    outer = [child for child in tree if child.tag in ("Size", "HeadPointer")]
    yield from (line for child in outer for line in _statements(child))
    yield f"{{ struct Node : std::decay_t<decltype(*({tree.findtext('HeadPointer')}))> {{ void viz_check() {{"
    yield from (line for child in tree if child not in outer for line in _statements(child))
    yield "}}; }"


def _with_stand_ins(code: str) -> Iterator[str]:
    """The expression with stand-ins for Microsoft's classes, once for each iterator layout."""
    marked = rewrite_objects(
        code, r"\._(Mypair|Value)\b|(?<!_Bx)\._Ptr\b", lambda owner, member: f"natvis_check::msvc<@>({owner}){member}"
    )
    yield from dict.fromkeys(marked.replace("<@>", f"<{level}>") for level in (0, 2))
