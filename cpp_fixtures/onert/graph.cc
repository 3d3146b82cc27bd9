// Builds onert's graphs out of the STAND-IN classes of stand_in.h.
#include <utility>

#include "../../contrib/onert/stand_in.h"
#include "../fixture.h"

using namespace onert;  // NOLINT(google-build-using-namespace)

// The views are generated without these, as from a header that leaves some operations out.
namespace onert::ir::operation {
struct Concat : Operation {};
struct FullyConnected : Operation {};
struct Reshape : Operation {};
struct Softmax : Operation {};
struct Split : Operation {};
}  // namespace onert::ir::operation

namespace training {

// Coming first, this moves the Operation away from the interface that the graph points to.
struct Trainable : virtual ir::IOperation {
  bool enabled = true;
};

struct Pool2D : Trainable, ir::operation::Pool2D {};

}  // namespace training

namespace {

using Indices = std::initializer_list<uint32_t>;

constexpr uint32_t kOmitted = ir::OperandIndex::UNDEFINED;

ir::OperandIndexSequence sequence(Indices indices) {
  ir::OperandIndexSequence result;
  for (const uint32_t index : indices) result._vec.push_back({index});
  return result;
}

ir::OperandInfo& add_operand(ir::Graph& graph, uint32_t index, std::vector<int32_t> shape) {
  auto& operand = graph._operands._objects[{index}] = std::make_unique<ir::Operand>();
  operand->_info._shape._dimensions = std::move(shape);
  return operand->_info;
}

template <typename Kind>
Kind& add_operation(ir::Graph& graph, uint32_t index, Indices inputs, Indices outputs) {
  auto operation = std::make_unique<Kind>();
  operation->_inputs = sequence(inputs);
  operation->_outputs = sequence(outputs);
  Kind& added = *operation;
  graph._operations._objects[{index}] = std::move(operation);
  return added;
}

void add_network(ir::Graph& graph) {
  add_operand(graph, 0, {1, 8, 8, 3});
  add_operand(graph, 1, {4, 3, 3, 3})._const = true;
  add_operand(graph, 2, {4})._const = true;
  add_operand(graph, 3, {1, 8, 8, 4});
  add_operand(graph, 4, {1, 4, 4, 4});
  add_operand(graph, 5, {1, 64});
  add_operand(graph, 6, {5, 64})._const = true;
  add_operand(graph, 7, {1, 5});
  add_operand(graph, 8, {1, 69});
  add_operand(graph, 20, {-1, 69})._typeInfo._type = ir::DataType::QUANT_UINT8_ASYMM;
  add_operation<ir::operation::Conv2D>(graph, 9, {0, 1, 2}, {3});
  add_operation<training::Pool2D>(graph, 1, {3}, {4})._param.op_type = ir::operation::Pool2D::PoolType::MAX;
  add_operation<ir::operation::Reshape>(graph, 2, {4}, {5});
  add_operation<ir::operation::FullyConnected>(graph, 3, {5, 6, kOmitted}, {7});
  add_operation<ir::operation::Concat>(graph, 4, {5, 7}, {8});
  add_operation<ir::operation::Softmax>(graph, 0, {8}, {20});
  graph._inputs = sequence({0});
  graph._outputs = sequence({20});
}

// The two operations may run in either order.
void add_branches(ir::Graph& graph) {
  add_operand(graph, 0, {})._typeInfo._type = ir::DataType::BOOL8;
  add_operand(graph, 1, {2});
  add_operand(graph, 2, {1});
  add_operand(graph, 3, {1});
  add_operand(graph, 4, {2});
  add_operation<ir::operation::Split>(graph, 0, {1}, {2, 3});
  add_operation<ir::operation::If>(graph, 1, {0, 1}, {4})._param = {{2}, {0}};
  graph._inputs = sequence({0, 1});
  graph._outputs = sequence({4});
}

exec::LinearExecutor& add_executor(exec::SingleModelExecutors& all, uint16_t index, void (*fill)(ir::Graph&),
                                   Indices order) {
  auto executor = std::make_unique<exec::LinearExecutor>();
  fill(executor->_lowered_graph->_graph);
  for (const uint32_t step : order) executor->_code.push_back({{step}});
  exec::LinearExecutor& added = *executor;
  all._executors[{index}] = std::move(executor);
  return added;
}

}  // namespace

int main() {
  auto executors = std::make_shared<exec::SingleModelExecutors>();
  [[maybe_unused]] const exec::IExecutor* executor = &add_executor(*executors, 0, add_network, {9, 1, 2, 3, 4, 0});
  [[maybe_unused]] const exec::LinearExecutor& branches = add_executor(*executors, 1, add_branches, {1, 0});
  nnfw_session session;
  session._execution = std::make_unique<exec::Execution>(exec::Execution{executors});

  exec::ExecutorBase unordered;
  add_branches(unordered._lowered_graph->_graph);
  exec::LinearExecutor mismatched;
  mismatched._lowered_graph = std::make_unique<compiler::LoweredGraph>();

  ir::Graph graph;
  add_network(graph);
  [[maybe_unused]] const auto& conv = dynamic_cast<ir::operation::Conv2D&>(*graph._operations._objects[{9}]);
  [[maybe_unused]] const ir::IOperation* dense = graph._operations._objects[{3}].get();
  [[maybe_unused]] const ir::IOperation* pool = graph._operations._objects[{1}].get();
  [[maybe_unused]] const ir::Operand& kernel = *graph._operands._objects[{1}];

  ir::Graph damaged;
  add_branches(damaged);
  void*& vptr = *reinterpret_cast<void**>(damaged._operations._objects[{0}].get());
  void* const intact = std::exchange(vptr, nullptr);
  fixture::stop_here();
  vptr = intact;
}
