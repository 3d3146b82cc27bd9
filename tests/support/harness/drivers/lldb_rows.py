"""Runs inside LLDB: reads values as a script or a front end does, through the SB API."""

import gc

import lldb


def variable(name):
    thread = lldb.debugger.GetSelectedTarget().GetProcess().GetSelectedThread()
    return thread.GetFrameAtIndex(1).FindVariable(name)


def at(name, *path):
    value = variable(name)
    for step in path:
        [value] = [child for child in value if child.GetName() == step]
    return value


def leaves(value):
    """The text of everything under a value, by name."""
    if not value.GetNumChildren():
        return value.GetSummary() or value.GetValue()
    return {child.GetName(): leaves(child) for child in value}


def providers():
    gc.collect()
    return sum(type(each).__name__ == "ChildProvider" for each in gc.get_objects())
