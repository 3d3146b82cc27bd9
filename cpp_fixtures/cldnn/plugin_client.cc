// Runs a model on OpenVINO's real GPU plugin, over PoCL, and stops with the plugin's own objects in `found`.
// usage: plugin_client OPENCL_VENDORS MODEL INPUT host|device
#include <dlfcn.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <numeric>
#include <sstream>

#include "../fixture.h"
#include "heap_census.h"
#include "plugin_objects.h"

// OpenVINO's C interface, whose header is not in the library's package.
extern "C" {
struct Shape {
  std::int64_t rank;
  const std::int64_t* sizes;
};
int ov_core_get_default_context(void* core, const char* device, void** context);
int ov_remote_context_create_host_tensor(void* context, int type, Shape shape, void** tensor);
int ov_core_create(void** core);
int ov_core_compile_model_from_file(void* core, const char* path, const char* device, std::size_t words, void** model,
                                    ...);
int ov_compiled_model_create_infer_request(void* model, void** request);
int ov_infer_request_get_input_tensor(void* request, void** tensor);
int ov_infer_request_infer(void* request);
int ov_tensor_data(void* tensor, void** data);
int ov_tensor_get_byte_size(void* tensor, std::size_t* size);
const char* ov_get_last_err_msg();
}

namespace {

bool hides_device_memory = false;

void check(int status) {
  if (status == 0) return;
  std::fprintf(stderr, "OpenVINO: %s\n", ov_get_last_err_msg());
  std::_Exit(1);
}

void infer(void* core, const char* model_path, const char* input_path) {
  void* model = nullptr;
  void* request = nullptr;
  void* input = nullptr;
  void* data = nullptr;
  std::size_t size = 0;
  check(ov_core_compile_model_from_file(core, model_path, "GPU", 2, &model, "INFERENCE_PRECISION_HINT", "f32"));
  check(ov_compiled_model_create_infer_request(model, &request));
  check(ov_infer_request_get_input_tensor(request, &input));
  check(ov_tensor_data(input, &data));
  check(ov_tensor_get_byte_size(input, &size));
  std::ifstream(input_path, std::ios::binary).read(static_cast<char*>(data), static_cast<std::streamsize>(size));
  check(ov_infer_request_infer(request));
}

// PoCL computes nothing in half precision, but the plugin can still hold such numbers.
void allocate_every_half(void* core) {
  constexpr int kHalf = 3;
  const std::array<std::int64_t, 2> sizes{256, 256};
  void* context = nullptr;
  void* tensor = nullptr;
  void* data = nullptr;
  check(ov_core_get_default_context(core, "GPU", &context));
  check(ov_remote_context_create_host_tensor(context, kHalf, {2, sizes.data()}, &tensor));
  check(ov_tensor_data(tensor, &data));
  std::iota(static_cast<std::uint16_t*>(data), static_cast<std::uint16_t*>(data) + (sizes[0] * sizes[1]), 0);
}

bool is_in_plugin(const void* address) {
  Dl_info info{};
  return dladdr(address, &info) != 0 && std::strstr(info.dli_fname, "intel_gpu_plugin") != nullptr;
}

// The plugin makes them with std::make_shared, which puts two words before the object.
cldnn::memory* as_memory(const census::Block& block) {
  char* object = block.start + (2 * sizeof(void*));
  if (block.size < sizeof(cldnn::memory) || !is_in_plugin(*reinterpret_cast<void**>(block.start))) return nullptr;
  const std::type_info& control = *(*reinterpret_cast<const std::type_info***>(block.start))[-1];
  const bool is_memory = std::strstr(control.name(), "St23_Sp_counted_ptr_inplaceIN5cldnn3ocl7gpu_usmE") != nullptr;
  return is_memory ? reinterpret_cast<cldnn::memory*>(object) : nullptr;
}

PluginObjects find_objects() {
  PluginObjects found;
  const auto blocks = census::live_blocks();
  for (const auto& block : blocks) {
    if (auto* memory = as_memory(block)) found.memories.push_back(memory);
  }
  for (const auto& block : blocks) {
    const auto* output = census::as_entry<Outputs>(block);
    if (output != nullptr && std::count(found.memories.begin(), found.memories.end(), output->second._result.get()) > 0)
      found.outputs = census::map_around<Outputs>(block);
    const auto* format = census::as_entry<Formats>(block);
    const auto* name = format != nullptr ? &format->second.str : nullptr;
    if (name != nullptr && name->data() == reinterpret_cast<const char*>(name) + (2 * sizeof(void*)) && *name == "bfyx")
      found.formats = census::map_around<Formats>(block);
  }
  return found;
}

void report_formats(const Formats& formats) {
  for (const auto& [number, traits] : formats) {
    std::ostringstream text;
    text << traits.str << ' ' << number << ' ';
    for (const auto dimension : traits._order) text << static_cast<char>('a' + dimension);
    for (const auto& [dimension, size] : traits.logic_block_sizes) text << size << static_cast<char>('a' + dimension);
    fixture::report_text("formats", text.str());
  }
}

}  // namespace

// Takes the place of OpenCL's own, as the plugin passes over every device that is not a GPU. It also judges by a
// device's name whether that computes in int8, and PoCL's name is the processor's, so the name is fixed here.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int clGetDeviceInfo(void* device, unsigned question, std::size_t size, void* answer, std::size_t* written) {
  constexpr unsigned kDeviceType = 0x1000;
  constexpr unsigned kDeviceName = 0x102B;
  constexpr unsigned kDeviceMemoryCapabilities = 0x4191;
  constexpr std::uint64_t kGpu = 4;
  const auto real = reinterpret_cast<decltype(&clGetDeviceInfo)>(dlsym(RTLD_NEXT, "clGetDeviceInfo"));
  const int status = real(device, question, size, answer, written);
  if (answer != nullptr && question == kDeviceType) *static_cast<std::uint64_t*>(answer) = kGpu;
  if (answer != nullptr && question == kDeviceName) std::strncpy(static_cast<char*>(answer), "Xe", size);
  if (answer != nullptr && question == kDeviceMemoryCapabilities && hides_device_memory) std::memset(answer, 0, size);
  return status;
}

int main(int /*argc*/, char** argv) {
  setenv("OCL_ICD_VENDORS", argv[1], 1);
  hides_device_memory = std::string(argv[4]) == "host";
  void* core = nullptr;
  check(ov_core_create(&core));
  infer(core, argv[2], argv[3]);
  allocate_every_half(core);
  const PluginObjects found = find_objects();
  if (found.formats != nullptr) report_formats(*found.formats);
  fixture::stop_here();
  std::_Exit(0);
}
