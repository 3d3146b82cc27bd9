"""The files that `viz save` can write. Each writer imports its format, so that only the one in use is compiled."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Callable, Iterable, Iterator, Mapping, NamedTuple, Sequence

from ..protobuf import hint_bits
from ..target.memory import pieces_of
from ..tree.nodes import Node, String
from .shell.contents import source_of
from .shell.locating import ForeignTypeError, locate
from .shell.raw_bytes import bytes_at, holds_bytes
from .shell.session import Session

if TYPE_CHECKING:
    from ..tensors.tensor import Tensor


class Request(NamedTuple):
    session: Session
    expression: str
    options: Mapping[str, str] = MappingProxyType({})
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
            return File(wire_pieces(source_of(node, request.expression, hint_bits.as_on_the_wire)))
    return raw(request)


def raw(request: Request) -> File:
    return File(pieces_of(bytes_at(request.session, request.expression, request.size)))


def _text(request: Request) -> File:
    from ..protobuf.text_writer import text_pieces

    return File(map(str.encode, text_pieces(source_of(request.node, request.expression, hint_bits.as_in_text))))


def _json(request: Request) -> File:
    from .viz_json import json_line

    return File(map(str.encode, json_line(request.session, request.expression)))


def _dot(request: Request) -> File:
    from ..graphs.dot import Drawing
    from .viz_graph import chosen_operations, graph_of

    def pieces() -> Iterator[bytes]:
        graph = graph_of(request.session, request.node, request.expression)
        for line in Drawing(chosen_operations(graph, request.expression, request.options)).lines(graph):
            request.session.check_interrupt()
            yield f"{line}\n".encode()

    return File(pieces())


def _chosen_part(request: Request) -> Tensor:
    from ..tensors.tensor import parse_slice
    from .shell.tensors_named import form_of, tensor_at

    tensor = tensor_at(request.session, request.expression, form_of(request.session, request.options))
    tensor.open_storage()
    keys = request.options.get("--slice")
    return tensor if keys is None else tensor.sliced(parse_slice(keys, len(tensor.shape)))


def _with_progress(session: Session, label: str, total: int, write: Callable[..., Iterator[bytes]]) -> Iterator[bytes]:
    with session.progress(label, total) as advance:
        yield from write(advance)


def _npy(request: Request) -> File:
    from ..tensors import npy

    tensor = _chosen_part(request)
    if tensor.element.kind == "string":
        notes = [f"The strings are bytes, of numpy's type S{npy.string_width(tensor)}."]
    else:
        name, stored = tensor.element.name, npy.stored_type(tensor.element)
        notes = [] if stored == name else [f"numpy has no {name}, so it was widened to {stored}."]
    return File(_with_progress(request.session, "Saving", tensor.count, partial(npy.npy_of, tensor)), notes)


def _png(request: Request) -> File:
    from .pictures import picture_of

    tensor = _chosen_part(request)
    draw, notes = picture_of(request.session, tensor, request.options)
    return File(_with_progress(request.session, "Drawing", tensor.count, draw), notes)


TENSORS = {".npy": _npy, ".png": _png}
WIRE, TEXT, JSON = (".binpb", ".pb", ".bin", ".onnx"), (".txtpb", ".textproto", ".pbtxt"), (".json",)
MESSAGES = {
    **dict.fromkeys(WIRE, _wire),
    **dict.fromkeys(TEXT, _text),
    **dict.fromkeys(JSON, _json),
}  # These take `--redact`.
WRITERS = {**MESSAGES, ".dot": _dot, **TENSORS}
