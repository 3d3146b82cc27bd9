// Stops with a ledger of COUNT lines. Its schema is the one that the first release's formatters were recorded for.
#include <string>

#include "fixture.h"
#include "ledger.pb.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const int count = std::stoi(argv[1]);
  books::Ledger ledger;
  for (int n = 0; n < count; ++n) {
    books::Ledger::Line& line = *ledger.add_lines();
    line.set_memo("line " + std::to_string(n));
    line.set_cents(n);
  }

  fixture::stop_here();
}
