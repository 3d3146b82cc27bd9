#include "core.h"

namespace bridge {

Logger::~Logger() = default;
Allocator::~Allocator() = default;

using Provider = void (*)(const GraphViewer&, const Node&, const Graph*, BridgeSession*);

void partition(Provider provider) {
  NodeArg image{"image"};
  NodeArg features{"features"};
  NodeArg scores{"scores"};
  Graph graph;
  // A test reads this string at the wrong offset, so the unused bytes of its buffer must not be left to chance.
  graph.name_.assign(graph.name_.capacity(), '\0');
  graph.name_.assign("tiny");
  const auto add = [&](const char* op_type, NodeArg& input, NodeArg& output) {
    Node& node = *graph.nodes_.emplace_back(std::make_unique<Node>());
    node.index_ = graph.nodes_.size() - 1;
    node.op_type_ = op_type;
    node.inputs_ = {&input};
    node.outputs_ = {&output};
  };
  add("Relu", features, scores);
  add("Conv", image, features);
  Logger logger;
  logger.severity_ = 2;
  Allocator allocator;
  allocator.device_ = 7;
  Session session{&logger, &allocator, 42, std::nullopt};
  provider({&graph, {1, 0}}, *graph.nodes_[1], &graph, reinterpret_cast<BridgeSession*>(&session));
}

}  // namespace bridge
