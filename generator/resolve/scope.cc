#include "resolve/scope.h"

#include <cctype>

#include "resolve/builder.h"
#include "support/text.h"

namespace dbgviz {
namespace {

bool is_instance(const Type& type) { return contains(type.name, "<"); }

/// The first candidate that `ask` finds, with all of them put to the compiler at once.
template <typename Candidate, typename Ask>
auto first_found(const std::vector<Candidate>& candidates, const Ask& ask) {
  Batch batch;
  std::pair<decltype(ask(candidates.front())), bool> found{};
  for (const Candidate& candidate : candidates) {
    batch.attempt([&] { found = {ask(candidate), candidate.depends}; });
    if (found.first) break;
  }
  batch.finish();
  return found;
}

ExprPtr named_literal(const Constant& constant, bool depends, std::string spelling) {
  Expr literal = *Builder::integer(constant.value, *constant.type, depends);
  literal.named = std::move(spelling);
  return finish(std::move(literal));
}

}  // namespace

const Capture& Scope::capture(const std::string& name) const {
  const auto found = captures_.find(name);
  if (found == captures_.end()) throw Mismatch{"the view's type has no capture '" + name + "'"};
  return found->second;
}

Scope::Candidate Scope::argument(const TypeName& name) {
  if (name.is_plain_identifier()) {
    const std::string& word = name.parts.front().identifier;
    if (std::isdigit(static_cast<unsigned char>(word.front())) != 0 || word == "true" || word == "false") return {word};
    if (word.starts_with('$') && name.pointers == 0) {
      return {(name.is_const ? "const " : "") + capture(word).argument.spelling, true};
    }
  }
  const auto named = type(name);
  if (!named) throw Mismatch{"there is no type '" + spell(name) + "'"};
  return {(name.is_const ? "const " : "") + named->type->name, named->dependence.depends};
}

std::vector<Scope::Candidate> Scope::candidates(const TypeName& name) {
  Candidate written;
  for (const NamePart& part : name.parts) {
    if (!written.spelling.empty()) written.spelling += "::";
    const bool captured = part.identifier.starts_with('$');
    const TemplateArgument* meant = captured ? &capture(part.identifier).argument : nullptr;
    written.depends |= captured;
    written.spelling += !captured ? part.identifier : meant->type != nullptr ? meant->type->name : meant->spelling;
    std::vector<std::string> arguments;
    for (const TypeName& each : part.arguments) {
      const Candidate resolved = argument(each);
      arguments.push_back(resolved.spelling);
      written.depends |= resolved.depends;
    }
    if (part.has_arguments) written.spelling += "<" + join(arguments, ", ") + ">";
  }
  const std::string& first = name.parts.front().identifier;
  if (name.is_global || first.starts_with('$')) return {written};

  std::vector<Candidate> found;
  const Type* outermost = &self_;
  for (const Type* record = &self_; record != nullptr; record = record->enclosing) {
    outermost = record;
    if (!program_.may_declare(*record, first)) continue;
    found.push_back({record->name + "::" + written.spelling, written.depends || is_instance(*record)});
  }
  for (std::size_t depth = outermost->path.size(); depth-- > 0;) {
    std::string prefix;
    for (std::size_t i = 0; i < depth; ++i) prefix += outermost->path[i].identifier + "::";
    found.push_back({prefix + written.spelling, written.depends});
  }
  return found;
}

std::optional<NamedType> Scope::without_pointers(const TypeName& name) {
  if (!name.decltype_of.empty()) return NamedType{&type_of_(name.decltype_of.front()), {is_instance(self_), ""}};
  const std::string& last = name.parts.back().identifier;
  if (name.is_plain_identifier()) {
    if (const Type* fundamental = program_.fundamental(last)) return NamedType{fundamental, {}};
    if (last.starts_with('$')) {
      const Capture& captured = capture(last);
      if (captured.argument.type == nullptr) return std::nullopt;
      return NamedType{captured.argument.type,
                       {true, captured.position > 0 ? "$T" + std::to_string(captured.position) : ""}};
    }
  }
  const auto [type, depends] =
      first_found(candidates(name), [&](const Candidate& candidate) { return program_.find_type(candidate.spelling); });
  if (type == nullptr) return std::nullopt;
  // An alias may stand for anything in another instance. A class's own name cannot.
  const bool is_own_name = type->identifier() == last && !name.parts.back().has_arguments;
  if (!depends || (is_own_name && !is_instance(*type))) return NamedType{type, {}};
  const std::string nested = type->name.starts_with(self_.name + "::") ? type->name.substr(self_.name.size()) : "<";
  return NamedType{type, {true, is_own_name && !contains(nested, "<") ? "$Self" + nested : ""}};
}

std::optional<NamedType> Scope::type(const TypeName& name) {
  auto named = without_pointers(name);
  for (int level = 0; named && level < name.pointers + (name.is_reference ? 1 : 0); ++level) {
    named->type = &program_.pointer_to(*named->type);
    if (!named->dependence.generic.empty()) named->dependence.generic += '*';
  }
  return named;
}

ExprPtr Scope::probe(const std::string& source) {
  std::string spelt(before(source, "$"));
  for (const std::string_view piece : split(after(source, "$"), '$')) {
    const std::string name(leading_identifier(piece));
    if (!name.empty()) spelt += name == "Self" ? self_.name : capture("$" + name).argument.spelling;
    spelt += piece.substr(name.size());
  }
  const auto value = program_.evaluate(spelt);
  if (!value) throw Mismatch{"'" + source + "' is not an integer constant"};
  return named_literal(*value, is_instance(self_), spelt);
}

ExprPtr Scope::constant(const TypeName& name) {
  std::string last_tried;
  const auto [value, depends] = first_found(
      candidates(name), [&](const Candidate& candidate) { return program_.evaluate(last_tried = candidate.spelling); });
  // A template argument is part of the type's name, so it cannot change unnoticed.
  const bool is_argument = name.parts.back().identifier.starts_with('$');
  return value ? named_literal(*value, depends, is_argument ? "" : last_tried) : nullptr;
}

}  // namespace dbgviz
