"""The rules of a portable natvis file that Microsoft's schema cannot see."""

from __future__ import annotations

import re
from collections import Counter
from typing import Iterator
from xml.etree.ElementTree import Element

from .reading import MODULE, PLACEHOLDER, STRING, expressions, is_parenthesised, parse, split_outside, templates

LONGEST_LINE = 1000
# VS Code skips these.
EXTRAS = {"CustomListItems", "Synthetic", "SmartPointer", "CustomVisualizer"}
COLLECTIONS = {"ArrayItems", "IndexListItems", "CustomListItems", "TreeItems", "LinkedListItems"}
# Spellings that WinDbg's engine rejects. tests/windbg/test_rejected_spellings.py has it try an example of each.
REJECTED = {
    "negative beside unsigned": r"(?<![&|])[&|^*+] [-~]\d+(?![\w.])",
    "number without a point": r"(?<![\w.])(\d+e[-+]?\d|\.\d)",
    "type that WinDbg lacks": r"\((unsigned|long double|char(8|16|32)_t)\**\)",
    "doubled angle bracket": r"\$T\d+>",
}
# The engine respells such arguments as Microsoft's compiler does, in a cast or `sizeof`, and then finds no
# class in clang's PDB.
RESPELT_CAST = re.compile(r"\([\w:]+<[^()]*(long long|const |\$T)[^()]*\)")
THIS_IN_MODULE = re.compile(r"\(\([\w.]+![^()]*\*\)this\)")
CAST = re.compile(r"\([\w$: ]+(<[^()]*>)?[\w: ]*\*+\)|\([\w$: ]+(<[^()]*>)?[\w:]*\)(?=[\w$(*&~-])|sizeof\([^()]*\)")
MEMBER_PATH = re.compile(r"[A-Za-z_]\w*((\.|->)\w+|\[[^\]]*\])*")
ASSIGNMENT = re.compile(r"(?<![=!<>])=(?!=)|<<=|>>=|\+\+|--")
# Members of the standard library by their reserved prefixes, and its inline namespaces.
LIBRARY_NAMES = {"msvc": r"\b_My[a-z]|\b_Bx\b", "libstdc++": r"\b_[MS]_[a-z]|__cxx11|_Rb_tree", "libc++": r"\b__1::"}


def problems(text: str, library: str) -> list[tuple[str, str, str]]:
    """Each broken rule, with the entry and the text that breaks it."""
    entries = parse(text)
    names = Counter(
        (each.get("Name"), entry.get("Priority"))
        for entry in entries
        for each in (entry, *entry.findall("AlternativeType"))
    )
    found = [("duplicate entry", name, name) for (name, _), count in names.items() if count > 1]
    found += [("long line", "", line[:80]) for line in text.splitlines() if len(line) > LONGEST_LINE]
    earlier = set()
    for entry in entries:
        name, priority = entry.get("Name"), entry.get("Priority")
        broken = [*_summary_problems(entry), *_expansion_problems(entry)]
        # VS Code takes the first entry of a name.
        if priority is not None and (priority != "Low" or name not in earlier):
            broken.append(("priority", priority))
        earlier.add(name)
        for element in entry.iter():
            broken += _element_problems(element, library, has_fallback=priority is None and (name, "Low") in names)
        found += [(rule, entry.get("Name"), culprit) for rule, culprit in broken]
    return found


def _summary_problems(entry: Element) -> Iterator[tuple[str, str]]:
    conditions = [summary.get("Condition") for summary in entry.findall("DisplayString")]
    if conditions and conditions[-1] is not None:
        yield "no default summary", conditions[-1]
    if None in conditions[:-1] or len(set(conditions)) < len(conditions):
        yield "unreachable summary", ""
    # It is shown when no condition can be evaluated, so after a choice it may only name the class or the message.
    *choices, last = [each.text or "" for each in entry.findall("DisplayString") if not each.get("Optional")] or [""]
    if any(not text.startswith("<corrupt") for text in choices) and not re.fullmatch(
        r"[\w.]+|<no natvis for .*>", last
    ):
        yield "last summary not neutral", last


def _expansion_problems(entry: Element) -> Iterator[tuple[str, str]]:
    for expand in entry.iter("Expand"):
        collections = [each for each in expand if each.tag in COLLECTIONS]
        if collections and expand.find("ExpandedItem") is not None:
            yield "expanded item beside a collection", collections[0].tag
        for condition in (each.get("Condition", "") for each in collections):
            if "$T" in condition:
                yield "argument in a collection's condition", condition


def _element_problems(element: Element, library: str, *, has_fallback: bool) -> Iterator[tuple[str, str]]:
    if element.tag in EXTRAS and element.get("Optional") != "true" and not has_fallback:
        yield "extra not optional", element.tag
    for unknown in {"Intrinsic", "IncludeView", "ExcludeView"} & {element.tag, *element.attrib}:
        yield "intrinsic or view", unknown
    if element.tag in ("Item", "ValueNode") and element.get("Name", "").startswith("[{"):
        yield "key in brackets", element.get("Name")
    for text in templates(element):
        if re.search("[{}]", PLACEHOLDER.sub("", text)):
            yield "unbalanced braces", text
    if element.tag in ("Type", "AlternativeType"):
        yield from _library_problems(element.get("Name"), library)
    for role, written in expressions(element):
        code = STRING.sub('""', written)
        yield from _expression_problems(role, code)
        yield from _library_problems(code, library)
        yield from ((rule, code) for rule, spelling in REJECTED.items() if re.search(spelling, code))
        if RESPELT_CAST.search(code) and not has_fallback:
            yield "cast that WinDbg respells", code


def _expression_problems(role: str, code: str) -> Iterator[tuple[str, str]]:
    bare = CAST.sub(" ", MODULE.sub("", code))
    if code.count("(") != code.count(")") or code.count("[") != code.count("]"):
        yield "unbalanced brackets", code
    if re.search(r"\w>?\(", bare):
        yield "call", code
    # Only a loop's own variables may change.
    if ASSIGNMENT.search(re.sub(r"^viz_\w+( = |\+\+$)", "", bare) if role == "Exec" else bare):
        yield "assignment", code
    if "::" in bare or re.search(r"(?<![\w.>$])(k[A-Z]\w*[^\W_]|[A-Z][A-Z_0-9]*[A-Z0-9])\b", bare):
        yield "enumerator", code
    if role == "Condition" and not _is_comparison(THIS_IN_MODULE.sub("this", code)):
        yield "condition not a comparison", code
    if role == "ValuePointer" and not (is_parenthesised(code) or MEMBER_PATH.fullmatch(code)):
        yield "pointer not parenthesised", code


def _is_comparison(code: str) -> bool:
    """A lone member passes, as only the compiler knows whether it is a bool. The compile check demands that."""
    if is_parenthesised(code):
        return _is_comparison(code[1:-1])
    for separator in (r" \? | : ", r" && | \|\| "):
        parts = split_outside(code, separator)
        if len(parts) > 1:
            return all(map(_is_comparison, parts))
    if len(split_outside(code, " [&|^] ")) > 1:
        return False
    if len(split_outside(code, " (?:[=!<>]=|[<>]) ")) > 1:
        return True
    return _is_comparison(code[1:]) if code.startswith("!") else bool(MEMBER_PATH.fullmatch(code))


def _library_problems(code: str, library: str) -> Iterator[tuple[str, str]]:
    if any(re.search(names, code) for other, names in LIBRARY_NAMES.items() if other != library):
        yield "another library's name", code
    if library != "msvc":
        return
    if re.search(r"\blong\b|\b(0x[\da-f]+|\d+)u?l\b", re.sub(r"long (long|double)", "", code)):
        yield "long", code
    # An offset from a pointer that protobuf stores is its own constant. One from an object's address is the ABI's,
    # but for the state of a map, which always comes just before its `impl_`.
    if re.search(
        r"\((char\*|unsigned char\*|(unsigned )?long long)\)(\(void\*\))?(this|&[\w.>-]+)(?<!\bimpl_) [-+] \d", code
    ):
        yield "byte offset", code
