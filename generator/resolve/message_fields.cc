#include "resolve/message_fields.h"

#include <algorithm>

namespace dbgviz {

const MessageField* find_field(const Message* message, const std::string& name) {
  if (message == nullptr) return nullptr;
  const auto found = std::ranges::find(message->fields, name, &MessageField::name);
  return found != message->fields.end() ? &*found : nullptr;
}

ExprPtr MessageFields::follow(ExprPtr object, const MemberPath& path) {
  for (const Field& step : path.steps) object = build_.member(object, step);
  return object;
}

ExprPtr MessageFields::read(const ExprPtr& message, const Word& word) {
  return build_.subscript(follow(message, word.array), build_.integer(word.index));
}

ExprPtr MessageFields::value(const ExprPtr& message, const MessageField& field) {
  ExprPtr stored = follow(message, field.storage);
  if (field.label != Label::kSingle) return stored;
  if (field.of == nullptr) return stored->type->is(Type::Kind::kPointer) ? build_.deref(stored) : stored;
  if (field.type == "enum") return build_.cast(*field.of, stored);
  return stored->type->target == field.of ? stored : build_.cast(program_.pointer_to(*field.of), stored);
}

ExprPtr MessageFields::is_set(const ExprPtr& message, const MessageField& field) {
  if (field.oneof) return build_.binary("==", read(message, field.oneof->active_number), build_.integer(field.number));
  if (field.has_bit) {
    const ExprPtr mask = Builder::integer(field.has_bit->mask, build_.fundamental("uint32_t"));
    return build_.condition(build_.binary("&", read(message, field.has_bit->word), mask));
  }
  const ExprPtr stored = follow(message, field.storage);
  if (stored->type->is(Type::Kind::kRecord)) return build_.condition(operations_.size(stored));
  if (!stored->type->is(Type::Kind::kFloat)) return build_.condition(stored);
  // By bits, since -0.0 is set.
  const Type& bits = build_.fundamental(stored->type->size == 4 ? "uint32_t" : "uint64_t");
  return build_.condition(build_.deref(build_.cast(program_.pointer_to(bits), build_.address_of(stored))));
}

std::vector<Group<ExprPtr>> MessageFields::items(const Message& message) {
  const ExprPtr self = Builder::self(*message.type);
  std::vector<Group<ExprPtr>> found;
  Batch batch;
  for (const MessageField& field : message.fields) {
    batch.attempt([&] {
      if (field.debug_redact) {
        found.push_back({"redacted", field.name, {{"when", is_set(self, field)}}, {}});
        return;
      }
      ExprPtr shown = value(self, field);
      if (shown->type->is(Type::Kind::kPointer)) shown = build_.deref(shown);
      found.push_back({"item", field.name, {{"when", is_set(self, field)}, {"value", operations_.unwrap(shown)}}, {}});
    });
  }
  batch.attempt([&] { add_extras(message, found); });
  batch.finish();
  return found;
}

void MessageFields::add_extras(const Message& message, std::vector<Group<ExprPtr>>& items) {
  const ExprPtr self = Builder::self(*message.type);
  if (message.extensions) items.push_back({"detail", "extensions", {{"value", follow(self, *message.extensions)}}, {}});
  const ExprPtr metadata = follow(self, *message.metadata);
  const auto& view = resolver_.resolve(*metadata->type).chosen;
  if (!view || !view->body.roles.contains("metadata")) return;
  for (const auto& [runtime, cases] : view->body.roles.at("metadata")) {
    if ((runtime == "lite") != message.lite || cases.size() != 1 || !cases[0].when || !cases[0].value) continue;
    const ExprPtr when = substitute(*cases[0].when, metadata, nullptr);
    items.push_back({"detail",
                     "unknown",
                     {{"when", when}, {"value", substitute(cases[0].value->expression, metadata, nullptr)}},
                     {}});
  }
}

}  // namespace dbgviz
