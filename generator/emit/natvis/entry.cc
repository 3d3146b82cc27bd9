#include "emit/natvis/entry.h"

#include <algorithm>

#include "emit/natvis/children.h"
#include "emit/natvis/markup.h"
#include "emit/natvis/summary.h"
#include "emit/natvis/tensor.h"

namespace dbgviz::natvis {
namespace {

class EntryWriter {
 public:
  EntryWriter(pugi::xml_node entry, const ShownType& shown, Resolver& resolver, ExpressionWriter& writer)
      : entry_(entry),
        shown_(shown),
        body_(shown.body.value_or(Body<ExprPtr>())),
        resolver_(resolver),
        writer_(writer) {}

  void write() {
    if (shown_.view() != nullptr) writer_.module = shown_.view()->view->module;
    try {
      add_checks();
      add_summaries();
    } catch (const Inexpressible& why) {
      add(entry_, "DisplayString", "<" + literal_text(why.reason) + ">");
    }
    // With no Expand, the debugger lists the plain fields itself.
    const bool has_own_children = shown_.message != nullptr || !shown_.view()->body.children.empty() ||
                                  !body_.details.empty() || body_.roles.contains("tensor") || !writer_.module.empty();
    if (has_own_children || body_.children.empty()) add_expansion(add(entry_, "Expand"));
  }

 private:
  void add_expansion(pugi::xml_node expand) {
    for (const MessageRow& row : shown_.field_items) add_row(expand, row, writer_);
    for (const auto& alias : body_.value) {
      Group<ExprPtr> forward{"inline", "", {{"value", alias.value->expression}}, {}};
      if (alias.when) forward.expressions.emplace("when", *alias.when);
      // A number has nothing to expand.
      if (!alias.value->expression->type->is_arithmetic()) add_children(expand, forward, guard_, writer_);
      if (!alias.when) return;
      guard_ = both(guard_, "!" + writer_.operand(**alias.when));
    }
    for (const auto& group : body_.details) add_children(expand, group, guard_, writer_);
    if (body_.unique) add_note(expand, "[note]", "of entries with one key, only the last counts", guard_);
    for (const auto& group : body_.children) add_children(expand, group, guard_, writer_);
    if (body_.roles.contains("tensor")) add_tensor(expand, body_.roles.at("tensor"), guard_, resolver_, writer_);
  }

  void add_checks() {
    for (const auto& [test, text] : body_.valid) {
      add(entry_, "DisplayString", "<corrupt: " + literal_text(text) + ">", "!" + writer_.operand(*test));
      guard_ = both(guard_, writer_.conjunct(*test));
    }
  }

  /// The first DisplayString whose condition holds is used, so nothing follows one without.
  void add_summary(const std::string& text, const ExprPtr* when, const std::string& also = "") {
    const std::string condition = both(when != nullptr ? writer_.conjunct(**when) : "", also);
    if (!is_complete_) add(entry_, "DisplayString", text, condition);
    is_complete_ |= condition.empty();
  }

  std::string placeholder(const Shown<ExprPtr>& shown) {
    return "{" + formatted(*shown.expression, shown.format, writer_) + "}";
  }

  void add_summaries() {
    for (const auto& alias : body_.value) add_summary(placeholder(*alias.value), alias.when ? &*alias.when : nullptr);
    for (const auto& text : body_.text) {
      add_summary(text.kind == "walk"
                      ? "<" + literal_text("natvis cannot walk a " + text.name) + ">"
                      : "{" + writer_.write(**text.find("data")) + ",[" + writer_.write(**text.find("size")) + "]s8}",
                  text.find("when"));
    }
    for (const auto& summary : body_.summary) {
      for (const SummaryLine& line : summary_lines(summary.parts, resolver_, writer_)) {
        add_summary(line.text, summary.when ? &*summary.when : nullptr, line.condition);
      }
    }
    if (shown_.message != nullptr) add_summary(literal_text(shown_.message->name), nullptr);
    for (const auto& group : body_.children) {
      const ExprPtr* size = group.find(group.kind == "array" ? "count" : "size");
      if (size != nullptr) add_summary("size={" + writer_.write(**size) + "}", group.find("when"));
    }
  }

  pugi::xml_node entry_;
  const ShownType& shown_;
  Body<ExprPtr> body_;
  Resolver& resolver_;
  ExpressionWriter& writer_;
  std::string guard_;
  bool is_complete_ = false;
};

}  // namespace

void write_entry(pugi::xml_node entry, const ShownType& shown, Resolver& resolver, ExpressionWriter& writer) {
  if (shown.undecodable_message != nullptr) {
    add(entry, "DisplayString", literal_text("<not shown: " + shown.why_opaque + ">"));
  } else {
    EntryWriter(entry, shown, resolver, writer).write();
  }
}

}  // namespace dbgviz::natvis
