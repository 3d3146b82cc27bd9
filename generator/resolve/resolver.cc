#include "resolve/resolver.h"

#include "resolve/layout_checker.h"
#include "resolve/patterns.h"

namespace dbgviz {
namespace {

constexpr std::size_t kDeepestDependence = 32;

}  // namespace

bool Resolver::matches(const View& view, const Type& type) const {
  // `*::protobuf::` allows for a renamed `google`, and is not meant for a schema whose package ends in `protobuf`.
  const Message* message = schema_.message(type);
  if (view.is_for_protobufs_own() && message != nullptr && !message->name.starts_with("google.protobuf.")) return false;
  return aliases_.contains({&view, &type}) || match(view.pattern, type);
}

const Resolution& Resolver::resolve(const Type& type) {
  if (const auto known = resolved_.find(&type); known != resolved_.end()) return known->second;
  if (in_progress_.size() >= kDeepestDependence || !in_progress_.insert(&type).second) {
    throw Mismatch{"the view of '" + type.name + "' depends on itself"};
  }
  Resolution resolution;
  Batch batch;
  batch.attempt([&] { resolution = try_views(type); });
  in_progress_.erase(&type);
  batch.finish();
  return resolved_.emplace(&type, std::move(resolution)).first->second;
}

// Later layouts are tried while an earlier one waits, so that one compiler run answers for all.
Resolution Resolver::try_views(const Type& type) {
  Resolution resolution;
  Batch batch;
  for (const View& view : views_) {
    if (resolution.chosen || !type.is(Type::Kind::kRecord)) break;
    if (!matches(view, type)) continue;
    const Captures captures = match(view.pattern, type).value_or(Captures());
    batch.attempt([&] {
      if (!applies(view.applies, *this, view, view.layouts.front(), type, captures)) return;
      for (int number = 1; number <= std::ssize(view.layouts) && !resolution.chosen; ++number) {
        try {
          batch.attempt([&] {
            resolution.chosen = {&view, number, check_layout(*this, view, view.layouts[number - 1], type, captures)};
          });
        } catch (const Mismatch& mismatch) {
          resolution.rejected.push_back({&view, number, mismatch.location.value_or(view.location), mismatch.reason});
        }
      }
    });
  }
  if (resolution.chosen) batch.attempt([&] { try_natvis_layouts(type, *resolution.chosen); });
  batch.finish();
  return resolution;
}

void Resolver::try_natvis_layouts(const Type& type, ResolvedView& chosen) {
  const View& view = *chosen.view;
  const Captures captures = match(view.pattern, type).value_or(Captures());
  Batch batch;
  for (int number = 1; number <= std::ssize(view.natvis_layouts) && !chosen.natvis_body; ++number) {
    const Layout& layout = view.natvis_layouts[number - 1];
    try {
      Batch one;
      bool is_wanted = true;
      std::optional<Body<ExprPtr>> body;
      one.attempt([&] { is_wanted = applies(layout.applies, *this, view, layout, type, captures); });
      if (is_wanted) one.attempt([&] { body = check_layout(*this, view, layout, type, captures); });
      batch.attempt([&] { one.finish(); });
      if (!one.pending()) chosen.natvis_body = std::move(body);
    } catch (const Mismatch& mismatch) {
      chosen.natvis_rejected.push_back({&view, number, mismatch.location.value_or(view.location), mismatch.reason});
    }
  }
  batch.finish();
}

}  // namespace dbgviz
