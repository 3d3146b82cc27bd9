#include "resolve/roots.h"

#include <algorithm>

#include "resolve/patterns.h"
#include "support/text.h"

namespace dbgviz {
namespace {

/// `*::` in a view's `instances` is each namespace that holds protobuf, as that is the one that builds rename.
std::vector<std::string> spellings(const TypeName& instance, const std::set<std::string>& protobuf_homes) {
  const std::string spelt = spell(instance);
  if (!spelt.starts_with("*::")) return {spelt};
  std::vector<std::string> found;
  found.reserve(protobuf_homes.size());
  for (const std::string& home : protobuf_homes) found.push_back(home + spelt.substr(3));
  return found;
}

/// A pattern may name an alias, or a handle that is never defined.
std::vector<const Type*> named_types(Resolver& resolver, const std::set<std::string>& protobuf_homes) {
  std::vector<const Type*> found;
  Batch batch;
  for (const View& view : resolver.views()) {
    const auto look_up = [&](const std::string& spelling, bool is_pattern) {
      batch.attempt([&] {
        const Type* type = resolver.program().find_type(spelling);
        if (type == nullptr) return;
        if (is_pattern) resolver.add_alias(view, *type);
        found.push_back(type);
      });
    };
    if (!view.built_in && is_exact(view.pattern)) look_up(spell(view.pattern), true);
    for (const TypeName& instance : view.instances) {
      for (const std::string& spelling : spellings(instance, protobuf_homes)) look_up(spelling, false);
    }
  }
  batch.finish();
  return found;
}

}  // namespace

std::vector<const Type*> find_candidates(Resolver& resolver) {
  Program& program = resolver.program();
  std::vector<const Type*> types = program.defined_records();
  std::set<std::string> protobuf_homes;
  for (const Type* record : types) {
    if (resolver.schema().is_message_base(*record)) protobuf_homes.emplace(before(record->name, "protobuf::Message"));
  }
  const auto named = until_answered(program, [&] { return named_types(resolver, protobuf_homes); });
  types.insert(types.end(), named.begin(), named.end());
  types.insert(types.end(), program.used_instances().begin(), program.used_instances().end());

  std::erase_if(types, [&](const Type* type) {
    if (resolver.schema().is_generated(*type)) return false;
    if (resolver.schema().is_message_base(*type)) return resolver.schema().messages.empty();
    return std::ranges::none_of(resolver.views(), [&](const View& view) {
      return (view.top_level || view.is_traced()) && resolver.matches(view, *type);
    });
  });
  return types;
}

}  // namespace dbgviz
