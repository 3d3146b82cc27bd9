"""Runs inside GDB or LLDB, where the generated file is loaded: takes a snapshot, or damages the live program."""

import json
import pickle
import sys
from functools import partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from types import SimpleNamespace

from garbage.actions import COMMANDS, PRINT, HangError, counting_calls
from garbage.corruptions import cases, damaged
from garbage.survey import Survey
from garbage.tables import survey_tables
from garbage.verdicts import MARK, assert_harmless, healthy_fields


class Debugger:
    def __init__(self, bridge):
        [self._runtime] = [name.partition(".")[0] for name in sys.modules if name.endswith(f".bridges.{bridge}")]
        self.registry = import_module(f"{self._runtime}.bridges.{bridge}.state").registry
        self.locating = import_module(f"{self._runtime}.bridges.{bridge}.locating")
        self.target = self.registry.get_target()
        self.read = self.target.read

    def survey(self):
        return Survey(self.registry.files[0].texts, self.target)

    def root(self, expression):
        if "." not in expression:  # As it is declared, where `viz` would go on to what a wrapper holds.
            name, address = self.evaluate(expression)
            return (self.registry.find(name) or self.registry.find_container(name)).name, address
        session = SimpleNamespace(registry=self.registry, evaluate=self.evaluate)
        node = import_module(f"{self._runtime}.commands.shell.locating").locate(session, expression)
        return node.type.name, node.address


class Gdb(Debugger):
    def print_command(self, expression):
        import gdb

        is_pointer = gdb.parse_and_eval(expression).type.strip_typedefs().code == gdb.TYPE_CODE_PTR
        return f"print {'*' * is_pointer}{expression}"

    def __init__(self):
        import gdb

        super().__init__("gdb")
        self.evaluate = self.locating.evaluate
        self._gdb = gdb
        self.write = gdb.selected_inferior().write_memory

    def execute(self, command):
        try:
            return self._gdb.execute(command, to_string=True)
        except self._gdb.error as error:
            if not command.startswith("viz"):
                raise AssertionError(f"the print was abandoned: {error}") from None
            return str(error)


class Lldb(Debugger):
    def print_command(self, expression):
        return f"frame variable -P1 {expression}"

    def __init__(self):
        import lldb

        super().__init__("lldb")
        self._lldb = lldb
        self._debugger = lldb.debugger
        target = self._debugger.GetSelectedTarget()
        import_module(f"{self._runtime}.bridges.lldb.state").focus(target)
        frame = target.GetProcess().GetSelectedThread().GetSelectedFrame()
        self.evaluate = partial(self.locating.evaluate, target=target, frame=frame)

    def write(self, address, data):
        process = self._debugger.GetSelectedTarget().GetProcess()
        assert process.WriteMemory(address, data, self._lldb.SBError()) == len(data)

    def execute(self, command):
        result = self._lldb.SBCommandReturnObject()
        self._debugger.GetCommandInterpreter().HandleCommand(command, result)
        return (result.GetOutput() or "") + (result.GetError() or "")


def take_snapshot(debugger, file, expressions, each_view):
    survey = debugger.survey()
    specimens = survey.specimens_under([debugger.root(each) for each in expressions], each_view)
    Path(file).write_bytes(pickle.dumps((survey.snapshot, specimens)))


def take_tables(debugger, file, expressions):
    addresses = [debugger.evaluate(each)[1] for each in expressions]
    Path(file).write_bytes(pickle.dumps(survey_tables(debugger.registry.stored, debugger.target, addresses)))


def corrupt(debugger, file, expressions, count):
    survey = debugger.survey()
    names = {debugger.root(each): each for each in expressions}
    specimens = [survey.specimen(*root) for root in names]
    report = {"cases": 0, "marked": 0, "fields": 0, "failures": []}
    some = partial(cases, specimens, debugger, seed=0, may_lose_memory=False)
    for case in chain(some(count // 2, actions=(PRINT,)), some(count - count // 2, actions=COMMANDS)):
        it = names[case.specimen.type_name, case.specimen.address]
        command = debugger.print_command(it) if case.action == PRINT else f"viz {case.action}"
        command = command.format(it=it, type=case.specimen.type_name, address=case.specimen.address)
        report["cases"] += 1
        with damaged(debugger, case):
            try:
                with counting_calls():
                    output = debugger.execute(command)
                assert_harmless(output)
                report["marked"] += bool(MARK.search(output))
                # The preview of an Any has its payload's fields in place of its own.
                has_own_fields = case.action == PRINT and not case.specimen.type_name.endswith("::Any")
                for name in filter(str.isidentifier, healthy_fields(case)) if has_own_fields else ():
                    assert f"{name} = " in output or output.rstrip().endswith("...}"), (
                        f"{name} is missing from {output[:500]}"
                    )
                    report["fields"] += 1
            except (AssertionError, HangError) as failure:
                report["failures"].append(f"{case}: {failure}")
    Path(file).write_text(json.dumps(report))
