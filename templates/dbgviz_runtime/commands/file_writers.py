"""The files that `viz save` can write. Each writer imports its format, so that only the one in use is compiled."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Callable, Iterable, Iterator, NamedTuple, Sequence

from ..tree.nodes import Node, String
from .shell.contents import contents_of
from .shell.locating import ForeignTypeError, locate
from .shell.raw_bytes import bytes_at, holds_bytes
from .shell.session import CommandError, Session

if TYPE_CHECKING:
    from ..tensors.tensor import Tensor


class Request(NamedTuple):
    session: Session
    expression: str
    slice: str | None = None
    size: int | None = None

    @property
    def node(self) -> Node:
        return locate(self.session, self.expression)


class File(NamedTuple):
    pieces: Iterable[bytes]
    notes: Sequence[str] = ()  # Lines for the reply, which say how to read the file.


def _wire(request: Request) -> File:
    """Bytes that are not a message are written as they are."""
    from ..protobuf.wire_writer import wire_pieces

    with suppress(ForeignTypeError):  # It may be a pointer to bytes.
        node = None if request.size is not None else request.node
        if node is not None and not (isinstance(node, String) or holds_bytes(request.session, node)):
            return File(wire_pieces(contents_of(node, request.expression, for_wire=True)))
    return raw(request)


def raw(request: Request) -> File:
    return File([bytes_at(request.session, request.expression, request.size)])


def _text(request: Request) -> File:
    from ..protobuf.text_writer import to_text

    return File([to_text(contents_of(request.node, request.expression)).encode()])


def _json(request: Request) -> File:
    from .viz_json import json_at

    return File([json_at(request.session, request.expression).encode(), b"\n"])


def _dot(request: Request) -> File:
    from ..graphs.dot import Drawing
    from .viz_graph import graph_of

    def pieces() -> Iterator[bytes]:
        for line in Drawing().lines(graph_of(request.session, request.node, request.expression)):
            request.session.check_interrupt()
            yield f"{line}\n".encode()

    return File(pieces())


def _chosen_part(request: Request) -> Tensor:
    from ..tensors.tensor import parse_slice
    from .viz_tensor import tensor_of

    tensor = tensor_of(request.node, request.expression)
    tensor.open_storage()
    return tensor if request.slice is None else tensor.sliced(parse_slice(request.slice, len(tensor.shape)))


def _with_progress(session: Session, label: str, total: int, write: Callable[..., Iterator[bytes]]) -> Iterator[bytes]:
    with session.progress(label, total) as advance:
        yield from write(advance)


def _npy(request: Request) -> File:
    from ..tensors import npy

    tensor, session = _chosen_part(request), request.session
    if tensor.element.kind != "string":
        name, stored = tensor.element.name, npy.stored_type(tensor.element)
        notes = [] if stored == name else [f"numpy has no {name}, so it was widened to {stored}."]
        return File(_with_progress(session, "Saving", tensor.count, partial(npy.npy_of_numbers, tensor)), notes)
    width = 1
    for string in _with_progress(session, "Measuring", tensor.count, partial(npy.strings_of, tensor)):
        if string.endswith(b"\0"):
            raise CommandError("nothing was saved: numpy would drop the NUL that ends one of the strings")
        width = max(width, len(string))
    pieces = _with_progress(session, "Saving", tensor.count, partial(npy.npy_of_strings, tensor, width))
    return File(pieces, [f"The strings are bytes, of numpy's type S{width}."])


def _png(request: Request) -> File:
    from ..tensors.picture import MARKS_LEGEND, Picture, Scale
    from ..tensors.statistics import statistics_of

    tensor, session = _chosen_part(request), request.session
    if tensor.element.kind in ("string", "complex") or not tensor.count:
        raise CommandError(f"a picture needs real numbers, and {tensor.title} has none")
    sides = tensor.shape if len(tensor.shape) <= 2 else tuple(side for side in tensor.shape if side != 1)
    if len(sides) > 2:
        example = ",".join(["0"] * (len(tensor.shape) - 2) + [":", ":"])
        raise CommandError(f"a picture has two dimensions; choose them from {tensor.title}, as in --slice {example}")
    picture = Picture(*(1, 1, *sides)[-2:])
    with session.progress("Finding the range", tensor.count) as advance:
        found = statistics_of(tensor, advance)
    scale = Scale(found.low or 0, found.high or 0)
    notes = [picture.legend, "No value is finite." if found.low is None else scale.legend]
    if found.nan.count or found.inf.count:
        notes.append(f"{found.nan.count} NaN and {found.inf.count} inf. {MARKS_LEGEND}")
    return File(_with_progress(session, "Drawing", tensor.count, partial(picture.png, tensor, scale)), notes)


SLICED = {".npy": _npy, ".png": _png}  # These take `--slice`.
WIRE, TEXT, JSON = (".binpb", ".pb", ".bin", ".onnx"), (".txtpb", ".textproto", ".pbtxt"), (".json",)
MESSAGES = {
    **dict.fromkeys(WIRE, _wire),
    **dict.fromkeys(TEXT, _text),
    **dict.fromkeys(JSON, _json),
}  # These take `--redact`.
WRITERS = {**MESSAGES, ".dot": _dot, **SLICED}
