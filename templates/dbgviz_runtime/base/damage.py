"""What can be wrong with an object. The text of each exception is what the user sees in its place."""

from __future__ import annotations

from typing import Callable, TypeVar

_T = TypeVar("_T")


class Damage(Exception):  # noqa: N818 - a finding about the program, not an error of ours
    """An object cannot be shown. Its neighbours may still be fine."""


class Unreadable(Damage):
    def __init__(self, address: int) -> None:
        super().__init__(f"<unreadable {address:#x}>")


class Corrupt(Damage):
    def __init__(self, failed_check: str) -> None:
        super().__init__(f"<corrupt: {failed_check}>")
        self.failed_check = failed_check


class FailedCheck(Corrupt):
    """A `valid` check failed in a class whose own layout does not depend on compiler flags."""


class BrokenInvariant(Corrupt):
    """A check failed on a class whose layout depends on how the program was built."""

    def __init__(self, failed_check: str) -> None:
        super().__init__(f"{failed_check}; if the object is healthy, the program's compiler flags may differ")


class CutShort(Damage):
    def __init__(self, limit: str, setting: str = "") -> None:
        remedy = f"; raise `viz limit {setting}`" if setting else ""
        super().__init__(f"<cut short: {limit}{remedy}>")


class GarbageList(CutShort):
    """So many of a list's elements are damaged that the list itself must be."""

    def __init__(self, damaged: int, left: int) -> None:
        super().__init__(f"{damaged} elements are damaged, and {left} follow")


class Cycle(Damage):
    def __init__(self, title: str, address: int) -> None:
        super().__init__(f"<cycle: {title} at {address:#x}>")


class Mismatch(Damage):
    """The program's class is not the one that was generated."""

    def __init__(self, type_name: str, difference: str, is_certain: bool = True) -> None:
        verb = "was" if is_certain else "may have been"
        super().__init__(f"<mismatched: {type_name} {verb} generated for another build: {difference}>")


class Unavailable(Damage):
    """The object may be healthy, but there is no way to show it."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"<not shown: {reason}>")
        self.reason = reason


class NotGenerated(Unavailable):
    """The object's class is known, but no loaded file describes it."""


class Undescribed(NotGenerated):
    """A message that the program's own tables cannot supply either. A variable of it is left to the debugger."""

    def __init__(self, type_name: str, cause: str) -> None:
        super().__init__(f"{type_name} cannot be read: {cause}")
        self.cause = cause


def or_damage(read: Callable[..., _T], *arguments: object) -> _T | Damage:
    try:
        return read(*arguments)
    except Damage as damage:
        return damage
