#include "emit/natvis/tensor_count.h"

#include <fmt/core.h>

#include "emit/natvis/markup.h"
#include "resolve/operations.h"
#include "support/text.h"

namespace dbgviz::natvis {
namespace {

constexpr int kUnrolledRank = 6;

std::string product(const std::vector<std::string>& factors) { return "(long long)" + join(factors, " * "); }

void require_integer(const Expr& dimension) {
  if (!dimension.type->is_integral()) throw Inexpressible{"the shape is not made of integers"};
}

TensorCount count_of_scalars(const std::vector<Case<ExprPtr>>& shape, ExpressionWriter& writer) {
  std::vector<std::string> factors;
  for (const auto& each : shape) {
    if (!each.value || !each.value->expression->type->is_scalar()) throw Inexpressible{"natvis cannot read this shape"};
    require_integer(*each.value->expression);
    const std::string size = writer.operand(*each.value->expression);
    factors.push_back(each.when ? fmt::format("({} ? {} : 1)", writer.operand(**each.when), size) : size);
  }
  return {product(factors), ""};
}

TensorCount count_of_list(const Case<ExprPtr>& shape, Resolver& resolver, ExpressionWriter& writer) {
  if (shape.when) throw Inexpressible{"natvis cannot read this shape"};
  Builder build(resolver.program());
  Operations operations(resolver);
  const ExprPtr i = Builder::variable("i", build.fundamental("int"));
  const ExprPtr dimension =
      operations.unwrap(shape.array ? *shape.array->find("element") : operations.element(shape.value->expression, i));
  require_integer(*dimension);
  const std::string rank =
      writer.operand(shape.array ? **shape.array->find("count") : *operations.size(shape.value->expression));
  std::vector<std::string> factors;
  for (int n = 0; n < kUnrolledRank; ++n) {
    writer.variables = {{"i", std::to_string(n)}};
    factors.push_back(fmt::format("({} > {} ? {} : 1)", rank, n, writer.operand(*dimension)));
  }

  writer.variables = {{"i", kIndex}};
  TensorCount count{product(factors), fmt::format("{} <= {}", rank, kUnrolledRank), rank, writer.operand(*dimension)};
  writer.variables.clear();
  return count;
}

}  // namespace

TensorCount add_tensor_count(pugi::xml_node expand, const std::vector<Case<ExprPtr>>& shape, const std::string& guard,
                             Resolver& resolver, ExpressionWriter& writer) {
  const bool is_list = shape.front().array || !shape.front().value->expression->type->is_scalar();
  TensorCount count = is_list ? count_of_list(shape.front(), resolver, writer) : count_of_scalars(shape, writer);
  add_item(expand, "[size]", count.value, both(guard, count.holds));
  return count;
}

void add_multiplying_loop(pugi::xml_node list, const TensorCount& count) {
  const pugi::xml_node loop = add(list, "Loop", "", fmt::format("{} < {}", kIndex, count.rank));
  add(loop, "Exec", fmt::format("{0} = {0} * {1}", kCount, count.dimension));
  add(loop, "Exec", fmt::format("{}++", kIndex));
}

void add_count_at_any_rank(pugi::xml_node expand, const TensorCount& count, const std::string& guard) {
  if (count.holds.empty()) return;
  const pugi::xml_node list =
      make_optional(add(expand, "CustomListItems", "", both(guard, fmt::format("{} > {}", count.rank, kUnrolledRank))));
  add_variable(list, kIndex, "0");
  add_variable(list, kCount, "1ll");
  add_multiplying_loop(list, count);
  add_item(list, "[size]", kCount);
}

}  // namespace dbgviz::natvis
