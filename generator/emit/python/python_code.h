#pragma once

#include <string>

#include "resolve/expr.h"
#include "types/program.h"

namespace dbgviz {

/// A float that is stored as neither `float` nor `double` is. The runtime has functions of its own for these.
bool is_rare_float(const Type& type);

/// Writes expressions as the catalog's code (docs/internals/catalog.md): offsets and numbers only, so no name from a
/// header or a view can reach it. An integer always lies in the range of its C++ type, unless a signed one has
/// overflowed.
class PythonCode {
 public:
  explicit PythonCode(const Target& target) : pointer_size_(target.pointer_size), is_big_endian_(target.big_endian) {}

  [[nodiscard]] std::string value(const Expr& expr) const;
  [[nodiscard]] std::string address(const Expr& object) const { return locate(object).text(); }
  /// Of an array's first element, or held in a pointer.
  [[nodiscard]] std::string start(const Expr& elements) const { return first_element(elements).text(); }

 private:
  /// Kept apart so that the offsets of nested members add up to one number.
  struct Address {
    std::string base;
    std::int64_t offset = 0;

    [[nodiscard]] std::string text() const;
  };

  [[nodiscard]] Address locate(const Expr& object) const;
  [[nodiscard]] Address pointer(const Expr& expr) const;
  [[nodiscard]] Address first_element(const Expr& elements) const;
  [[nodiscard]] Address advance(Address from, const Expr& count, std::int64_t stride) const;
  [[nodiscard]] std::string read(const Type& type, const Address& address) const;
  [[nodiscard]] std::string bit_field(const Expr& member) const;
  [[nodiscard]] std::string converted(const Expr& cast) const;
  [[nodiscard]] std::string binary(const Expr& expr) const;

  int pointer_size_;
  bool is_big_endian_;
};

}  // namespace dbgviz
