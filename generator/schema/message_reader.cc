#include "schema/message_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "schema/quoted_fields.h"
#include "support/error.h"
#include "support/text.h"

namespace dbgviz {
namespace {

std::string without_final_underscore(const std::string& name) {
  return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

const Type* argument_type(const Type& instance, std::size_t index) {
  if (instance.path.empty() || index >= instance.path.back().arguments.size()) return nullptr;
  return instance.path.back().arguments[index].type;
}

/// The type of the values in a pointer, a repeated field or a map, or else the holder itself.
const Type* value_type(const Type& holder, Label label) {
  if (label == Label::kSingle) return holder.is(Type::Kind::kPointer) ? holder.target : &holder;
  if (label == Label::kRepeated) return argument_type(holder, 0);
  // The key and the value may follow an argument for the entry, which need not be a type.
  const Type* last = nullptr;
  for (std::size_t i = 1; argument_type(holder, i) != nullptr; ++i) last = argument_type(holder, i);
  return last;
}

std::string_view body_of(std::span<const Definition> accessors, const std::string& name) {
  const auto found = std::ranges::find(accessors, name, &Definition::name);
  return found != accessors.end() ? found->body : std::string_view();
}

bool is_named(const Declaration& declaration) {
  return declaration.type == "group" || declaration.type.starts_with('.');
}

class MessageReader {
 public:
  MessageReader(Program& program, const Type& type, const GeneratedFile& file)
      : program_(program), type_(type), file_(file), source_(program.source_of(type)), name_(message_name(source_)) {
    index_members();
  }

  Message read(std::map<const Type*, std::string>& enum_names) {
    const auto quoted = quoted_fields(source_.text);
    if (!quoted) throw UnknownShape{"the comments in its class do not declare its fields"};
    Message message{&type_, name_, file_.proto_name(), false, {}, std::nullopt, std::nullopt};
    message.lite = contains(before(source_.text, "{"), "::MessageLite");
    Batch batch;
    batch.attempt([&] {
      if (const auto metadata = program_.member(type_, "_internal_metadata_")) message.metadata = {{*metadata}};
    });
    for (const QuotedField& each : *quoted) {
      batch.attempt([&] {
        const MessageField& field = message.fields.emplace_back(read_field(each));
        if (field.type == "enum" && field.of != nullptr) enum_names[field.of] = each.declaration.type.substr(1);
      });
    }
    batch.finish();
    if (!message.metadata) throw UnknownShape{"its class has no member '_internal_metadata_'"};
    const bool is_a_field = std::ranges::count(message.fields, "_extensions", &MessageField::accessor) != 0;
    if (members_.contains("_extensions_") && !is_a_field) message.extensions = members_.at("_extensions_");
    std::ranges::sort(message.fields, {}, &MessageField::number);
    return message;
  }

 private:
  /// Members sit in the class or in its `_impl_`, and those of a oneof in a union there.
  void index_members() {
    MemberPath prefix;
    for (const Field& field : program_.fields(type_)) {
      if (holds_message_members(field)) prefix.steps.push_back(field);
    }
    for (const Field& field : program_.fields(prefix.steps.empty() ? type_ : prefix.type())) {
      MemberPath path = prefix;
      path.steps.push_back(field);
      members_.emplace(field.name, path);
      if (field.type->enclosing == nullptr || !field.type->identifier().ends_with("Union")) continue;
      for (const Field& alternative : program_.fields(*field.type)) {
        oneof_members_.emplace(alternative.name, path).first->second.steps.push_back(alternative);
      }
    }
  }

  static const MemberPath& member(const std::map<std::string, MemberPath>& members, const std::string& name) {
    const auto found = members.find(name);
    if (found == members.end()) throw UnknownShape{"its class has no member '" + name + "'"};
    return found->second;
  }

  MessageField read_field(const QuotedField& quoted) {
    const Declaration& declaration = quoted.declaration;
    MessageField field;
    field.name = declaration.name;
    field.number = declaration.number;
    field.type = declaration.type;
    field.key = declaration.key;
    field.accessor = quoted.accessor;
    if (declaration.label == "repeated") field.label = Label::kRepeated;
    if (!declaration.key.empty()) field.label = Label::kMap;
    if (declaration.options.contains("default")) field.default_value = declaration.options.at("default");
    if (declaration.options.contains("json_name")) {
      std::string_view literal = declaration.options.at("json_name");
      field.json_name = take_literal(literal);
    }
    try {
      read_presence(field);
      read_storage(declaration, field);
    } catch (const UnknownShape& shape) {
      field.why_undecodable = shape.reason;
    }
    if (is_named(declaration)) read_named_type(quoted, field);
    read_encoding(declaration, field);
    field.debug_redact = is_redacted(declaration);
    return field;
  }

  /// The descriptor is the better witness, since protoc cuts a comment's options at the first line break.
  [[nodiscard]] bool is_redacted(const Declaration& declaration) const {
    if (const FieldDescription* described = file_.describe(name_, declaration.number)) return described->debug_redact;
    const auto option = declaration.options.find("debug_redact");
    return option != declaration.options.end() && option->second == "true";
  }

  /// Only a bit that a `has_` accessor tests means presence. Others are hints, set by any mutable access.
  void read_presence(MessageField& field) const {
    const auto accessors = file_.accessors(type_.identifier(), field.number);
    if (field.accessor.empty() || accessors.empty()) throw UnknownShape{"the header does not define its accessors"};
    std::string_view test = body_of(accessors, "_internal_has_" + field.accessor);
    if (test.empty()) test = body_of(accessors, "has_" + field.accessor);
    if (const auto index = leading_number(after(body_of(accessors, "set_has_" + field.accessor), "_oneof_case_["))) {
      const std::string name(before(trim(after(test, "return ")), "_case()"));
      field.oneof = Oneof{{member(members_, "_oneof_case_"), static_cast<int>(*index)}, name};
    } else if (test.empty()) {
      for (const Definition& accessor : accessors) {
        if (!field.hint_bit) field.hint_bit = bit_in(accessor.body);
      }
    } else {
      field.has_bit = bit_in(test);
      const bool is_set_when_the_pointer_is = contains(test, "internal_default_instance()");
      if (!field.has_bit && !is_set_when_the_pointer_is) throw UnknownShape{"its presence is tested in an unknown way"};
    }
  }

  /// The first has-bit that an accessor's body names.
  [[nodiscard]] std::optional<HasBit> bit_in(std::string_view body) const {
    body = after(body, "_has_bits_[");
    const auto word = leading_number(body);
    const auto mask = leading_number(body.substr(std::min(body.size(), body.find("0x"))));
    if (!word || !mask) return std::nullopt;
    MemberPath array = member(members_, "_has_bits_");
    const auto& words = program_.fields(array.type());
    if (words.size() != 1) throw UnknownShape{"its has-bit is in an unknown type, " + array.type().name};
    array.steps.push_back(words.front());
    return HasBit{{array, static_cast<int>(*word)}, static_cast<std::uint32_t>(*mask)};
  }

  void read_storage(const Declaration& declaration, MessageField& field) {
    MemberPath storage = member(field.oneof ? oneof_members_ : members_, field.accessor + "_");
    if (field.oneof) field.oneof->name = without_final_underscore(storage.steps.rbegin()[1].name);
    // It only keeps the linker from needing the elements' class.
    if (storage.type().identifier() == "WeakRepeatedPtrField") {
      if (const auto list = program_.member(storage.type(), "weak")) storage.steps.push_back(*list);
      field.placeholder = weak_placeholder();
    }
    field.storage = storage;
    const Type& stored = storage.type();
    const bool is_string = declaration.type == "string" || declaration.type == "bytes";
    const bool is_plausible = field.label != Label::kSingle ? stored.is(Type::Kind::kRecord)
                              : is_string                   ? !stored.is_arithmetic()
                              : is_named(declaration)       ? stored.is_scalar()
                                                            : stored.is_arithmetic();
    if (!is_plausible) throw UnknownShape{"it is stored in an unknown way, as " + stored.name};
  }

  void read_named_type(const QuotedField& quoted, MessageField& field) {
    const Type* of = field.why_undecodable.empty() ? value_type(field.storage->type(), field.label) : nullptr;
    // Enums are stored as int, and implicitly weak messages as their base class.
    const bool is_generated = of != nullptr && GeneratedFile::is_generated(program_.source_of(*of).file_text);
    const bool is_held_as_base = of != nullptr && !is_generated && of->is(Type::Kind::kRecord);
    if (!is_generated) of = quoted.setter_type.empty() ? type_from_mutator(field) : enum_type(quoted, field);
    if (is_held_as_base && field.label == Label::kSingle) field.placeholder = weak_placeholder();
    if (of != nullptr && (of->is(Type::Kind::kEnum) || of->is(Type::Kind::kRecord))) field.of = of;
    if (field.of == nullptr && field.why_undecodable.empty())
      field.why_undecodable = "its accessors do not name its type";
    const bool is_enum = field.of != nullptr ? field.of->is(Type::Kind::kEnum) : !quoted.setter_type.empty();
    if (field.type != "group") field.type = is_enum ? "enum" : "message";
  }

  [[nodiscard]] const Type* weak_placeholder() const {
    const auto& records = program_.defined_records();
    const auto found = std::ranges::find_if(
        records, [](const Type* record) { return record->name.ends_with("protobuf::internal::ImplicitWeakMessage"); });
    return found != records.end() ? *found : nullptr;
  }

  /// One field's getter may overload another's mutator, so the object's `qualifier` matters.
  const Type* result_of(std::string_view qualifier, const std::string& call) {
    return program_.find_type(fmt::format("decltype((({} {}*)0)->{})", qualifier, type_.name, call));
  }

  const Type* type_from_mutator(const MessageField& field) {
    const Type* pointer = result_of("", "mutable_" + field.accessor + "()");
    if (pointer == nullptr || pointer->target == nullptr) return nullptr;
    return value_type(*pointer->target, field.label);
  }

  /// The header hides macros such as `major` from its own code, but not from a probe.
  const Type* enum_type(const QuotedField& quoted, const MessageField& field) {
    const Type* returned = result_of("const", field.accessor + (field.label == Label::kRepeated ? "(0)" : "()"));
    return returned != nullptr ? returned : program_.find_type(quoted.setter_type);
  }

  void read_encoding(const Declaration& declaration, MessageField& field) const {
    const FieldDescription* described = file_.describe(name_, field.number);
    if (file_.description() && (described == nullptr || described->name != field.name)) {
      throw InputError({source_.file, source_.line},
                       fmt::format("{}.{} is not in the descriptor of {}", name_, field.name, file_.proto_name()),
                       "the header and the descriptor come from different schemas: run protoc again");
    }
    if (field.label == Label::kMap) return;
    if (field.type == "message") {
      const auto delimited = described != nullptr ? std::optional(type_keyword(described->type) == "group")
                                                  : file_.is_delimited(type_.identifier(), field.number);
      field.encoding_in_doubt = !delimited;
      if (delimited.value_or(false)) field.type = "group";
    }
    const bool packable =
        field.type != "message" && field.type != "group" && field.type != "string" && field.type != "bytes";
    if (field.label != Label::kRepeated || !packable) return;
    if (described != nullptr) {
      field.packed = described->packed;
    } else if (declaration.options.contains("packed")) {
      field.packed = declaration.options.at("packed") == "true";
    } else {
      field.packed = file_.packs_by_default();
    }
  }

  Program& program_;
  const Type& type_;
  const GeneratedFile& file_;
  SourceSpan source_;
  std::string name_;
  std::map<std::string, MemberPath> members_;
  std::map<std::string, MemberPath> oneof_members_;
};

}  // namespace

std::string message_name(const SourceSpan& source) {
  return std::string(before(after(before(source.text, "{"), "@@protoc_insertion_point(class_definition:"), ")"));
}

Message read_message(Program& program, const Type& type, const GeneratedFile& file,
                     std::map<const Type*, std::string>& enum_names) {
  return MessageReader(program, type, file).read(enum_names);
}

}  // namespace dbgviz
