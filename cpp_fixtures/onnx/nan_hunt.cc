// The faulty model optimiser of docs/guide/finding-a-nan.md: two passes, each sound alone, leave NaNs in a Conv's
// weight.
#include <onnx/onnx-ml.pb.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <numeric>
#include <vector>

namespace {

using Filter = std::vector<float>;

float norm(const Filter& filter) {
  return std::sqrt(std::inner_product(filter.begin(), filter.end(), filter.begin(), 0.0F));
}

void prune_weakest(std::vector<Filter>& filters) {
  Filter& weakest = *std::min_element(filters.begin(), filters.end(),
                                      [](const Filter& left, const Filter& right) { return norm(left) < norm(right); });
  std::fill(weakest.begin(), weakest.end(), 0.0F);
}

void normalise(Filter& filter) {
  const float length = norm(filter);
  for (float& weight : filter) weight /= length;
}

// Returns the sum of the filters' norms.
float optimise(onnx::TensorProto& weight) {
  const size_t bytes = weight.raw_data().size() / weight.dims(0);
  std::vector<Filter> filters(weight.dims(0), Filter(bytes / sizeof(float)));
  for (size_t i = 0; i < filters.size(); ++i) std::memcpy(filters[i].data(), &weight.raw_data()[i * bytes], bytes);
  prune_weakest(filters);
  float checksum = 0;
  weight.clear_raw_data();
  for (Filter& filter : filters) {
    normalise(filter);
    checksum += norm(filter);
    weight.mutable_raw_data()->append(reinterpret_cast<const char*>(filter.data()), bytes);
  }
  return checksum;
}

}  // namespace

int main(int argc, char** argv) {
  onnx::ModelProto model;
  std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
  if (!file || !model.ParseFromIstream(&file)) {
    std::fprintf(stderr, "usage: %s MODEL.onnx\n", argv[0]);
    return 2;
  }
  float checksum = 0;
  for (onnx::TensorProto& weight : *model.mutable_graph()->mutable_initializer()) {
    if (weight.dims_size() == 4) checksum += optimise(weight);
  }
  if (std::isnan(checksum)) std::abort();
}
