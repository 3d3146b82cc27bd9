// A class with a view. The tests make other builds of it by editing this text.
#pragma once

#include <vector>

enum class Mode { kIdle, kBusy };

struct Serial {
  int serial = 7;
};

struct Revision {
  int revision = 8;
};

struct Detail {
  int low = 1;
  int high = 2;
};

struct Sensor {
  int reading = 3;
  int spare = 4;
};

struct Gauge : Serial, Revision {
  char level = static_cast<char>(200);
  unsigned ready : 3;
  unsigned armed : 4;
  int total = 5;
  Mode mode = Mode::kBusy;
  Detail detail;
  Sensor* sensor = nullptr;
  std::vector<int> samples{6};
};
