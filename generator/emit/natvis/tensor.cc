#include "emit/natvis/tensor.h"

#include <fmt/core.h>

#include <algorithm>

#include "emit/natvis/element_types.h"
#include "emit/natvis/markup.h"
#include "emit/natvis/tensor_elements.h"
#include "resolve/operations.h"

namespace dbgviz::natvis {
namespace {

/// One element type that the tensor may have. `code` is the expression that has `number` when it does.
struct TypeChoice {
  std::string name;
  std::string condition;
  const Expr* code = nullptr;
  std::int64_t number = 0;
};

using Gathered = std::pair<TensorSource, std::vector<ElementChoice>>;

class TensorWriter {
 public:
  TensorWriter(pugi::xml_node expand, const Body<ExprPtr>::Role& role, std::string guard, Resolver& resolver,
               ExpressionWriter& writer)
      : expand_(expand),
        role_(role),
        guard_(std::move(guard)),
        resolver_(resolver),
        operations_(resolver),
        writer_(writer) {}

  void write() {
    if (!role_.contains("data") && !role_.contains("entries")) return;
    const bool is_described_elsewhere = is_tensor("shape");
    if (!is_described_elsewhere) count_ = add_tensor_count(expand_, cases("shape"), guard_, resolver_, writer_);
    for (const auto& absence : cases("absent")) {
      const std::string when = absence.when ? writer_.operand(**absence.when) : "1 == 1";
      add_note(expand_, "[values]", "the values are not in this object", both(guard_, when));
      guard_ = both(guard_, "!" + (absence.when ? when : "(" + when + ")"));
    }
    if (is_described_elsewhere || is_tensor("data"))
      throw Inexpressible{"natvis cannot follow a layout that another object gives"};
    for (const char* key : {"offset", "strides", "tag", "order", "padding_before", "padding_after", "block_sizes"}) {
      if (role_.contains(key)) throw Inexpressible{"natvis cannot follow strides, padding or blocks"};
    }
    require_native_byte_order();
    std::string is_unknown = guard_;
    bool may_be_unknown = true;
    for (const TypeChoice& type : type_choices()) {
      if (!type.name.empty() && type.name != "string" && !find_element_type(type.name)) continue;
      add_sources(type);
      is_unknown = both(is_unknown, "!(" + type.condition + ")");
      may_be_unknown &= !type.condition.empty();
    }
    for (const auto& [source, choices] : sources_)
      add_tensor_elements(expand_, source, choices, count_, /*prefers_loops=*/writer_.is_for_microsoft());
    if (may_be_unknown) add_note(expand_, "[values]", "the element type is unknown", is_unknown);
  }

  /// Where no note has yet said that the values are absent.
  [[nodiscard]] const std::string& guard() const { return guard_; }
  [[nodiscard]] const TensorCount& count() const { return count_; }

 private:
  [[nodiscard]] const std::vector<Case<ExprPtr>>& cases(const std::string& key) const {
    static const std::vector<Case<ExprPtr>> kNone;
    return role_.contains(key) ? role_.at(key) : kNone;
  }

  void require_native_byte_order() const {
    const char* native = resolver_.program().target().big_endian ? "big" : "little";
    for (const auto& each : cases("byte_order")) {
      if (each.parts.size() != 1 || each.parts.front().literal != native)
        throw Inexpressible{"natvis cannot change the byte order"};
    }
  }

  /// Whether an entry is another object with the role.
  bool is_tensor(const std::string& key) {
    return std::ranges::any_of(cases(key), [&](const Case<ExprPtr>& each) {
      if (!each.value || !each.value->expression->type->is(Type::Kind::kRecord)) return false;
      const auto& view = resolver_.resolve(*each.value->expression->type).chosen;
      return view && view->body.roles.contains("tensor");
    });
  }

  std::vector<TypeChoice> type_choices() {
    std::vector<TypeChoice> choices;
    std::string earlier_fail;
    for (const auto& each : cases("type")) {
      if (each.parts.size() != 1) throw Inexpressible{"natvis cannot tell the element type"};
      const std::string when = both(earlier_fail, each.when ? writer_.conjunct(**each.when) : "");
      const auto& shown = each.parts.front().shown;
      if (!shown) choices.push_back({each.parts.front().literal, when});
      for (const auto& [number, label] : shown ? shown->format.labels : Format().labels) {
        const Expr* code = shown->expression.get();
        while (code->is(Expr::Kind::kCast) && code->type->is(Type::Kind::kEnum)) code = &code->operand();
        const std::string cast = code->type->is(Type::Kind::kEnum) ? "(int)" : "";
        choices.push_back(
            {label, both(when, fmt::format("{}{} == {}", cast, writer_.operand(*code), number)), code, number});
      }
      if (!each.when) break;
      earlier_fail = both(earlier_fail, "!" + writer_.operand(**each.when));
    }
    if (!role_.contains("type")) choices.emplace_back();  // That of the data.
    return choices;
  }

  /// Calls `use` with each case that can be the first to hold. Returns the condition for none to, unless one must.
  template <typename Use>
  std::optional<std::string> each_possible(const std::string& key, const TypeChoice& type, std::string condition,
                                           const Use& use) {
    for (const auto& each : cases(key)) {
      const ExprPtr when = !each.when             ? nullptr
                           : type.code != nullptr ? assume(*each.when, *type.code, type.number)
                                                  : *each.when;
      if (when && when->constant == 0) continue;
      if (!each.value) throw Inexpressible{"natvis cannot read this tensor's data"};
      const bool is_certain = !when || when->constant;
      use(each.value->expression, is_certain ? condition : both(condition, writer_.conjunct(*when)));
      if (is_certain) return std::nullopt;
      condition = both(condition, "!" + writer_.operand(*when));
    }
    return condition;
  }

  void add_sources(const TypeChoice& type) {
    if (type.name == "string" && role_.contains("bounds")) {
      add_note(expand_, "[values]", "natvis cannot show packed strings", both(guard_, type.condition));
      return;
    }
    const auto element = find_element_type(type.name);
    const auto otherwise = each_possible("data", type, guard_, [&](const ExprPtr& data, const std::string& condition) {
      add_data(type, element, data, condition);
    });
    if (!otherwise || !element || element->reads_well_in_entries()) return;
    each_possible("entries", type, *otherwise, [&](const ExprPtr& entries, const std::string& condition) {
      const TensorSource source{condition, writer_.operand(*operations_.data(entries)),
                                writer_.operand(*operations_.size(entries)), true};
      gather(source, {type.condition, *element});
    });
  }

  void gather(const TensorSource& source, ElementChoice choice) {
    const auto known = std::ranges::find(sources_, source, &Gathered::first);
    (known != sources_.end() ? *known : sources_.emplace_back(source, Gathered::second_type()))
        .second.push_back(std::move(choice));
  }

  /// A class such as a half float is its bytes; a string is not.
  bool is_plain_data(const Type& type) {
    return resolver_.program().evaluate("__is_trivially_copyable(" + type.name + ")").value_or(Constant()).value != 0;
  }

  void add_data(const TypeChoice& type, const std::optional<ElementType>& element, const ExprPtr& data,
                const std::string& condition) {
    const ExprPtr held = operations_.unwrap(data);
    const ExprPtr start = held->type->is(Type::Kind::kPointer) ? held : operations_.data(held);
    TensorSource source{condition, writer_.operand(*start)};
    if (!element) {
      const Type& declared = *start->type->target;
      if (!declared.is_arithmetic() && !declared.is(Type::Kind::kRecord))
        throw Inexpressible{"natvis cannot tell the element type"};
      source.condition = both(condition, type.condition);
      add_declared_elements(expand_, source, count_);
      return;
    }
    if (start->type->target->is(Type::Kind::kRecord) && !is_plain_data(*start->type->target)) {
      add_note(expand_, "[values]", "the data holds objects, not " + type.name, both(condition, type.condition));
      return;
    }
    if (const auto& bytes = cases("bytes"); bytes.size() == 1 && !bytes.front().when && bytes.front().value)
      source.units = writer_.operand(*bytes.front().value->expression);
    gather(source, {type.condition, *element});
  }

  pugi::xml_node expand_;
  const Body<ExprPtr>::Role& role_;
  std::string guard_;
  Resolver& resolver_;
  Operations operations_;
  ExpressionWriter& writer_;
  TensorCount count_;
  std::vector<Gathered> sources_;
};

}  // namespace

void add_tensor(pugi::xml_node expand, const Body<ExprPtr>::Role& role, const std::string& guard, Resolver& resolver,
                ExpressionWriter& writer) {
  TensorWriter tensor(expand, role, guard, resolver, writer);
  try {
    tensor.write();
  } catch (const Inexpressible& why) {
    add_note(expand, "[values]", why.reason, tensor.guard());
  } catch (const Mismatch& why) {
    add_note(expand, "[values]", "natvis cannot show them: " + why.reason, tensor.guard());
  }
  add_count_at_any_rank(expand, tensor.count(), guard);
  writer.variables.clear();
}

}  // namespace dbgviz::natvis
