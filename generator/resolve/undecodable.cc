#include "resolve/undecodable.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace dbgviz {
namespace {

constexpr std::size_t kMostNamed = 5;

/// A Cord, say. A schema asks for one field by field, so a new layout of it is no new era of protobuf.
bool is_unusual_string(const MessageField& field, const Type& stored) {
  const bool is_string = field.type == "string" || field.type == "bytes";
  return is_string && field.label == Label::kSingle && stored.identifier() != "ArenaStringPtr";
}

std::string why_unreadable(const MessageField& field, Resolver& resolver) {
  const Type& member = field.storage->type();
  const bool is_pointer = member.is(Type::Kind::kPointer);
  const Type& stored = is_pointer ? *member.target : member;
  if (!stored.is(Type::Kind::kRecord) || (is_pointer && field.of != nullptr)) return "";
  if (std::ranges::none_of(resolver.views(), [&](const View& view) { return resolver.matches(view, stored); })) {
    return "no view describes " + stored.name;
  }
  if (!is_unusual_string(field, stored)) return "";
  const Resolution& resolution = resolver.resolve(stored);
  const auto is_users = [](const Rejection& rejection) { return !rejection.view->built_in; };
  if (resolution.chosen || std::ranges::any_of(resolution.rejected, is_users)) return "";
  return stored.name + " fits no layout of its view";
}

/// In the order of their names, as that of their addresses changes from run to run.
using Classes = std::map<std::string, const Type*>;

std::string listed(const Classes& classes) {
  std::vector<std::string> names;
  for (const auto& [name, type] : classes) {
    if (names.size() < kMostNamed) names.push_back(name);
  }
  const std::size_t others = classes.size() - names.size();
  return join(names, ", ") + (others == 0 ? "" : fmt::format(" and {} more", others));
}

}  // namespace

void mark_unreadable_storage(Schema& schema, Resolver& resolver) {
  until_answered(resolver.program(), [&] {
    Batch batch;
    for (auto& [type, message] : schema.messages) {
      for (MessageField& field : message.fields) {
        if (field.why_undecodable.empty())
          batch.attempt([&] { field.why_undecodable = why_unreadable(field, resolver); });
      }
    }
    batch.finish();
  });
}

std::vector<Finding> find_undecodable(const Program& program, const Schema& schema, bool is_fatal) {
  std::map<std::string, Classes> by_reason;
  for (const auto& [type, message] : schema.undecodable_messages) by_reason[message.reason][message.name] = type;
  for (const auto& [type, message] : schema.messages) {
    for (const MessageField& field : message.fields) {
      if (!field.why_undecodable.empty()) by_reason[field.why_undecodable][message.name + "." + field.name] = type;
    }
  }
  std::vector<Finding> findings;
  findings.reserve(by_reason.size());
  for (const auto& [reason, classes] : by_reason) {
    findings.push_back({declared_at(program, *classes.begin()->second),
                        fmt::format("dbgviz cannot decode {}: {}", listed(classes), reason),
                        is_fatal ? "without --strict the rest is generated; see docs/libraries/protobuf.md"
                                 : "the debugger shows this reason instead, and the rest as usual; see "
                                   "docs/libraries/protobuf.md",
                        is_fatal});
  }
  return findings;
}

}  // namespace dbgviz
