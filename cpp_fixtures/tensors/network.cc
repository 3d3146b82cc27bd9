// Stops with a network whose tensors are shared, cyclic and dangling.
#include "network.h"

#include "../fixture.h"

int main() {
  demo::Weights tied{{5, 7}};
  demo::Network network{{{{1, 2}}, {{3}}}, {{"in", &tied}, {"out", &tied}}, std::vector<int>(5'000'000), &network, {}};
  network.dangling = reinterpret_cast<demo::Weights*>(16);
  fixture::stop_here();
}
