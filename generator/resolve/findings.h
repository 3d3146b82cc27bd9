#pragma once

#include "resolve/model.h"

namespace dbgviz {

struct Finding {
  Location location;
  std::string cause;
  std::string remedy;
  bool is_fatal = false;
  const View* view = nullptr;  ///< The one that does not fit.
};

Location declared_at(const Program& program, const Type& type);

/// The types that fit no layout, once for each view. One is fatal when the user wrote the view, or when a message
/// cannot be read without the type.
std::vector<Finding> find_misfits(const Program& program, const Model& model);

/// Why the user's `view` shows no type of this model, where the cause is a handle with no members or its `applies`.
/// That matters only if no other input has a use for it.
std::optional<Finding> explain_unused(Resolver& resolver, const Model& model, const View& view);

}  // namespace dbgviz
