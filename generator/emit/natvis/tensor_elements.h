#pragma once

#include <pugixml.hpp>
#include <vector>

#include "emit/natvis/element_types.h"
#include "emit/natvis/tensor_count.h"

namespace dbgviz::natvis {

/// Where a tensor's elements are while `condition` holds.
struct TensorSource {
  std::string condition;
  std::string start;
  std::string units;         ///< How many bytes or entries there are. Empty if only the shape tells.
  bool has_entries = false;  ///< The bits are in the low end of wider integers.

  bool operator==(const TensorSource&) const = default;
};

/// An element type, and the condition on which the tensor has it. That is empty if it can have no other.
struct ElementChoice {
  std::string condition;
  ElementType type;
};

/// Appends the collections that decode a source, and notes for when they cannot. Types that are read alike share one.
void add_tensor_elements(pugi::xml_node expand, const TensorSource& source, const std::vector<ElementChoice>& choices,
                         const TensorCount& count, bool prefers_loops);
/// The same for elements that are shown as the type that `source.start` points to.
void add_declared_elements(pugi::xml_node expand, const TensorSource& source, const TensorCount& count);

}  // namespace dbgviz::natvis
