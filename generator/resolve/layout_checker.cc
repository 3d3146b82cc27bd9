#include "resolve/layout_checker.h"

#include <utility>

#include "resolve/checker.h"
#include "support/lists.h"
#include "support/text.h"
#include "views/grammar.h"

namespace dbgviz {
namespace {

constexpr int kTracedArguments = 8;

/// Names that this release of the enum lacks are passed over, and an enumerator without a label keeps its name.
Format with_numbered_labels(Format format, const ExprPtr& value, const Expression& written) {
  if (format.labels_by_enumerator.empty() || !value) return format;
  const Type& type = *value->type;
  if (!type.is(Type::Kind::kEnum))
    throw Mismatch{"the labels name enumerators, but '" + type.name + "' is not an enum", written.locate(0)};
  const auto labels = std::exchange(format.labels_by_enumerator, {});
  for (const auto& [name, number] : type.enumerators) {
    if (labels.contains(name)) format.labels.emplace(number, labels.at(name));
  }
  for (const auto& [name, number] : type.enumerators) format.labels.emplace(number, name);
  return format;
}

/// In natvis a bare name is the node's member. Here it is the object's, which leads from every node to the same place.
void require_link(const GroupKey& key, const Expression& written, const Expr& link) {
  if (link.constant || uses_variables(link)) return;
  throw Mismatch{"'" + key.name + "' is the same for every node; start it from '$node'", written.locate(0)};
}

void refuse_numbers(const std::string& key, const std::vector<Case<Expression>>& written,
                    const std::vector<Case<ExprPtr>>& checked) {
  for (std::size_t n = 0; n < checked.size(); ++n) {
    const ExprPtr value = checked[n].value ? checked[n].value->expression : nullptr;
    if (!value || !value->type->is_arithmetic() || value->constant == 0) continue;
    const Expression& text = written[n].value->expression;
    throw Mismatch{"'" + key + "' takes an object, a pointer or a container, but '" + text.text + "' is a number ('" +
                       value->type->name + "')",
                   text.locate(0)};
  }
}

/// These keys of the `trace` role are read before there is an object.
void require_constant(const std::string& key, const std::vector<Case<Expression>>& written,
                      const std::vector<Case<ExprPtr>>& checked) {
  if (!contains(" functions on_return returns_object object ", " " + key + " ")) return;
  const auto require = [&](const ExprPtr& value, const Expression& text) {
    if (value && !value->constant) throw Mismatch{"'" + key + "' must not depend on the object", text.locate(0)};
  };
  for (std::size_t n = 0; n < checked.size(); ++n) {
    if (checked[n].when) require(*checked[n].when, *written[n].when);
    if (checked[n].value) require(checked[n].value->expression, written[n].value->expression);
    for (const auto& part : written[n].parts) {
      if (part.shown) throw Mismatch{"'" + key + "' takes plain names", part.shown->expression.locate(0)};
    }
  }
}

/// Goes on past an expression that waits for the compiler, leaving it null, so that all ask in one batch.
class LayoutChecker {
 public:
  LayoutChecker(Resolver& resolver, const View& view, const Layout& layout, const Type& type, const Captures& captures)
      : checker_(resolver, view, layout, type, captures), build_(resolver.program()), operations_(resolver) {}

  Body<ExprPtr> check(const Body<Expression>& written) {
    Body<ExprPtr> body;
    body.sorted = written.sorted;
    body.unique = written.unique;
    body.lists_itself = written.lists_itself;
    for (const auto& [test, text] : written.valid) body.valid.push_back({expression(test, Expect::kCondition), text});
    body.summary = cases(written.summary);
    body.value = cases(written.value);
    for (const auto& each : written.text) body.text.push_back(group(each));
    for (const auto& each : written.children) body.children.push_back(group(each));
    for (const auto& each : written.details) {
      try {
        body.details.push_back(group(each));
      } catch (const Mismatch&) {
        continue;  // A detail is not worth a layout.
      }
    }
    for (const auto& [role, entries] : written.roles) {
      arguments_ = role == "trace" ? traced_arguments() : Variables();
      for (const auto& [key, alternatives] : entries) {
        const auto& checked = body.roles[role][key] = cases(alternatives);
        if (role_keys().at(role).at(key).refuses_numbers) refuse_numbers(key, alternatives, checked);
        if (role == "trace") require_constant(key, alternatives, checked);
      }
    }
    batch_.finish();
    return body;
  }

 private:
  /// The runtime's compiler supplies `argument`.
  Variables traced_arguments() {
    Variables arguments;
    for (int n = 0; n < kTracedArguments; ++n) {
      const std::string number = std::to_string(n);
      arguments["$" + number] = Builder::variable("argument(" + number + ")", build_.fundamental("size_t"));
    }
    return arguments;
  }

  ExprPtr as_expected(const ExprPtr& checked, Expect expect, const ExprPtr& first_node) {
    if (expect == Expect::kValue || expect == Expect::kContainer) return checked;
    ExprPtr value = build_.decay(operations_.unwrap(checked));
    if (expect == Expect::kCondition) return build_.condition(value);
    if (expect == Expect::kInteger) {
      require(value->type->is_integral(), "an integer", *value);
      return build_.promote(value);
    }
    require(value->type->is(Type::Kind::kPointer) || (expect != Expect::kFirstNode && value->constant == 0),
            "a pointer", *value);
    if (expect != Expect::kNode || value->type->target == first_node->type->target) return value;
    const bool was_cast = first_node->is(Expr::Kind::kCast);
    return build_.cast(*first_node->type, value, was_cast ? first_node->dependence : Dependence{true, ""});
  }

  ExprPtr expression(const Expression& written, Expect expect, Variables variables = {},
                     const ExprPtr& first_node = nullptr) {
    ExprPtr checked;
    variables.insert(arguments_.begin(), arguments_.end());
    try {
      batch_.attempt([&] { checked = as_expected(checker_.check(written, variables), expect, first_node); });
    } catch (Mismatch& mismatch) {
      if (!mismatch.location) mismatch.location = written.locate(0);
      throw;
    }
    return checked;
  }

  Shown<ExprPtr> shown(const Shown<Expression>& written) {
    const ExprPtr value = expression(written.expression, Expect::kValue);
    return {value, with_numbered_labels(written.format, value, written.expression)};
  }

  std::vector<Case<ExprPtr>> cases(const std::vector<Case<Expression>>& written) {
    std::vector<Case<ExprPtr>> checked;
    for (const auto& each : written) {
      Case<ExprPtr>& result = checked.emplace_back();
      if (each.when) result.when = expression(*each.when, Expect::kCondition);
      if (each.value) result.value = shown(*each.value);
      if (each.array) result.array = group(*each.array);
      for (const auto& part : each.parts) {
        result.parts.push_back({part.literal, part.shown ? std::optional(shown(*part.shown)) : std::nullopt});
      }
    }
    return checked;
  }

  Group<ExprPtr> group(const Group<Expression>& written) {
    Group<ExprPtr> checked{written.kind, written.name, {}, written.format, written.valid_text};
    Variables known{{"$i", Builder::variable("i", build_.fundamental("int"))}};
    ExprPtr first_node;
    for (const GroupKey& key : group_keys(written.kind, written.name)) {
      const Expression* text = written.find(key.name);
      if (text == nullptr) continue;
      Variables allowed;
      for (const auto& [name, variable] : known) {
        if (contains(key.variables + " ", name + " ")) allowed.emplace(name, variable);
      }
      const ExprPtr value = checked.expressions[key.name] = expression(*text, key.expect, allowed, first_node);
      if (value && key.expect == Expect::kNode && allowed.contains("$node")) require_link(key, *text, *value);
      if (key.expect != Expect::kFirstNode && key.expect != Expect::kContainer) continue;
      if (!value) break;  // The rest need its type.
      if (key.expect == Expect::kFirstNode) {
        first_node = value;
        known["$node"] = Builder::variable("node", *value->type);
        continue;
      }
      batch_.attempt([&] { known["$item"] = Builder::variable("item", operations_.element_type(*value->type), true); });
      if (!known.contains("$item")) break;
    }
    const std::string shown_key = written.find("value") != nullptr ? "value" : "element";
    if (const ExprPtr* value = checked.find(shown_key))
      checked.format = with_numbered_labels(written.format, *value, *written.find(shown_key));
    return checked;
  }

  Checker checker_;
  Builder build_;
  Operations operations_;
  Batch batch_;
  Variables arguments_;
};

}  // namespace

bool applies(const std::optional<Expression>& test, Resolver& resolver, const View& view, const Layout& layout,
             const Type& type, const Captures& captures) {
  if (!test) return true;
  try {
    return Checker(resolver, view, layout, type, captures).check(*test, {})->constant.value_or(0) != 0;
  } catch (const Mismatch&) {
    return false;
  }
}

Body<ExprPtr> check_layout(Resolver& resolver, const View& view, const Layout& layout, const Type& type,
                           const Captures& captures) {
  if (!layout.each_argument) return LayoutChecker(resolver, view, layout, type, captures).check(layout.body);
  std::optional<Body<ExprPtr>> whole;
  Batch batch;
  for (std::int64_t position = 0; position < std::ssize(type.path.back().arguments); ++position) {
    Captures own = captures;
    own["$Argument"] = {type.path.back().arguments[position], static_cast<int>(position) + 1};
    own["$Position"] = {{std::to_string(position), nullptr, position}};
    batch.attempt([&] {
      Body<ExprPtr> body = LayoutChecker(resolver, view, layout, type, own).check(layout.body);
      if (whole) {
        append(whole->children, body.children);
        append(whole->value, body.value);
      } else {
        whole = std::move(body);
      }
    });
  }
  batch.finish();
  return whole.value_or(Body<ExprPtr>());
}

}  // namespace dbgviz
