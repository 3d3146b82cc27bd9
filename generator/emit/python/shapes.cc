#include "emit/python/shapes.h"

#include <algorithm>
#include <deque>
#include <nlohmann/json.hpp>
#include <set>

#include "emit/python/premises.h"
#include "support/text.h"

namespace dbgviz {
namespace {

using nlohmann::json;

constexpr std::size_t kKeyLength = 10;

/// The members and bases that the expressions of views read.
struct Usage {
  std::map<const Type*, std::map<std::string, Field>> members;
  std::map<const Type*, std::map<const Type*, std::optional<std::int64_t>>> bases;
  std::set<const Type*> read_through_pointers;

  void note(const Expr& expr) {
    if (!expr.is(Expr::Kind::kMember) && !expr.is(Expr::Kind::kBase)) return;
    const Expr& object = expr.operand();
    if (object.is(Expr::Kind::kDeref) || object.is(Expr::Kind::kSubscript)) read_through_pointers.insert(object.type);
    if (expr.is(Expr::Kind::kMember)) {
      members[object.type][expr.text] = {expr.text, expr.type, expr.bit_offset, expr.bit_width};
    } else {
      bases[object.type][expr.type] = expr.text.empty() ? std::optional(expr.bit_offset) : std::nullopt;
    }
  }

  void note(const Body<ExprPtr>& body) {
    visit_expressions(body, [this](const Expr& expr) {
      note(expr);
      return true;
    });
  }
};

const char* compared_kind(const Type& type) {
  using enum Type::Kind;
  static const std::map<Type::Kind, const char*> kNames{
      {kBool, "bool"},   {kChar, "int"},        {kInteger, "int"},       {kFloat, "float"},  {kEnum, "enum"},
      {kArray, "array"}, {kPointer, "pointer"}, {kReference, "pointer"}, {kRecord, "record"}};
  return kNames.contains(type.kind) ? kNames.at(type.kind) : "";
}

/// As a debugger spells it, without template arguments. It is empty where debuggers differ.
std::string compared_name(const Type& type) {
  std::string name;
  for (const NameSegment& segment : type.path) {
    const bool is_last = &segment == &type.path.back();
    if (!is_last && !segment.arguments.empty()) return "";
    name += segment.identifier + (is_last ? "" : "::" + segment.inline_namespaces);
  }
  return name;
}

class ShapeWriter {
 public:
  ShapeWriter(Program& program, std::map<std::string, std::string>& shapes) : program_(program), shapes_(shapes) {}

  Usage usage;

  /// Even a member that no view reads shows that a class is not the one that the view was written for.
  void use_all_members(const Type& record) {
    for (const Field& field : until_answered(program_, [&] { return program_.fields(record); })) {
      if (!field.name.empty()) usage.members[&record][field.name] = field;
    }
  }

  std::string whole(const Type& type) {
    const std::string key = digest(type.name).substr(0, kKeyLength);
    if (started_.insert(&type).second) waiting_.emplace_back(&type, key);
    return key;
  }

  /// Only the message's own members are compared, since the release decides what is inside them.
  std::string of_message(const Type& record) {
    json shape = outline(record);
    shape["name"] = record.name;
    shape["members"] = json::object();
    for (const Field& field : until_answered(program_, [&] { return program_.fields(record); })) {
      const bool is_oneof = field.type->enclosing == &record && field.type->name.ends_with("Union");
      const std::string key = is_oneof ? of_message(*field.type) : store(outline_of_field(*field.type));
      if (!field.name.empty()) shape["members"][field.name] = {field.bit_offset, field.bit_width, key};
    }
    return store(shape);
  }

  json of_premises(const Premises& premises, const Schema& schema) {
    json result = json::object();
    for (const Type* type : premises.types) {
      result["shapes"][type->name] = whole(*type);
      const Enum* declared = schema.find_enum(*type);
      if (declared == nullptr) continue;
      json values = json::array();
      for (const auto& [name, value] : declared->values) values.push_back(json::array({name, value}));
      result["enums"][type->name] = json::array({declared->name, values});
    }
    std::set<std::string> messages;
    for (const Type* type : premises.messages) messages.insert(type->name);
    if (!messages.empty()) result["messages"] = messages;
    if (!premises.constants.empty()) result["constants"] = premises.constants;
    return result;
  }

  void finish() {
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const auto [type, key] = waiting_.front();
      json shape = shapes_.contains(key) ? json::parse(shapes_.at(key)) : json::object();
      shape.update(described(*type), /*merge_objects=*/true);
      shapes_[key] = text_of(shape);
    }
  }

 private:
  static std::string text_of(const json& shape) {
    return shape.dump(-1, ' ', /*ensure_ascii=*/true, json::error_handler_t::replace);
  }

  std::string store(const json& shape) {
    const std::string text = text_of(shape);
    return shapes_.emplace(digest(text).substr(0, kKeyLength), text).first->first;
  }

  static json outline(const Type& type) {
    json shape{{"kind", compared_kind(type)}};
    if (type.size > 0 && !type.is(Type::Kind::kReference)) shape["size"] = type.size;
    if (type.is_signed) shape["signed"] = true;
    if (!type.path.empty()) shape["name"] = compared_name(type);
    return shape;
  }

  /// A sub-message is compared when it is shown, so only its name matters here.
  json outline_of_field(const Type& type) {
    json shape = outline(type);
    if (type.is(Type::Kind::kPointer) && type.target->is(Type::Kind::kRecord))
      shape["target"] = store({{"kind", "record"}, {"name", compared_name(*type.target)}});
    return shape;
  }

  /// A class behind a pointer is compared when it is shown, unless a view reads its members from here.
  std::string of_target(const Type& indirect) {
    const Type& target = *indirect.target;
    if (!target.is(Type::Kind::kRecord) || indirect.is(Type::Kind::kArray)) return whole(target);
    return usage.read_through_pointers.contains(&target) ? whole(target) : store(outline(target));
  }

  json described(const Type& type) {
    json shape = outline(type);
    if (type.target != nullptr) shape["target"] = of_target(type);
    for (const auto& [name, value] : type.enumerators) shape["values"].push_back(json::array({name, value}));
    for (const auto& [name, field] : usage.members[&type]) {
      shape["members"][name] = {field.bit_offset, field.bit_width, whole(*field.type)};
    }
    for (const auto& [base, offset] : usage.bases[&type])
      shape["bases"][whole(*base)] = offset ? json(*offset) : json();
    return shape;
  }

  Program& program_;
  std::map<std::string, std::string>& shapes_;
  std::set<const Type*> started_;
  std::deque<std::pair<const Type*, std::string>> waiting_;
};

/// LLDB 19 may misplace `_impl_`, but is right about what is inside.
const Type& holder_of_fields(const Type& message, Program& program) {
  const std::vector<Field> own = until_answered(program, [&] { return program.fields(message); });
  const auto impl = std::ranges::find_if(own, holds_message_members);
  return impl != own.end() ? *impl->type : message;
}

}  // namespace

bool is_part(const ShownType& shown) {
  if (shown.message != nullptr || !shown.type->is(Type::Kind::kRecord)) return false;
  if (shown.view() == nullptr) return true;
  const Library library = library_of(*shown.type);
  if (library == Library::kProtobuf) return true;  // Even where a user has added its layout.
  return shown.view()->view->built_in &&
         (!shown.is_root || library == Library::kAbseil || contains(shown.type->name, "<"));
}

std::map<const Type*, Shapes::Expected> Shapes::add(const Model& model, const Schema& schema, Program& program) {
  ShapeWriter writer(program, shapes_);
  std::map<const Type*, Expected> found;
  for (const auto& [name, shown] : model) {
    if (shown.body && shown.size > 0) writer.usage.note(*shown.body);
    if (const json premises = writer.of_premises(premises_of(shown, schema), schema); !premises.empty())
      found[shown.type].premises = premises;
    if (shown.message != nullptr) {
      found[shown.type].shape = writer.of_message(holder_of_fields(*shown.type, program));
      for (const MessageField& field : shown.message->fields) {
        if (shown.message->lite && field.type == "enum" && field.of != nullptr)
          found[field.of].shape = writer.whole(*field.of);
      }
    } else if (shown.body && shown.size > 0) {
      if (shown.view() != nullptr && !shown.view()->view->built_in) writer.use_all_members(*shown.type);
      // Of a message's containers, only those that a variable can hold are ever compared.
      if (shown.needed_by == nullptr || shown.is_root) found[shown.type].shape = writer.whole(*shown.type);
    }
  }
  writer.finish();
  return found;
}

}  // namespace dbgviz
