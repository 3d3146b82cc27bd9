#pragma once

#include "resolve/message_fields.h"
#include "resolve/resolver.h"

namespace dbgviz {

/// All that the emitters know of one type.
struct ShownType {
  const Type* type = nullptr;
  std::int64_t size = 0;
  const Message* message = nullptr;
  const UndecodableMessage* undecodable_message = nullptr;  ///< Then the type is opaque.
  const Resolution* resolution = nullptr;                   ///< Of a class.
  std::optional<Body<ExprPtr>> body;    ///< The view's, with the class's plain fields where they are shown.
  std::vector<MessageRow> field_items;  ///< A message's fields.
  std::string why_opaque;
  bool is_root = false;
  bool is_polymorphic = false;
  bool is_variable = false;  ///< The inputs use it, so `viz` may be asked about it, though it gets no printer.
  const Message* needed_by = nullptr;  ///< A message that cannot be read without this type.

  [[nodiscard]] const ResolvedView* view() const {
    return resolution != nullptr && resolution->chosen ? &*resolution->chosen : nullptr;
  }
};

/// The types that get a printer and all that their children can be, by name.
using Model = std::map<std::string, ShownType>;

Model build_model(Resolver& resolver);

}  // namespace dbgviz
