"""Runs inside LLDB: answers request.json with reply.json, expanding values as a variables pane would."""

import json
import re
from pathlib import Path

import lldb

MAX_DEPTH = 24
MAX_CHILDREN = 10_000
# In LLDB's console, but not in a pane, the summary of a value that is cut goes on with its preview.
PREVIEW = re.compile(r" ?\{(\n.*|\.\.\.\})$", re.DOTALL)


def execute(debugger, command):
    result = lldb.SBCommandReturnObject()
    debugger.GetCommandInterpreter().HandleCommand(command, result)
    return (result.GetOutput() or "") + (result.GetError() or "")


def child_at(value, index):
    """The console abbreviates a tensor's raw data, unless that is asked for by name."""
    child = value.GetChildAtIndex(index)
    is_abbreviated = re.fullmatch(r"<\d+ (bytes|entries)>", child.GetSummary() or "")
    return value.GetChildMemberWithName(child.GetName()) if is_abbreviated else child


def expand(value, depth):
    text = value.GetSummary() or ""
    if not text.startswith(value.GetValue() or ""):  # In the console, a pointer's summary starts with its address.
        text = f"{value.GetValue()} {text}".rstrip()
    if not text and value.GetError().Fail():
        text = f"error: {value.GetError().GetCString()}"
    # Only what a formatter provides is followed: raw members lead through the whole heap.
    count = value.GetNumChildren(MAX_CHILDREN) if value.IsSynthetic() and depth < MAX_DEPTH else 0
    text = PREVIEW.sub("", text) if count else text
    children = [expand(child_at(value, index), depth + 1) for index in range(count)]
    return {"name": value.GetName() or "", "text": text, "children": children}


def answer(debugger, request):
    frame = debugger.GetSelectedTarget().GetProcess().GetSelectedThread().GetSelectedFrame()
    expressions = request["expressions"]
    return {
        "printed": {expression: execute(debugger, f"frame variable {expression}") for expression in expressions},
        "shown": {expression: expand(frame.GetValueForVariablePath(expression), 0) for expression in expressions},
        "replies": {command: execute(debugger, command) for command in request["commands"]},
    }


def __lldb_init_module(debugger, _):
    Path("reply.json").write_text(json.dumps(answer(debugger, json.loads(Path("request.json").read_text()))))
