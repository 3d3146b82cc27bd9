// A STAND-IN for ONNX Runtime's headers, written for the tests. It has the classes and members that the built-in
// views name and little else, so it catches a slip in a view but says nothing about a real library's offsets.
// STAND_IN_MINIMAL leaves out what some builds lack, which selects the views' fallbacks.
#pragma once

#include <onnx/onnx-ml.pb.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): the names are ONNX Runtime's.

namespace gsl {

template <typename Pointer>
struct not_null {
  Pointer ptr_;
};

}  // namespace gsl

struct OrtDevice {
  std::int8_t device_type = 0;
  std::int8_t memory_type = 0;
};

struct OrtMemoryInfo {
  std::string name = "Cpu";
  OrtDevice device;
};

namespace onnxruntime {

struct MLFloat16 {
  std::uint16_t val;
};

struct BFloat16 {
  std::uint16_t val;
};

struct DataTypeImpl {
  enum class GeneralType : std::uint8_t { kTensor = 2, kTensorSequence = 3, kPrimitive = 6 };
  GeneralType type_;
};

struct PrimitiveDataTypeBase : DataTypeImpl {
  std::int32_t data_type_;
};

struct TensorShape {
  std::vector<std::int64_t> values_;
};

struct Tensor {
  const PrimitiveDataTypeBase* dtype_;
  TensorShape shape_;
  void* p_data_;
  std::ptrdiff_t byte_offset_ = 0;
  OrtMemoryInfo alloc_info_;
#ifndef STAND_IN_MINIMAL
  bool is_contiguous_ = true;
  std::vector<std::int64_t> strides_;
#endif
};

struct NodeArg {
  onnx::ValueInfoProto node_arg_info_;
  bool exists_ = false;
};

struct Graph;
using NodeArgs = std::vector<const NodeArg*>;
using Initializers = std::unordered_map<std::string, const onnx::TensorProto*>;

struct Node {
  struct Definitions {
    NodeArgs input_defs, output_defs, implicit_input_defs;
  };

  const Graph* graph_ = nullptr;
  std::size_t index_ = 0;
  std::string name_, op_type_, domain_, execution_provider_type_;
  int since_version_ = -1;
  Definitions definitions_;
  std::unordered_map<std::string, onnx::AttributeProto> attributes_;
  std::unordered_map<std::string, gsl::not_null<Graph*>> attr_to_subgraph_map_;
  std::vector<Graph*> subgraphs_;
};

using Nodes = std::vector<std::unique_ptr<Node>>;

struct GraphNodes {
  const Nodes* nodes_;
};

struct Graph {
  struct ResolveContext {
    const Graph& graph;
  };

  onnx::GraphProto* graph_proto_;
  Nodes nodes_;
  GraphNodes iterable_nodes_{&nodes_};
  int num_of_nodes_ = 0;
  bool graph_resolve_needed_ = false;
  std::vector<std::size_t> nodes_in_topological_order_;
  NodeArgs graph_inputs_including_initializers_, graph_inputs_excluding_initializers_, graph_outputs_;
  Initializers name_to_initial_tensor_;
#ifndef STAND_IN_MINIMAL
  ResolveContext resolve_context_{*this};
#endif
};

#ifdef STAND_IN_MINIMAL
struct IndexedSubGraph;
#else
struct IndexedSubGraph {
  std::vector<std::size_t> nodes;
};
#endif

struct GraphViewer {
  const Graph* graph_;
  GraphNodes graph_nodes_;
  std::vector<std::size_t> nodes_in_topological_order_, root_nodes_;
  const IndexedSubGraph* filter_info_ = nullptr;
  NodeArgs filtered_node_inputs_, filtered_node_inputs_including_initializers_, filtered_node_outputs_;
  Initializers filtered_initializers_;
};

}  // namespace onnxruntime

struct OrtValue {
  std::shared_ptr<void> data_;
  const onnxruntime::DataTypeImpl* type_ = nullptr;
};

// NOLINTEND(readability-identifier-naming)
