"""A pane over the Debug Adapter Protocol, as lldb-dap and GDB speak it."""

from __future__ import annotations

import json
from typing import Any

from support.harness.debuggers import GDB, STOP
from support.harness.panes import COUNTER, Pane, Row, pane_program, pane_visualizers
from support.harness.processes import Command

LLDB_DAP = "/usr/lib/llvm-19/bin/lldb-dap"


def lldb_dap_pane(adapter: str = LLDB_DAP) -> DapPane:
    imports = [f'command script import "{file}"' for file in (pane_visualizers() / "formatters.py", COUNTER)]
    return DapPane([adapter], "`", {"initCommands": imports, "disableASLR": False})


def gdb_dap_pane(gdb: str) -> DapPane:
    options = [option for option in GDB[1:] if option != "-batch"]
    sources = ["-iex", f"source {pane_visualizers() / 'printers.py'}", "-iex", f"source {COUNTER}"]
    return DapPane([gdb, *options, "-q", "--interpreter=dap", *sources], "", {})


class DapPane(Pane):
    def __init__(self, command: Command, command_prefix: str, launch: dict[str, Any]) -> None:
        super().__init__(command)
        self._command_prefix = command_prefix
        self._sequence = 0
        self._unread: list[dict[str, Any]] = []
        self._request("initialize", adapterID="test", supportsVariablePaging=True, supportsVariableType=True)
        # GDB answers this only once the configuration is done.
        self._send("launch", program=str(pane_program().executable), **launch)
        self._await(event="initialized")
        self._request("setFunctionBreakpoints", breakpoints=[{"name": STOP}])
        self._request("configurationDone")
        self._await_stop()

    def close(self) -> None:
        self._send("disconnect", terminateDebuggee=True)
        super().close()

    def watch(self, expression: str) -> Row:
        reply = self._request("evaluate", expression=expression, frameId=self._frame, context="watch")
        return _row({"name": expression, "value": reply["result"], **reply})

    def children(self, row: Row, **bounds: int) -> list[Row]:
        return [_row(each) for each in self._request("variables", variablesReference=row.handle, **bounds)["variables"]]

    def page(self, row: Row, start: int, count: int) -> list[Row]:
        return self.children(row, start=start, count=count)

    def console(self, command: str) -> str:
        expression = self._command_prefix + command
        return self._request("evaluate", expression=expression, frameId=self._frame, context="repl")["result"]

    def run_to_next_stop(self) -> None:
        self._request("continue", threadId=self._thread)
        self._await_stop()

    def _await_stop(self) -> None:
        self._thread = self._await(event="stopped")["body"]["threadId"]
        self._frame = self._request("stackTrace", threadId=self._thread, levels=2)["stackFrames"][1]["id"]
        self._request("scopes", frameId=self._frame)  # This is what selects the frame for lldb-dap's commands.

    def _send(self, command: str, **arguments: Any) -> None:
        self._sequence += 1
        body = json.dumps({"seq": self._sequence, "type": "request", "command": command, "arguments": arguments})
        self.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())

    def _request(self, command: str, **arguments: Any) -> Any:
        self._send(command, **arguments)
        response = self._await(request_seq=self._sequence)
        assert response["success"], f"{command} {arguments}\n{response}"
        return response.get("body")

    def _await(self, **wanted: Any) -> dict[str, Any]:
        while not (found := [message for message in self._unread if wanted.items() <= message.items()]):
            length = int(self.read_line().partition(":")[2])
            self.read_line()
            message = json.loads(self.process.stdout.read(length))
            if message.get("event") == "output":
                self.log += message["body"]["output"]
            else:
                self._unread.append(message)
        self._unread.remove(found[0])
        return found[0]


def _row(fields: dict[str, Any]) -> Row:
    return Row(fields["name"], fields["value"], fields["variablesReference"], fields["variablesReference"] != 0)
