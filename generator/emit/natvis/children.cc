#include "emit/natvis/children.h"

#include "emit/natvis/conditions.h"
#include "emit/natvis/formats.h"
#include "emit/natvis/markup.h"
#include "resolve/operations.h"
#include "support/text.h"

namespace dbgviz::natvis {
namespace {

class GroupWriter {
 public:
  GroupWriter(const Group<ExprPtr>& group, Resolver& resolver, ExpressionWriter& writer)
      : group_(group), resolver_(resolver), writer_(writer) {}

  void add_to(pugi::xml_node expand, const std::string& condition) {
    require_no_secrets(group_.format);
    const bool is_keyed = has("key");
    if (group_.kind == "item") {
      add_named(expand, condition);
    } else if (group_.kind == "detail") {
      const bool is_count = group_.format.name.empty() && (group_.name == "size" || group_.name == "capacity") &&
                            expr("value").type->is_integral();
      make_optional(add_item(expand, "[" + group_.name + "]",
                             is_count ? writer_.signed_number(expr("value")) : shown("value"), condition));
    } else if (group_.kind == "inline") {
      const pugi::xml_node item = add(expand, "ExpandedItem", code("value"), condition);
      if (has("when") && casts_to_rare_class(expr("value"))) optional_without_fallback(item);
    } else if (group_.kind == "array" && !is_keyed) {
      add_array(expand, condition);
    } else if (group_.kind == "tree") {
      add_tree(add(expand, "TreeItems", "", condition));
    } else if (group_.kind == "walk") {
      throw Inexpressible{"natvis cannot walk a " + group_.name};
    } else {
      add_loop(optional_without_fallback(add(expand, "CustomListItems", "", condition)));
    }
  }

 private:
  [[nodiscard]] bool has(const std::string& key) const { return group_.find(key) != nullptr; }
  [[nodiscard]] const Expr& expr(const std::string& key) const { return **group_.find(key); }
  std::string code(const std::string& key) { return writer_.write(expr(key)); }
  std::string shown(const std::string& key) { return formatted(*group_.find(key), group_.format, resolver_, writer_); }

  pugi::xml_node optional_without_fallback(pugi::xml_node element) {
    return writer_.has_fallback ? element : make_optional(element);
  }

  /// Bytes and repeated enums need more than their class shows. VS Code skips a `Synthetic`, so it gets a plain item as
  /// well, which WinDbg leaves out as the second of its name.
  void add_named(pugi::xml_node expand, const std::string& condition) {
    const ExprPtr& value = *group_.find("value");
    const ExprPtr size =
        group_.format.name == "bytes" || has("element") ? find_size(value, resolver_, writer_) : nullptr;
    if (size) {
      pugi::xml_node synthetic = make_optional(add(expand, "Synthetic", "", condition));
      synthetic.prepend_attribute("Name") = printable(group_.name).c_str();
      has("element") ? add_enumerators(synthetic, *size) : add_bytes(synthetic, value, *size);
      if (writer_.is_for_microsoft()) return;
    }
    add_item(expand, group_.name, shown("value"), condition);
  }

  void add_enumerators(pugi::xml_node synthetic, const Expr& size) {
    add(synthetic, "DisplayString", "size={" + writer_.signed_number(size) + "}");
    const pugi::xml_node items = add(add(synthetic, "Expand"), "IndexListItems");
    add(items, "Size", writer_.write(size));
    writer_.variables = {{"i", "$i"}};
    add(items, "ValueNode", code("element"));
  }

  void add_bytes(pugi::xml_node synthetic, const ExprPtr& bytes, const Expr& size) {
    add(synthetic, "DisplayString", placeholder(bytes, group_.format, resolver_, writer_));
    const ExprPtr start = find_bytes(bytes, resolver_, writer_);
    if (!start) return;
    const pugi::xml_node items = add(add(synthetic, "Expand"), "ArrayItems");
    add(items, "Size", writer_.write(size));
    add(items, "ValuePointer", "((unsigned char*)" + writer_.operand(*start) + ")");
  }

  void add_array(pugi::xml_node expand, const std::string& condition) {
    writer_.variables = {{"i", "$i"}};
    const auto contiguous = find_contiguous(*group_.find("element"));
    // VS Code shows addresses for ArrayItems of class type.
    const bool is_plain = contiguous && !contiguous->indirect && expr("element").type->is_arithmetic() &&
                          group_.format.name.empty() && !expr("element").is(Expr::Kind::kOperation);
    const bool is_in_size = names_argument(condition);  // See has_misplaced_argument.
    const pugi::xml_node items =
        add(expand, is_plain ? "ArrayItems" : "IndexListItems", "", is_in_size ? "" : condition);
    add(items, "Size", is_in_size ? condition + " ? " + writer_.operand(expr("count")) + " : 0" : code("count"));
    add(items, is_plain ? "ValuePointer" : "ValueNode",
        is_plain ? writer_.start_of(*contiguous->elements) : shown("element"));
  }

  void add_element(pugi::xml_node parent, const char* tag, const std::string& condition = "") {
    pugi::xml_node element = add(parent, tag, shown("element"), condition);
    if (!has("key")) return;
    // WinDbg puts brackets and quotes around the name itself.
    const ExprPtr& key = *group_.find("key");
    const ExprPtr held = Operations(resolver_).unwrap(key);
    const bool is_text = is_string(*held->type);
    writer_.left_out_detail |= is_text && writer_.is_generic();
    const bool drops_quotes = is_text && !writer_.is_generic();
    element.prepend_attribute("Name") =
        placeholder(drops_quotes ? held : key, {drops_quotes ? "text" : ""}, resolver_, writer_).c_str();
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
  Resolver& resolver_;
  ExpressionWriter& writer_;
};

}  // namespace

void add_row(pugi::xml_node expand, const MessageRow& row, Resolver& resolver, ExpressionWriter& writer) {
  const Note* note = std::get_if<Note>(&row);
  if (note == nullptr) {
    add_children(expand, std::get<Group<ExprPtr>>(row), "", resolver, writer);
    return;
  }
  try {
    add_note(expand, note->name, note->text, note->when ? writer.conjunct(*note->when) : "");
  } catch (const Inexpressible& why) {
    add_note(expand, note->name, why.reason);
  }
}

void add_children(pugi::xml_node expand, const Group<ExprPtr>& group, const std::string& guard, Resolver& resolver,
                  ExpressionWriter& writer) {
  std::string condition = guard;
  pugi::xml_document draft;
  try {
    if (const ExprPtr* when = group.find("when")) condition = both(guard, writer.conjunct(**when));
    GroupWriter(group, resolver, writer).add_to(draft, condition);
    for (const pugi::xml_node element : draft) expand.append_copy(element);
  } catch (const Inexpressible& why) {
    add_note(expand, group.kind == "item" ? group.name : "[...]", why.reason, condition);
  }
  writer.variables.clear();
}

}  // namespace dbgviz::natvis
