#pragma once

// What a view shows. `E` is an expression: as written in a view file, or type-checked against one type.

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace dbgviz {

struct Format {
  std::string name;  ///< Empty, `labels`, or a format of the view language. Only `list` drops its argument.
  std::string separator;
  std::map<std::int64_t, std::string> labels;
  std::map<std::string, std::string> labels_by_enumerator;  ///< Type-checking moves these into `labels`.
};

template <typename E>
struct Shown {
  E expression;
  Format format;
};

/// A piece of a summary: literal text, or a value.
template <typename E>
struct Part {
  std::string literal;
  std::optional<Shown<E>> shown;
};

/// Children, or a string's bytes. `grammar.h` lists the kinds and their expressions.
template <typename E>
struct Group {
  std::string kind;
  std::string name;  ///< An item's name, or the walk to use.
  std::map<std::string, E> expressions;
  Format format;
  std::string valid_text;  ///< What to show when the check of an element fails.

  [[nodiscard]] const E* find(const std::string& key) const {
    const auto found = expressions.find(key);
    return found != expressions.end() ? &found->second : nullptr;
  }
};

/// One alternative of a summary, a `value` or a role's entry. It holds a value, an array, or else text.
template <typename E>
struct Case {
  std::optional<E> when;
  std::optional<Shown<E>> value;
  std::optional<Group<E>> array;
  std::vector<Part<E>> parts;
};

template <typename E>
struct Invariant {
  E test;
  std::string text;
};

template <typename E>
struct Body {
  using Role = std::map<std::string, std::vector<Case<E>>>;

  std::vector<Invariant<E>> valid;
  std::vector<Case<E>> summary;
  std::vector<Case<E>> value;
  std::vector<Group<E>> text;
  std::vector<Group<E>> children;
  std::vector<Group<E>> details;  ///< Items for natvis alone.
  std::map<std::string, Role> roles;
  bool sorted = false;
  bool unique = false;
  bool lists_itself = false;
};

}  // namespace dbgviz
