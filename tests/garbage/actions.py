"""What a user can do to one object, without a debugger, and the bounds that it must keep."""

import sys
from contextlib import contextmanager
from functools import partial

from dbgviz_runtime.base.damage import Damage, Unavailable
from dbgviz_runtime.bridges.assembly import new_registry
from dbgviz_runtime.commands.file_writers import WRITERS
from dbgviz_runtime.commands.shell.dispatch import attempt
from dbgviz_runtime.protobuf import accessors
from dbgviz_runtime.tree.node_factory import open_object
from dbgviz_runtime.tree.preview import one_line
from runtime.fakes import expanded, previewed

PRINT, PREVIEW, ACCESSORS = "print", "preview", "call accessors"
COMMANDS = (
    *(f"{name} {{it}}" for name in ("text", "json", "tensor", "stats", "graph", "memory")),
    *("find {it} x", "find {it} 1", "tensor {it} --indexed", "tensor {it} --slice 0", "stats {it} --json"),
    *("graph {it} --around x", "graph {it} --around 1", "as {type} {address}"),
    *("diff {it} {it}", "diff {it} {it} --json", "decode {it}", "stats {it} --bad", "tensor {it} --dtype uint8"),
    *("graph {it} --summary", "graph {it} --brief", "text {it}[*]", "text {it} --redact", "json {it} --redact"),
    *(
        f"save {{it}} saved{extension}"
        for extension in WRITERS
        if extension not in (".bin", ".onnx", ".binpb", ".textproto")
    ),
)
FAILED = "error: "
MOST_CALLS = 8_000_000  # A value that is cut short at `viz limit objects` takes about half as many.


class HangError(BaseException):
    """Not an Exception, so that nothing on its way can swallow it."""


@contextmanager
def counting_calls():
    """Gives a function that tells how many Python calls there have been. Too many are a hang."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += 1
        if calls > MOST_CALLS:
            raise HangError(f"more than {MOST_CALLS} calls")

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        yield lambda: calls
    finally:
        sys.settrace(previous)


class Bench:
    """A console with one loaded file, on which `it` names an object of any type."""

    def __init__(self, texts, target):
        self.registry = new_registry(lambda: target)
        self.registry.load(*texts)
        self.registry.find = partial(self._find, self.registry.find)
        self.catalog = self.registry.files[0].catalog
        self.is_ascii = False
        self._subject = None
        self._written = []

    def _find(self, find_root, name):
        return self.catalog.type(self._subject[0]) if name == "It" else find_root(name)

    def evaluate(self, expression):
        return "It", self._subject[1]

    def value_of(self, expression):
        raise Unavailable("no debug info")

    def core_file(self):
        return None

    def write(self, text):
        self._written.append(text)

    def can_encode(self, text):
        return not self.is_ascii

    def check_interrupt(self):
        pass

    def open(self, type_name, address):
        self.registry.forget_memory()
        return open_object(self.catalog.type(type_name), address)

    def perform(self, action, type_name, address):
        """All that the user would read."""
        if action == PRINT:
            return expanded(self.open(type_name, address))
        if action == PREVIEW:
            return f"{one_line(self.open(type_name, address), 200)}: {previewed(self.open(type_name, address))}"
        if action == ACCESSORS:
            self.registry.forget_memory()
            return _accessor_results(self.catalog.type(type_name), address)
        self._subject, self._written = (type_name, address), []
        error, _ = attempt(action.format(it="it", type="It", address=address), self)
        return "".join(self._written) + ("" if error is None else FAILED + error)


def _accessor_results(type_, address):
    if type_.message is None:
        return FAILED
    results = []
    for field in type_.message.fields:
        name = field.accessor
        name, *indices = {"single": (name,), "repeated": (name, 0), "map": (f"{name}_size",)}[field.label]
        this = accessors.MessageAt(type_, address)
        try:
            result = accessors.methods_of(this, name)[(accessors.INTEGER,) * len(indices)].call(this, *indices)
            if isinstance(result, accessors.Text):
                results.append(ascii(result.whole()))
            else:
                results.append(str(result.value if isinstance(result, accessors.Number) else result.address))
        except Damage as damage:
            results.append(str(damage))
    return ", ".join(results)
