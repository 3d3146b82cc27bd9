#include "viewers.h"

#if __has_include("core/graph/graph_viewer.h")

#include "../../contrib/onnxruntime/internals.h"

namespace fixture {

constexpr onnxruntime::NodeIndex kFirstConvolution = 39;

const onnxruntime::Graph* graph_of(const onnxruntime::GraphViewer& viewer) { return viewer.graph_; }

const onnxruntime::Node* first_convolution(const onnxruntime::GraphViewer& viewer) {
  return viewer.graph_->nodes_[kFirstConvolution].get();
}

const onnxruntime::GraphViewer* first_layer(const onnxruntime::GraphViewer& viewer, void* constructor) {
  auto* filter = new onnxruntime::IndexedSubGraph;
  filter->nodes = {kFirstConvolution + 1, kFirstConvolution};
  auto* definition = new onnxruntime::IndexedSubGraph::MetaDef;
  definition->inputs = {"data_0", "conv1_w_0", "conv1_b_0"};
  definition->outputs = {"r1"};
  new (&filter->meta_def_) decltype(filter->meta_def_)(definition);  // Assigning would need the library's destructors.
  void* part = operator new(sizeof(onnxruntime::GraphViewer));
  reinterpret_cast<void (*)(void*, const void*, const void*)>(constructor)(part, viewer.graph_, filter);
  return static_cast<onnxruntime::GraphViewer*>(part);
}

}  // namespace fixture

#endif
