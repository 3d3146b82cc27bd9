#include "emit/python/catalog.h"

#include <algorithm>

#include "emit/python/evidence.h"
#include "emit/python/view_json.h"
#include "support/text.h"
#include "views/signatures.h"

namespace dbgviz {
namespace {

using nlohmann::json;

std::string dump(const json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/true, json::error_handler_t::replace);
}

json field_json(const FieldSchema& field) {
  json result;
  result["name"] = field.name;
  result["number"] = field.number;
  result["type"] = field.type;
  result["label"] = to_string(field.label);
  if (field.json_name) result["json_name"] = *field.json_name;
  if (!field.key.empty()) result["key"] = field.key;
  if (field.of != nullptr) result["of"] = field.of->name;
  if (field.packed) result["packed"] = true;
  if (field.debug_redact) result["debug_redact"] = true;
  if (field.default_value) result["default"] = *field.default_value;
  if (field.options_in_doubt) result["options_in_doubt"] = true;
  if (field.may_be_string) result["may_be_string"] = true;
  return result;
}

json message_json(const Message& message) {
  json result;
  result["name"] = message.name;
  result["file"] = message.file;
  result["lite"] = message.lite;
  result["metadata"] = json::array({message.metadata->offset(), message.metadata->type().name});
  if (const auto& set = message.extensions) result["extensions"] = json::array({set->offset(), set->type().name});
  result["fields"] = json::array();
  for (const MessageField& field : message.fields) {
    json& entry = result["fields"].emplace_back(field_json(field));
    if (field.storage) entry["offset"] = field.storage->offset();
    if (field.why_undecodable.empty()) {
      entry["storage"] = field.storage->type().name;
    } else {
      entry["undecodable"] = field.why_undecodable;
    }
    if (field.placeholder != nullptr) entry["placeholder"] = field.placeholder->name;
    if (field.accessor != lower_case(field.name)) entry["accessor"] = field.accessor;
    if (field.encoding_in_doubt) entry["encoding_in_doubt"] = true;
    if (field.has_bit) entry["has_bit"] = json::array({field.has_bit->word.offset(), field.has_bit->mask});
    if (field.hint_bit) entry["hint_bit"] = json::array({field.hint_bit->word.offset(), field.hint_bit->mask});
    if (field.oneof) entry["oneof"] = json::array({field.oneof->active_number.offset(), field.oneof->name});
  }
  return result;
}

void describe_names(const Enum& declared, json& result) {
  if (!declared.name.empty()) result["schema_name"] = declared.name;
  if (declared.is_closed) result["closed"] = true;
  if (!declared.json_names) {
    result["json_names_in_doubt"] = true;
  } else if (!declared.json_names->empty()) {
    result["json_names"] = *declared.json_names;
  }
}

void describe_enum(const Type& type, const Schema& schema, json& result) {
  const auto declared = schema.enums.find(&type);
  if (declared != schema.enums.end()) describe_names(declared->second, result);
  result["values"] = json::array();
  for (const auto& [name, value] : declared != schema.enums.end() ? declared->second.values : type.enumerators) {
    result["values"].push_back(
        json::array({name, type.is_signed ? json(value) : json(static_cast<std::uint64_t>(value))}));
  }
}

const char* kind_name(Type::Kind kind) {
  using enum Type::Kind;
  static const std::map<Type::Kind, const char*> kNames{
      {kBool, "bool"},   {kChar, "char"},       {kInteger, "int"},       {kFloat, "float"},  {kEnum, "enum"},
      {kArray, "array"}, {kPointer, "pointer"}, {kReference, "pointer"}, {kRecord, "record"}};
  return kNames.at(kind);
}

json type_json(const ShownType& shown, const Model& model, const Schema& schema, const PythonCode& code) {
  const Type& type = *shown.type;
  json result;
  result["size"] = shown.size;
  if (!shown.why_opaque.empty()) {
    result["kind"] = "opaque";
    result["reason"] = shown.why_opaque;
    return result;
  }
  result["kind"] = kind_name(type.kind);
  if (type.is_signed) result["signed"] = true;
  if (is_rare_float(type)) result["digits"] = type.digits;
  if (type.is(Type::Kind::kEnum)) describe_enum(type, schema, result);
  if (type.is(Type::Kind::kReference)) result["reference"] = true;
  if (type.is(Type::Kind::kArray)) result["length"] = type.length;
  if (const auto target = type.target != nullptr ? model.find(type.target->name) : model.end(); target != model.end()) {
    if (type.is(Type::Kind::kArray) || target->second.why_opaque.empty()) result["target"] = target->first;
  }
  if (schema.is_message_base(type)) result["message_base"] = true;
  if (shown.message != nullptr) result["message"] = message_json(*shown.message);
  if (shown.body) result["view"] = view_json(*shown.body, code);
  if (shown.is_polymorphic) result["polymorphic"] = true;
  if (shown.view() == nullptr) return result;
  const View& view = *shown.view()->view;
  result["view"]["origin"] = view.origin();
  if (!view.built_in || !view.module.empty()) result["view"]["depends_on_flags"] = true;
  return result;
}

void describe_expected(const ShownType& shown, const Shapes::Expected& expected, json& result) {
  if (expected.shape.empty()) return;
  result["shape"] = expected.shape;
  if (is_part(shown)) result["part"] = true;
  if (!expected.premises.is_null()) result["premises"] = expected.premises;
}

/// The name of the table that the view's `operation` role takes its signatures from, if it has one.
std::string signature_table(const ShownType& shown) {
  if (!shown.body || !shown.body->roles.contains("operation")) return "";
  const auto& entries = shown.body->roles.at("operation");
  const auto found = entries.find("signatures");
  return found == entries.end() ? "" : found->second.at(0).parts.at(0).literal;
}

}  // namespace

void Catalog::add(const Model& model, const Schema& schema, Program& program) {
  target_ = program.target();
  if (schema.protobuf_version) protobuf_version_ = schema.protobuf_version;
  for (std::string& name : program.inline_namespaces()) inline_namespaces_.insert(std::move(name));
  for (const Extension& extension : schema.extensions) {
    extensions_[extension.extendee].emplace(extension.number, dump(field_json(extension)));
    has_debug_redact_ |= extension.debug_redact;
  }
  structs_.merge(table_structs(program));
  if (own_schema_.empty()) own_schema_ = own_schema_summary(schema, program);
  if (!iterator_debug_level_) iterator_debug_level_ = iterator_debug_level(program);
  const auto shapes = shapes_.add(model, schema, program);
  const PythonCode code(target_);
  for (const auto& [name, shown] : model) {
    json described = type_json(shown, model, schema, code);
    if (shapes.contains(shown.type)) describe_expected(shown, shapes.at(shown.type), described);
    const std::string table = signature_table(shown);
    if (!table.empty() && !signatures_.contains(table)) signatures_[table] = signatures_json(table);
    const int detail = (shown.why_opaque.empty() ? 1 : 0) + (described.contains("target") ? 1 : 0) +
                       (shown.view() != nullptr ? 1 : 0) + (shown.message != nullptr ? 2 : 0) +
                       (shown.size > 1 ? 1 : 0);
    if (!types_.contains(name) || types_.at(name).detail < detail) types_[name] = {dump(described), detail};
    if (shown.is_root) roots_[name] = roots_[shown.type->full_name] = name;
    if (shown.is_variable) containers_[name] = containers_[shown.type->full_name] = name;
    if (shown.body && shown.body->roles.contains("trace")) traced_.insert(name);
    if (shown.message == nullptr) continue;
    messages_.emplace(shown.message->name, name);
    has_debug_redact_ |= std::ranges::any_of(shown.message->fields, &MessageField::debug_redact);
  }
}

std::string Catalog::types() const {
  std::string lines;
  for (const auto& [name, entry] : types_) lines += name + "\t" + entry.json + "\n";
  for (const auto& [extendee, by_number] : extensions_) {
    std::vector<std::string> fields;
    for (const auto& [number, field] : by_number) fields.push_back(field);
    lines += "extensions of " + extendee + "\t[" + join(fields, ",") + "]\n";
  }
  for (const auto& [table, text] : signatures_) lines.append("signatures of ").append(table + "\t").append(text + "\n");
  for (const auto& [key, text] : shapes_.all()) lines.append("shape of ").append(key + "\t").append(text + "\n");
  return lines;
}

std::string Catalog::index() const {
  json index;
  index["id"] = digest(types());
  index["inputs"] = inputs_;
  index["target"] = target_.triple;
  index["pointer_size"] = target_.pointer_size;
  index["byte_order"] = target_.big_endian ? "big" : "little";
  index["protobuf_version"] = protobuf_version_ ? json(*protobuf_version_) : json();
  index["inline_namespaces"] = inline_namespaces_;
  for (const auto& [name, layout] : structs_) index["structs"][name] = json::parse(layout);
  if (!own_schema_.empty()) index["own_schema"] = own_schema_;
  if (iterator_debug_level_) index["iterator_debug_level"] = *iterator_debug_level_;
  if (has_debug_redact_) index["has_debug_redact"] = true;
  if (!traced_.empty()) index["traced"] = traced_;
  index["roots"] = roots_;
  index["containers"] = containers_;
  index["messages"] = messages_;
  return dump(index);
}

}  // namespace dbgviz
