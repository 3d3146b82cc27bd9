"""Runs inside GDB: answers request.json with reply.json, expanding values as a variables pane would."""

import json
import re
from pathlib import Path

import gdb

MAX_DEPTH = 24


def execute(command):
    try:
        return gdb.execute(command, to_string=True)
    except gdb.error as error:
        return f"error: {error}"


def text_of(value):
    if hasattr(value, "encoding"):  # A lazy string, whose class GDB does not export.
        value = value.value()
    if isinstance(value, (bool, int, float)):
        value = gdb.Value(value)
    return value.format_string() if isinstance(value, gdb.Value) else value or ""


def children_of(printer):
    children = [(re.sub(r" #\d+$", "", name), value) for name, value in printer.children()]  # Numbered repeats.
    if hasattr(printer, "display_hint") and printer.display_hint() == "map":
        return [(f"[{text_of(key)}]", value) for (_, key), (_, value) in zip(children[::2], children[1::2])]
    return children


def expand(name, value, depth):
    printer = gdb.default_visualizer(value) if isinstance(value, gdb.Value) else None
    if not hasattr(printer, "children") or depth == MAX_DEPTH:
        return {"name": name, "text": text_of(value), "children": []}
    return {
        "name": name,
        "text": text_of(printer.to_string()),
        "children": [expand(label, child, depth + 1) for label, child in children_of(printer)],
    }


def show(expression):
    try:
        return expand(expression, gdb.parse_and_eval(expression), 0)
    except gdb.error as error:
        return {"name": expression, "text": f"error: {error}", "children": []}


def answer(request):
    return {
        "printed": {expression: execute(f"print {expression}") for expression in request["expressions"]},
        "shown": {expression: show(expression) for expression in request["expressions"]},
        "replies": {command: execute(command) for command in request["commands"]},
    }


Path("reply.json").write_text(json.dumps(answer(json.loads(Path("request.json").read_text()))))
