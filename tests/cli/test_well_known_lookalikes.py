"""The views of the well-known types leave alone a user's classes of the same names."""

from runtime.fakes import generated_catalog
from support.harness.tool import generate

HEADER = """
namespace mine::protobuf {
struct Value { int null_value; };
struct Struct { int fields; };
struct Int32Value { static constexpr int kValueFieldNumber = 1; int value; };
}
struct Holder { mine::protobuf::Value a; mine::protobuf::Struct b; mine::protobuf::Int32Value c; };
"""


def test_lookalikes_get_no_view(tmp_path):
    (tmp_path / "mine.h").write_text(HEADER)
    (tmp_path / "mine.toml").write_text('[[view]]\ntype = "Holder"\nsummary = "holder"\n')
    out = generate(tmp_path / "out", tmp_path / "mine.h", "--views", tmp_path / "mine.toml", "--", "-std=c++17")
    script = (out / "printers.py").read_text()
    assert "mine::protobuf::Int32Value" in script
    assert "well_known.toml:" not in script


def test_nor_do_messages_named_like_protobufs_own_classes(tmp_path):
    names = ("UnknownFieldSet", "UnknownField", "Message", "MessageLite")
    messages = "".join(f"message {name} {{ int32 number = 1; }}\n" for name in names)
    (tmp_path / "mine.proto").write_text(f'syntax = "proto3";\npackage mine.protobuf;\n{messages}')
    catalog = generated_catalog(generate(tmp_path / "out", tmp_path / "mine.proto"))
    for name in names:
        type_ = catalog.message_type(f"mine.protobuf.{name}")
        assert (type_.view, type_.is_message_base, len(type_.message.fields)) == (None, False, 1)
