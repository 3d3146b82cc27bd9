#include "meter.h"

#include "../fixture.h"

int main() {
  plant::Counters counters;
  plant::Meter meter;
  meter.counters = &counters;
  // A compiler describes only what the program uses.
  [[maybe_unused]] const plant::Record record{plant::kOffset};
  [[maybe_unused]] const plant::Phase phase{};
  [[maybe_unused]] const plant::Meter::State state{};
  [[maybe_unused]] const int* const offset = &plant::kOffset;
  fixture::stop_here();
  return meter.raw / plant::Meter::kScale - 5;
}
