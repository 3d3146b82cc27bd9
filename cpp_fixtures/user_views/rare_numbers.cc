// Members whose types are neither float, double nor an integer of 64 bits. Described by rare_numbers.toml.
// Each is reported in the fewest digits that the C library reads back as the same number.
#include <cmath>
#include <cstdint>
#include <cstring>
#include <random>
#include <string>
#include <vector>

#include "../fixture.h"

// The C library declares these two only to GCC, and there with a type of another name.
namespace libc {
int write_quad(char* text, std::size_t size, const char* format, __float128 number) __asm__("strfromf128");
__float128 read_quad(const char* text, char** end) __asm__("strtof128");
}  // namespace libc

namespace demo {

template <typename T>
struct Box {
  T held;
};

template <typename T>
struct Cells {
  T cells[2];
};

struct Halves {
  Cells<_Float16> ieee{{1.5, -3}};
#ifdef HAS_CLANGS_FLOATS
  Cells<__bf16> brain{{1.5F, -3.0F}};
#endif
};

struct Numbers {
  char first = 1;
  long double third = 1.0L / 3;
  long double huge = 1e4000L;
  __float128 quad = static_cast<__float128>(2) / 3;
  _Float16 half = 0.1;
#ifdef HAS_CLANGS_FLOATS
  __fp16 stored_half = 60000;
  __bf16 brain = 3.14F;
#endif
  __int128 negative = -(static_cast<__int128>(5) << 100) - 1;
  unsigned __int128 largest = ~static_cast<unsigned __int128>(0);
  __int128 narrow : 3;
  __int128 wide : 99;
  long double pair[2] = {-0.0L, 1e-4940L};
  std::vector<long double> longs = {INFINITY, -INFINITY, NAN, 0.1, 100, 1e16L, 1e-5L};
  __float128 quads[40] = {};  // A vector of them could have the mangled name of `longs`.
  std::vector<_Float16> halves;
};

}  // namespace demo

namespace {

// Each rounds to the type that a text must read back as.
__float128 as_float(__float128 number) { return static_cast<float>(number); }
__float128 as_double(__float128 number) { return static_cast<double>(number); }
__float128 as_long_double(__float128 number) { return static_cast<long double>(number); }
__float128 as_quad(__float128 number) { return number; }

void report_float(__float128 (*rounded)(__float128), const std::string& name, __float128 number) {
  char text[64] = "nan";
  for (int digits = 0; digits < 40 && !std::isnan(static_cast<double>(number)); ++digits) {
    libc::write_quad(text, sizeof text, ("%." + std::to_string(digits) + "e").c_str(), number);
    if (rounded(libc::read_quad(text, nullptr)) == number) break;
  }
  fixture::report_text(name, text);
}

void report_integer(const std::string& name, unsigned __int128 size, const std::string& sign = "") {
  std::string digits;
  for (; size != 0; size /= 10) digits.insert(0, 1, static_cast<char>('0' + (size % 10)));
  fixture::report_text(name, sign + digits);
}

void fill_at_random(demo::Numbers& numbers) {
  std::mt19937_64 random(14);  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run must hold the same.
  for (__float128& quad : numbers.quads) {
    const std::uint64_t bits[2] = {random(), random()};
    std::memcpy(&quad, bits, sizeof(__float128));
    std::memcpy(&numbers.halves.emplace_back(), bits, sizeof(_Float16));
    numbers.longs.push_back(static_cast<long double>(quad));
  }
}

void report_members(const demo::Numbers& n) {
  report_float(as_long_double, "third", n.third);
  report_float(as_long_double, "huge", n.huge);
  report_float(as_quad, "quad", n.quad);
  report_float(as_float, "half", static_cast<float>(n.half));
#ifdef HAS_CLANGS_FLOATS
  report_float(as_float, "stored_half", static_cast<float>(n.stored_half));
  report_float(as_float, "brain", static_cast<float>(n.brain));
#endif
  report_integer("negative", -n.negative, "-");
  report_integer("largest", n.largest);
  report_integer("narrow", -n.narrow, "-");
  report_integer("wide", -n.wide, "-");
  for (const long double each : n.pair) report_float(as_long_double, "pair", each);
  for (const long double each : n.longs) report_float(as_long_double, "longs", each);
  for (const __float128 each : n.quads) report_float(as_quad, "quads", each);
  for (const _Float16 each : n.halves) report_float(as_float, "halves", static_cast<float>(each));
}

// The same expressions as the view's.
void report_computed(const demo::Numbers& n) {
  report_float(as_long_double, "sum", (n.third * 7) + 0.1 - (n.huge / n.huge));
  report_float(as_long_double, "overflow", -n.huge * n.huge);
  report_float(as_double, "narrowed", static_cast<double>(n.third));
  report_float(as_quad, "mixed", n.quad / n.third);
  report_float(as_float, "promoted", static_cast<float>(n.half) * 1000000);
  report_float(as_long_double, "converted", n.third + static_cast<long double>(n.negative));
  report_integer("wrapped", n.largest + 2 + (n.largest >> 70));
  report_integer("truncated", static_cast<int>(n.third * 100) + (n.huge > n.third ? 1 : 0));
}

}  // namespace

int main() {
  demo::Numbers numbers{};
  numbers.narrow = -2;
  numbers.wide = -(static_cast<__int128>(3) << 90);
  fill_at_random(numbers);
  report_members(numbers);
  report_computed(numbers);
  const demo::Box<demo::Numbers*> computed{&numbers};
  const demo::Box<unsigned __int128> boxed_integer{numbers.largest};
  const demo::Box<long double> boxed_float{numbers.third};
  const demo::Box<demo::Halves> tensors{};
  fixture::stop_here();
}
