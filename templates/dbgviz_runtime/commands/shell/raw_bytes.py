"""The bytes that an EXPR holds or points to."""

from __future__ import annotations

from contextlib import suppress
from typing import Callable, Tuple

from ...base import limits
from ...base.damage import Damage
from ...catalog.elements import sole_array
from ...target.memory import Stretch
from ...tree.nodes import Node, Redacted, Scalar, String
from ...tree.records import Record
from .locating import ForeignTypeError, evaluate, locate
from .session import CommandError, Session, UnknownTypeError, UsageError

Prefix = Callable[[int], Tuple["bytes | Stretch", "int | None"]]  # As `String.long_prefix`.


def count_in(session: Session, text: str) -> int | None:
    """It may be any expression that is an integer and not negative."""
    count = None
    with suppress(CommandError):
        name, number = evaluate(session, text)
        count = None if name else number
    if count is None:
        with suppress(CommandError, Damage):
            try:
                count = getattr(locate(session, text), "number", None)
            except ForeignTypeError as error:  # The path may lead through a smart pointer.
                count = error.value.number() if error.value and error.value.number_kind().endswith("int") else None
    return count if isinstance(count, int) and count >= 0 else None


def size_option(session: Session, options: dict[str, str]) -> int | None:
    if "--size" not in options:
        return None
    size = count_in(session, options["--size"])
    if size is None or size > limits.READ_BYTES:
        raise UsageError(f"--size takes a number of bytes up to {limits.READ_BYTES}, and {options['--size']} is none")
    return size


def bytes_at(session: Session, expression: str, size: int | None) -> bytes | Stretch:
    """With a size, EXPR may be any pointer or address, and of a string or a vector only the start is taken."""
    try:
        node = locate(session, expression)
    except UnknownTypeError as error:
        if size is None:
            raise _without_size(session, expression, error) from None
        value = error.value if isinstance(error, ForeignTypeError) else None
        if value is not None and "<" in value.type_name:
            raise  # Its own bytes are not what it holds.
        address = evaluate(session, expression)[1] if value is None else value.address()
        return session.registry.any_memory().read_if_small(address, size)
    return bytes_of(session, node, expression, size)


def holds_bytes(session: Session, node: Node) -> bool:
    return _prefix_of(session, node) is not None


def bytes_of(session: Session, node: Node, expression: str, size: int | None = None) -> bytes | Stretch:
    prefix = _prefix_of(session, node)
    if prefix is not None:
        data, whole = prefix(limits.READ_BYTES if size is None else size)
        if len(data) != (whole if size is None else size):
            raise CommandError(f"{expression} has {whole} bytes, {'too many' if size is None else f'not {size}'}")
        return data
    address = _address_in(node, expression)
    if isinstance(node, Redacted):
        raise CommandError(f"{expression} is hidden; leave out --redact")
    if address is None or (size is None and isinstance(node, Scalar) and node.type.kind != "pointer"):
        raise CommandError(f"{expression} holds no bytes; name a string, a bytes field, a vector of bytes or a buffer")
    if size is None:
        raise CommandError(f"{expression} does not say how many bytes it points to; add --size N")
    return session.registry.any_memory().read_if_small(address, size)


def _prefix_of(session: Session, node: Node) -> Prefix | None:
    run: tuple[int, int | None] | None = None
    if isinstance(node, String):
        if node.characters is None:
            return node.long_prefix
        run = node.characters  # As a C string, it would end at its first zero.
    elif isinstance(node, Record):
        array = sole_array(node.type)
        element = node.type.target if array is None else array.element.type
        if element is not None and element.size == 1 and element.kind in ("int", "char", "enum"):
            run = (node.address, node.type.size) if array is None else array.span(node.address)
    if run is None or run[1] is None:
        return None
    start, size = run[0], run[1]
    return lambda limit: (session.registry.any_memory().read_if_small(start, min(size, limit)), size)


def _address_in(node: Node, expression: str) -> int | None:
    if isinstance(node, String):
        return node.characters and node.characters[0]
    if not isinstance(node, Scalar):
        return None
    is_address = node.type.size == node.type.memory.pointer_size and isinstance(node.number, int)
    return int(node.number) if is_address and not expression.startswith("&") else node.address


def _without_size(session: Session, expression: str, error: UnknownTypeError) -> CommandError:
    with suppress(CommandError):
        name = evaluate(session, expression)[0]
        if name in ("", "void") or name.endswith(("char", "byte")):
            return UnknownTypeError(f"{expression} does not say how many bytes it points to; add --size N")
    return error
