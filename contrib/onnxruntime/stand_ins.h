// STAND-INS for the ten headers that ONNX Runtime's graph.h includes but conda-forge's package leaves out.
// Only the two Prepacked classes bear on a layout, by their sizes.
#pragma once

#include <string>
#include <unordered_map>

struct OrtKeyValuePairs;

namespace flatbuffers {
class FlatBufferBuilder;
template <typename T>
struct Offset;
}  // namespace flatbuffers

namespace onnxruntime {

using PathString = std::string;
template <typename... Types>
struct TypeList {};
struct AllocatorStats {
  void Clear();  // NOLINT(readability-identifier-naming): ONNX Runtime's name.
};
struct FunctionTemplate;
struct OrtFormatLoadOptions;
enum class ExecutionOrder : char { DEFAULT };  // NOLINT(readability-identifier-naming): likewise.

using PrepackedKeyToBlobMap = std::unordered_map<std::string, int>;
class PrepackedWeightsForGraph {
  void* words_[9];  // NOLINT(modernize-avoid-c-arrays)
};

}  // namespace onnxruntime
