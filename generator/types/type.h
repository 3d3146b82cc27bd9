#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dbgviz {

struct Type;

struct TemplateArgument {
  std::string spelling;        ///< With its qualifiers, unlike `type`.
  const Type* type = nullptr;  ///< Null for a value.
  std::optional<std::int64_t> value;
  bool defaulted = false;
};

/// One step of a qualified name. An inline namespace is not a step of its own.
struct NameSegment {
  std::string identifier;
  std::vector<TemplateArgument> arguments;
  std::string inline_namespaces;  ///< Those that follow, such as `__cxx11::`.
};

struct Enumerator {
  std::string name;
  std::int64_t value = 0;
};

/// A canonical, unqualified C++ type. One program has one object for each, so pointers compare.
struct Type {
  enum class Kind : std::uint8_t {
    kVoid,
    kBool,
    kChar,
    kInteger,
    kFloat,
    kEnum,
    kPointer,
    kReference,
    kArray,
    kRecord,
    kOther
  };

  Kind kind = Kind::kOther;
  std::string name;       ///< Without default template arguments.
  std::string full_name;  ///< With them.
  std::vector<NameSegment> path;
  const Type* enclosing = nullptr;  ///< The class that a nested type is declared in.
  std::int64_t size = -1;           ///< Negative while incomplete; see `Program::size_of`.
  bool is_signed = false;
  int digits = 0;                ///< The bits of a float's significand, such as 53.
  const Type* target = nullptr;  ///< Of a pointer, reference or array.
  std::int64_t length = 0;
  std::vector<Enumerator> enumerators;

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool is_integral() const {
    return is(Kind::kBool) || is(Kind::kChar) || is(Kind::kInteger) || is(Kind::kEnum);
  }
  [[nodiscard]] bool is_arithmetic() const { return is_integral() || is(Kind::kFloat); }
  [[nodiscard]] bool is_scalar() const { return is_arithmetic() || is(Kind::kPointer); }
  [[nodiscard]] std::string_view identifier() const { return path.empty() ? name : path.back().identifier; }
};

/// A data member, placed within the class it was asked of.
struct Field {
  std::string name;
  const Type* type = nullptr;
  std::int64_t bit_offset = 0;
  int bit_width = 0;  ///< 0 unless a bit-field.

  [[nodiscard]] std::int64_t offset() const { return bit_offset / 8; }
};

/// `type` is null for a dependent base that no probe can name.
struct Base {
  const Type* type = nullptr;
  std::optional<std::int64_t> offset;  ///< Absent for a virtual base, whose place depends on the whole object.
};

struct Constant {
  const Type* type = nullptr;
  std::int64_t value = 0;
};

/// Where something is declared. The texts live as long as their program.
struct SourceSpan {
  std::string file;
  int line = 0;
  std::string_view file_text;
  std::string_view text;
};

/// A variable of a namespace, or a static one of a class.
struct Variable {
  std::string name;
  std::vector<NameSegment> scope;
  const Type* enclosing = nullptr;
  const Type* type = nullptr;
  SourceSpan source;
};

}  // namespace dbgviz
