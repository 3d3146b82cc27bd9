// buffers FILE: holds 0, 1, 2 and so on in every kind of plain buffer, and the file's bytes in `blob`.
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <complex>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <memory>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "../fixture.h"

// NOLINTBEGIN(modernize-avoid-c-arrays): they are what is tested.
struct Half {
  std::uint16_t bits;
};

struct Layer {
  int rows = 2;
  int columns = 3;
  std::vector<double> weights{0, 1, 2, 3, 4, 5};
  float* cells = nullptr;
};

// Three pages of floats, of which the middle one cannot be read.
float* across_a_gap() {
  const auto page = static_cast<std::size_t>(getpagesize());
  auto* start = static_cast<char*>(mmap(nullptr, 3 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  start[0] = start[2 * page] = 1;
  munmap(start + page, page);
  return reinterpret_cast<float*>(start);
}

int main(int /*argc*/, char** argv) {
  float grid[2][3] = {{0, 1, 2}, {3, 4, 5}};
  const std::array<std::array<std::int16_t, 3>, 2> nested{{{0, 1, 2}, {3, 4, 5}}};
  const std::vector<std::array<float, 3>> points{{0, 1, 2}, {3, 4, 5}};
  std::vector<float> floats{0, 1, 2, 3, 4, 5};
  const std::vector<std::int64_t> longs{0, 1, 2, 3, 4, 5};
  const std::vector<std::int64_t> sides{3, 2};
  const std::vector<std::uint8_t> bytes{0, 1, 2, 3, 4, 5};
  const std::int8_t small[6] = {0, 1, 2, 3, 4, 5};
  const std::vector<std::complex<float>> waves{0, 1, 2, 3, 4, 5};
  const std::vector<Half> halves{{0}, {0x3c00}, {0x4000}, {0x4200}, {0x4400}, {0x4500}};
  const bool flags[3] = {true, false, true};
  unsigned counts[6] = {0, 1, 2, 3, 4, 5};
  const std::span<const float> span(floats);
  const std::span<unsigned, 6> fixed_span(counts);
  const float* pointer = floats.data();
  const float(*rows)[3] = grid;
  const void* untyped = floats.data();
  const auto address = reinterpret_cast<std::uintptr_t>(floats.data());
  const auto owned = std::make_unique<float[]>(6);
  std::iota(owned.get(), owned.get() + 6, 0.0F);
  const auto layer = std::make_unique<Layer>();
  layer->cells = floats.data();
  const std::vector<float>* behind = &floats;
  const std::vector<float> empty;
  const std::vector<std::vector<float>> ragged{{1, 2}, {3}};
  const std::vector<std::string> words{"no", "numbers"};
  const float* null = nullptr;
  std::ifstream file(argv[1], std::ios::binary);
  const std::vector<unsigned char> blob(std::istreambuf_iterator<char>(file), {});
  const unsigned char* start = blob.data();
  const float* gapped = across_a_gap();
  fixture::stop_here();
  return pointer == rows[0] && untyped != behind && address != 0 && null != gapped && start != nullptr &&
         flags[small[0]];
}
// NOLINTEND(modernize-avoid-c-arrays)
