// One object or more for each of the built-in views of ONNX Runtime, made from the stand-in's classes.
#include "../fixture.h"
#include "stand_in.h"

namespace {

using onnxruntime::Graph;
using onnxruntime::Node;
using onnxruntime::NodeArg;
using onnxruntime::NodeArgs;

NodeArg named(const std::string& name) {
  NodeArg argument;
  argument.node_arg_info_.set_name(name);
  argument.exists_ = true;
  return argument;
}

Node& add_node(Graph& graph, const std::string& type, const NodeArgs& inputs, const NodeArgs& outputs) {
  Node& node = *graph.nodes_.emplace_back(std::make_unique<Node>());
  node.graph_ = &graph;
  node.index_ = graph.num_of_nodes_++;
  node.op_type_ = type;
  node.since_version_ = 13;
  node.definitions_ = {inputs, outputs, {}};
  return node;
}

}  // namespace

int main() {
  using Kind = onnxruntime::DataTypeImpl::GeneralType;
  const onnxruntime::DataTypeImpl tensor_type{Kind::kTensor};
  const onnxruntime::DataTypeImpl sequence_type{Kind::kTensorSequence};
  const onnxruntime::PrimitiveDataTypeBase float_type{{Kind::kPrimitive}, onnx::TensorProto::FLOAT};
  std::vector<float> cells{0, 1, 2, 3, 4, 5, 6};
  const onnxruntime::Tensor tensor{&float_type, {{2, 3}}, cells.data(), sizeof(float)};
  onnxruntime::Tensor strided = tensor;
  strided.is_contiguous_ = false;
  strided.strides_ = {1, 2};
  onnxruntime::Tensor remote = tensor;
  remote.alloc_info_ = {"Cuda", {1, 0}};
  const OrtValue value{std::make_shared<onnxruntime::Tensor>(tensor), &tensor_type};
  const OrtValue sequence{value.data_, &sequence_type};
  const OrtValue empty;
  onnxruntime::MLFloat16 half{0xbe00};
  onnxruntime::BFloat16 brain{0x4020};

  NodeArg x = named("x");
  x.node_arg_info_.mutable_type()->mutable_tensor_type()->set_elem_type(onnx::TensorProto::FLOAT);
  x.node_arg_info_.mutable_type()->mutable_tensor_type()->mutable_shape()->add_dim()->set_dim_value(2);
  const NodeArg limit = named("limit");
  const NodeArg clipped = named("clipped");
  const NodeArg negated = named("negated");
  const NodeArg y = named("y");
  const NodeArg omitted;
  onnx::TensorProto constant;
  constant.set_name("limit");
  constant.set_data_type(onnx::TensorProto::FLOAT);
  constant.add_float_data(6);

  onnx::GraphProto branch_proto;
  branch_proto.set_name("yes");
  Graph branch{&branch_proto};
  add_node(branch, "Neg", {&clipped}, {&negated});
  branch.graph_outputs_ = {&negated};

  onnx::GraphProto proto;
  proto.set_name("main");
  Graph graph{&proto};
  Node& choice = add_node(graph, "If", {&x}, {&y});
  choice.attributes_["then_branch"].set_name("then_branch");
  *choice.attributes_["then_branch"].mutable_g() = branch_proto;
  choice.attr_to_subgraph_map_["then_branch"] = {&branch};
  choice.subgraphs_ = {&branch};
  Node& clip = add_node(graph, "Clip", {&x, &omitted, &limit}, {&clipped});
  clip.name_ = "clip";
  clip.execution_provider_type_ = "CPU";
  graph.nodes_in_topological_order_ = {1, 0};
  graph.graph_inputs_including_initializers_ = graph.graph_inputs_excluding_initializers_ = {&x};
  graph.graph_outputs_ = {&y};
  graph.name_to_initial_tensor_ = {{"limit", &constant}};

  const onnxruntime::GraphViewer viewer{&graph, {&graph.nodes_}, {1, 0}};
  const onnxruntime::IndexedSubGraph filter{{1}};
  const onnxruntime::GraphViewer part{
      &graph, {&graph.nodes_}, {1}, {}, &filter, {&x}, {&x}, {&clipped}, graph.name_to_initial_tensor_};
  fixture::stop_here();
}
