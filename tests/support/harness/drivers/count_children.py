"""Runs inside a debugger: adds a byte to the file `made` for every child that the loaded runtime makes."""

import importlib
import os
import sys

TALLY = os.open("made", os.O_WRONLY | os.O_CREAT | os.O_APPEND)


def count(node_class):
    make = node_class.child

    def counted(node, index):
        os.write(TALLY, b".")
        return make(node, index)

    node_class.child = counted


[runtime] = [name for name in sys.modules if name.startswith("dbgviz_runtime") and "." not in name]
count(importlib.import_module(f"{runtime}.tree.records").Record)
count(importlib.import_module(f"{runtime}.tensors.value_nodes").TensorPart)
