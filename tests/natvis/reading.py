"""Takes a natvis file apart, for the checks that need no debugger."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
MODULE = re.compile(r"(?<=\()[\w.]+!(?=\w)")
SPECIFIER = re.compile(r",(?:\[(?P<length>.*)\])?(?:x|d|en|sb|s8b|s8|s)$")
# Doubled braces are text. A brace that matches neither alternative is unbalanced.
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")


def unbroken(text: str) -> str:
    """With no line break in any expression."""
    return re.sub(r"\n +(?=[^< ])", " ", text)


def parse(text: str) -> list[Element]:
    """The Type entries, with no XML namespace in their tags."""
    return list(ElementTree.fromstring(unbroken(re.sub(r' xmlns="[^"]*"', "", text, count=1))))


def text_of(out: Path) -> str:
    return (out / "visualizers.natvis").read_text(encoding="utf-8")


def entries(out: Path) -> dict[str, Element]:
    """Without the fallbacks."""
    return {entry.get("Name"): entry for entry in parse(text_of(out)) if entry.get("Priority") is None}


def templates(element: Element) -> list[str]:
    """The element's own texts in which braces hold expressions."""
    if element.tag == "DisplayString":
        return [element.text or ""]
    return [element.get("Name", "")] if element.tag in ("Item", "ValueNode") else []


def expressions(element: Element) -> Iterator[tuple[str, str]]:
    """The element's own expressions without format specifiers, each after the attribute or tag that gives its role."""
    found = [(key, element.get(key)) for key in ("Condition", "InitialValue") if key in element.attrib]
    found += [("Item", code) for text in templates(element) for code in PLACEHOLDER.findall(text) if code]
    if element.tag != "DisplayString" and (element.text or "").strip():
        found.append((element.tag, element.text))
    for role, code in found:
        specifier = SPECIFIER.search(code)
        # VS Code casts to `const char*` for this specifier.
        role = "Text" if code.endswith(",sb") else role
        yield role, code[: specifier.start()] if specifier else code
        if specifier and specifier["length"]:
            yield "Size", specifier["length"]


def split_outside(text: str, separator: str, opening: str = "([", closing: str = ")]") -> list[str]:
    """Splits at the matches of `separator` that no bracket encloses."""
    parts, start, depth = [], 0, 0
    for match in re.finditer(f"(?P<separator>{separator})|[{re.escape(opening + closing)}]", text):
        if match["separator"] is None:
            depth += 1 if match[0] in opening else -1
        elif depth == 0:
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]


def is_parenthesised(code: str) -> bool:
    return code.startswith("(") and len(split_outside(code, r"(?<=.)(?=.)")) == 1


def template_parts(name: str) -> tuple[str, list[str]]:
    """A class's name and its template arguments."""
    if not name.endswith(">"):
        return name, []
    template, _, arguments = name[:-1].partition("<")
    return template, [argument.strip() for argument in split_outside(arguments, ",", "<", ">")]


def rewrite_objects(code: str, member: str, rewrite) -> str:
    """Replaces each match of `member`, and the object before it, by `rewrite(object, matched text)`."""
    for match in reversed(list(re.finditer(member, code))):
        start = _start_of_object(code, match.start())
        if re.search(member, code[start : match.start()]):
            raise ValueError(f"a library member inside another's object: {code}")
        code = code[:start] + rewrite(code[start : match.start()], match[0]) + code[match.end() :]
    return code


def _start_of_object(code: str, end: int) -> int:
    start, depth = end, 0
    while start > 0:
        step = 2 if code.endswith("->", 0, start) else 1
        before = code[start - step : start]
        ends_cast = before == ")" and code[start] not in ".-["
        if depth == 0 and (ends_cast or not re.fullmatch(r"[\w$.)\]]|->", before)):
            break
        depth += (before in (")", "]")) - (before in ("(", "["))
        start -= step
    return start
