#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace dbgviz::natvis {

/// How natvis reads one of the element types of the `tensor` role.
struct ElementType {
  enum class Kind : std::uint8_t { kBool, kInteger, kFloat };

  Kind kind = Kind::kInteger;
  std::string stored_as;  ///< A C++ type. Elements of under 8 bits are packed in `unsigned char`.
  int bits = 0;
  int parts = 1;  ///< A complex number is shown as its two parts in turn.
  /// From the text of an element's bits to the text of its value. Absent when `stored_as` is the value.
  std::function<std::string(const std::string&)> decode;
  std::string name;

  /// Whether a field of wider numbers that holds such elements already shows their values.
  [[nodiscard]] bool reads_well_in_entries() const {
    return kind == Kind::kInteger ? bits >= 8 : kind == Kind::kFloat && !decode;
  }
};

/// Empty for strings and for names that are no element type.
std::optional<ElementType> find_element_type(const std::string& name);

}  // namespace dbgviz::natvis
