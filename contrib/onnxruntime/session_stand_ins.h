// STAND-INS for the classes of a session, whose headers conda-forge's 1.24.2 leaves out. Each has only its first
// members, as far as the last that a view reads. The tests check them against that library.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/framework/ort_value.h"
#include "core/graph/graph_viewer.h"

namespace onnxruntime {

class NodeIndexInfo {
  InlinedVector<int> node_values_;
  NodeIndex min_node_index_;
  InlinedVector<int> node_offsets_;
  int max_mlvalue_idx_;
  std::size_t node_values_size_;
};

class ExecutionFrame {
  void* vtable_;
  const NodeIndexInfo& node_index_info_;
  InlinedVector<OrtValue> all_values_;
  std::size_t all_values_size_;
};

class OrtValueNameIdxMap {
  int next_idx_;
  InlinedHashMap<std::string, int> map_;
  InlinedHashMap<int, std::string> idx_name_map_;
};

class SessionState {
  std::array<void*, 28> kernel_tables_;
  std::vector<void*> session_kernels_;
  Graph& graph_;
  std::optional<GraphViewer> graph_viewer_;
  std::array<void*, 5> providers_and_allocators_;
  OrtValueNameIdxMap ort_value_name_idx_map_;
  std::unordered_map<int, OrtValue> initialized_tensors_;
};

class StreamExecutionContext {
  const SessionState* session_state_;
  ExecutionFrame frame_;
};

class InferenceSession {
  std::array<void*, 256> earlier_members_;
  std::unique_ptr<SessionState> session_state_;
};

}  // namespace onnxruntime
