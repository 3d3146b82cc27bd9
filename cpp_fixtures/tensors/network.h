// A user's network, which holds its tensors in containers and behind pointers. Described by network.toml.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace demo {

struct Weights {
  std::vector<float> cells;
};

struct Network {
  std::vector<Weights> layers;
  std::map<std::string, Weights*> named;
  std::vector<int> labels;
  Network* self;
  Weights* dangling;
};

}  // namespace demo
