// Describes values as JSON through their public interfaces, for the tests to compare with what a debugger shows.
// A scalar is its text, a sequence or set is an array, and a map or class is an object.
#pragma once

#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

#include "../fixture.h"

namespace fixture {

template <typename T>
std::string describe(const T& value);

template <typename T, typename = void>
constexpr bool kIsRange = false;
template <typename T>
constexpr bool kIsRange<T, std::void_t<decltype(std::declval<T>().begin())>> = true;
template <typename T, typename = void>
constexpr bool kIsMap = false;
template <typename T>
constexpr bool kIsMap<T, std::void_t<typename T::mapped_type>> = true;
template <typename T, typename = void>
constexpr bool kIsPair = false;
template <typename T>
constexpr bool kIsPair<T, std::void_t<typename T::first_type>> = true;

template <typename... T>
std::string describe(const std::tuple<T...>& value) {
  std::string text;
  std::apply([&](const auto&... element) { ((text += (text.empty() ? "" : ",") + describe(element)), ...); }, value);
  return "[" + text + "]";
}

template <typename... T>
std::string describe(const std::variant<T...>& value) {
  return std::visit([](const auto& held) { return describe(held); }, value);
}

template <typename T>
std::string scalar_text(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_arithmetic_v<T>) {
    return std::to_string(value);
  } else {
    return "\\\"" + std::string(value) + "\\\"";
  }
}

template <typename T>
std::string describe(const T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_convertible_v<T, std::string_view>) {
    return '"' + scalar_text(value) + '"';
  } else if constexpr (kIsPair<T>) {
    return "{\"first\":" + describe(value.first) + ",\"second\":" + describe(value.second) + "}";
  } else if constexpr (kIsMap<T>) {
    std::string text;
    for (const auto& [key, mapped] : value)
      text += (text.empty() ? "\"[" : ",\"[") + scalar_text(key) + "]\":" + describe(mapped);
    return "{" + text + "}";
  } else if constexpr (kIsRange<T>) {
    std::string text;
    for (const typename T::value_type& element : value) text += (text.empty() ? "" : ",") + describe(element);
    return "[" + text + "]";
  } else {
    return value ? describe(*value) : "null";
  }
}

}  // namespace fixture

#define REPORT(member) fixture::report_text(#member, fixture::describe(held.member))
