"""A pane over the Debug Adapter Protocol, as lldb-dap and GDB speak it."""

from __future__ import annotations

import json
from typing import Any

from support.harness.debuggers import GDB, STOP, each
from support.harness.panes import Pane, Row, Scene
from support.harness.processes import Command

LLDB_DAP = "/usr/lib/llvm-19/bin/lldb-dap"


def lldb_dap_pane(adapter: str = LLDB_DAP, scene: Scene | None = None) -> DapPane:
    scene = scene or Scene.usual()
    imports = [f'command script import "{file}"' for file in scene.scripts("formatters.py")]
    return DapPane(
        [adapter], "`", {"program": str(scene.program.executable), "initCommands": imports, "disableASLR": False}
    )


def gdb_dap_pane(gdb: str, scene: Scene | None = None) -> DapPane:
    scene = scene or Scene.usual()
    options = [option for option in GDB[1:] if option != "-batch"]
    sources = each("-iex", [f"source {script}" for script in scene.scripts("printers.py")])
    return DapPane([gdb, *options, "-q", "--interpreter=dap", *sources], "", {"program": str(scene.program.executable)})


class DapPane(Pane):
    def __init__(self, command: Command, command_prefix: str, launch: dict[str, Any]) -> None:
        super().__init__(command)
        self._command_prefix = command_prefix
        self._sequence = 0
        self._unread: list[dict[str, Any]] = []
        self._request(
            "initialize", adapterID="test", pathFormat="path", supportsVariablePaging=True, supportsVariableType=True
        )
        # GDB answers this only once the configuration is done.
        self._send("launch", **launch)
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
        return list(map(_row, self._request("variables", variablesReference=row.handle, **bounds)["variables"]))

    def page(self, row: Row, start: int, count: int) -> list[Row]:
        return self.children(row, start=start, count=count)

    def edit(self, parent: Row, row: Row, text: str) -> bool:
        return self._answer("setVariable", variablesReference=parent.handle, name=row.name, value=text)["success"]

    def can_evaluate(self, expression: str) -> bool:
        return self._answer("evaluate", expression=expression, frameId=self._frame, context="watch")["success"]

    def place_to_watch(self, parent: Row, row: Row) -> str | None:
        """What a data breakpoint on the row would watch."""
        return self._request("dataBreakpointInfo", variablesReference=parent.handle, name=row.name).get("dataId")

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

    def _answer(self, command: str, **arguments: Any) -> dict[str, Any]:
        self._send(command, **arguments)
        return self._await(request_seq=self._sequence)

    def _request(self, command: str, **arguments: Any) -> Any:
        response = self._answer(command, **arguments)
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
    handle = fields["variablesReference"]
    return Row(
        fields["name"], fields["value"], handle, handle != 0, fields.get("type", ""), fields.get("evaluateName", "")
    )
