"""Runs inside GDB or LLDB: times each line of `commands`, and writes `timings.json`.

Until it has finished, it imports nothing that the runtime would otherwise have to.
"""

import sys
import time


def _kilobytes_held() -> int:
    """The peak. LLDB maps the core, and pages of a file that it has touched are not memory that it holds."""
    with open("/proc/self/status") as file:
        status = file.read()
    peak, mapped = (int(status.partition(key)[2].split()[0]) for key in ("VmHWM:", "RssFile:"))
    return peak - mapped


def _time(command: str, debugger: object) -> "tuple[float, float, str]":
    with open("/proc/self/clear_refs", "w") as file:
        file.write("5")  # Starts the peak afresh from what is resident now.
    held, start = _kilobytes_held(), time.process_time()
    if debugger is None:
        result = sys.modules["gdb"].execute(command, to_string=True)
    else:
        result = sys.modules["lldb"].SBCommandReturnObject()
        debugger.GetCommandInterpreter().HandleCommand(command, result)  # type: ignore[attr-defined]
    seconds, megabytes = time.process_time() - start, (_kilobytes_held() - held) * 1024 / 1e6
    return seconds, megabytes, result if debugger is None else (result.GetOutput() or "") + (result.GetError() or "")


def __lldb_init_module(debugger: object, _session: object) -> None:
    with open("commands") as commands:
        timings = [_time(command, debugger) for command in commands.read().splitlines()]

    import json

    with open("timings.json", "w") as file:
        json.dump(timings, file)


if __name__ == "__main__":
    __lldb_init_module(None, None)
