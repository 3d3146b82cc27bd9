// A small interpreter of our own, for the `memory` role and the parts of the `graph` role that go with it.
#include <array>
#include <vector>

#include "../fixture.h"

namespace demo {

struct Buffer {
  const char* label;
  char* start;
  long length;
  bool on_heap;
};
struct Kernel {
  const char* kind;
  std::vector<int> in, out, scratch, fused;
};
struct Engine {
  std::vector<Buffer> buffers;
  std::vector<Kernel> kernels;
  std::vector<int> plan, in, out;
  long reserved;
};

}  // namespace demo

int main() {
  std::array<char, 256> block{};
  std::array<char, 64> heap{};
  const demo::Engine engine{{{"image", block.data(), 128, false},
                             {"edges", &block[128], 128, false},
                             {"mask", &block[32], 32, false},
                             {"scratch", heap.data(), 64, true}},
                            {{"Sobel", {0}, {1}}, {"Threshold", {1}, {2}}, {"Fused", {0}, {2}, {3}, {0, 1}}},
                            {2},
                            {0},
                            {2},
                            256};
  demo::Engine damaged = engine;
  damaged.buffers[1].length = -1;
  fixture::stop_here();
}
