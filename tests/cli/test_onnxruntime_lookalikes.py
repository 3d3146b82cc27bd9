"""The built-in views of ONNX Runtime pass over the provider bridge's classes, which have its names and no members."""

from support.harness.tool import generate

BRIDGE = """
namespace onnxruntime {
struct Tensor final {}; struct TensorShape final {}; struct NodeArg final {};
struct Node final {}; struct Graph final {}; class GraphViewer final {};
}
struct OrtValue { void* data_; };
struct Mine { int count; onnxruntime::GraphViewer* viewer; OrtValue* value; };
"""


def test_member_less_classes_get_no_view_and_no_warning(tmp_path):
    (tmp_path / "bridge.h").write_text(BRIDGE)
    (tmp_path / "mine.toml").write_text('[[view]]\ntype = "Mine"\nsummary = "{count}"\n')
    out = generate(tmp_path / "viz", tmp_path / "bridge.h", "--views", tmp_path / "mine.toml")
    natvis = (out / "visualizers.natvis").read_text()
    assert 'Name="Mine"' in natvis
    assert 'Name="onnxruntime::' not in natvis
    assert 'Name="OrtValue"' not in natvis
