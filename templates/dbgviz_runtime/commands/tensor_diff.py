"""`viz diff` of a tensor with another, or with a .npy file."""

from __future__ import annotations

import json
import math
from contextlib import ExitStack
from typing import Any, Iterator, Mapping

from ..base.damage import Unavailable
from ..base.formatting import escape_unprintable
from ..tensors.buffers import Buffer, Form
from ..tensors.comparison import Comparison
from ..tensors.npy_reader import read_npy
from ..tensors.tensor import Tensor, parse_slice
from .shell.files_read import opened
from .shell.session import CommandError, Session
from .shell.tensors_named import form_of, source_at, tensor_from


def compare_tensors(
    session: Session, expression: str, other: str, path: str | None, options: Mapping[str, str]
) -> None:
    form = form_of(session, options)
    source = source_at(session, expression, form)
    theirs = None if path is not None else source_at(session, other, form._replace(shape=form.shape or ()))
    is_for_other = _lacks_type(theirs) and not _lacks_type(source)
    left = tensor_from(session, expression, source, form._replace(element=None) if is_for_other else form)
    with ExitStack() as files:
        if theirs is not None:
            right = _beside(session, other, theirs, source, left, form)
        else:
            assert path is not None
            try:
                right = read_npy(files.enter_context(opened(path)), left.element)
            except Unavailable as lack:
                raise CommandError(f"cannot read {path}: {lack.reason}") from None
        if "--slice" in options:  # The other side may be the whole, or just such a part.
            keys = parse_slice(options["--slice"], len(left.shape))
            left, right = left.sliced(keys), right.sliced(keys) if right.shape == left.shape else right
        if _sides(left) != _sides(right) or (left.element.kind == "string") != (right.element.kind == "string"):
            hint = "; give --shape" * (isinstance(source, Buffer) and form.shape is None and left.count == right.count)
            raise CommandError(f"{expression} is {left.title}, but {other} is {right.title}{hint}")
        with session.progress("Comparing", left.count) as advance:
            found = Comparison(left, right, advance)
        if "--json" in options:
            session.write(json.dumps(_figures(left, found), allow_nan=False) + "\n")
        else:
            session.write_lines(map(escape_unprintable, _lines(left, right, found, options.get("--slice"))))


def _lacks_type(source: Tensor | Buffer | None) -> bool:
    return isinstance(source, Buffer) and source.element is None


def _beside(
    session: Session, other: str, source: Tensor | Buffer, ours: Tensor | Buffer, left: Tensor, form: Form
) -> Tensor:
    """A pointer or a flat buffer takes the left side's shape, and a bare address its type too."""
    if isinstance(source, Tensor):
        return source
    is_alike = isinstance(ours, Buffer) and ours.type_name == source.type_name
    element = (None if is_alike else source.element) or form.element or source.element
    if element is None and source.type_name not in ("", "void"):
        return tensor_from(session, other, source, Form())  # It asks for --dtype.
    element = element or left.element
    is_flat = source.shape is not None and len(source.shape) == 1
    has_as_many = is_flat and 8 * source.width * (source.shape or [0])[0] == left.count * element.bits
    shape = left.shape if source.shape is None or has_as_many or (is_flat and form.shape is not None) else None
    return tensor_from(session, other, source, Form(shape, element))


def _sides(tensor: Tensor) -> list[int]:
    return [side for side in tensor.shape if side != 1]


def _figures(left: Tensor, found: Comparison) -> dict[str, Any]:
    """JSON has no infinity, which the difference of two large doubles can be."""
    figures = {"max_abs": found.max_abs, "max_rel": found.max_rel, "cosine": found.cosine}
    return {
        "differing": found.differing,
        "first_index": None if found.first is None else left.index_of(found.first),
        **{name: None if value == math.inf else value for name, value in figures.items()},
        "not_finite": found.not_finite,
    }


def _lines(left: Tensor, right: Tensor, found: Comparison, keys: str | None) -> Iterator[str]:
    def at(position: int) -> str:
        ours, theirs = (each.text_at(each.index_of(position)) for each in (left, right))
        return f"at [{','.join(map(str, left.index_of(position)))}]: {ours} against {theirs}"

    titles = " against ".join(dict.fromkeys([left.title, right.title]))
    titles += "" if keys is None else f", which is the slice [{keys.strip('[]')}]"
    if found.first is None:
        yield f"No differences in {titles}."
        return
    yield f"{found.differing} of {left.count} elements differ in {titles}."
    yield f"first    {at(found.first)}"
    if found.max_abs and found.worst is not None:
        yield f"max_abs  {found.max_abs:.6g}, {at(found.worst)}"
    if found.max_rel:
        yield f"max_rel  {found.max_rel:.6g}"
    if found.cosine is not None:
        yield f"cosine   {found.cosine:.9f}"
    if found.not_finite:
        yield f"In {found.not_finite} of them a side is NaN or infinite. The figures leave those out."
