"""The tensor that an EXPR stands for: an object with the role, or any array, vector, span or pointer of numbers."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Mapping, Sequence

from ...base import limits
from ...base.damage import Damage, Unavailable
from ...base.formatting import clipped
from ...catalog.role_keys import TensorRole
from ...tensors.buffers import FREE, Buffer, Form, tensor_in
from ...tensors.element_types import ELEMENT_TYPES
from ...tensors.from_role import open_tensor
from ...tensors.tensor import Tensor
from ...tensors.value_nodes import TensorPart
from ...tree.nodes import Budget, Node
from ...tree.records import Record
from .buffers_named import foreign_buffer, node_buffer
from .locating import ForeignTypeError, locate
from .raw_bytes import count_in
from .session import CommandError, NotSetError, Session, UnknownTypeError, UsageError, views_note

OPTIONS = {"--shape": True, "--dtype": True}
_SPELLINGS = {"float": "float32", "double": "float64", "half": "float16", "fp16": "float16", "bf16": "bfloat16"}
_DATA_CALL = re.compile(r"(?:\.|->)data\(\)$")
_NUMBER_TYPES = [name for name, each in ELEMENT_TYPES.items() if each.kind != "string"]


class NoTensorError(UnknownTypeError):
    """An expression is neither a tensor nor a buffer. Another runtime's file may have a view of it."""


def form_of(session: Session, options: Mapping[str, str]) -> Form:
    name, text = options.get("--dtype"), options.get("--shape")
    name = name and _SPELLINGS.get(name, name)
    if name is not None and name not in _NUMBER_TYPES:
        raise CommandError(f"there is no element type {name}; the types are {', '.join(_NUMBER_TYPES)}")
    return Form(None if text is None else _shape_in(session, text), None if name is None else ELEMENT_TYPES[name])


def _shape_in(session: Session, text: str) -> list[int]:
    """Each dimension may be a variable or a field, and all of them one list."""
    words = (text[1:-1] if text[:1] + text[-1:] in ("[]", "()") else text).split(",")
    words = [word.strip() for word in (words if words[-1].strip() else words[:-1])]
    if len(words) > limits.RANK or words.count(str(FREE)) > 1:
        raise UsageError(f"--shape takes up to {limits.RANK} dimensions, of which one may be -1")
    shape = [FREE if word == str(FREE) else count_in(session, word) for word in words]
    if shape == [None]:
        shape = [*_listed_sides(session, words[0])] or shape
    for word in (word for word, side in zip(words, shape) if side is None):
        raise UsageError(f"--shape takes sizes, as in --shape 2,rows, and '{word}' is none")
    return [side for side in shape if side is not None]


def _listed_sides(session: Session, expression: str) -> Sequence[int]:
    with suppress(CommandError, Damage):
        listed = tensor_at(session, expression, Form())
        if listed.element.kind == "int" and len(listed.shape) == 1 and listed.count <= limits.RANK:
            sides = [side for run in listed.values() for side in run]
            return sides if min(sides, default=0) >= 0 else ()
    return ()


def tensor_at(session: Session, expression: str, form: Form) -> Tensor:
    return tensor_from(session, expression, source_at(session, expression, form), form)


def tensor_from(session: Session, expression: str, source: Tensor | Buffer, form: Form) -> Tensor:
    if isinstance(source, Tensor):
        if any(each is not None for each in form):
            raise CommandError(f"{expression} is a {source.title} already; --shape and --dtype are for plain buffers")
        return source
    try:
        with session.progress("Bytes checked") as advance:
            return tensor_in(source, form, advance)
    except Unavailable as lack:
        raise CommandError(f"{expression} {lack.reason}") from None


def source_at(session: Session, expression: str, form: Form) -> Tensor | Buffer:
    try:
        node = locate(session, expression)
    except UnknownTypeError as error:
        value = error.value if isinstance(error, ForeignTypeError) else None
        buffer = None if isinstance(error, NotSetError) else foreign_buffer(session, expression, value, form)
        if buffer is None and _DATA_CALL.search(expression):  # The function is not run, and the container knows more.
            return source_at(session, _DATA_CALL.sub("", expression), form)
        if buffer is None:
            raise
        return buffer
    source = role_tensor(node) or node_buffer(session, node, expression, form)
    if source is None:
        remedy = "name an array, a vector or a pointer, or give the class a view with the `tensor` role"
        summary = clipped(node.summary(Budget())) if node.is_summarised() else ""
        raise NoTensorError(
            f"{expression} is not a tensor{f' ({summary})' * bool(summary)}; {remedy}{views_note(node)}"
        )
    return source


def role_tensor(node: Node) -> Tensor | None:
    if isinstance(node, TensorPart):
        return node.tensor
    return open_tensor(node) if isinstance(node, Record) and node.has_role(TensorRole.ROLE) else None
