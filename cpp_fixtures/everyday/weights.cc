// Stops with an ONNX model at hand, and its weights in a map as a runtime keeps them.
#include <onnx/onnx-ml.pb.h>

#include <fstream>
#include <map>
#include <string>

#include "../fixture.h"

int main(int /*argc*/, char** argv) {
  onnx::ModelProto model;
  std::ifstream file(argv[1], std::ios::binary);
  if (!model.ParseFromIstream(&file)) return 1;
  std::map<std::string, const onnx::TensorProto*> by_name;
  const onnx::TensorProto* matrix = nullptr;
  for (const onnx::TensorProto& weight : model.graph().initializer()) {
    by_name[weight.name()] = &weight;
    if (weight.dims_size() == 2) matrix = &weight;
  }
  fixture::report_text("matrix", matrix != nullptr ? matrix->name() : "");
  fixture::stop_here();
}
