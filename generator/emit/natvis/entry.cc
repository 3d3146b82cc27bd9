#include "emit/natvis/entry.h"

#include <algorithm>

#include "emit/natvis/children.h"
#include "emit/natvis/display_strings.h"
#include "emit/natvis/formats.h"
#include "emit/natvis/markup.h"
#include "emit/natvis/tensor.h"

namespace dbgviz::natvis {
namespace {

constexpr const char* kMayBeMissing =
    "fields may be missing: this file is for another build, or the debug info lacks their classes";

class EntryWriter {
 public:
  EntryWriter(pugi::xml_node entry, const ShownType& shown, Resolver& resolver, ExpressionWriter& writer)
      : entry_(entry),
        shown_(shown),
        body_(shown.body.value_or(Body<ExprPtr>())),
        resolver_(resolver),
        writer_(writer),
        lines_(entry) {}

  void write() {
    if (shown_.view() != nullptr) writer_.module = shown_.view()->view->module;
    try {
      add_checks();
      add_summaries();
      lines_.finish(shown_.message != nullptr ? shown_.message->name : std::string(shown_.type->identifier()));
    } catch (const Inexpressible& why) {
      writer_.variables.clear();
      add(entry_, "DisplayString", "<" + literal_text(why.reason) + ">");
    }
    // With no Expand, the debugger lists the plain fields itself.
    const bool has_own_children = shown_.message != nullptr || gives_children(*shown_.view()) ||
                                  !body_.details.empty() || body_.roles.contains("tensor") || !writer_.module.empty();
    if (has_own_children || body_.children.empty()) add_expansion(add(entry_, "Expand"));
  }

 private:
  static bool gives_children(const ResolvedView& view) {
    return !view.body.children.empty() || (view.natvis_body && !view.natvis_body->children.empty());
  }

  void add_expansion(pugi::xml_node expand) {
    for (const MessageRow& row : shown_.field_items) add_row(expand, row, resolver_, writer_);
    // WinDbg drops the elements of an `ExpandedItem` from an entry that has a collection, even one that is not shown.
    const bool has_collection =
        std::ranges::any_of(body_.children, [](const auto& each) { return each.find("element"); });
    for (const auto& alias : body_.value) {
      Group<ExprPtr> forward{has_collection ? "item" : "inline", "[value]", {{"value", alias.value->expression}}, {}};
      if (alias.when) forward.expressions.emplace("when", *alias.when);
      // A number has nothing to expand.
      if (!alias.value->expression->type->is_arithmetic()) add_children(expand, forward, guard_, resolver_, writer_);
      if (!alias.when) return;
      guard_ = both(guard_, writer_.negation(**alias.when));
    }
    for (const auto& group : body_.details) add_children(expand, group, guard_, resolver_, writer_);
    if (body_.unique) add_note(expand, "[note]", "of entries with one key, only the last counts", guard_);
    for (const auto& group : body_.children) add_children(expand, group, guard_, resolver_, writer_);
    if (body_.roles.contains("tensor")) add_tensor(expand, body_.roles.at("tensor"), guard_, resolver_, writer_);
    add_missing_class_note(expand);
  }

  /// A field whose class the debug info lacks would pass for unset. The first `Size` whose condition holds is used.
  void add_missing_class_note(pugi::xml_node expand) {
    std::set<const Type*> tested{shown_.type};
    std::string can_test;
    for (const MessageRow& row : shown_.field_items) {
      const auto* item = std::get_if<Group<ExprPtr>>(&row);
      const ExprPtr* when = item != nullptr && item->kind == "item" ? item->find("when") : nullptr;
      if (when == nullptr) continue;
      const std::set<const Type*> needed = classes_needed(**when);
      if (std::ranges::includes(tested, needed) || !writer_.can_write(**when)) continue;
      tested.insert(needed.begin(), needed.end());
      can_test = both(can_test, "(" + writer_.conjunct(**when) + " || 1 == 1)");
    }
    if (can_test.empty()) return;
    const pugi::xml_node note = add(expand, "IndexListItems");
    make_optional(add(note, "Size", "0", can_test));
    add(note, "Size", "1");
    add(note, "ValueNode", note_text(kMayBeMissing));
  }

  void add_checks() {
    for (const auto& [test, text] : body_.valid) {
      if (test->constant == 1 && !writer_.is_generic()) continue;
      lines_.add_warning("<corrupt: " + literal_text(text) + ">", writer_.negation(*test));
      guard_ = both(guard_, writer_.conjunct(*test));
    }
  }

  Condition condition(const ExprPtr* when) { return when != nullptr ? Condition(**when, writer_) : Condition(); }
  Condition condition(const std::optional<ExprPtr>& when) { return condition(when ? &*when : nullptr); }

  void add_lines(const std::vector<SummaryLine>& lines, const Condition& when) {
    for (const SummaryLine& line : lines) lines_.add_line({when && line.when, line.text, line.is_optional});
  }

  void add_text(const Group<ExprPtr>& text) {
    const Condition when = condition(text.find("when"));
    const Expr& size = **text.find("size");
    // VS Code ignores the length and reads on to a NUL, so its user must be told where the string ends.
    const std::string length = writer_.is_for_microsoft() ? "" : "size={" + writer_.signed_number(size) + "} ";
    if (text.kind == "walk") {
      lines_.add_line({when, length + "<" + literal_text("natvis cannot walk a " + text.name) + ">"});
      return;
    }
    lines_.add_line({when, length + "{" + writer_.write(**text.find("data")) + ",[" + writer_.write(size) + "]s8}"});
  }

  void add_summaries() {
    for (const auto& [when, value, array, parts] : body_.value) {
      const bool is_rare = when && !writer_.has_fallback && casts_to_rare_class(*value->expression);
      lines_.add_line({condition(when), placeholder(value->expression, value->format, resolver_, writer_), is_rare});
      if (is_rare) lines_.exclude(condition(when));
    }
    for (const auto& text : body_.text) add_text(text);
    for (const auto& each : body_.summary)
      add_lines(summary_lines(each.parts, resolver_, writer_), condition(each.when));
    if (shown_.message != nullptr) {
      if (entry_.child("DisplayString").empty()) lines_.add_line({{}, literal_text(shown_.message->name)});
      return;
    }
    if (!lines_.has_default() && lists_itself(*shown_.type, resolver_))
      add_lines(listing_lines(body_.children.front(), resolver_, writer_), {});
    for (const auto& group : body_.children) {
      const ExprPtr* size = group.find(group.kind == "array" ? "count" : "size");
      if (size != nullptr)
        lines_.add_line({condition(group.find("when")), "size={" + writer_.signed_number(**size) + "}"});
    }
  }

  pugi::xml_node entry_;
  const ShownType& shown_;
  Body<ExprPtr> body_;
  Resolver& resolver_;
  ExpressionWriter& writer_;
  std::string guard_;
  DisplayStrings lines_;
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
