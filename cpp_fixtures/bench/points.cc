// Stops with many values that have no view, in a program without protobuf. Element n holds n.
#include "fixture.h"

struct Point {
  int x;
  int y;
};

int main() {
  Point points[10'000];
  for (int n = 0; n < 10'000; ++n) points[n] = {n, -n};

  fixture::stop_here();
}
