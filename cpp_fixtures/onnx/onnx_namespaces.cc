// Holds a node of the system's ONNX, one of the newest ONNX in another namespace, and another project's NodeProto.
#include <onnx/onnx-ml.pb.h>

#include "../fixture.h"
#include "foreign.pb.h"
#include "renamed.pb.h"

namespace {

template <typename Function>
Function rectifier() {
  Function function;
  function.set_name("f");
  function.add_input("x");
  auto* node = function.add_node();
  node->set_op_type("Relu");
  node->add_input("x");
  node->add_output("y");
  return function;
}

// Functions that differ only in their overloads, and a call of each.
onnx2trt_onnx::ModelProto overloading() {
  onnx2trt_onnx::ModelProto model;
  for (const char* domain : {"my", ""}) {
    for (const char* overload : {"fast", "exact", ""}) {
      auto& function = *model.add_functions() = rectifier<onnx2trt_onnx::FunctionProto>();
      function.set_domain(domain);
      function.set_overload(overload);
      auto* call = model.mutable_graph()->add_node();
      call->set_domain(domain);
      call->set_op_type(function.name());
      call->set_overload(overload);
      if (overload[0] == 'e') call->set_name("call");
    }
  }
  fixture::report_bytes("overloaded", "", model.SerializeAsString());
  return model;
}

}  // namespace

int main() {
  const auto plain = rectifier<onnx::FunctionProto>();
  auto renamed = rectifier<onnx2trt_onnx::FunctionProto>();
  auto* info = renamed.add_value_info();
  info->set_name("y");
  info->mutable_type()->mutable_tensor_type()->set_elem_type(onnx2trt_onnx::TensorProto::INT4);
  const auto overloaded = overloading();
  foreign::NodeProto other;
  other.set_op_type("Relu");
  fixture::stop_here();
}
