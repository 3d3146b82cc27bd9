"""Which fields are secret. They are hidden from what the debugger shows by itself, and from `viz` only on request."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .messages import Field, Message
    from .types import Catalog, Type

MARK = "[REDACTED]"


class Settings:
    def __init__(self) -> None:
        self.is_on = True  # For passive display.
        self.names: list[str] = []
        self.applies: bool | None = None  # Within a `viz` command, which decides for itself.

    @property
    def is_in_force(self) -> bool:
        return self.is_on if self.applies is None else self.applies


settings = Settings()


def names_of(message: Message, field: Field) -> tuple[str, str]:
    """The two names by which `viz redact` knows a field. An extension's own name is the full one."""
    return field.name.rpartition(".")[2], field.name if field.is_extension else f"{message.name}.{field.name}"


def may_hide_any(catalog: Catalog) -> bool:
    """False saves the search of a message for secrets."""
    if not settings.is_in_force:
        return False
    if settings.names or any(file.index.has_debug_redact for file in catalog.registry.files):
        return True
    reader = catalog.registry.program_types()
    return reader is not None and reader.may_have_secrets()


def may_store_secret(type_: Type) -> bool:
    """Among a message's raw members, nothing says which field a string belongs to. So none of them is decoded."""
    is_internal = "::protobuf::internal::" in type_.name.partition("<")[0] and not type_.is_message
    return is_internal and may_hide_any(type_.catalog)


def is_hidden_key(key: str, secret_keys: list[str]) -> bool:
    """Of an element in a container with the format `secrets`. As in HTTP, case does not matter."""
    return settings.is_in_force and key.lower() in map(str.lower, (*secret_keys, *settings.names))


def is_hidden(message: Message, field: Field) -> bool:
    if not (field.debug_redact or settings.names) or not settings.is_in_force:
        return False
    return field.debug_redact or any(name in settings.names for name in names_of(message, field))
