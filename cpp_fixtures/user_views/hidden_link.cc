// A list whose link is a class that plain debug info lacks, and an array that lists itself.
#include <cstdint>
#include <string>

#include "../fixture.h"

namespace demo {

struct Link {
  Link* next;
  std::int64_t number;
};

struct Chain {
  void* head;
};

struct Digits {
  int count;
  int cells[8];
};

}  // namespace demo

int main() {
  std::intptr_t last[] = {0, 9};
  std::intptr_t first[] = {reinterpret_cast<std::intptr_t>(last), 7};
  const demo::Chain chain{first};
  const demo::Digits few{2, {4, 2}};
  const demo::Digits many{7, {1, 2, 3, 4, 5, 6, 7}};
  for (const auto* link : {first, last}) fixture::report_text("chain", std::to_string(link[1]));
  fixture::stop_here();
}
