#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace dbgviz {

struct MalformedWire {};

/// One level of a message in wire format. The bytes must outlive it.
class WireMessage {
 public:
  /// Throws MalformedWire.
  explicit WireMessage(std::string_view bytes);

  [[nodiscard]] std::uint64_t number(int field, std::uint64_t otherwise = 0) const {
    return numbers_.contains(field) ? numbers_.at(field) : otherwise;
  }
  [[nodiscard]] std::vector<std::string_view> all(int field) const {
    return strings_.contains(field) ? strings_.at(field) : std::vector<std::string_view>();
  }
  [[nodiscard]] std::string_view bytes(int field) const { return strings_.contains(field) ? all(field).back() : ""; }
  [[nodiscard]] std::string text(int field) const { return std::string(bytes(field)); }
  [[nodiscard]] WireMessage message(int field) const { return WireMessage(bytes(field)); }

 private:
  std::map<std::uint64_t, std::uint64_t> numbers_;
  std::map<std::uint64_t, std::vector<std::string_view>> strings_;
};

}  // namespace dbgviz
