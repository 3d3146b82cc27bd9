"""viz status"""

from __future__ import annotations

from collections import defaultdict
from textwrap import wrap
from typing import Iterator

from ..base.formatting import escape_unprintable
from ..base.report_text import first_few
from ..catalog.generated_file import GeneratedFile
from ..verification.findings import MISMATCHED, NO_EVIDENCE, UNVERIFIED, VERIFIED, Verdict
from ..verification.releases import version_text
from ..verification.verifier import Verifier
from .shell.session import Session, UsageError, upb_note

ASKS_EVERY_RUNTIME = True

_NAMES_SHOWN = 4
_WIDTH = 100
_ASIDES = {VERIFIED: "matching", UNVERIFIED: "too little evidence"}
_MEANINGS = {
    VERIFIED: "it matches this program",
    UNVERIFIED: "nothing differs, but the program has too little evidence to show a match; values print as usual",
    MISMATCHED: "run `dbgviz generate` again with this build's headers and flags",
}


def run(session: Session, arguments: str) -> None:
    if arguments:
        raise UsageError("too many arguments")
    for file in session.registry.files:
        session.write_lines(map(escape_unprintable, _file_lines(file, session.registry.verifier())))
    if session.registry.stored is not None:
        session.write_lines(map(escape_unprintable, _universal_lines(session)))


def _universal_lines(session: Session) -> Iterator[str]:
    from ..universal.reader import ProgramReader

    reader = session.registry.verifier()
    copies, lacking = (
        (reader.copies.all(), reader.copies.modules.without_files()) if isinstance(reader, ProgramReader) else ([], [])
    )
    yield "universal: messages that no file has are read from the program's own tables"
    for copy in copies:
        home = copy.home.file_name
        if copy.types is None:
            yield f"  protobuf in {home} cannot be read: {copy.account}"
        else:
            files = list(copy.types.files())
            count = sum(not each.is_map_entry for file in files for each in file.messages.values())
            yield f"  protobuf in {home}: {count} messages in {len(files)} schema files"
            yield f"    its containers are read {copy.account}"
    if not copies:
        yield "  no tables of a known kind were found; that needs a running program or a core, on the full runtime"
    if lacking:
        names = ", ".join(each.file_name for each in lacking)
        yield f"  not searched, as the debugger has not found their files: {names}"
    if isinstance(reader, ProgramReader) and reader.libraries.builds:
        known = [f"{module.file_name} is {build.title}" for module, build in reader.libraries.builds.items() if build]
        yield f"  {reader.libraries.why_not() or f'{known[0]}, whose classes are known too'}"
    yield from (f"  {note}" for note in [upb_note(session)] if note)


def _verdicts(file: GeneratedFile, verifier: object) -> dict[str, Verdict]:
    names = sorted({*file.index.roots.values(), *file.index.messages.values()})
    types = [type_ for type_ in map(file.catalog.type, names) if type_.is_judged]
    if not isinstance(verifier, Verifier):
        return {type_.name: NO_EVIDENCE for type_ in types}
    evidence = verifier.evidence(file.catalog)
    verdicts = {type_.name: evidence.present_verdict(type_) for type_ in types}
    verdicts.update((type_.name, verdict) for type_, verdict in evidence.mismatched_parts())
    release = evidence.of_containers
    return {**verdicts, "protobuf's containers": release} if release.findings else verdicts


def _file_lines(file: GeneratedFile, verifier: object) -> Iterator[str]:
    index = file.index
    version = index.protobuf_version
    yield f"{index.title}@{index.id[:8]}{'' if file.enabled else ' (disabled)'}"
    inputs = f"  generated from {', '.join(index.inputs)}"
    yield from wrap(inputs, _WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False)
    yield f"  for {f'protobuf {version_text(version)} on ' if version else ''}{index.triple}"

    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    states = set()
    for name, verdict in _verdicts(file, verifier).items():
        groups[verdict.state, verdict.reasons].append(name)
        # Protobuf's headers declare messages of their own that a program may never link.
        if verdict.findings or "::protobuf::" not in name:
            states.add(verdict.state)
    overall = min(states, key=(MISMATCHED, UNVERIFIED, VERIFIED).index, default=UNVERIFIED)
    yield f"  {overall}: {_MEANINGS[overall]}"
    for (state, reasons), names in sorted(groups.items(), key=lambda group: (not group[0][1], group[0])):
        listed = first_few(names, _NAMES_SHOWN)
        if not reasons:
            yield f"    no evidence of {listed}"
        else:
            yield f"    {listed}: {reasons}" if state == overall else f"    {listed} ({_ASIDES[state]}): {reasons}"
    if overall != MISMATCHED and isinstance(verifier, Verifier):
        for type_, module, verdict in verifier.evidence(file.catalog).mismatched_copies():
            yield f"    it does not fit the other {type_.name}, in {module}: {verdict.reasons}"
