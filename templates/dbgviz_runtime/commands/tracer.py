"""One `viz trace`, from the command until `viz trace off`. It outlives a run of the program."""

from __future__ import annotations

import os
import re
from typing import Callable, Protocol

from ..base.damage import Damage
from ..base.formatting import escape_unprintable, unescaped
from ..catalog.registry import Registry
from ..target.calls import Registers
from ..tensors import npy
from ..tracing import rows
from ..tracing.operations_run import Operand, OperationRun
from ..tracing.points import Point, points_of
from .shell.saving import replace_file
from .shell.session import CommandError, UnknownTypeError
from .shell.stop_names import stop_names

_NAME_CHARACTERS = 200


class Breakpoints(Protocol):
    """A debugger's. They call the tracer's `at_main`, `hit` and `at_exit`, and stop the program if it says so."""

    can_wait: bool  # Whether the program has a `main`, at which the trace can start.

    def add(self, address: int) -> None: ...

    def clear(self) -> None:
        """Removes those that were added."""

    def close(self) -> None: ...

    def moment(self) -> object:
        """It changes when the program goes on."""

    def write(self, text: str) -> None: ...


class Tracer:
    breakpoints: Breakpoints

    def __init__(self, registry: Registry, stops: bool, folder: str | None) -> None:
        self._registry, self._stops, self._folder = registry, stops, folder
        self.points: dict[int, Point] = {}
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._operations = self._rows = self._bad_rows = 0
        self._calls: dict[tuple[int, int], tuple[Point, list[int]]] = {}  # By the address and stack after the return.
        self._returns: dict[int, Point] = {}
        self._faults: dict[object, set[str]] = {}  # Of each value that has been made.
        self._has_stopped = False

    def arm(self) -> list[str]:
        """Gives the reason for each view that cannot be traced. Raises CommandError if none can."""
        self.breakpoints.clear()
        self._start_afresh()
        self.points, lacks = points_of(self._registry)
        if not self.points:
            reader = self._registry.program_types()
            unknown = reader.libraries.why_not() if reader is not None and reader.libraries.builds else ""
            raise UnknownTypeError(
                "; ".join(lacks)
                or unknown
                or "nothing that the program has loaded so far has a view with the `trace` role"
            )
        for address in self.points:
            self.breakpoints.add(address)
        return lacks

    def at_main(self) -> bool:
        """The libraries of each run may lie elsewhere."""

        def start() -> bool:
            self._say(*(f"Not traced: {each}." for each in self.arm()))
            return False

        return self._guarded(start)

    def hit(self, address: int, registers: Registers) -> bool:
        return self._guarded(lambda: self._at(address, registers))

    def at_exit(self) -> None:
        if self.points:
            self._say(self.total)
            self.breakpoints.clear()
        self.points = {}

    @property
    def total(self) -> str:
        if self.points and not self._operations:
            functions = " or ".join(dict.fromkeys(each.function for each in self.points.values()))
            return f"Nothing was traced: the program has not called {functions}, or the compiler has inlined it."
        return f"Operations traced: {self._operations}. Outputs: {self._rows}, with a NaN or an inf: {self._bad_rows}."

    def _guarded(self, work: Callable[[], bool]) -> bool:
        """A trace that cannot go on stops the program, where the user may still mend the cause."""
        self._registry.forget_memory()
        try:
            return work()
        except (CommandError, Damage) as error:
            self._say(f"viz trace: {error}")
        except KeyboardInterrupt:
            self._say("viz trace: interrupted; the last operation may lack rows and files")
        except Exception as error:
            self._say(f"viz trace: internal error, please report it: {error!r}")
        return True

    def _at(self, address: int, registers: Registers) -> bool:
        if address in self._returns:
            call = self._calls.pop((address, registers(self._returns[address].convention.stack)), None)
            return call is not None and self._report(*call)
        point = self.points[address]
        arguments = point.convention.arguments(registers, point.returns_object)
        if not point.on_return:
            return self._report(point, arguments)
        place, stack = point.convention.return_of(registers, point.type.memory)
        self._calls[place, stack] = point, arguments
        if place not in self._returns:
            self._returns[place] = point
            self.breakpoints.add(place)
        return False

    def _report(self, point: Point, arguments: list[int]) -> bool:
        self._operations += 1
        run = OperationRun(point, arguments, lambda _: None)
        self._say(*[rows.HEADING] * (not self._rows))
        inherited = {fault for each in run.inputs for fault in self._faults.get(each.identity, ())}
        is_origin = False
        for output in run.outputs:
            self._rows += 1
            self._bad_rows += bool(output.faults)
            self._faults[output.identity] = output.faults
            is_origin |= bool(output.faults - inherited - ({"inf"} if "NaN" in inherited else set()))
            self._say(rows.row(self._rows, run, output))
            if self._folder is not None:
                self._save(self._folder, output)
        if self._stops and is_origin:
            self._say(*rows.stop_lines(run, is_first=not self._has_stopped))
            self._has_stopped, moment = True, self.breakpoints.moment()
            stop_names.in_graph = run.graph_names
            stop_names.give(run.expressions, lambda: self.breakpoints.moment() == moment)
        return self._stops and is_origin

    def _save(self, folder: str, output: Operand) -> None:
        """The row says why an output that cannot be read has no file."""
        if isinstance(output.tensor, Damage) or isinstance(output.statistics, Damage):
            return
        name = unescaped(output.name).decode("utf-8", "replace") or str(output.position)
        path = os.path.join(folder, f"{self._rows:04}-{re.sub(r'[^A-Za-z0-9.-]', '_', name)[:_NAME_CHARACTERS]}.npy")
        try:
            replace_file(path, npy.npy_of(output.tensor, lambda _: None))
        except Damage as damage:
            self._say(f"Not saved: {damage}")

    def _say(self, *lines: str) -> None:
        if lines:
            self.breakpoints.write("".join(f"{escape_unprintable(line)}\n" for line in lines))
