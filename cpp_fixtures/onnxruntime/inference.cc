// inference MODEL on|off|saved [FOLDER]: runs a model on 128 tokens through the public headers alone, with graph
// optimisation on, off, or off with the result saved. It stops before and after the run, and writes the bytes of output
// N to FOLDER/N.
#if __has_include(<onnxruntime_cxx_api.h>)

#include <onnxruntime_cxx_api.h>

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include "../fixture.h"

namespace {

constexpr std::int64_t kTokens = 128;

Ort::Value make_input(const Ort::Session& session, std::size_t position, const std::string& name) {
  const Ort::TypeInfo type = session.GetInputTypeInfo(position);
  const auto info = type.GetTensorTypeAndShapeInfo();
  std::vector<std::int64_t> shape = info.GetShape();
  for (std::size_t n = 0; n < shape.size(); ++n) {
    if (shape[n] < 0) shape[n] = n == 0 ? 1 : kTokens;
  }
  Ort::Value value =
      Ort::Value::CreateTensor(Ort::AllocatorWithDefaultOptions(), shape.data(), shape.size(), info.GetElementType());
  const auto count = static_cast<std::int64_t>(value.GetTensorTypeAndShapeInfo().GetElementCount());
  for (std::int64_t n = 0; n < count; ++n) {
    if (info.GetElementType() == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) {
      value.GetTensorMutableData<float>()[n] = static_cast<float>(n) / 2;
    } else if (name == "input_ids") {
      value.GetTensorMutableData<std::int64_t>()[n] = 1000 + (37 * n);
    } else {
      value.GetTensorMutableData<std::int64_t>()[n] = name == "attention_mask" ? 1 : 0;
    }
  }
  return value;
}

void write(const Ort::Value& value, const std::string& path) {
  const auto info = value.GetTensorTypeAndShapeInfo();
  const auto type = info.GetElementType();
  const std::size_t width = type == ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64 ? 8 : 4;
  const std::size_t size = info.GetElementCount() * (type == ONNX_TENSOR_ELEMENT_DATA_TYPE_BOOL ? 1 : width);
  std::ofstream(path, std::ios::binary).write(value.GetTensorData<char>(), static_cast<std::streamsize>(size));
}

std::vector<const char*> pointers_to(const std::vector<std::string>& names) {
  std::vector<const char*> pointers;
  pointers.reserve(names.size());
  for (const std::string& name : names) pointers.push_back(name.c_str());
  return pointers;
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a failure should abort.
  const Ort::Env environment(ORT_LOGGING_LEVEL_ERROR);
  Ort::SessionOptions options;
  options.SetGraphOptimizationLevel(std::string(argv[2]) == "on" ? ORT_ENABLE_ALL : ORT_DISABLE_ALL);
  if (std::string(argv[2]) == "saved") options.SetOptimizedModelFilePath("/dev/null");
  Ort::Session session(environment, argv[1], options);
  const Ort::AllocatorWithDefaultOptions allocator;
  std::vector<std::string> input_names;
  std::vector<std::string> output_names;
  std::vector<Ort::Value> inputs;
  for (std::size_t n = 0; n < session.GetInputCount(); ++n) {
    input_names.emplace_back(session.GetInputNameAllocated(n, allocator).get());
    inputs.push_back(make_input(session, n, input_names.back()));
  }
  for (std::size_t n = 0; n < session.GetOutputCount(); ++n)
    output_names.emplace_back(session.GetOutputNameAllocated(n, allocator).get());
  const Ort::Value empty(nullptr);
  [[maybe_unused]] const OrtSession* handle = session;
  const Ort::ConstValue borrowed = inputs[0].GetConst();
  fixture::stop_here();
  const std::vector<Ort::Value> outputs =
      session.Run(Ort::RunOptions(), pointers_to(input_names).data(), inputs.data(), inputs.size(),
                  pointers_to(output_names).data(), output_names.size());
  fixture::stop_here();
  for (std::size_t n = 0; argc > 3 && n < outputs.size(); ++n) write(outputs[n], argv[3] + ("/" + std::to_string(n)));
}

#endif
