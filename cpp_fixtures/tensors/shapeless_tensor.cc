// A tensor whose shape is of a class that no view describes.
#include <array>

#include "../fixture.h"

struct Extents {
  int rows = 2;
  int columns = 2;
};

struct Grid {
  Extents extents;
  std::array<float, 4> cells = {1, 2, 3, 4};
};

int main() {
  [[maybe_unused]] const Grid grid;
  fixture::stop_here();
}
