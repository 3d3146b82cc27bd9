#include "schema/schema.h"

namespace dbgviz {

std::int64_t MemberPath::offset() const {
  std::int64_t total = 0;
  for (const Field& step : steps) total += step.offset();
  return total;
}

std::string MemberPath::spelling() const {
  std::string text;
  for (const Field& step : steps) text += (text.empty() ? "" : ".") + step.name;
  return text;
}

const Message* Schema::message(const Type& type) const {
  const auto found = messages.find(&type);
  return found != messages.end() ? &found->second : nullptr;
}

const Enum* Schema::find_enum(const Type& type) const {
  if (enums.contains(&type)) return &enums.at(&type);
  return spare_enums.contains(&type) ? &spare_enums.at(&type) : nullptr;
}

bool Schema::is_generated(const Type& type) const {
  return messages.contains(&type) || undecodable_messages.contains(&type);
}

bool Schema::is_message_base(const Type& type) const {
  return type.path.size() >= 2 && type.path[type.path.size() - 2].identifier == "protobuf" &&
         (type.identifier() == "Message" || type.identifier() == "MessageLite") && !is_generated(type);
}

bool holds_message_members(const Field& member) {
  return member.name == "_impl_" && member.type->identifier() == "Impl_" && member.type->enclosing != nullptr;
}

std::string to_string(Label label) {
  if (label == Label::kMap) return "map";
  return label == Label::kRepeated ? "repeated" : "single";
}

}  // namespace dbgviz
