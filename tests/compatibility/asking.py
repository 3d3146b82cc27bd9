"""Puts the frozen questions to a built checkout: to the release when recording, and to this one when testing."""

from __future__ import annotations

import json
import re
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from compatibility.frozen import FROZEN, QUESTIONS, compile_flags, program
from support.harness.caching import once, scratch_directory
from support.harness.debuggers import GDB, ON_CORES, Setting, observe
from support.harness.processes import describe, output_of, run
from support.subjects.installations import assemble

KINDS = ("text", "refused", "json", "saved", "listings", "accepted", "accessors")
TEXT_FILES = (".txtpb", ".json")
OWN_TYPES = ("Stack", "Gauge", "Panel", "desk::Seat", "desk::Ticket")


@once
def generate(checkout: Path, *arguments: str | Path) -> Path:
    out = scratch_directory()
    result = run([checkout / "build/dbgviz", "generate", "-o", out, *arguments])
    if result.returncode != 0 or "warning" in result.stderr:
        raise RuntimeError(describe(result))
    return out


def session_visualizers(checkout: Path, name: str) -> Path:
    session = QUESTIONS["sessions"][name]
    folder = FROZEN / session["program"]
    views = [word for file in session.get("views", ()) for word in ("--views", folder / file)]
    return generate(checkout, folder / "main.cc", *views, "--", *compile_flags(session["program"]))


def settings_of(name: str) -> tuple[Setting, ...]:
    return (Setting("gdb", on_core=False),) if QUESTIONS["sessions"][name].get("in_live_gdb") else ON_CORES


def questions_of(name: str, setting: Setting) -> list[tuple[str, str]]:
    """The kind and the command of each. Only GDB has accessors."""
    kinds = [kind for kind in KINDS if kind != "accessors" or setting.debugger == "gdb"]
    return [(kind, command) for kind in kinds for command in QUESTIONS["sessions"][name].get(kind, ())]


@once
def session_answers(checkout: Path, name: str, setting: Setting) -> dict[str, str]:
    """By command: its reply, or the file that it saved. A binary file is given in hexadecimal."""
    out = scratch_directory()
    typed = {question: question[1].replace("{out}", str(out)) for question in questions_of(name, setting)}
    subject = program(QUESTIONS["sessions"][name]["program"])
    replies = observe(setting, subject, session_visualizers(checkout, name), (), tuple(typed.values())).replies
    answers = {}
    for (kind, command), line in typed.items():
        answer = re.sub(r"@0x[0-9a-f]+", "@address", replies[line].replace(str(out), "{out}"))
        if kind == "saved" and not answer.startswith("error:"):
            file = Path(shlex.split(line)[3])
            answer = file.read_text() if file.suffix in TEXT_FILES else file.read_bytes().hex()
        answers[command] = answer
    return answers


def copy_of_project() -> Path:
    project = shutil.copytree(FROZEN, scratch_directory() / "frozen") / "project"
    output_of(["protoc", "-Ischemas", "-Iimports", "--include_imports", "-oticket.set", "ticket.proto"], project)
    commands = ["g++ -c main.cc -o plain.dir/main.o", "g++ -DSTACK_DEPTH=5 -c main.cc -o deep.dir/main.o"]
    entries = [{"directory": str(project), "file": "main.cc", "command": command} for command in commands]
    (project / "commands").mkdir()
    (project / "commands/compile_commands.json").write_text(json.dumps(entries))
    return project


def natvis_facts(file: Path) -> dict[str, list[str]]:
    """For each of the project's types that is covered, the traces that compiler flags and `--natvis-stl` left."""
    facts = {}
    for entry in ElementTree.parse(file).iterfind("{*}Type"):
        if entry.attrib["Name"] in OWN_TYPES:
            facts[entry.attrib["Name"]] = sorted(set(re.findall(r"level_of_\w+|is_deep", " ".join(entry.itertext()))))
    return facts


def files_in(folder: Path) -> set[Path]:
    return {path for path in folder.rglob("*") if path.is_file()}


def describe_files(files: set[Path], folder: Path) -> dict[str, Any]:
    def facts(file: Path) -> Any:
        if file.suffix == ".d":
            words = file.read_text().replace(f"{folder}/", "").split()
            return {word: True for word in words if word != "\\" and not word.startswith("/")}
        return natvis_facts(file) if file.suffix == ".natvis" else {}

    return {file.relative_to(folder).as_posix(): facts(file) for file in sorted(files)}


@once
def command_line_answers(checkout: Path) -> dict[str, Any]:
    project = copy_of_project()
    answers = {}
    for line in QUESTIONS["command_line"]["runs"]:
        before = files_in(project)
        status = run([checkout / "build/dbgviz", *line.split()], project).returncode
        answers[line] = {"status": status, "wrote": describe_files(files_in(project) - before, project) or None}
    return answers


def inspection(checkout: Path, line: str) -> Any:
    return json.loads(output_of([checkout / "build/dbgviz", *line.split()], copy_of_project()))


def python_answers(checkout: Path) -> dict[str, Any]:
    project = copy_of_project()
    package = assemble(project, checkout).parents[1]
    for module in (checkout / "build").glob("_native.*"):  # Release 0.1.0 has an extension module.
        shutil.copy(module, package)
    answers = json.loads(output_of([sys.executable, "client.py"], project))
    output_of([sys.executable, "-m", "dbgviz", "generate", "gauge.h", "--views", "gauge.toml", "-o", "module"], project)
    return {**answers, "natvis": describe_files(set(project.rglob("*.natvis")), project)}


def cmake_answers(checkout: Path) -> dict[str, Any]:
    prefix, build = scratch_directory(), scratch_directory()
    output_of(["cmake", "--install", checkout / "build", "--prefix", prefix])
    options = ["-GNinja", "-DCMAKE_BUILD_TYPE=Debug", f"-DCMAKE_PREFIX_PATH={prefix}"]
    output_of(["cmake", "-S", FROZEN / "project", "-B", build, *options])
    output_of(["cmake", "--build", build])
    trusting = [*GDB, "-iex", f"add-auto-load-safe-path {build}"]
    return {
        "wrote": describe_files({*build.glob("*/*.py"), *build.glob("*/*.natvis")}, build),
        "shown by GDB": output_of([*trusting, "-ex", "viz text stack", build / "full"]).splitlines(),
    }


def drop_in_paths(checkout: Path) -> list[str]:
    return sorted(path.relative_to(checkout).as_posix() for path in checkout.glob("generated/*/*"))
