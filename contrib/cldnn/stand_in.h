// A stand-in for the headers of OpenVINO's GPU plugin, which no package ships: only the data members, under upstream's
// names, placed as in release 2026.4.0. The full tier checks it against that plugin. `unread_` is what no view needs.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "enumerators.h"

// NOLINTBEGIN(readability-identifier-naming): the names are upstream's.
namespace ov {

struct Interval {
  std::int64_t m_min_val;
  std::int64_t m_max_val;
};

struct Dimension {
  Interval m_dimension;
  std::array<void*, 2> unread_;
};

struct PartialShape {
  bool m_rank_is_static;
  int unread_;
  std::vector<Dimension> m_dimensions;
};

}  // namespace ov

namespace cl {

struct UsmHolder {
  void* unread_;
  void* _ptr;
};

struct UsmMemory {
  std::array<void*, 2> unread_;
  std::shared_ptr<UsmHolder> _usm_pointer;
};

}  // namespace cl

namespace cldnn {

struct format_traits {
  std::string str;
  std::array<std::size_t, 4> unread_counts_;
  std::vector<std::size_t> _order;
  std::string order;
  std::string internal_order;
  std::vector<std::pair<std::size_t, int>> block_sizes;
  std::vector<std::pair<std::size_t, int>> logic_block_sizes;
  std::size_t desc_size;
};

struct format : format_enumerators {
  type value;
  std::optional<format_traits> custom_traits;
};

struct padding {
  std::array<std::int64_t, 9> _lower_size;
  std::array<std::int64_t, 9> _upper_size;
  std::uint64_t unread_;
};

struct layout {
  ov::element::Type_t data_type;
  cldnn::format format;
  padding data_padding;
  ov::PartialShape size;
};

struct memory {
  virtual ~memory() = default;

  std::array<void*, 2> unread_;
  layout _layout;
  std::size_t _bytes_count;
  std::array<void*, 2> unread_tracker_;
  allocation_type _type;
};

struct simple_attached_memory : memory {
  void* _pointer;
};

struct network_output {
  std::array<void*, 2> unread_event_;
  std::shared_ptr<memory> _result;
  std::array<void*, 2> unread_stream_;
  layout _layout;
};

namespace ocl {

struct lockable_gpu_mem {
  std::mutex _mutex;
  unsigned _lock_count;
  void* _mapped_ptr;
  bool _copy_back_to_device;
};

struct gpu_buffer : lockable_gpu_mem, memory {};

struct gpu_usm : lockable_gpu_mem, memory {
  cl::UsmMemory _buffer;
};

}  // namespace ocl
}  // namespace cldnn
// NOLINTEND(readability-identifier-naming)
