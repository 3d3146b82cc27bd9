#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "views/body.h"
#include "views/syntax.h"

namespace dbgviz {

/// One shape that a type may have, with what its view says for all shapes merged in.
struct Layout {
  std::map<std::string, std::vector<Expression>>
      lets;                                  ///< Of a name's alternatives, the first that type-checks counts.
  std::map<std::string, Expression> probes;  ///< C++ for the compiler alone, so without `syntax`.
  Body<Expression> body;
  std::optional<bool> show_fields;
  bool each_argument = false;         ///< Its children and values are repeated for each template argument.
  std::string library;                ///< The standard library whose members it names, if any.
  std::optional<Expression> applies;  ///< Only a natvis layout has one of its own.
};

struct View {
  Location location;
  bool built_in = false;
  bool is_shipped = false;  ///< It comes with dbgviz, but was asked for by name and so counts as the user's.
  std::string type;
  TypeName pattern;
  std::optional<Expression> applies;
  std::vector<TypeName> instances;
  bool top_level = true;
  std::string module;  ///< The DLL that defines the class, for natvis in modules that only hold handles to it.
  std::vector<Layout> layouts;
  std::vector<Layout> natvis_layouts;  ///< For natvis alone: the fallback of `layouts`, or else the only ones.
  /// For a standard library other than the one parsed: natvis text by library, then by operation.
  std::map<std::string, std::map<std::string, std::string>> natvis;

  /// The file's name without its folder, and the line.
  [[nodiscard]] std::string origin() const;
  [[nodiscard]] bool is_for_protobufs_own() const { return built_in && type.starts_with("*::protobuf::"); }
  [[nodiscard]] bool is_traced() const;
  /// Whether it takes a template whatever the arguments.
  [[nodiscard]] bool covers_every_instance() const;
};

/// Throws an InputError at the first mistake.
std::vector<View> parse_views(const std::string& text, const std::string& file, bool built_in);

}  // namespace dbgviz
