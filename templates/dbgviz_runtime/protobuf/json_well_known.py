"""The well-known types that JSON does not write as an object of their fields."""

from __future__ import annotations

import math
import re
from typing import Any

from ..base.damage import Unavailable
from ..catalog.messages import ANY, FIELD_MASK, Field
from . import well_known
from .json_scalars import camel_case, decoded, quoted
from .message_contents import Contents, Source, intact

NULL_VALUE = "google.protobuf.NullValue"
AS_STRING = frozenset((*well_known.TIMES, FIELD_MASK))
AS_ONE_FIELD = well_known.WRAPPERS | {well_known.VALUE, well_known.STRUCT, well_known.LIST_VALUE}
SPECIAL = AS_STRING | AS_ONE_FIELD | {ANY}


def as_string(contents: Contents) -> str:
    return quoted(well_known.TIMES.get(contents.message.name, _field_mask)(contents))


def as_one_field(contents: Source) -> tuple[Field, Any]:
    """The field that stands for the whole message, and its value."""
    if contents.message.name != well_known.VALUE:
        return contents.message.fields[0], well_known.values_of(contents)[0]
    field, value = next(iter(contents.fields), (None, None))
    if field is None:
        raise Unavailable("JSON cannot hold a Value with no kind set")
    if isinstance(value, float) and not math.isfinite(value):
        raise Unavailable(f"JSON cannot hold a Value of {value}, which would read back as a string")
    return field, value


def _field_mask(contents: Contents) -> str:
    paths = [decoded(intact(path), "a FieldMask") for path in well_known.values_of(contents)[0]]
    for path in paths:
        if re.search("[A-Z,]|_(?![a-z])", path):
            raise Unavailable(f"JSON cannot hold the FieldMask path {quoted(path)}, which would read back as another")
    return ",".join(map(camel_case, paths))
