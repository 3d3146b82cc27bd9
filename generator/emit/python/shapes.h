#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "resolve/model.h"

namespace dbgviz {

/// What debug info must say of the types that are shown, gathered over translation units. A shape has the members
/// that some view reads, with their places and the shapes of their types.
class Shapes {
 public:
  struct Expected {
    std::string shape;  ///< Its key, or empty.
    nlohmann::json premises;
  };

  std::map<const Type*, Expected> add(const Model& model, const Schema& schema, Program& program);

  /// As JSON, by key.
  [[nodiscard]] const std::map<std::string, std::string>& all() const { return shapes_; }

 private:
  std::map<std::string, std::string> shapes_;
};

/// Whether a type is one that users do not think of by itself, such as a container or a class without a view.
bool is_part(const ShownType& shown);

}  // namespace dbgviz
