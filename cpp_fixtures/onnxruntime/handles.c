// A client in C, which has only pointers to ONNX Runtime's incomplete types.
#include <onnxruntime_c_api.h>

int main(int argc, char** argv) {
  const OrtApi* api = OrtGetApiBase()->GetApi(ORT_API_VERSION);
  float data[] = {1, 2, 3};
  const int64_t shape[] = {3};
  OrtEnv* environment = NULL;
  OrtMemoryInfo* memory = NULL;
  OrtSession* session = NULL;
  OrtValue* values[1];
  if (argc < 2 || api->CreateEnv(ORT_LOGGING_LEVEL_ERROR, "", &environment) ||
      api->CreateSession(environment, argv[1], NULL, &session) ||
      api->CreateCpuMemoryInfo(OrtArenaAllocator, OrtMemTypeDefault, &memory) ||
      api->CreateTensorWithDataAsOrtValue(memory, data, sizeof data, shape, 1, ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, values))
    return 1;
  return api->RunOptionsGetRunTag == NULL;  // The tests stop here.
}
