// Graphs of three designs. The first two stand in for ONNX Runtime's and TFLite's; they are not the real classes.
#include <map>
#include <string>
#include <vector>

#include "../fixture.h"

namespace pointers {

template <typename T>
struct Owner {
  T* held;
};
struct Arg {
  std::string name;
  const std::string* type;
};
struct Node {
  std::string op, provider;
  int since;
  std::vector<Arg*> in, out;
};
struct Viewer {
  std::vector<Owner<Node>> nodes;
  std::vector<unsigned long> order;
  std::vector<Arg*> inputs;
};

}  // namespace pointers

namespace indices {

struct Tensor {
  const char* name;
  bool read_only;
};
struct Node {
  int code;
  std::vector<int> in, out;
};
struct Subgraph {
  std::map<int, Tensor> tensors;
  std::vector<Node> nodes;
  std::vector<int> plan, inputs;
};

}  // namespace indices

namespace demo {

struct Step {
  std::string kind, label;
  std::vector<Step*> after;
};
struct Pipeline {
  std::vector<Step*> steps;
};

}  // namespace demo

int main() {
  const std::string real = "tensor(float)";
  pointers::Arg x{"x", &real};
  pointers::Arg y{"y", &real};
  pointers::Arg z{"z", nullptr};
  pointers::Arg none{"", nullptr};
  pointers::Node clip{"Clip", "Dnnl", 13, {&y, &none, &x}, {&z}};
  pointers::Node relu{"Relu", "CPU", 14, {&x}, {&y}};
  const pointers::Viewer viewer{{{&clip}, {nullptr}, {&relu}}, {2, 0}, {&x}};
  const pointers::Viewer misordered{viewer.nodes, {0, 1, 2}, {&x}};

  const indices::Subgraph subgraph{{{10, {"image", false}}, {11, {"filter", true}}, {12, {"result", false}}},
                                   {{3, {10, 11, -1}, {12}}, {51, {10, 11}, {12}}},
                                   {1},
                                   {10}};

  demo::Step load{"Load", "photo", {}};
  demo::Step blur{"Blur", "soft", {&load}};
  const demo::Pipeline pipeline{{&blur, &load}};
  fixture::stop_here();
}
