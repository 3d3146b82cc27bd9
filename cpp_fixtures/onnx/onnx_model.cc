// Loads the ONNX model named on the command line and stops with its first node at hand.
#include <onnx/onnx-ml.pb.h>

#include <cstdio>
#include <fstream>
#include <string>

#include "../fixture.h"

int main(int argc, char** argv) {
  onnx::ModelProto model;
  std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
  if (!file || !model.ParseFromIstream(&file) || model.graph().node_size() == 0) {
    std::fprintf(stderr, "usage: %s MODEL.onnx\n", argv[0]);
    return 2;
  }
  const onnx::NodeProto* node = &model.graph().node(0);
  const google::protobuf::MessageLite* base = node;

  fixture::report_message("model", model);
  fixture::report_message("node", *node);
  fixture::report_text("word", node->op_type());
  for (const std::string& input : node->input()) fixture::report_text("word", input);
  for (const std::string& output : node->output()) fixture::report_text("word", output);
  for (const onnx::AttributeProto& attribute : node->attribute()) fixture::report_text("word", attribute.name());

  fixture::stop_here();
}
