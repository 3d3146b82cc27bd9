// A class whose view uses more than its own members. The tests make other builds of it by editing this text.
#pragma once

#include <memory>

namespace plant {

constexpr int kOffset = 40;

enum class Phase { kCold, kWarm, kHot };

struct Counters {
  int hits = 99;
  int misses = 1;
};

struct Limits {
  int floor = 2;
  int ceiling = 8;
};

struct Record {
  int key = 0;
};

struct Meter {
  static constexpr int kScale = 1000;
  enum State { kQueued, kDone };

  int raw = 5 * kScale;
  int state = kDone;
  int phase = static_cast<int>(Phase::kWarm);
  int bytes = 12;
  void* counters = nullptr;
  std::unique_ptr<Limits> limits = std::make_unique<Limits>();
};

}  // namespace plant
