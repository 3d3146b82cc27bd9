// Loads every ONNX model named on the command line. One named "damaged.onnx" has its second node broken.
#include <onnx/onnx-ml.pb.h>

#include <cstdint>
#include <fstream>
#include <string>

#include "../fixture.h"

int main(int argc, char** argv) {
  constexpr int kMostModels = 16;
  onnx::ModelProto* models[kMostModels] = {};
  if (argc > kMostModels) return 2;
  for (int index = 1; index < argc; ++index) {
    const std::string path = argv[index];
    std::ifstream file(path, std::ios::binary);
    onnx::ModelProto* model = models[index - 1] = new onnx::ModelProto;
    if (!file || !model->ParseFromIstream(&file)) return 2;
    if (path.find("/damaged.onnx") == std::string::npos) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the damage under test.
    model->mutable_graph()->mutable_node()->mutable_data()[1] = reinterpret_cast<onnx::NodeProto*>(std::uintptr_t{64});
  }
  const onnx::ModelProto* first = models[0];
  fixture::stop_here();
}
