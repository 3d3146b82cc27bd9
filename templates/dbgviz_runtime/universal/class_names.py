"""The C++ names that protoc gives to a schema's messages and enums."""

from __future__ import annotations

import re


def class_name(schema_name: str, package_scope: str) -> str:
    """`shop.Order.Item` in the scope `shop.` is `shop::Order_Item`."""
    return package_scope.replace(".", "::") + schema_name[len(package_scope) :].replace(".", "_")


def without_escapes(name: str) -> str:
    """protoc adds an underscore to a name that is reserved, and each release reserves other names."""
    return re.sub(r"_+(?=::|$)|(?<=_)_", "", name)


def last_name(name: str) -> str:
    return without_escapes(name.rpartition("::")[2])


def is_schema_name(name: str) -> bool:
    return name.isascii() and all(part.isidentifier() for part in name.split("."))
