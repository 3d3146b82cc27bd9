// Instances whose names each compiler spells in its own way.
#include <stdint.h>  // NOLINT(modernize-deprecated-headers): clang has this one for any target.

namespace spelt {

enum class Mode : int8_t { kFirst, kSecond, kBelow = -2 };
struct Outer {
  struct Inner {};
};

template <typename T>
struct Of {
  int held;
};

template <typename T, T Value>
struct Holding {
  int held;
};

Of<int64_t> wide;
Of<uint64_t> wide_unsigned;
Of<const int> constant;
Of<const char*> text;
Of<int* const> fixed_pointer;
Of<const Outer::Inner* const*> pointers;
Of<int&> reference;
Of<const Outer&&> moved;
Of<int[3]> array;
Of<const char[2][3]> arrays;
Of<int8_t> small;
Of<Of<int8_t>> nested;
Holding<bool, true> yes;
Holding<Mode, Mode::kSecond> enumerator;
Holding<Mode, Mode::kBelow> negative_enumerator;
Holding<int, -3> negative;
Holding<char, 'a'> letter;
Holding<uint32_t, UINT32_MAX> large;
Holding<uint64_t, UINT64_MAX> largest;

}  // namespace spelt
