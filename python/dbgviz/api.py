"""The three operations. Each argument means what the command line's option of that name does."""

from __future__ import annotations

import json
import os
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Iterable, Iterator, Literal, TypedDict, Union

from . import program

if TYPE_CHECKING:
    from typing_extensions import Unpack

AnyPath = Union[str, "os.PathLike[str]"]
Paths = Union[AnyPath, Iterable[AnyPath]]
NATVIS_LIBRARIES = ("msvc", "libstdc++", "libc++")


class InputError(Exception):
    """Bad input. The text gives its place, cause and remedy. Nothing was written."""


class DbgvizWarning(UserWarning):
    """Something was left out, such as a built-in view that fits no layout."""


class Options(TypedDict, total=False):
    build: AnyPath
    objects: str
    views: Paths
    flags: Iterable[str]
    protoc: AnyPath
    proto_paths: Paths
    descriptor_sets: Paths
    natvis_stl: Literal["msvc", "libstdc++", "libc++"]
    strict: bool
    universal: bool


@dataclass(frozen=True)
class Generated:
    printers: Path
    formatters: Path
    natvis: Path
    messages: int
    viewed_types: int
    """How many types the caller's own views show."""


def generate(inputs: Paths = (), output: AnyPath = ".", **options: Unpack[Options]) -> Generated:
    """Writes printers.py, formatters.py and visualizers.natvis into the folder `output`."""
    messages, viewed_types = _run("generate", inputs, options, output=output)
    at = Path(output)
    return Generated(at / "printers.py", at / "formatters.py", at / "visualizers.natvis", messages, viewed_types)


def check(inputs: Paths = (), output: AnyPath = ".", **options: Unpack[Options]) -> list[str]:
    """One line for each file and type in which the folder `output` is out of date. Writes nothing."""
    return list(_run("check", inputs, options, output=output))


def inspect(inputs: Paths = (), *, type: str, **options: Unpack[Options]) -> dict[str, Any]:
    """The report of `dbgviz inspect --json` on a C++ type or a message's schema name."""
    return dict(json.loads(_run("inspect", inputs, options, type=type)))


def _words(arguments: dict[str, Any]) -> Iterator[str]:
    for name, given in arguments.items():
        if name in ("strict", "universal"):
            yield from [f"{name}=1"] * bool(given)
        elif given is not None:
            values = [given] if isinstance(given, (str, os.PathLike)) else given
            yield from (f"{name}={os.fsdecode(value)}" for value in values)


def _run(operation: str, inputs: Paths, options: Options, **arguments: AnyPath) -> Any:
    unknown = sorted(set(options) - set(Options.__annotations__))
    if unknown:
        raise TypeError(f"{operation}() has no option {unknown[0]!r}; it has {', '.join(Options.__annotations__)}")
    if isinstance(options.get("flags"), str):
        raise TypeError("flags is a list of words, such as ['-DNDEBUG', '-Iinclude']")
    natvis_stl = options.get("natvis_stl", "msvc")
    if natvis_stl not in NATVIS_LIBRARIES:
        raise InputError(f"natvis_stl is one of {', '.join(NATVIS_LIBRARIES)}, not {natvis_stl!r}")

    answer = program.call(_words({"operation": operation, "inputs": inputs, **options, **arguments}))
    if "error" in answer:
        raise InputError("\n".join([*answer["diagnostics"], answer["error"]]))
    for diagnostic in answer["diagnostics"]:
        warnings.warn(diagnostic, DbgvizWarning, stacklevel=3)
    return answer["result"]
