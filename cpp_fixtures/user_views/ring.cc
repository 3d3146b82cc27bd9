// Rings that have wrapped around, are empty, and are damaged.
#include "ring.h"

#include <cstddef>
#include <string>

#include "../fixture.h"

namespace {

template <typename T>
void report_ring(const std::string& name, const demo::Ring<T>& ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) fixture::report_text(name, std::to_string(ring[i]));
}

}  // namespace

int main() {
  demo::Ring<int> wrapped(4);
  for (int i = 1; i <= 6; ++i) wrapped.push(-10 * i);
  const demo::Ring<int>* pointer = &wrapped;
  report_ring("wrapped", wrapped);

  demo::Ring<double> partial(8);
  partial.push(0.5);
  partial.push(2.25);
  report_ring("partial", partial);

  const demo::Ring<int> empty(2);
  report_ring("empty", empty);

  demo::Ring<int> damaged(2);
  damaged.overstate_size();

  fixture::report_text("sizeof", std::to_string(sizeof wrapped));
  fixture::stop_here();
}
