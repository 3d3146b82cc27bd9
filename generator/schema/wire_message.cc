#include "schema/wire_message.h"

namespace dbgviz {
namespace {

std::uint64_t take_varint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    value |= static_cast<std::uint64_t>(byte & 0x7fU) << shift;
    if (byte < 0x80) return value;
  }
  throw MalformedWire();
}

}  // namespace

WireMessage::WireMessage(std::string_view bytes) {
  int groups = 0;  // A custom option may be a group, whose fields are not this message's.
  while (!bytes.empty()) {
    const std::uint64_t tag = take_varint(bytes);
    const std::uint64_t wire_type = tag & 7U;
    if (wire_type == 0) {
      const std::uint64_t number = take_varint(bytes);
      if (groups == 0) numbers_[tag >> 3U] = number;
      continue;
    }
    if (wire_type == 3 || wire_type == 4) {
      groups += wire_type == 3 ? 1 : -1;
      continue;
    }
    if (wire_type > 5) throw MalformedWire();
    const std::uint64_t fixed_size = wire_type == 1 ? 8 : 4;
    const std::uint64_t size = wire_type == 2 ? take_varint(bytes) : fixed_size;
    if (size > bytes.size()) throw MalformedWire();
    if (groups == 0) strings_[tag >> 3U].push_back(bytes.substr(0, size));
    bytes.remove_prefix(size);
  }
}

}  // namespace dbgviz
