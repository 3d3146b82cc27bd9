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

}  // namespace

int main() {
  const auto plain = rectifier<onnx::FunctionProto>();
  auto renamed = rectifier<onnx2trt_onnx::FunctionProto>();
  auto* info = renamed.add_value_info();
  info->set_name("y");
  info->mutable_type()->mutable_tensor_type()->set_elem_type(onnx2trt_onnx::TensorProto::INT4);
  foreign::NodeProto other;
  other.set_op_type("Relu");
  fixture::stop_here();
}
