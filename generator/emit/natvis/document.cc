#include "emit/natvis/document.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "emit/natvis/entry.h"
#include "emit/natvis/line_breaks.h"
#include "emit/natvis/markup.h"
#include "emit/natvis/summary.h"
#include "support/text.h"

namespace dbgviz::natvis {
namespace {

bool shows_something(const Body<ExprPtr>& body) {
  return !body.summary.empty() || !body.value.empty() || !body.text.empty() || !body.children.empty();
}

std::string heading(const ShownType& shown) {
  if (shown.message != nullptr) return "message " + shown.message->name;
  if (shown.undecodable_message != nullptr) return "message " + shown.undecodable_message->name;
  const View& view = *shown.view()->view;
  return fmt::format("{} view at {}", view.built_in ? "built-in" : "your", view.origin());
}

/// Writes the entry of one type, and any fallback, under the names that it has in a program's debug information.
class EntryText {
 public:
  /// Expressions are written in the first dialect.
  EntryText(const ShownType& shown, std::vector<Dialect> dialects, Resolver& resolver)
      : shown_(shown), dialects_(std::move(dialects)), resolver_(resolver) {}

  [[nodiscard]] std::string name(bool generic, std::size_t dialect = 0) const {
    const auto& arguments = shown_.type->path.back().arguments;
    const auto& parts = shown_.view() != nullptr ? shown_.view()->view->pattern.parts : std::vector<NamePart>();
    const std::size_t mentioned = parts.empty() ? 0 : parts.back().arguments.size();
    return template_name(*shown_.type, dialects_[dialect], [&](std::size_t n) {
      // GDB and LLDB spell an enumerator each in its own way, so one that the view does not mention becomes `*`.
      const bool is_enumerator = arguments[n - 1].type == nullptr && contains(arguments[n - 1].spelling, "::");
      const bool is_unsure = is_enumerator && dialects_[dialect].namer == Namer::kDwarf;
      return generic || (is_unsure && n > mentioned && mentioned > 0) ? "*" : "";
    });
  }

  std::string write(bool generic) {
    const auto& natvis_body = shown_.view() != nullptr ? shown_.view()->natvis_body : std::nullopt;
    if (!natvis_body) return entry(shown_, heading(shown_), generic, Rank::kOnly);
    ShownType other = shown_;
    other.body = natvis_body;
    if (!shows_something(shown_.view()->body)) return entry(other, heading(shown_), generic, Rank::kOnly);
    return entry(shown_, heading(shown_), generic, Rank::kPreferred) +
           entry(other, "the same, for debug info that lacks a class named above", generic, Rank::kFallback);
  }

  /// False once something was written that holds for this instance only.
  [[nodiscard]] bool holds_for_every_instance() const { return holds_for_every_instance_; }

  [[nodiscard]] bool needs_own_entry() const {
    // VS Code's `*` does not match a name with a space in it.
    const std::string exact = name(/*generic=*/false);
    const bool has_space = contains(exact, "long long") || contains(exact, "unsigned long");
    return left_out_detail_ || (has_space && dialects_.front().namer == Namer::kDwarf);
  }

 private:
  enum class Rank : std::uint8_t { kOnly, kPreferred, kFallback };

  void add_names(pugi::xml_node entry, bool generic) const {
    std::set<std::string> spellings;
    for (std::size_t dialect = 0; dialect < dialects_.size(); ++dialect) {
      const std::string spelt = name(generic, dialect);
      if (!spellings.insert(replace_all(spelt, " ", "")).second) continue;
      (dialect == 0 ? entry : entry.append_child("AlternativeType")).append_attribute("Name") = spelt.c_str();
    }
  }

  std::string entry(const ShownType& shown, const std::string& comment, bool generic, Rank rank) {
    return until_answered(resolver_.program(), [&] {
      ExpressionWriter writer(*shown.type, dialects_.front(), generic);
      writer.has_fallback = rank == Rank::kPreferred;
      pugi::xml_document document;
      add_comment(document, comment);
      pugi::xml_node element = document.append_child("Type");
      add_names(element, generic);
      if (rank == Rank::kFallback) element.append_attribute("Priority") = "Low";
      write_entry(element, shown, resolver_, writer);
      // Protobuf's containers have the same constants for any element, unless the instances at hand show otherwise.
      if (generic &&
          (writer.wrote_own_type || (writer.wrote_own_constant && !shown.view()->view->is_for_protobufs_own())))
        holds_for_every_instance_ = false;
      if (!element.find_node(has_misplaced_argument).empty()) holds_for_every_instance_ = false;
      left_out_detail_ |= writer.left_out_detail;
      std::ostringstream text;
      for (const pugi::xml_node node : document) node.print(text, "  ", pugi::format_indent, pugi::encoding_utf8, 1);
      return text.str();
    });
  }

  const ShownType& shown_;
  std::vector<Dialect> dialects_;
  Resolver& resolver_;
  bool holds_for_every_instance_ = true;
  bool left_out_detail_ = false;
};

/// Standard types are left to the debugger's own views.
bool gets_entry(const ShownType& shown) {
  if (shown.undecodable_message != nullptr) return true;
  if (contains(shown.type->name, "(") || (shown.message == nullptr && shown.view() == nullptr)) return false;
  return shown.is_root || (shows_something(shown.view()->body) && !shown.type->name.starts_with("std::"));
}

std::vector<Dialect> dialects_of(const std::string& library, const Target& target) {
  if (library == "msvc") return {{library, Namer::kClangPdb}, {library, Namer::kMicrosoftPdb}};
  if (contains(target.triple, "windows")) return {{library, Namer::kDwarf}, {library, Namer::kClangPdb}};
  return {{library, Namer::kDwarf}};
}

}  // namespace

void Document::add(const Model& model, Resolver& resolver) {
  const std::vector<Dialect> dialects = dialects_of(library_, resolver.program().target());
  for (const auto& [ignored, shown] : model) {
    if (!gets_entry(shown)) continue;
    EntryText entry(shown, dialects, resolver);
    const std::string name = entry.name(/*generic=*/false);
    const std::string pattern = entry.name(/*generic=*/true);
    Family& family = families_[pattern];
    // One input may declare without members what another defines.
    if (family.contains(name) && (!family.at(name).is_handle || shown.size <= 1)) continue;
    Instance instance{entry.write(/*generic=*/false), std::nullopt, shown.size <= 1};
    if (pattern != name && shown.view()->view->covers_every_instance()) {
      const std::string generic = entry.write(/*generic=*/true);
      if (entry.holds_for_every_instance()) instance.wildcard_entry = generic;
      instance.lists_itself = until_answered(resolver.program(), [&] { return lists_itself(*shown.type, resolver); });
      instance.needs_own_entry = entry.needs_own_entry();
    }
    family[name] = std::move(instance);
  }
}

/// If only some instances list their elements, those keep entries of their own.
std::optional<std::string> Document::shared_entry(const Family& family) {
  const bool all_list = std::ranges::all_of(family, [](const auto& each) { return each.second.lists_itself; });
  std::optional<std::string> shared;
  for (const auto& [name, instance] : family) {
    if (instance.lists_itself && !all_list) continue;
    if (!instance.wildcard_entry || (shared && shared != instance.wildcard_entry)) return std::nullopt;
    shared = instance.wildcard_entry;
  }
  return shared;
}

std::string Document::text() const {
  std::string text = fmt::format(
      "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
      "<!-- Generated by dbgviz {} for programs built on {}. Do not edit: run `dbgviz generate` again. -->\n"
      "<AutoVisualizer xmlns=\"http://schemas.microsoft.com/vstudio/debugger/natvis/2010\">\n",
      DBGVIZ_VERSION, library_ == "msvc" ? "Microsoft's standard library" : library_);
  for (const auto& [pattern, family] : families_) {
    const std::optional<std::string> shared = shared_entry(family);
    for (const auto& [name, instance] : family) {
      if (!shared || instance.wildcard_entry != shared || instance.needs_own_entry) text += "\n" + instance.exact_entry;
    }
    if (shared) text += "\n" + *shared;
  }
  return with_short_lines(text) + "\n</AutoVisualizer>\n";
}

}  // namespace dbgviz::natvis
