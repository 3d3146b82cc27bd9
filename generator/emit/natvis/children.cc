#include "emit/natvis/children.h"

#include "emit/natvis/markup.h"
#include "resolve/operations.h"

namespace dbgviz::natvis {
namespace {

class GroupWriter {
 public:
  GroupWriter(const Group<ExprPtr>& group, ExpressionWriter& writer) : group_(group), writer_(writer) {}

  void add_to(pugi::xml_node expand, const std::string& condition) {
    const bool is_keyed = has("key");
    if (group_.kind == "item") {
      add_item(expand, group_.name, shown("value"), condition);
    } else if (group_.kind == "detail") {
      make_optional(add_item(expand, "[" + group_.name + "]", shown("value"), condition));
    } else if (group_.kind == "inline") {
      add(expand, "ExpandedItem", code("value"), condition);
    } else if (group_.kind == "array" && !is_keyed) {
      add_array(expand, condition);
    } else if (group_.kind == "tree") {
      add_tree(add(expand, "TreeItems", "", condition));
    } else if (group_.kind == "walk") {
      throw Inexpressible{"natvis cannot walk a " + group_.name};
    } else {
      add_loop(make_optional(add(expand, "CustomListItems", "", condition)));
    }
  }

 private:
  [[nodiscard]] bool has(const std::string& key) const { return group_.find(key) != nullptr; }
  [[nodiscard]] const Expr& expr(const std::string& key) const { return **group_.find(key); }
  std::string code(const std::string& key) { return writer_.write(expr(key)); }
  std::string shown(const std::string& key) { return formatted(expr(key), group_.format, writer_); }

  void add_array(pugi::xml_node expand, const std::string& condition) {
    writer_.variables = {{"i", "$i"}};
    const auto contiguous = find_contiguous(*group_.find("element"));
    // VS Code shows addresses for ArrayItems of class type.
    const bool is_plain = contiguous && !contiguous->indirect && expr("element").type->is_arithmetic() &&
                          group_.format.name.empty() && !expr("element").is(Expr::Kind::kOperation);
    const pugi::xml_node items = add(expand, is_plain ? "ArrayItems" : "IndexListItems", "", condition);
    add(items, "Size", code("count"));
    add(items, is_plain ? "ValuePointer" : "ValueNode",
        is_plain ? writer_.start_of(*contiguous->elements) : shown("element"));
  }

  void add_element(pugi::xml_node parent, const char* tag, const std::string& condition = "") {
    pugi::xml_node element = add(parent, tag, shown("element"), condition);
    if (has("key")) element.prepend_attribute("Name") = ("[{" + code("key") + "}]").c_str();
  }

  void add_tree(pugi::xml_node tree) {
    if (has("size")) add(tree, "Size", code("size"));
    add(tree, "HeadPointer", code("root"));
    writer_.variables = {{"node", "this"}, {"this", ""}};
    add(tree, "LeftPointer", code("left"));
    add(tree, "RightPointer", code("right"));
    add_element(tree, "ValueNode");
  }

  void add_loop(pugi::xml_node list) {
    writer_.variables = {{"i", kIndex}, {"node", kNode}};
    add_variable(list, kIndex, "0");
    const bool is_chain = group_.kind == "chain";
    if (is_chain) {
      const Expr& first = expr("first");
      const bool is_named = first.is(Expr::Kind::kCast);
      add_variable(list, kNode,
                   "(" + writer_.spelling(*first.type, is_named ? first.dependence : Dependence{true, ""}) + ")0");
    }
    const std::string bound = is_chain ? "buckets" : "count";
    const pugi::xml_node loop =
        add(list, "Loop", "", kIndex + (" < " + (has(bound) ? writer_.operand(expr(bound)) : "1")));
    if (is_chain) {
      add_bucket(loop);
    } else {
      add_element(loop, "Item", has("used") ? code("used") : "");
    }
    add(loop, "Exec", kIndex + std::string("++"));
  }

  void add_bucket(pugi::xml_node bucket) {
    if (has("nested.when")) {
      add_note(add(bucket, "If", "", code("nested.when")), "[...]", "natvis cannot walk a bucket that is a tree");
      bucket = add(bucket, "Else");
    }
    const std::string node = kNode;
    add(bucket, "Exec", node + " = " + code("first"));
    const pugi::xml_node loop =
        add(bucket, "Loop", "", both(node + " != 0", has("end") ? node + " != " + writer_.operand(expr("end")) : ""));
    add_element(loop, "Item");
    add(loop, "Exec", node + " = " + code("next"));
  }

  const Group<ExprPtr>& group_;
  ExpressionWriter& writer_;
};

}  // namespace

std::string formatted(const Expr& expr, const Format& format, ExpressionWriter& writer) {
  const bool by_name = expr.type->is(Type::Kind::kEnum) && (format.name.starts_with("enum") || format.name == "labels");
  const char* specifier = format.name == "hex" ? ",x" : format.name == "text" ? ",sb" : by_name ? ",en" : "";
  return writer.write(expr) + specifier;
}

void add_row(pugi::xml_node expand, const MessageRow& row, ExpressionWriter& writer) {
  const Note* note = std::get_if<Note>(&row);
  if (note == nullptr) {
    add_children(expand, std::get<Group<ExprPtr>>(row), "", writer);
    return;
  }
  try {
    add_note(expand, note->name, note->text, note->when ? writer.conjunct(*note->when) : "");
  } catch (const Inexpressible& why) {
    add_note(expand, note->name, why.reason);
  }
}

void add_children(pugi::xml_node expand, const Group<ExprPtr>& group, const std::string& guard,
                  ExpressionWriter& writer) {
  std::string condition = guard;
  pugi::xml_document draft;
  try {
    if (const ExprPtr* when = group.find("when")) condition = both(guard, writer.conjunct(**when));
    GroupWriter(group, writer).add_to(draft, condition);
    expand.append_copy(draft.first_child());
  } catch (const Inexpressible& why) {
    add_note(expand, group.kind == "item" ? group.name : "[...]", why.reason, condition);
  }
  writer.variables.clear();
}

}  // namespace dbgviz::natvis
