// A network that holds its tensors behind base classes, and a tensor that holds another. Described by layers.toml.
#include <cmath>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "../fixture.h"

namespace demo {

struct Weights {
  std::vector<float> cells;
  Weights* gradient = nullptr;
};

struct Layer {
  virtual ~Layer() = default;
  int id = 0;
};

struct Named {
  virtual ~Named() = default;
  std::string name = "unnamed";
};

struct Relu : Layer {};

struct Dense : Named, Layer {
  explicit Dense(float first) : weights{{first, NAN}} {}
  Weights weights;
};

struct Shared : virtual Layer {
  Weights weights{{6, NAN}};
};

struct Block : Layer {
  std::vector<std::unique_ptr<Layer>> inner;
};

struct Net {
  Layer* plain;
  Layer& referred;
  std::shared_ptr<Layer> shared;
  std::map<std::string, std::unique_ptr<Layer>> named;
  Layer* virtually;
  Layer* again;
};

}  // namespace demo

int main() {
  demo::Weights gradient{{5, NAN}};
  demo::Dense first(1);
  demo::Dense second(2);
  second.weights.gradient = &gradient;
  auto block = std::make_unique<demo::Block>();
  block->inner.push_back(std::make_unique<demo::Relu>());
  block->inner.push_back(std::make_unique<demo::Dense>(4));
  demo::Shared sixth;
  demo::Net net{&first, second, std::make_shared<demo::Dense>(3), {}, &sixth, &first};
  net.named["block"] = std::move(block);
  demo::Relu relu;
  const demo::Net bare{&relu, relu, nullptr, {}, nullptr, nullptr};
  fixture::stop_here();
}
