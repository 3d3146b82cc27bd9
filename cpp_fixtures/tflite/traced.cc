// traced MODEL SCALE [keep]: runs a model on inputs of that scale. With `keep`, every tensor is kept as an output is,
// and those that the main subgraph's nodes have made are reported in order.
#if __has_include("tensorflow/lite/core/interpreter.h")

#include <cstdlib>
#include <string>

#include "../fixture.h"
#include "building.h"
#include "tensorflow/lite/core/interpreter_builder.h"
#include "tensorflow/lite/core/kernels/register.h"

int main(int argc, char** argv) {
  const auto file = tflite::FlatBufferModel::BuildFromFile(argv[1]);
  tflite::InterpreterOptions options;
  options.SetPreserveAllTensors(argc > 3);
  std::unique_ptr<tflite::Interpreter> interpreter;
  const tflite::ops::builtin::BuiltinOpResolverWithoutDefaultDelegates resolver;
  fixture::require(tflite::InterpreterBuilder(*file, resolver, &options)(&interpreter, 1));
  fixture::require(interpreter->AllocateTensors());
  for (const int index : interpreter->inputs()) {
    const TfLiteTensor& input = *interpreter->tensor(index);
    for (size_t i = 0; i < input.bytes / sizeof(float); ++i)
      input.data.f[i] = std::strtof(argv[2], nullptr) * static_cast<float>(i % 7) / 6;
  }
  fixture::stop_here();
  fixture::require(interpreter->Invoke());
  for (const int number : argc > 3 ? interpreter->execution_plan() : std::vector<int>()) {
    const TfLiteIntArray& outputs = *interpreter->node_and_registration(number)->first.outputs;
    for (int i = 0; i < outputs.size; ++i) {
      const TfLiteTensor& output = *interpreter->tensor(outputs.data[i]);
      fixture::report_text("node", std::to_string(number));
      fixture::report_text("name", output.name);
      fixture::report_bytes(output.name, "", {output.data.raw, output.bytes});
    }
  }
}

#endif
