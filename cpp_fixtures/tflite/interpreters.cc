// Two interpreters of the real library, each beside the library's own account of it: one runs the model that is named
// on the command line, with a delegate, and one is built by hand to hold what that model lacks.
#if __has_include("tensorflow/lite/core/interpreter.h")

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "../../contrib/tflite/internals.h"
#include "../fixture.h"
#include "building.h"
#include "tensorflow/lite/builtin_ops.h"
#include "tensorflow/lite/core/interpreter_builder.h"
#include "tensorflow/lite/core/kernels/register.h"
#include "tensorflow/lite/optional_debug_tools.h"
#include "tensorflow/lite/string_util.h"

namespace {

using fixture::add_tensor;
using fixture::require;

TfLiteStatus fill_outputs(TfLiteContext* context, TfLiteNode* node) {
  for (int i = 0; i < node->outputs->size; ++i) {
    const TfLiteTensor& output = context->tensors[node->outputs->data[i]];
    std::fill_n(output.data.f, output.bytes / sizeof(float), 0.25F);
  }
  return kTfLiteOk;
}

// Takes over the pooling, the reshaping and the multiplications.
TfLiteStatus claim_nodes(TfLiteContext* context, TfLiteDelegate* delegate) {
  TfLiteIntArray* plan = nullptr;
  require(context->GetExecutionPlan(context, &plan));
  std::vector<int> claimed;
  for (int i = 0; i < plan->size; ++i) {
    TfLiteNode* node = nullptr;
    TfLiteRegistration* registration = nullptr;
    require(context->GetNodeAndRegistration(context, plan->data[i], &node, &registration));
    const int code = registration->builtin_code;
    if (code == kTfLiteBuiltinMaxPool2d || code == kTfLiteBuiltinAveragePool2d || code == kTfLiteBuiltinReshape ||
        code == kTfLiteBuiltinMul)
      claimed.push_back(plan->data[i]);
  }
  TfLiteRegistration kernel{};
  kernel.custom_name = "ToyDelegate";
  kernel.invoke = fill_outputs;
  if (delegate->opaque_delegate_builder != nullptr) {
    kernel.registration_external = new TfLiteRegistrationExternal{};  // Required, and then the subgraph's.
    kernel.registration_external->node_index = -1;
  }
  return context->ReplaceNodeSubsetsWithDelegateKernels(context, kernel, tflite::BuildTfLiteArray(claimed).get(),
                                                        delegate);
}

std::unique_ptr<tflite::Interpreter> run_model(const tflite::FlatBufferModel& model, TfLiteDelegate& delegate) {
  std::unique_ptr<tflite::Interpreter> interpreter;
  require(tflite::InterpreterBuilder(model, tflite::ops::builtin::BuiltinOpResolverWithoutDefaultDelegates())(
      &interpreter, 1));
  require(interpreter->ModifyGraphWithDelegate(&delegate));
  require(interpreter->AllocateTensors());
  for (const int index : interpreter->inputs()) {
    const TfLiteTensor& input = *interpreter->tensor(index);
    if (input.type != kTfLiteFloat32) continue;
    for (size_t i = 0; i < input.bytes / sizeof(float); ++i) input.data.f[i] = static_cast<float>(i) / 7;
  }
  require(interpreter->Invoke());
  return interpreter;
}

// An input of every numeric type, a custom node with all four lists, dynamic tensors, a variable and a resource.
std::unique_ptr<tflite::Interpreter> build_by_hand() {
  auto interpreter = std::make_unique<tflite::Interpreter>();
  std::vector<int> inputs;
  for (const TfLiteType type : {kTfLiteFloat32, kTfLiteInt32, kTfLiteUInt8, kTfLiteInt64, kTfLiteBool, kTfLiteInt16,
                                kTfLiteComplex64, kTfLiteInt8, kTfLiteFloat16, kTfLiteFloat64, kTfLiteComplex128,
                                kTfLiteUInt64, kTfLiteUInt32, kTfLiteUInt16, kTfLiteInt4})
    inputs.push_back(add_tensor(*interpreter, type, TfLiteTypeGetName(type), {2, 3}));
  const int quantized = add_tensor(*interpreter, kTfLiteInt8, "quantized", {4}, {0.5F, -3});
  const int words = add_tensor(*interpreter, kTfLiteString, "words", {2});
  const int state = add_tensor(*interpreter, kTfLiteFloat32, "state", {5}, {}, true);
  const int between = add_tensor(*interpreter, kTfLiteInt16, "between", {7});
  const int scratch = add_tensor(*interpreter, kTfLiteInt32, "scratch", {9});
  const int result = add_tensor(*interpreter, kTfLiteFloat32, "a result with a name too long for the dump", {3});
  add_tensor(*interpreter, kTfLiteString, "never_allocated", {1});
  require(interpreter->AddTensors(1));
  const std::vector<int> numeric = inputs;
  inputs.insert(inputs.end(), {quantized, words});
  require(interpreter->SetInputs(inputs));
  require(interpreter->SetOutputs({result}));
  require(interpreter->SetVariables({state}));

  TfLiteRegistration custom{};
  custom.builtin_code = kTfLiteBuiltinCustom;
  custom.custom_name = "Fill";
  custom.invoke = fill_outputs;
  tflite::Subgraph& subgraph = interpreter->primary_subgraph();
  require(subgraph.AddNodeWithParameters({0, kTfLiteOptionalTensor, state, 0}, {result}, {between}, nullptr, 0, nullptr,
                                         &custom));
  TfLiteNode& node = const_cast<TfLiteNode&>(subgraph.nodes_and_registration().front().first);
  TfLiteIntArrayFree(node.temporaries);
  node.temporaries = tflite::BuildTfLiteArray({scratch}).release();
  require(interpreter->AllocateTensors());

  for (const int index : numeric) {
    const TfLiteTensor& tensor = *interpreter->tensor(index);
    for (size_t i = 0; i < tensor.bytes; ++i)
      tensor.data.uint8[i] = tensor.type == kTfLiteBool ? i % 2 : (i * 73 + 41) % 251;
  }
  tflite::DynamicBuffer strings;
  require(strings.AddString("one", 3));
  require(strings.AddString("three", 5));
  strings.WriteToTensorAsVector(interpreter->tensor(words));
  require(interpreter->Invoke());
  tflite::resource::CreateResourceVariableIfNotAvailable(&subgraph.resources(), 4);
  require(tflite::resource::GetResourceVariable(&subgraph.resources(), 4)->AssignFrom(interpreter->tensor(3)));
  return interpreter;
}

std::string printed_state(const tflite::Interpreter& interpreter) {
  std::FILE* file = std::tmpfile();
  const int console = dup(STDOUT_FILENO);
  dup2(fileno(file), STDOUT_FILENO);
  tflite::PrintInterpreterState(&interpreter);
  std::fflush(stdout);
  dup2(console, STDOUT_FILENO);
  std::string text(lseek(fileno(file), 0, SEEK_END), '\0');
  if (pread(fileno(file), text.data(), text.size(), 0) < 0) std::abort();
  return text;
}

// A line for each tensor that has data: its subgraph, its index, its type and its bytes.
std::string tensor_contents(tflite::Interpreter& interpreter) {
  std::ostringstream out;
  for (size_t part = 0; part < interpreter.subgraphs_size(); ++part) {
    const tflite::Subgraph& subgraph = *interpreter.subgraph(static_cast<int>(part));
    for (size_t index = 0; index < subgraph.tensors_size(); ++index) {
      const TfLiteTensor& tensor = *subgraph.tensor(static_cast<int>(index));
      if (tensor.data.raw == nullptr) continue;
      out << part << ' ' << index << ' ' << TfLiteTypeGetName(tensor.type);
      for (size_t i = 0; i < tensor.bytes; ++i) out << ' ' << static_cast<int>(tensor.data.uint8[i]);
      out << '\n';
    }
  }
  return out.str();
}

// Addresses and unwritten arena bytes differ between runs, so the tests read these texts from the stopped process.
struct Account {
  explicit Account(tflite::Interpreter& interpreter)
      : state(strdup(printed_state(interpreter).c_str())), contents(strdup(tensor_contents(interpreter).c_str())) {}

  const char* state;
  const char* contents;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const auto file = tflite::FlatBufferModel::BuildFromFile(argv[1]);
  if (!file) return 1;
  TfLiteDelegate delegate = TfLiteDelegateCreate();
  delegate.Prepare = claim_nodes;
  const auto loaded = run_model(*file, delegate);
  TfLiteOpaqueDelegateBuilder builder{};
  builder.Prepare = [](TfLiteOpaqueContext* context, TfLiteOpaqueDelegate* self, void* /*data*/) {
    return claim_nodes(reinterpret_cast<TfLiteContext*>(context), self);
  };
  TfLiteDelegate opaque_delegate = TfLiteDelegateCreate();
  opaque_delegate.opaque_delegate_builder = &builder;
  // The library's dump misreads the nodes of an opaque delegate, so this one has no account.
  const auto opaque = run_model(*file, opaque_delegate);
  const auto built = build_by_hand();
  tflite::Interpreter& model = *loaded;
  tflite::Interpreter& with_opaque_delegate = *opaque;
  tflite::Interpreter& handmade = *built;
  const Account model_account(model);
  const Account handmade_account(handmade);
  fixture::stop_here();
}

#endif
