"""Cheap signs of protobuf in a type or a program. Without one, nothing more of the runtime is even imported."""

from __future__ import annotations

NAMESPACE = "protobuf::"
LIBRARY = "libprotobuf"
# A program that links protobuf statically has one of these, unless it is stripped. Then it has no types either.
SYMBOLS = (
    "_ZTIN6google8protobuf11MessageLiteE",
    "_ZTVN6google8protobuf11MessageLiteE",
    "_ZN6google8protobuf8internal26fixed_address_empty_stringB5cxx11E",
    "_ZN6google8protobuf8internal26fixed_address_empty_stringE",
)
