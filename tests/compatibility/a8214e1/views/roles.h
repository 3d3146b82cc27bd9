// Classes for tensors.toml, graphs.toml and memory.toml.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace tensors {

using Numbers = std::vector<int>;

struct Matrix {
  std::string name;
  int rows, columns;
  float cells[6];
};

struct Buffer {
  std::string name, type, layout, absent;
  int count;
  const void* data;
  int bytes;
};

struct Collection {
  std::vector<Buffer> buffers;
};

struct Quoted {
  std::string name;
  int cell;
};

struct Cases {
  int a, b;
  Numbers rest, more;
  Numbers cells, other_cells;
};

struct Strided {
  int shape[2], strides[2];
  int offset;
  const int* data;
};

struct Blocked {
  Numbers shape, order, before, after, block_dimensions, block_sizes;
  const int* data;
};

struct Description {
  Numbers shape;
  std::string tag;
};

struct Described {
  Description description;
  const int* data;
};

struct Reshaped {
  Matrix* whole;
};

struct Entries {
  std::string type;
  Numbers entries;
};

struct Packed {
  char letters[8];
  int bounds[3];
};

}  // namespace tensors

namespace graphs {

using Numbers = std::vector<int>;
using Names = std::vector<std::string>;

struct Net;

struct Value {
  std::string name, type;
  bool constant;
  int bytes;
};

struct Attribute {
  std::string name;
  Net* body;
};

struct OperatorSet {
  std::string domain;
  int version;
};

struct Node {
  std::string type, name, domain;
  Names inputs, outputs;
  int version;
  std::vector<Attribute> attributes;
  std::map<std::string, Net*> bodies;
};

struct Net {
  std::string name;
  std::vector<Node> nodes;
  Names inputs, outputs, constants;
  std::vector<Value> values;
};

struct Model {
  Net* main;
  std::vector<Net*> functions;
  std::vector<OperatorSet> operator_sets;
};

struct Kernel {
  virtual ~Kernel() = default;
  Numbers inputs, outputs, intermediates, temporaries, replaces;
};

struct Softmax : Kernel {};
struct Fused : Kernel {};

struct Plan {
  std::vector<Kernel*> kernels;
  std::map<int, Value> values;
  Numbers order;
  int inputs[2];
};

struct Step {
  const char* type;
  std::vector<Step*> after;
};

struct Pipeline {
  std::vector<Step*> steps;
};

}  // namespace graphs

namespace memory {

struct Block {
  std::string name, type;
  int rows, bytes;
  std::uintptr_t address;
  bool on_heap;
};

struct Life {
  int tensor, first, last;
};

struct Part {
  std::string name;
  std::vector<Block> blocks, more_blocks;
  std::vector<Life> lives;
  std::vector<int> order;
};

struct Interpreter {
  Part *first, *second;
  std::vector<Block> resources;
};

}  // namespace memory
