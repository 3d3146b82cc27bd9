// Bit-fields of every shape: within a byte, across several, signed, inherited and packed.
#include <cstdint>
#include <memory>
#include <string>

#include "../fixture.h"

enum Colour : std::uint8_t { kRed = 1, kBlue = 6 };

struct Small {
  unsigned a : 3;
  unsigned b : 5;
};

struct [[gnu::packed]] Packed {
  unsigned lead : 3;
  std::uint64_t across_nine_bytes : 63;
  int tail : 6;
};

struct Fields : Small {
  int negative : 11;
  bool flag : 1;
  Colour colour : 3;
  unsigned : 2;
  std::int64_t wide : 41;
  unsigned whole : 32;
  Packed packed;
  std::string label;  // A short one points into itself, with any tag that the object's address has.
};

#define REPORT(member) fixture::report_text(#member, std::to_string(fields->member))

int main() {
  const auto fields = std::make_unique<Fields>(
      Fields{{5, 3}, -700, true, kBlue, -987654321012, 3000000000, {6, 0x7123456789abcdef, -20}, "short"});
  const Fields& held = *fields;
  REPORT(a);
  REPORT(b);
  REPORT(negative);
  REPORT(wide);
  REPORT(whole);
  REPORT(packed.lead);
  REPORT(packed.across_nine_bytes);
  REPORT(packed.tail);
  fixture::stop_here();
  return held.flag ? 0 : 1;
}
