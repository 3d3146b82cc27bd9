"""viz diff EXPR OTHER [--fields] [--shape 2,3] [--dtype T] [--slice S] [--json]"""

from __future__ import annotations

import os
from contextlib import suppress

from ..catalog.role_keys import GraphRole, TensorRole
from ..tree.nodes import Node
from .compared_sides import file_named
from .shell.locating import locate
from .shell.raw_bytes import holds_bytes
from .shell.session import CommandError, Session, UnknownTypeError, UsageError
from .shell.words import native_path, split_last, take_options

_FOR_TENSORS = {"--shape": True, "--dtype": True, "--slice": True}


def run(session: Session, arguments: str) -> None:
    arguments, options = take_options(arguments, {"--fields": False, **_FOR_TENSORS, "--json": False})
    expression, other = split_last(arguments)
    try:
        node = locate(session, expression)
    except CommandError as error:
        if os.path.isfile(native_path(expression)):
            raise UsageError(f"{expression} is a file, which must come last") from None
        if not isinstance(error, UnknownTypeError) or "--fields" in options:
            raise
        node = None  # It may be a buffer.
    path = file_named(session, other)
    extension = os.path.splitext(path or "")[1].lower()
    is_tensor = extension == ".npy" or not _FOR_TENSORS.keys().isdisjoint(options)
    if is_tensor and "--fields" in options:
        raise UsageError("--fields compares messages, not tensors")
    if node is None or is_tensor or ("--fields" not in options and _is_tensor(session, node, other, path)):
        from .tensor_diff import compare_tensors

        compare_tensors(session, expression, other, path, options)
    elif "--fields" not in options and _is_graph(session, node, other, extension if path else None):
        from .graph_diff import compare_graphs

        compare_graphs(session, node, expression, other, path, "--json" in options)
    else:
        from .message_diff import compare_messages

        compare_messages(session, node, expression, other, path, "--json" in options)


def _is_tensor(session: Session, node: Node, other: str, path: str | None) -> bool:
    """A message or a field is compared as one with a file of its own formats, and with bytes."""
    if node.message is None:
        return node.place is None and not node.has_role(GraphRole.ROLE)
    return node.has_role(TensorRole.ROLE) and path is None and not _is_bytes(session, other)


def _is_graph(session: Session, node: Node, other: str, extension: str | None) -> bool:
    from .viz_graph import is_onnx_graph

    if node.message is None:
        return node.has_role(GraphRole.ROLE)
    return is_onnx_graph(node) and (not _is_bytes(session, other) if extension is None else extension == ".onnx")


def _is_bytes(session: Session, expression: str) -> bool:
    with suppress(CommandError):
        return holds_bytes(session, locate(session, expression))
    return False
