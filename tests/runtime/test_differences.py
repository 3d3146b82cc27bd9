"""Comparing contents that only damaged memory gives. The message and its field are stand-ins."""

from types import SimpleNamespace

from dbgviz_runtime.catalog.messages import Field
from dbgviz_runtime.protobuf.differences import differences
from dbgviz_runtime.protobuf.message_contents import Contents


def test_a_bool_key_that_holds_another_byte_is_true_as_in_text_format():
    flags = Field(None, {"name": "flags", "number": 1, "type": "int32", "label": "map", "key": "bool"})
    left, right = (Contents(SimpleNamespace(name="M"), [(flags, [(0x50, value)])], b"") for value in (1, 2))
    assert [(each.path, each.left, each.right) for each in differences(left, right)] == [(".flags[true]", 1, 2)]
