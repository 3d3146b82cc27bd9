// Stops, and then calls `handle` COUNT times. Only the last item has as many units as that.
#include <string>

#include "bulk.pb.h"
#include "fixture.h"

[[gnu::noinline]] bool handle(const bulk::Item& item) { return item.units() > 0; }

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  fixture::stop_here();
  bulk::Item item;
  for (int n = 1; n <= std::stoi(argv[1]); ++n) {
    item.set_units(n);
    handle(item);
  }
}
