"""viz tensor EXPR [--shape 2,3] [--dtype T] [--slice 0,:,2:4] [--indexed]"""

from __future__ import annotations

from ..base.damage import Unavailable
from ..tensors.printing import indexed_lines, nested_lines
from ..tensors.tensor import parse_slice
from .shell.session import CommandError, Session
from .shell.tensors_named import OPTIONS, form_of, tensor_at
from .shell.words import take_options


def run(session: Session, arguments: str) -> None:
    expression, options = take_options(arguments, {**OPTIONS, "--slice": True, "--indexed": False})
    tensor = tensor_at(session, expression, form_of(session, options))
    keys = parse_slice(options["--slice"], len(tensor.shape)) if "--slice" in options else []
    part = tensor.sliced(keys)
    chosen = f", slice [{options['--slice'].strip('[]')}] is {part.title}" if keys else ""
    try:
        tensor.open_storage()
    except Unavailable as absence:
        raise CommandError(f"{tensor.heading}, {tensor.arrangement}: {absence}") from None
    session.write(f"{tensor.heading}, {tensor.arrangement}{chosen}\n")
    session.write_lines(indexed_lines(tensor, keys) if "--indexed" in options else nested_lines(part))
