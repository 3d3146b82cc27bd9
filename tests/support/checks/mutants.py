"""Looks at every message of a mutant in one debugger run, and has protobuf judge what was shown."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

from google.protobuf import json_format, text_format
from google.protobuf.message import DecodeError

from support.harness.caching import once, scratch_directory
from support.harness.debuggers import Setting, observe
from support.subjects.mutants import Exhibit, Mutant

RIGHT, REFUSED, WRONG = "right", "refused", "wrong"


@dataclass(frozen=True)
class Outcome:
    mutation: str
    verdict: str  # The worst among the commands.
    is_called_unverified: bool
    replies: dict[str, str]


def _reads_as(exhibit: Exhibit, parse) -> bool:
    parsed = type(exhibit.held)()
    try:
        parse(parsed)
    except (text_format.ParseError, DecodeError):
        return False
    return parsed == exhibit.held


def _questions(exhibit: Exhibit, file: Path) -> dict[str, object]:
    """Each command, with the test of its reply."""
    held = exhibit.held
    pool = held.DESCRIPTOR.file.pool

    def parse_text(text):
        return lambda parsed: text_format.Parse(text, parsed, allow_field_number=True, descriptor_pool=pool)

    questions = {
        f"viz save {exhibit.filled_at} {file}": lambda _: _reads_as(
            exhibit, lambda m: m.ParseFromString(file.read_bytes())
        ),
        f"viz text {exhibit.filled_at}": lambda reply: _reads_as(exhibit, parse_text(reply)),
        f"viz json {exhibit.filled_at}": lambda reply: json.loads(reply) == json_format.MessageToDict(held),
    }
    for field in held.DESCRIPTOR.fields:
        if field.has_default_value:
            default = field.default_value
            questions[f"viz json {exhibit.empty_at}.{field.name}"] = lambda reply, d=default: (
                str(json.loads(reply)) in (str(d), str(d).removesuffix(".0"))
            )
    return questions


def _verdict(reply: str, is_right) -> str:
    is_refused = reply.startswith("error: ") or "<mismatched: " in reply or "<corrupt: " in reply
    return REFUSED if is_refused else RIGHT if is_right(reply) else WRONG


@once
def outcomes(mutant: Mutant, linking: str, setting: Setting, generated: Path) -> list[Outcome]:
    saved = scratch_directory()
    asked = [_questions(each, saved / f"{index}.pb") for index, each in enumerate(mutant.exhibits())]
    commands = tuple(command for questions in asked for command in questions)
    seen = observe(setting, mutant.program(linking), generated, (), commands)
    assert "Traceback" not in seen.console, seen.console
    found = []
    for exhibit, questions in zip(mutant.exhibits(), asked):
        replies = {command: _without_warning(seen.replies[command]) for command in questions}
        assert not any("internal error" in reply for reply in replies.values()), replies
        verdicts = [_verdict(replies[command], is_right) for command, is_right in questions.items()]
        worst = min(verdicts, key=(WRONG, REFUSED, RIGHT).index)
        found.append(Outcome(exhibit.mutation, worst, " unverified: " in next(iter(replies.values())), replies))
    return found


def _without_warning(reply: str) -> str:
    return "".join(line for line in reply.lstrip("\n").splitlines(keepends=True) if not line.startswith("warning: "))


def with_verdict(found: list[Outcome], verdict: str) -> dict[str, dict[str, str]]:
    return {each.mutation: each.replies for each in found if each.verdict == verdict}
