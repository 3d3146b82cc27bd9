"""What a piece of evidence says, and what several add up to."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterable, Iterator, Mapping

from ..base.damage import Unreadable

if TYPE_CHECKING:
    from ..catalog.messages import Field

VERIFIED, UNVERIFIED, MISMATCHED = "verified", "unverified", "mismatched"

# What must be shown to agree. How a message's strings and containers are laid out follows from the last two.
SCHEMA, LAYOUT, RELEASE, LIBRARY = "schema", "layout", "release", "standard library"


class Finding:
    def __init__(self, text: str, proves: str = "", *, differs: bool = False, leaves_doubt: bool = False) -> None:
        self.text, self.proves, self.differs = text, proves, differs
        self.leaves_doubt = leaves_doubt  # The text then says what could not be compared.


def difference(text: str) -> Finding:
    return Finding(text, differs=True)


def doubt(text: str) -> Finding:
    return Finding(text, leaves_doubt=True)


def number_differences(generated: Mapping[int, Field], built: Mapping[int, str]) -> Iterator[Finding]:
    """`built` has the name of each of the program's fields, where that is known."""
    for number in sorted(built.keys() - generated.keys()):
        yield difference(f"it has a field {built[number] or f'number {number}'} that was not generated")
    for number in sorted(generated.keys() - built.keys()):
        yield difference(f"it has no field {generated[number].name} = {number}")


class Verdict:
    """It takes findings up to the first difference, so each comparison may assume that those before it agreed."""

    def __init__(self, findings: Iterable[Finding], *needed: str) -> None:
        self.needed = needed
        self.findings: list[Finding] = []
        try:
            for finding in findings:
                if finding.differs:
                    self.findings = [finding]
                    break
                self.findings.append(finding)
        except Unreadable:
            self.findings.append(doubt("some of the evidence cannot be read"))
        self.proven = {finding.proves for finding in self.findings}
        self.state = VERIFIED if self.proven.issuperset(needed) and not self.doubts else UNVERIFIED
        if any(finding.differs for finding in self.findings):
            self.state = MISMATCHED

    @property
    def reasons(self) -> str:
        return "; ".join(dict.fromkeys(finding.text for finding in self.findings))

    @property
    def doubts(self) -> str:
        return "; ".join(dict.fromkeys(finding.text for finding in self.findings if finding.leaves_doubt))


NO_EVIDENCE = Verdict((), LAYOUT)
