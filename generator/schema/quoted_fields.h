#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/declaration.h"

namespace dbgviz {

/// A field as the definition of a generated class presents it: a comment, and then the accessors.
struct QuotedField {
  Declaration declaration;
  std::string accessor;     ///< The getter's name. Empty when the class has no `clear_` for the field.
  std::string setter_type;  ///< What its `set_` or `add_` takes as `value`, as spelt.
};

/// Empty when the comments do not declare exactly the fields that the class has number constants for.
std::optional<std::vector<QuotedField>> quoted_fields(std::string_view class_text);

}  // namespace dbgviz
