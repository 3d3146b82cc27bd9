"""A stand-in for the debugger, over the fake program."""

from dbgviz_runtime.base.damage import Unavailable
from dbgviz_runtime.commands.shell.dispatch import attempt
from runtime.fakes import Program, at, record

HOLDER = record(children=[{"kind": "item", "name": "the order", "value": at("shop::Order *", "this")}])


class Debugger:
    def __init__(self):
        self.program = Program(Holder=HOLDER)
        self.registry = self.program.registry
        self.order = self.program.order()
        self.variables = {
            "order": ("shop::Order", self.order),
            "holder": ("Holder", self.program.put("QQ", self.order, 0)),
            "holder.hidden": ("shop::Order", self.order),
            "context": ("Context", 8),
            "context->data": ("void", self.order),
            "context->orders[1]": ("shop::Order", self.order),
            "context->orders": ("shop::Order [2]", 8),
            "numbers": ("Ints", self.program.ints(4, 5)),
            "numbers[2]": ("Ints", self.program.ints(6)),
            "i": ("", 1),
        }
        self.core = None
        self.pieces = []
        self.is_interrupted = False

    def evaluate(self, expression):
        if expression not in self.variables:
            raise Unavailable("no such variable")
        return self.variables[expression]

    def value_of(self, expression):
        raise Unavailable("no debug info")

    def core_file(self):
        return self.core

    def write(self, text):
        self.pieces.append(text)

    def can_encode(self, text):
        return text.isascii()

    def check_interrupt(self):
        if self.is_interrupted:
            raise KeyboardInterrupt

    def forget_children(self):
        pass

    def viz(self, line):
        self.pieces.clear()
        error, _ = attempt(line, self)
        return "".join(self.pieces) if error is None else f"error: {error}"

    def set_parent(self, address):
        self.program.patch(self.order + 56, "Q", address)
