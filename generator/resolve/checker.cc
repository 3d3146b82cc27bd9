#include "resolve/checker.h"

#include <utility>

#include "resolve/folding.h"
#include "support/text.h"

namespace dbgviz {
namespace {

constexpr int kMostSteps = 100000;
constexpr int kDeepest = 400;

/// Sets a variable until the end of a block, however that is left.
template <typename T>
class Override {
 public:
  Override(T& variable, T value) : variable_(variable), outer_(std::exchange(variable, std::move(value))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = std::move(outer_); }

 private:
  T& variable_;
  T outer_;
};

}  // namespace

Checker::Checker(Resolver& resolver, const View& view, const Layout& layout, const Type& self, const Captures& captures)
    : resolver_(resolver),
      view_(view),
      layout_(layout),
      self_(Builder::self(self)),
      build_(resolver.program()),
      operations_(resolver),
      fields_(resolver),
      scope_(resolver.program(), self, captures,
             [this](const Syntax& syntax) -> const Type& { return *node(syntax)->type; }) {}

ExprPtr Checker::check(const Expression& expression, const Variables& variables) {
  variables_ = variables;
  steps_ = 0;
  ExprPtr checked = whole(expression);
  require_defined(*checked);
  return checked;
}

ExprPtr Checker::whole(const Expression& expression) {
  const Override current(current_, &expression);
  return node(expression.syntax);
}

ExprPtr Checker::node(const Syntax& syntax) {
  try {
    const Override depth(depth_, depth_ + 1);
    if (++steps_ > kMostSteps || depth_ > kDeepest)
      throw Mismatch{"the expression is too large once its lets are written out"};
    return by_kind(syntax);
  } catch (Mismatch& mismatch) {
    if (!mismatch.location) mismatch.location = current_->locate(syntax.offset);
    throw;
  }
}

std::vector<ExprPtr> Checker::operands(const Syntax& syntax) {
  std::vector<ExprPtr> checked;
  Batch batch;
  for (const Syntax& operand : syntax.operands) batch.attempt([&] { checked.push_back(node(operand)); });
  batch.finish();
  return checked;
}

ExprPtr Checker::by_kind(const Syntax& syntax) {
  using enum Syntax::Kind;
  if (syntax.kind == kNumber) return build_.number(syntax.text);
  if (syntax.kind == kName) return name(syntax.type);
  if (syntax.kind == kCast) return cast(syntax);
  if (syntax.kind == kSizeOf) return size_of(syntax);
  if (syntax.kind == kCall) return call(syntax);
  const std::vector<ExprPtr> parts = operands(syntax);
  const auto plain = [&](std::size_t index) { return operations_.unwrap(parts[index]); };
  if (syntax.kind == kUnary) return unary(syntax.text, parts[0]);
  if (syntax.kind == kBinary) return build_.binary(syntax.text, plain(0), plain(1));
  if (syntax.kind == kConditional) return build_.conditional(plain(0), parts[1], parts[2]);
  if (syntax.kind == kIndex) return operations_.element(parts[0], plain(1));
  require(parts[0]->type->is(Type::Kind::kRecord), "a class before '." + syntax.text + "'", *parts[0]);
  if (ExprPtr member = find_member(parts[0], syntax.text)) return member;
  no_member(*parts[0]->type, syntax.text);
}

ExprPtr Checker::find_member(const ExprPtr& object, const std::string& name) {
  if (const MessageField* field = find_field(resolver_.schema().message(*object->type), name)) {
    return fields_.value(object, *field);
  }
  const auto member = resolver_.program().member(*object->type, name);
  if (member) return build_.member(object, *member);
  return resolver_.program().may_declare(*object->type, name) ? virtual_member(object, name) : nullptr;
}

/// `Program::member` leaves these out, as they have no fixed offset.
ExprPtr Checker::virtual_member(const ExprPtr& object, const std::string& name) {
  ExprPtr found;
  const Type* supplier = nullptr;
  for (const Base& base : resolver_.program().bases(*object->type)) {
    if (base.type == nullptr || !resolver_.program().may_declare(*base.type, name)) continue;
    const ExprPtr part = Builder::base(object, base);
    const ExprPtr inherited = base.offset ? virtual_member(part, name) : find_member(part, name);
    if (!inherited) continue;
    const Type* owner = inherited->operand().type;
    if (found && owner != supplier)
      throw Mismatch{"'" + name + "' is in more than one base of '" + object->type->name + "'"};
    found = inherited;
    supplier = owner;
  }
  return found;
}

ExprPtr Checker::name(const TypeName& name) {
  if (!name.is_plain_identifier()) {
    if (ExprPtr constant = scope_.constant(name)) return constant;
    throw Mismatch{"there is no constant '" + spell(name) + "'"};
  }
  const std::string& word = name.parts.front().identifier;
  if (variables_.contains(word)) return variables_.at(word);
  if (word == "$i" || word == "$node" || word == "$item") throw Mismatch{"'" + word + "' has no meaning here"};
  if (word == "this") return build_.address_of(self_);
  if (word == "nullptr") return build_.integer(0);
  if (word == "true" || word == "false") return Builder::integer(word == "true" ? 1 : 0, build_.fundamental("bool"));
  if (layout_.lets.contains(word) && !open_lets_.contains(word)) return let(word);
  if (layout_.probes.contains(word)) return scope_.probe(layout_.probes.at(word).text);

  ExprPtr found;
  Batch batch;
  batch.attempt([&] { found = find_member(self_, word); });
  // Members end in an underscore by convention, so most are spared a speculative search for a constant.
  if (!found && !(batch.pending() && word.ends_with('_'))) batch.attempt([&] { found = scope_.constant(name); });
  batch.finish();
  if (found) return found;
  if (open_lets_.contains(word)) throw Mismatch{"'" + word + "' is defined in terms of itself"};
  no_member(*self_->type, word);
}

ExprPtr Checker::let(const std::string& name) {
  if (waiting_lets_.contains(name)) throw Pending();
  std::set<std::string> open = open_lets_;
  open.insert(name);
  const Override opened(open_lets_, std::move(open));
  ExprPtr found;
  std::optional<Mismatch> failure;
  Batch batch;
  for (const Expression& alternative : layout_.lets.at(name)) {
    try {
      batch.attempt([&] { found = whole(alternative); });
    } catch (const Mismatch& mismatch) {
      if (steps_ > kMostSteps) throw;
      if (!failure) failure = Mismatch{"", mismatch.location};
      if (!contains(failure->reason, mismatch.reason))
        failure->reason += (failure->reason.empty() ? "" : ", and ") + mismatch.reason;
    }
    if (found) break;
  }
  if (batch.pending()) waiting_lets_.insert(name);
  batch.finish();
  if (!found) throw Mismatch(*failure);
  return found;
}

ExprPtr Checker::unary(const std::string& symbol, const ExprPtr& operand) {
  if (symbol == "&") return build_.address_of(operand);
  if (symbol != "*") return build_.unary(symbol, operations_.unwrap(operand));
  if (!operand->type->is(Type::Kind::kRecord)) return build_.deref(operand);
  const ExprPtr inner = operations_.value(operand);
  return inner->type->is(Type::Kind::kPointer) ? build_.deref(inner) : inner;
}

ExprPtr Checker::cast(const Syntax& syntax) {
  std::optional<NamedType> named;
  ExprPtr operand;
  Batch batch;
  batch.attempt([&] {
    named = scope_.type(syntax.type);
    if (!named) throw Mismatch{"there is no type '" + spell(syntax.type) + "'"};
  });
  batch.attempt([&] { operand = node(syntax.operands.front()); });
  batch.finish();
  if (!syntax.type.is_reference)
    return build_.cast(*named->type, operations_.unwrap(operand), named->dependence, syntax.text);
  return build_.deref(build_.cast(*named->type, build_.address_of(operand), named->dependence, syntax.text));
}

ExprPtr Checker::size_of(const Syntax& syntax) {
  const auto named = syntax.operands.empty() ? scope_.type(syntax.type) : std::nullopt;
  if (named) return build_.size_of(*named->type, named->dependence);
  if (syntax.operands.empty() && syntax.type.pointers > 0)
    throw Mismatch{"there is no type '" + spell(syntax.type) + "'"};
  const ExprPtr measured = syntax.operands.empty() ? name(syntax.type) : node(syntax.operands.front());
  return build_.size_of(*measured->type, {true, ""});
}

ExprPtr Checker::call(const Syntax& syntax) {
  const Syntax& argument = syntax.operands.front();
  if (syntax.text == "has") return has(argument);
  if (syntax.text == "size") return operations_.size(node(argument));
  if (syntax.text == "data") return operations_.data(node(argument));
  if (syntax.text == "value") return operations_.value(node(argument));
  throw Mismatch{"views cannot call '" + syntax.text + "'; they have size(), data(), value() and has()"};
}

ExprPtr Checker::has(const Syntax& argument) {
  const bool is_own = argument.kind == Syntax::Kind::kName && argument.type.is_plain_identifier();
  if (is_own || argument.kind == Syntax::Kind::kMember) {
    const ExprPtr owner = is_own ? self_ : node(argument.operands.front());
    const std::string& name = is_own ? argument.type.parts.front().identifier : argument.text;
    if (const MessageField* field = find_field(resolver_.schema().message(*owner->type), name))
      return fields_.is_set(owner, *field);
  }
  const ExprPtr wrapper = node(argument);
  require(wrapper->type->is(Type::Kind::kRecord), "a message's field, or a wrapper such as std::optional", *wrapper);
  return operations_.has(wrapper);
}

void Checker::collect_member_names(const Type& record, std::vector<std::string>& names) {
  for (const Field& field : resolver_.program().fields(record)) names.push_back(field.name);
  for (const Base& base : resolver_.program().bases(record)) {
    if (base.type != nullptr) collect_member_names(*base.type, names);
  }
}

void Checker::no_member(const Type& record, const std::string& name) {
  if (resolver_.program().size_of(record) < 0) throw Mismatch{"'" + record.name + "' is incomplete in these headers"};
  std::vector<std::string> names;
  // Built-in layouts of other eras fail all the time, and finding bases costs compiler runs.
  if (!view_.built_in) {
    if (&record == self_->type) {
      for (const auto& [variable, value] : variables_) names.push_back(variable);
    }
    collect_member_names(record, names);
    if (const Message* message = resolver_.schema().message(record)) {
      for (const MessageField& field : message->fields) names.push_back(field.name);
    }
    for (const auto& [let, alternatives] : layout_.lets) {
      if (&record == self_->type) names.push_back(let);
    }
  }
  throw Mismatch{"'" + record.name + "' has no member '" + name + "'" + suggestion(name, names)};
}

}  // namespace dbgviz
