"""Runs inside LLDB: answers request.json with reply.json, expanding values as a variables pane would."""

import json
from pathlib import Path

import lldb

MAX_DEPTH = 24
MAX_CHILDREN = 10_000


def execute(debugger, command):
    result = lldb.SBCommandReturnObject()
    debugger.GetCommandInterpreter().HandleCommand(command, result)
    return (result.GetOutput() or "") + (result.GetError() or "")


def expand(value, depth):
    text = " ".join(filter(None, [value.GetValue(), value.GetSummary()]))
    if not text and value.GetError().Fail():
        text = f"error: {value.GetError().GetCString()}"
    # Only what a formatter provides is followed: raw members lead through the whole heap.
    count = value.GetNumChildren(MAX_CHILDREN) if value.IsSynthetic() and depth < MAX_DEPTH else 0
    children = [expand(value.GetChildAtIndex(index), depth + 1) for index in range(count)]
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
