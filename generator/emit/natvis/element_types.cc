#include "emit/natvis/element_types.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

namespace dbgviz::natvis {
namespace {

// A computed value has no address to reinterpret, so floats are decoded by arithmetic. Infinity and NaN come from
// overflow, as an engine may refuse to divide by zero.
constexpr const char* kInfinity = "1.0e308 * 10";
constexpr const char* kNan = "1.0e308 * 10 * 0";

using enum ElementType::Kind;

enum class Specials : std::uint8_t { kIeee, kNanAtTop, kNanAtMinusZero, kNone };

/// 2 to the power of the exponent field. One shift would overflow with more than 6 bits.
std::string power_of_two(const std::string& bits, int exponent_bits, int mantissa_bits) {
  std::string power =
      fmt::format("(double)(1ull << (({} >> {}) & {}))", bits, mantissa_bits, (1 << std::min(exponent_bits, 6)) - 1);
  for (int bit = 6; bit < exponent_bits; ++bit) {
    power +=
        fmt::format(" * (({} & {:#x}) != 0 ? {:#} : 1.0)", bits, 1 << (mantissa_bits + bit), std::ldexp(1.0, 1 << bit));
  }
  return power;
}

ElementType small_float(int exponent_bits, int mantissa_bits, Specials specials) {
  const int width = 1 + exponent_bits + mantissa_bits;
  const auto decode = [=](const std::string& bits) {
    const int sign = 1 << (width - 1);
    const int mantissa = (1 << mantissa_bits) - 1;
    const int exponent = sign - 1 - mantissa;
    const int bias = (1 << (exponent_bits - 1)) - (specials == Specials::kNanAtMinusZero ? 0 : 1);
    std::string size = fmt::format("(({0} & {1:#x}) + (({0} & {2:#x}) != 0 ? {3} : {0} & {1:#x})) * {4} * {5:#}", bits,
                                   mantissa, exponent, mantissa + 1, power_of_two(bits, exponent_bits, mantissa_bits),
                                   std::ldexp(1.0, -bias - mantissa_bits));
    if (specials == Specials::kIeee) {
      size = fmt::format("({0} & {1:#x}) < {2:#x} ? {3} : ({0} & {4:#x}) == 0 ? {5} : {6}", bits, sign - 1, exponent,
                         size, mantissa, kInfinity, kNan);
    } else if (specials == Specials::kNanAtTop) {
      size = fmt::format("({0} & {1:#x}) == {1:#x} ? {2} : {3}", bits, sign - 1, kNan, size);
    } else if (specials == Specials::kNanAtMinusZero) {
      size = fmt::format("{} == {:#x} ? {} : {}", bits, sign, kNan, size);
    }
    return fmt::format("(float)((({} & {:#x}) != 0 ? -1.0 : 1.0) * ({}))", bits, sign, size);
  };
  return {kFloat, width > 8 ? "unsigned short" : "unsigned char", width, 1, decode};
}

/// As `int`, or a debugger would show characters.
ElementType small_integer(int width, bool is_signed) {
  const auto decode = [=](const std::string& bits) {
    return is_signed ? fmt::format("((int){0} ^ {1}) - {1}", bits, 1 << (width - 1)) : "(int)" + bits;
  };
  return {kInteger, "unsigned char", width, 1, decode};
}

std::string exponent_alone(const std::string& bits) {
  return fmt::format("(float)({} == 0xff ? {} : {} * {:#})", bits, kNan, power_of_two(bits, 8, 0),
                     std::ldexp(1.0, -127));
}

}  // namespace

std::optional<ElementType> find_element_type(const std::string& name) {
  using enum Specials;
  static const std::map<std::string, ElementType> kTypes{
      {"bool", {kBool, "bool", 8}},
      {"int2", small_integer(2, true)},
      {"uint2", small_integer(2, false)},
      {"int4", small_integer(4, true)},
      {"uint4", small_integer(4, false)},
      {"int8", small_integer(8, true)},
      {"uint8", small_integer(8, false)},
      {"int16", {kInteger, "short", 16}},
      {"uint16", {kInteger, "unsigned short", 16}},
      {"int32", {kInteger, "int", 32}},
      {"uint32", {kInteger, "unsigned int", 32}},
      {"int64", {kInteger, "long long", 64}},
      {"uint64", {kInteger, "unsigned long long", 64}},
      {"float4_e2m1fn", small_float(2, 1, kNone)},
      {"float6_e2m3fn", small_float(2, 3, kNone)},
      {"float6_e3m2fn", small_float(3, 2, kNone)},
      {"float8_e4m3fn", small_float(4, 3, kNanAtTop)},
      {"float8_e4m3fnuz", small_float(4, 3, kNanAtMinusZero)},
      {"float8_e5m2", small_float(5, 2, kIeee)},
      {"float8_e5m2fnuz", small_float(5, 2, kNanAtMinusZero)},
      {"float8_e8m0fnu", {kFloat, "unsigned char", 8, 1, exponent_alone}},
      {"float16", small_float(5, 10, kIeee)},
      {"bfloat16", small_float(8, 7, kIeee)},
      {"float32", {kFloat, "float", 32}},
      {"float64", {kFloat, "double", 64}},
      {"complex64", {kFloat, "float", 32, 2}},
      {"complex128", {kFloat, "double", 64, 2}},
  };
  const auto found = kTypes.find(name);
  if (found == kTypes.end()) return std::nullopt;
  ElementType type = found->second;
  type.name = name;
  return type;
}

}  // namespace dbgviz::natvis
