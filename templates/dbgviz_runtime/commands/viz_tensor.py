"""viz tensor EXPR [--slice 0,:,2:4] [--indexed]"""

from __future__ import annotations

from ..base.damage import Unavailable
from ..catalog.role_keys import TensorRole
from ..tensors.from_role import open_tensor
from ..tensors.tensor import Tensor, parse_slice
from ..tensors.value_nodes import TensorPart
from ..tree.nodes import Node
from ..tree.records import Record
from .shell.locating import locate
from .shell.session import CommandError, Session, views_note
from .shell.words import take_options


def run(session: Session, arguments: str) -> None:
    from ..tensors.printing import indexed_lines, nested_lines

    expression, options = take_options(arguments, {"--slice": True, "--indexed": False})
    tensor = tensor_of(locate(session, expression), expression)
    keys = parse_slice(options["--slice"], len(tensor.shape)) if "--slice" in options else []
    part = tensor.sliced(keys)
    chosen = f", slice [{options['--slice'].strip('[]')}] is {part.title}" if keys else ""
    try:
        tensor.open_storage()
    except Unavailable as absence:
        raise CommandError(f"{tensor.heading}, {tensor.arrangement}: {absence}") from None
    session.write(f"{tensor.heading}, {tensor.arrangement}{chosen}\n")
    session.write_lines(indexed_lines(tensor, keys) if "--indexed" in options else nested_lines(part))


def tensor_of(node: Node, expression: str) -> Tensor:
    if isinstance(node, TensorPart):
        return node.tensor
    if not isinstance(node, Record) or not node.has_role(TensorRole.ROLE):
        raise CommandError(f"{expression} is not a tensor; a view's `tensor` role makes a class one{views_note(node)}")
    return open_tensor(node)
