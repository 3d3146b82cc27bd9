"""A pane over GDB/MI that keeps its variable objects from stop to stop, and learns of changes only by -var-update."""

from __future__ import annotations

import codecs
import json
import re
from typing import Any

from support.harness.debuggers import GDB, STOP
from support.harness.panes import Pane, Row, Scene

_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|[\w-]+=|[\[\]{}]')


def _unquote(text: str) -> str:
    return codecs.escape_decode(text[1:-1].encode())[0].decode()


def _parse(tokens: Any, is_list: bool = False) -> Any:
    """MI's results, up to the bracket that closes them. The names in a list are dropped."""
    found, name = [], ""
    for token in tokens:
        if token in "]}":
            break
        if token.endswith("="):
            name = token[:-1]
        else:
            found.append((name, _parse(tokens, token == "[") if token in "[{" else _unquote(token)))
    return [value for _, value in found] if is_list else dict(found)


class MiPane(Pane):
    def __init__(self, gdb: str = GDB[0], scene: Scene | None = None) -> None:
        scene = scene or Scene.usual()
        options = [option for option in GDB[1:] if option != "-batch"]
        super().__init__([gdb, *options, "-q", "--interpreter=mi", scene.program.executable])
        self._rows: dict[str, Row] = {}
        self._watches: dict[str, Row] = {}
        self._expanded: dict[str, list[Row]] = {}
        self._request("-enable-pretty-printing")
        for script in scene.scripts("printers.py"):
            self.console(f"source {script}")
        self._request(f"-break-insert {STOP}")
        self._request("-exec-arguments >/dev/null")
        self._resume("-exec-run")

    def watch(self, expression: str) -> Row:
        if expression not in self._watches:
            self._watches[expression] = self._row({"exp": expression, **self._request(f"-var-create - * {expression}")})
        return self._watches[expression]

    def children(self, row: Row) -> list[Row]:
        if row.handle not in self._expanded:
            self._expanded[row.handle] = self._list(row, "")
        return self._expanded[row.handle]

    def page(self, row: Row, start: int, count: int) -> list[Row]:
        return self._list(row, f" {start} {start + count}")

    def edit(self, parent: Row, row: Row, text: str) -> bool:
        return not self.reply_to(f"-var-assign {json.dumps(row.handle)} {json.dumps(text)}").startswith("^error")

    def reply_to(self, command: str) -> str:
        self.write(f"{command}\n".encode())
        return self._read_until("^")

    def console(self, command: str) -> str:
        start = len(self.log)
        self._request(f"-interpreter-exec console {json.dumps(command)}")
        return self.log[start:]

    def run_to_next_stop(self) -> None:
        self._resume("-exec-continue")
        for change in self._request("-var-update --all-values *")["changelist"]:
            row = self._rows[change["name"]]
            row.text = change.get("value", "")
            row.can_expand |= change["has_more"] == "1"
            if "new_num_children" in change and row.handle in self._expanded:
                rows = self._expanded[row.handle] + [self._row(child) for child in change.get("new_children", ())]
                self._expanded[row.handle] = rows[: int(change["new_num_children"])]

    def _list(self, row: Row, bounds: str) -> list[Row]:
        reply = self._request(f"-var-list-children --all-values {json.dumps(row.handle)}{bounds}")
        return [self._row(child) for child in reply.get("children", ())]

    def _row(self, fields: dict[str, str]) -> Row:
        name = fields["name"]
        self._expanded.pop(name, None)
        can_expand = "dynamic" in fields or fields["numchild"] != "0"
        self._rows[name] = Row(fields["exp"], fields["value"], name, can_expand, fields.get("type", ""))
        return self._rows[name]

    def _resume(self, command: str) -> None:
        self._request(command)
        assert "breakpoint-hit" in self._read_until("*stopped")
        self._request("-stack-select-frame 1")

    def _request(self, command: str) -> dict[str, Any]:
        reply = self.reply_to(command)
        assert not reply.startswith("^error"), f"{command}\n{reply}"
        return _parse(iter(_TOKEN.findall(reply)))

    def _read_until(self, start: str) -> str:
        while not (line := self.read_line()).startswith(start):
            if line.startswith(("~", "&")):
                self.log += _unquote(line[1:])
        return line
