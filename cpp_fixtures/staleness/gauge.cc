#include "gauge.h"

#include "../fixture.h"

int main() {
  Sensor sensor;
  Gauge gauge{};
  gauge.sensor = &sensor;
  fixture::stop_here();
  return gauge.total - 5;
}
