// Template arguments that are left to their defaults, or qualified at several levels.
#include <cstdint>

#include "../fixture.h"

template <typename T, bool Flag = true, std::uint64_t Wide = UINT64_MAX, unsigned Narrow = UINT32_MAX, int Signed = -2>
struct Box {
  T held;
};

template <typename T>
struct Box<T* const> {
  T* held;
};

int main() {
  [[maybe_unused]] Box<int> plain{3};
  [[maybe_unused]] Box<const int* const> pointer{nullptr};
  fixture::stop_here();
}
