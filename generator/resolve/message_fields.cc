#include "resolve/message_fields.h"

#include <algorithm>

namespace dbgviz {
namespace {

const MemberPath& storage_of(const MessageField& field) {
  if (field.why_undecodable.empty()) return *field.storage;
  throw Mismatch{"the field '" + field.name + "' cannot be decoded: " + field.why_undecodable};
}

}  // namespace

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

ExprPtr MessageFields::masked(const ExprPtr& message, const HasBit& bit) {
  return build_.binary("&", read(message, bit.word), Builder::integer(bit.mask, build_.fundamental("uint32_t")));
}

ExprPtr MessageFields::value(const ExprPtr& message, const MessageField& field) {
  ExprPtr stored = follow(message, storage_of(field));
  if (field.label != Label::kSingle) return stored;
  if (field.of == nullptr) return stored->type->is(Type::Kind::kPointer) ? build_.deref(stored) : stored;
  if (field.type == "enum") return build_.cast(*field.of, stored);
  return stored->type->target == field.of ? stored : build_.cast(program_.pointer_to(*field.of), stored);
}

ExprPtr MessageFields::is_set(const ExprPtr& message, const MessageField& field) {
  if (field.oneof) return build_.binary("==", read(message, field.oneof->active_number), build_.integer(field.number));
  if (field.has_bit) return build_.condition(masked(message, *field.has_bit));
  const ExprPtr stored = follow(message, storage_of(field));
  if (stored->type->is(Type::Kind::kRecord)) return build_.condition(operations_.size(stored));
  if (!stored->type->is(Type::Kind::kFloat)) return build_.condition(stored);
  // By bits, since -0.0 is set.
  const Type& bits = build_.fundamental(stored->type->size == 4 ? "uint32_t" : "uint64_t");
  return build_.condition(build_.deref(build_.cast(program_.pointer_to(bits), build_.address_of(stored))));
}

std::vector<MessageRow> MessageFields::items(const Message& message) {
  const ExprPtr self = Builder::self(*message.type);
  std::vector<MessageRow> found;
  Batch batch;
  for (const MessageField& field : message.fields) batch.attempt([&] { add_field(self, field, found); });
  batch.attempt([&] { add_extras(message, found); });
  batch.finish();
  return found;
}

void MessageFields::add_field(const ExprPtr& self, const MessageField& field, std::vector<MessageRow>& items) {
  if (!field.why_undecodable.empty()) {
    const ExprPtr hint = field.hint_bit ? build_.condition(masked(self, *field.hint_bit)) : nullptr;
    const ExprPtr may_be_set = field.oneof || field.has_bit ? is_set(self, field) : hint;
    items.emplace_back(Note{field.name, "<not shown: " + field.why_undecodable + ">", may_be_set});
    return;
  }
  const ExprPtr when = is_set(self, field);
  if (field.debug_redact) {
    items.emplace_back(Note{field.name, "[REDACTED]", when});
  } else {
    ExprPtr shown = value(self, field);
    if (shown->type->is(Type::Kind::kPointer)) shown = build_.deref(shown);
    add_value(field, operations_.unwrap(shown), when, items);
  }
  if (!field.hint_bit) return;
  const ExprPtr is_clear = build_.binary("==", masked(self, *field.hint_bit), build_.integer(0));
  items.emplace_back(Note{"[skipped " + field.name + "]", "<protobuf does not serialize it, as its hint bit is clear>",
                          build_.binary("&&", is_clear, when)});
}

void MessageFields::add_value(const MessageField& field, const ExprPtr& value, const ExprPtr& when,
                              std::vector<MessageRow>& items) {
  Group<ExprPtr> item{"item", field.name, {{"when", when}, {"value", value}}, {}};
  if (field.label == Label::kSingle && field.type == "bytes") item.format.name = "bytes";
  if (field.label != Label::kMap && field.type == "string") item.format.name = kUtf8Format;
  if (field.label == Label::kRepeated && field.type == "enum" && field.of != nullptr) {
    const ExprPtr i = Builder::variable("i", build_.fundamental("int"));
    item.expressions["element"] = build_.cast(*field.of, operations_.element(value, i));
  }
  // A map is usually its table, and rarely a list whose classes the debug info may lack. Each gets an item.
  const auto& view = resolver_.resolve(*value->type).chosen;
  if (field.label == Label::kMap && view && !view->body.value.empty()) {
    const Case<ExprPtr>& usual = view->body.value.front();
    const ExprPtr is_usual = substitute(*usual.when, value, nullptr);
    const ExprPtr table = operations_.unwrap(substitute(usual.value->expression, value, nullptr));
    const ExprPtr is_filled = build_.binary("&&", operations_.size(table), is_usual);
    items.emplace_back(Group<ExprPtr>{"item", field.name, {{"when", is_filled}, {"value", table}}, {}});
    item.expressions["when"] = build_.unary("!", is_usual);
  }
  items.emplace_back(std::move(item));
}

/// Reads the one word of `inherited` by its offset. Its owner is `MessageLite`, which only protobuf's own debug info
/// describes, and every ABI puts the word right after the vtable pointer.
ExprPtr MessageFields::by_offset(const ExprPtr& expr, const ExprPtr& inherited) {
  const auto& words = program_.fields(*inherited->type);
  const bool is_after_vtable = inherited->bit_offset == std::int64_t{8} * program_.target().pointer_size;
  const auto& own = program_.fields(*inherited->operand().type);
  if (words.size() != 1 || !is_after_vtable || std::ranges::count(own, inherited->text, &Field::name) != 0) return expr;
  const ExprPtr self = build_.address_of(inherited->operands.front());
  const ExprPtr word = build_.subscript(build_.cast(program_.pointer_to(*words.front().type), self), build_.integer(1));
  return replace(expr, *build_.member(inherited, words.front()), word);
}

void MessageFields::add_extras(const Message& message, std::vector<MessageRow>& items) {
  const ExprPtr self = Builder::self(*message.type);
  if (message.extensions) {
    items.emplace_back(Group<ExprPtr>{"detail", "extensions", {{"value", follow(self, *message.extensions)}}, {}});
  }
  const ExprPtr metadata = follow(self, *message.metadata);
  const auto& view = resolver_.resolve(*metadata->type).chosen;
  if (!view || !view->body.roles.contains("metadata")) return;
  for (const auto& [runtime, cases] : view->body.roles.at("metadata")) {
    if ((runtime == "lite") != message.lite || cases.size() != 1 || !cases[0].when || !cases[0].value) continue;
    const ExprPtr when = by_offset(substitute(*cases[0].when, metadata, nullptr), metadata);
    const ExprPtr unknown = by_offset(substitute(cases[0].value->expression, metadata, nullptr), metadata);
    Group<ExprPtr> row{"detail", "unknown", {{"when", when}, {"value", unknown}}, {}};
    // The lite runtime keeps them as they came.
    if (message.lite) row = {"item", "[unknown]", row.expressions, {"bytes"}};
    items.emplace_back(std::move(row));
  }
}

}  // namespace dbgviz
