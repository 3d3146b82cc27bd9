// A STAND-IN for onert's internal headers, which no package ships. It has the names of the members that the views
// read, at the places where the x86-64 wheel of onert 0.1.0 has them. `unread_` fills the room of the others.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming,performance-enum-size): the names and sizes are onert's.
namespace onert::util {

template <typename T, typename Tag>
struct Index {
  static const T UNDEFINED = std::numeric_limits<T>::max();
  bool operator==(const Index& other) const { return _index == other._index; }
  T _index = UNDEFINED;
};

template <typename Key, typename Object>
struct ObjectManager {
  std::unordered_map<Key, std::unique_ptr<Object>> _objects;
  uint32_t _next_index = 0;
};

}  // namespace onert::util

template <typename T, typename Tag>
struct std::hash<onert::util::Index<T, Tag>> {
  size_t operator()(const onert::util::Index<T, Tag>& index) const noexcept { return index._index; }
};

namespace onert::ir {

using OperandIndex = util::Index<uint32_t, struct OperandIndexTag>;
using OperationIndex = util::Index<uint32_t, struct OperationIndexTag>;
using ModelIndex = util::Index<uint16_t, struct ModelIndexTag>;
using SubgraphIndex = util::Index<uint16_t, struct SubgraphIndexTag>;

struct OperandIndexSequence {
  std::vector<OperandIndex> _vec;
};

struct OperationIndexSet {
  std::unordered_set<OperationIndex> _set;
};

enum class DataType {
  FLOAT32,
  INT32,
  UINT32,
  QUANT_UINT8_ASYMM,
  BOOL8,
  UINT8,
  QUANT_INT8_SYMM,
  FLOAT16,
  INT64,
  QUANT_INT8_ASYMM,
  QUANT_INT16_ASYMM,
  QUANT_INT8_SYMM_PER_CHANNEL,
  QUANT_INT16_SYMM,
};

struct Shape {
  std::vector<int32_t> _dimensions;
};

struct Quantization {
  std::vector<float> scales;
  std::vector<int32_t> zero_points;
};

struct Sparsity {};

struct TypeInfo {
  DataType _type{};
  Quantization _quant;
  std::shared_ptr<Sparsity> _sparsity;
};

enum class MemAllocType { STATIC, DYNAMIC };

struct OperandInfo {
  Shape _shape;
  TypeInfo _typeInfo;
  MemAllocType _alloc_type{};
  bool _const = false;
  bool _variable = false;
  uint32_t unread_ = 0;
};

struct Data {
  virtual ~Data() = default;
};

struct Operand {
  OperandInfo _info;
  std::shared_ptr<Data> _data;
  OperationIndexSet _uses;
  OperationIndex _def;
};

struct IOperation {
  virtual ~IOperation() = default;
};

struct OperandConstraint {
  uint32_t _begin = 0;
  uint32_t _end = 0;
};

struct Operation : virtual IOperation {
  OperandConstraint _input_constr;
  OperandConstraint _output_constr;
  OperandIndexSequence _inputs;
  OperandIndexSequence _outputs;
};

// Operations without a note need no declaration: RTTI names them.
namespace operation {

struct Conv2D : Operation {};

struct Comparison : Operation {
  enum class ComparisonType { Equal, NotEqual, Greater, GreaterEqual, Less, LessEqual };
  struct Param {
    ComparisonType comparison_type;
  } _param{};
};

struct ElementwiseActivation : Operation {
  enum class Type { ELU, LOGISTIC, RELU, TANH, LEAKY_RELU };
  struct Param {
    Type op_type;
  } _param{};
};

struct Reduce : Operation {
  enum class ReduceType { ALL, ANY, MAX, MEAN, MIN, PROD, SUM };
  struct Param {
    ReduceType reduce_type;
  } _param{};
};

struct Pool2D : Operation {
  enum class PoolType { AVG, L2, MAX };
  struct Param {
    PoolType op_type;
    uint32_t kh;
    uint32_t kw;
  } _param{};
};

struct BinaryArithmetic : Operation {
  enum class ArithmeticType { ADD, SUB, MUL, DIV };
  struct Param {
    ArithmeticType arithmetic_type;
  } _param{};
};

struct If : Operation {
  struct Param {
    SubgraphIndex then_subg_index;
    SubgraphIndex else_subg_index;
  } _param;
};

struct While : Operation {
  struct Param {
    SubgraphIndex cond_subg_index;
    SubgraphIndex body_subg_index;
  } _param;
};

}  // namespace operation

struct Operands : util::ObjectManager<OperandIndex, Operand> {};
struct Operations : util::ObjectManager<OperationIndex, IOperation> {};

struct IGraph {
  virtual ~IGraph() = default;
};

struct Graph : IGraph {
  Operations _operations;
  Operands _operands;
  OperandIndexSequence _inputs;
  OperandIndexSequence _outputs;
};

struct Model {
  std::unordered_map<SubgraphIndex, std::shared_ptr<IGraph>> _subgraphs;
};

struct NNPkg {
  std::unordered_map<ModelIndex, std::shared_ptr<Model>> _models;
};

}  // namespace onert::ir

namespace onert::compiler {

struct LoweredGraph {
  virtual ~LoweredGraph() = default;
  ir::Graph _graph;
};

struct CodeAndInfo {
  ir::OperationIndex op_ind;
  const ir::IOperation* op = nullptr;
  std::array<void*, 2> unread_{};
};

}  // namespace onert::compiler

namespace onert::exec {

struct IExecutor {
  virtual ~IExecutor() = default;
};

struct ExecutorBase : IExecutor {
  std::array<void*, 9> unread_{};
  std::unique_ptr<compiler::LoweredGraph> _lowered_graph = std::make_unique<compiler::LoweredGraph>();
  std::array<void*, 7> unread_between_{};
  const ir::Graph& _graph = _lowered_graph->_graph;
  std::array<void*, 13> unread_after_{};
};

struct LinearExecutor : ExecutorBase {
  std::vector<compiler::CodeAndInfo> _code;
};

struct IExecutors {
  virtual ~IExecutors() = default;
};

struct SingleModelExecutors : IExecutors {
  std::unordered_map<ir::SubgraphIndex, std::unique_ptr<IExecutor>> _executors;
};

struct Execution {
  std::shared_ptr<IExecutors> _executors;
};

}  // namespace onert::exec

struct nnfw_session {
  int unread_ = 0;
  std::shared_ptr<onert::ir::NNPkg> _nnpkg;
  std::array<void*, 3> unread_between_{};
  std::unique_ptr<onert::exec::Execution> _execution;
};
// NOLINTEND(readability-identifier-naming,performance-enum-size)
