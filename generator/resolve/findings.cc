#include "resolve/findings.h"

#include <fmt/core.h>

#include <algorithm>

#include "resolve/checker.h"
#include "resolve/patterns.h"
#include "resolve/roots.h"

namespace dbgviz {
namespace {

constexpr const char* kAddAnEra =
    "add a layout for this release in a view file, and pass it with --views; see docs/libraries/protobuf.md";

Finding misfit(const ShownType& shown, const std::vector<const Rejection*>& layouts) {
  const View& view = *layouts.front()->view;
  const bool is_needed = shown.needed_by != nullptr && shown.message == nullptr;  // A message can do without a view.
  Finding finding{layouts.front()->location, "", "", !view.built_in || is_needed, &view};
  if (layouts.size() == 1) {
    finding.cause = fmt::format("the view does not fit {}: {}", shown.type->name, layouts.front()->reason);
  } else {
    finding.cause = shown.type->name + " fits no layout of its view";
    for (const Rejection* layout : layouts) {
      finding.cause +=
          fmt::format("\n  layout {} (line {}): {}", layout->layout_number, layout->location.line, layout->reason);
    }
  }
  if (!view.built_in) {
    finding.remedy = "correct the view or add a layout; 'dbgviz inspect --type' lists the type's members";
  } else {
    finding.remedy =
        finding.is_fatal ? kAddAnEra : "it is shown as if it had no view; describe it in a file passed with --views";
  }
  return finding;
}

/// Another input may define what this one declares without members.
bool is_bare_handle(const ShownType& shown) {
  const bool is_empty = shown.size == 0 || (shown.size == 1 && shown.body && shown.body->children.empty());
  return is_empty && shown.view() == nullptr && shown.needed_by == nullptr;
}

Finding passed_over(Resolver& resolver, const View& view, const Type& type) {
  Finding finding{view.applies->locate(0), "this view is used for no type: for " + type.name + ", 'applies' ",
                  "correct 'applies', unless the view is meant for other headers"};
  try {
    const Captures captures = match(view.pattern, type).value_or(Captures());
    const ExprPtr result = until_answered(resolver.program(), [&] {
      return Checker(resolver, view, view.layouts.front(), type, captures).check(*view.applies, {});
    });
    finding.cause += result->constant ? "is false" : "is not a constant";
  } catch (const Mismatch& mismatch) {
    finding.location = mismatch.location.value_or(finding.location);
    finding.cause += "does not type-check: " + mismatch.reason;
  }
  return finding;
}

Finding hidden_by(const View& earlier, const View& view, const Type& type) {
  return {view.location,
          fmt::format("this view is used for no type: {} takes the one at {}", type.name, to_string(earlier.location)),
          "the first view that fits is used, so merge the two or put this one first"};
}

}  // namespace

Location declared_at(const Program& program, const Type& type) {
  const SourceSpan source = program.source_of(type);
  return {source.file, source.line};
}

std::optional<Finding> explain_unused(Resolver& resolver, const Model& model, const View& view) {
  for (const auto& [name, shown] : model) {
    if (shown.resolution == nullptr || !is_bare_handle(shown)) continue;
    for (const Rejection& rejection : shown.resolution->rejected) {
      if (rejection.view != &view) continue;
      Finding finding = misfit(shown, {&rejection});
      finding.remedy = "the inputs give " + name + " no members; add the header that defines it, or correct the view";
      return finding;
    }
  }
  std::optional<Finding> hidden;
  std::vector<const Type*> types = find_candidates(resolver);
  for (const auto& [name, shown] : model) types.push_back(shown.type);
  for (const Type* type : types) {
    if (!type->is(Type::Kind::kRecord) || !resolver.matches(view, *type)) continue;
    const Resolution* resolution = until_answered(resolver.program(), [&] { return &resolver.resolve(*type); });
    const bool was_reached = !resolution->chosen || resolution->chosen->view > &view;
    if (was_reached && view.applies) return passed_over(resolver, view, *type);
    if (!was_reached && resolution->chosen->view != &view) hidden = hidden_by(*resolution->chosen->view, view, *type);
  }
  return hidden;
}

std::vector<Finding> find_misfits(const Program& program, const Model& model) {
  std::vector<Finding> findings;
  std::vector<Finding> unreadable_messages;
  std::set<const View*> reported;
  std::set<std::string_view> undescribed;
  for (const auto& [name, shown] : model) {
    if (shown.resolution == nullptr || is_bare_handle(shown)) continue;
    std::map<std::string, std::vector<const Rejection*>> by_view;
    for (const Rejection& rejection : shown.resolution->rejected) {
      const bool is_covered =
          shown.view() != nullptr && (rejection.view->built_in || rejection.view == shown.view()->view);
      if (!is_covered) by_view[to_string(rejection.view->location)].push_back(&rejection);
    }
    if (const ResolvedView* view = shown.view(); view != nullptr && !view->view->built_in && !view->natvis_body) {
      for (const Rejection& rejection : view->natvis_rejected)
        by_view[to_string(view->view->location)].push_back(&rejection);
    }
    for (const auto& [place, layouts] : by_view) {
      if (reported.insert(layouts.front()->view).second) findings.push_back(misfit(shown, layouts));
    }
    if (shown.message != nullptr && !shown.why_opaque.empty()) {
      unreadable_messages.push_back({declared_at(program, *shown.type),
                                     "cannot read " + shown.message->name + ": " + shown.why_opaque, kAddAnEra, true});
    } else if (shown.needed_by != nullptr && shown.message == nullptr && shown.view() == nullptr && by_view.empty() &&
               undescribed.insert(shown.type->identifier()).second) {
      findings.push_back({declared_at(program, *shown.type),
                          fmt::format("{} holds a field of {}, and no view describes it", name, shown.needed_by->name),
                          kAddAnEra, true});
    }
  }
  // Such a message nearly always follows from a misfit, which says more.
  if (std::ranges::none_of(findings, &Finding::is_fatal) && !unreadable_messages.empty())
    findings.push_back(unreadable_messages.front());
  return findings;
}

}  // namespace dbgviz
