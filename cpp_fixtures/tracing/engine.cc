// A small runtime of a user's. It runs its layers on two threads, one after the other, and reports each output.
// Its second layer overflows, its third passes that on, and its fourth makes a NaN of it in place.
#include <cmath>
#include <string>
#include <thread>
#include <vector>

#include "../fixture.h"

namespace engine {

struct Blob {
  std::string name;
  std::vector<float> values;
};

struct Layer {
  std::string kind;
  std::string name;
  Blob* in;
  Blob* out;

  // A class that is returned has a hidden argument of its own.
  [[nodiscard]] [[gnu::noinline]] std::string forward() const {
    out->values = in->values;
    for (float& value : out->values)
      value = kind == "Exp" ? std::exp(value) : kind == "Sub" ? value - out->values[2] * 0 : value * 10;
    return kind;
  }
};

struct Block {
  std::string name;
  std::vector<Layer> layers;
};

[[gnu::noinline]] void finished(int /*step*/, const Block* block, std::size_t position) {
  const Blob& out = *block->layers[position].out;
  fixture::report_bytes("output", "", {reinterpret_cast<const char*>(out.values.data()), 4 * out.values.size()});
}

void overloaded(int /*number*/) {}
void overloaded(float /*number*/) {}

}  // namespace engine

int main() {
  engine::Blob input{"x", {1, 2, 9}};
  engine::Blob scaled{"scaled/0 \"a\"\x1b", {}};
  engine::Blob grown{"grown", {}};
  engine::Blob last{"last", {}};
  const engine::Block block{"block",
                            {{"Scale", "first", &input, &scaled},
                             {"Exp", "second", &scaled, &grown},
                             {"Scale", "third", &grown, &last},
                             {"Sub", "fourth", &last, &last}}};
  fixture::stop_here();
  for (std::size_t position = 0; position < block.layers.size(); ++position) {
    const auto run = [&] {
      engine::finished(static_cast<int>(block.layers[position].forward().size()), &block, position);
    };
    position % 2 == 0 ? run() : std::thread(run).join();
  }
}
