// Stand-ins for clDNN's objects, around bytes that the test lays out. The file named by the argument has for each:
// name, holder, counted bytes, element type, format, and three counted lists: sizes, lower and upper padding.
#include <algorithm>
#include <fstream>
#include <limits>
#include <list>
#include <map>

#include "../../contrib/cldnn/stand_in.h"
#include "../fixture.h"

namespace {

using cldnn::allocation_type;

std::vector<std::int64_t> read_list(std::istream& in) {
  std::size_t count = 0;
  in >> count;
  std::vector<std::int64_t> numbers(count);
  for (auto& number : numbers) in >> number;
  return numbers;
}

std::string read_bytes(std::istream& in) {
  std::size_t size = 0;
  in >> size;
  std::string bytes(size, '\0');
  in.ignore().read(bytes.data(), static_cast<std::streamsize>(size));
  return bytes;
}

// A size of -1 is any size, and one of -N is from 1 to N.
ov::Interval interval_of(std::int64_t size) {
  if (size == -1) return {0, std::numeric_limits<std::int64_t>::max()};
  return size < 0 ? ov::Interval{1, -size} : ov::Interval{size, size};
}

cldnn::layout read_layout(std::istream& in) {
  cldnn::layout layout{};
  int type = 0;
  int format = 0;
  in >> type >> format;
  layout.data_type = static_cast<ov::element::Type_t>(type);
  layout.format.value = static_cast<cldnn::format::type>(format);
  layout.size.m_rank_is_static = true;
  for (const auto size : read_list(in)) layout.size.m_dimensions.push_back({interval_of(size), {}});
  for (auto* side : {&layout.data_padding._lower_size, &layout.data_padding._upper_size}) {
    const auto padding = read_list(in);
    std::copy(padding.begin(), padding.end(), side->begin());
  }
  return layout;
}

struct UnknownMemory : cldnn::memory {};

template <typename Memory>
std::shared_ptr<Memory> allocate(allocation_type type) {
  auto memory = std::make_shared<Memory>();
  memory->_type = type;
  return memory;
}

std::shared_ptr<cldnn::memory> hold(const std::string& holder, void* data) {
  static std::array<char, 4096> decoy;  // Readable, as a device's address may be by chance.
  const auto lock_if_asked = [&](auto memory) {
    if (holder.find("locked") == 0) memory->_lock_count = 1, memory->_mapped_ptr = data;
    return memory;
  };
  if (holder == "unknown") return allocate<UnknownMemory>(allocation_type::unknown);
  if (holder == "image") return allocate<UnknownMemory>(allocation_type::cl_mem);
  if (holder == "buffer" || holder == "locked_buffer")
    return lock_if_asked(allocate<cldnn::ocl::gpu_buffer>(allocation_type::cl_mem));
  if (holder == "attached") {
    auto memory = allocate<cldnn::simple_attached_memory>(allocation_type::unknown);
    memory->_pointer = data;
    return memory;
  }
  const bool on_host = holder == "host";
  auto memory = allocate<cldnn::ocl::gpu_usm>(on_host ? allocation_type::usm_host : allocation_type::usm_device);
  memory->_buffer._usm_pointer = std::make_shared<cl::UsmHolder>(cl::UsmHolder{nullptr, on_host ? data : &decoy});
  return lock_if_asked(memory);
}

}  // namespace

struct Network {
  std::map<std::string, std::shared_ptr<cldnn::memory>> memories;
  std::map<std::string, cldnn::network_output> outputs;
};

int main(int /*argc*/, char** argv) {
  Network network;
  std::list<std::string> contents;
  std::ifstream in(argv[1], std::ios::binary);
  for (std::string name, holder; in >> name >> holder;) {
    auto& bytes = contents.emplace_back(read_bytes(in));
    const auto memory = network.memories[name] = hold(holder, bytes.data());
    memory->_layout = read_layout(in);
    memory->_bytes_count = bytes.size();
    if (name.find("output_") == 0) network.outputs[name] = {{}, memory, {}, memory->_layout};
  }
  // As with dynamic shapes: a memory that was made for a larger result, and none at all for an empty one.
  network.outputs.at("output_shrunk")._layout.size.m_dimensions.back().m_dimension = {2, 2};
  network.outputs.at("output_missing")._result = nullptr;

  const cldnn::memory& padded = *network.memories.at("padded");
  const cldnn::layout layout = padded._layout;
  const auto& on_device = dynamic_cast<const cldnn::ocl::gpu_usm&>(*network.memories.at("device"));
  const cldnn::layout bounded = network.memories.at("dynamic")->_layout;
  const cldnn::layout deep = network.memories.at("rank_5")->_layout;
  cldnn::layout rankless = layout;
  rankless.size = {};
  cldnn::layout damaged = layout;
  damaged.format.value = static_cast<cldnn::format::type>(layout.format.value + cldnn::format::custom);
  fixture::stop_here();
  return on_device._bytes_count == 0 ? 1 : 0;
}
