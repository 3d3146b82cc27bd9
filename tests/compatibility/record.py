"""Records the answers of a built clone of the release. a8214e1/README.md says how to run it."""

from __future__ import annotations

import json
import lzma
import sys
from pathlib import Path
from typing import Any

from compatibility import asking
from compatibility.frozen import FROZEN, QUESTIONS, RECORDED, SCRIPTS


def write(name: str, answers: Any) -> None:
    (RECORDED / f"{name}.json").write_text(json.dumps(answers, indent=1) + "\n")


def record_session(release: Path, name: str) -> None:
    """The debuggers must agree, so that one recording serves both."""
    lines: dict[str, list[str]] = {}
    for setting in asking.settings_of(name):
        answers = asking.session_answers(release, name, setting)
        for kind, command in asking.questions_of(name, setting):
            answer = answers[command]
            if answer.startswith("error:") != (kind == "refused"):
                sys.exit(f"{setting}: {command} gave {answer}")
            if (
                kind not in ("refused", "accepted")
                and lines.setdefault(command, answer.splitlines()) != answer.splitlines()
            ):
                sys.exit(f"The debuggers disagree on {command}:\n{lines[command]}\n{answer}")
    write(name, lines)


def main(release: Path) -> None:
    RECORDED.mkdir(exist_ok=True)
    for name in QUESTIONS["sessions"]:
        record_session(release, name)
    write("command_line", asking.command_line_answers(release))
    write("inspections", {line: asking.inspection(release, line) for line in QUESTIONS["command_line"]["inspections"]})
    write("python", asking.python_answers(release))
    write("cmake", asking.cmake_answers(release))
    write("drop_ins", asking.drop_in_paths(release))
    scripts = asking.generate(release, FROZEN / "messages/ledger.proto")
    for script in SCRIPTS:
        (RECORDED / f"{script}.xz").write_bytes(lzma.compress((scripts / script).read_bytes()))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
