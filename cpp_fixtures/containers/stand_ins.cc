// Stand-ins for layouts that no package has yet. Each has only the members that its view reads, placed as upstream
// places them. They show that the layouts still type-check and decode, not that upstream's headers fit them.
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <vector>

#include "describe.h"

// NOLINTBEGIN(readability-identifier-naming): the views need upstream's names.
namespace stand_in::protobuf::internal {

// Protobuf after release 36. A number stands for each extension's record.
struct ExtensionSet {
  struct Item {
    int first;
    std::uint16_t flat_capacity;
    std::uint16_t flat_size;
    std::int64_t second;
  };
  struct Overflow {
    int no_number = 0;
    std::uint16_t flat_capacity = UINT16_MAX;
    std::uint16_t flat_size = UINT16_MAX;
    std::map<int, std::int64_t> large;
  };
  union {
    const Item* flat;
    const Overflow* large;
  } map_;
};

}  // namespace stand_in::protobuf::internal

namespace absl::container_internal {

constexpr std::size_t NumClonedBytes() { return 15; }
enum StorageMode : std::uint8_t { kCapacityByLog };

struct HashtableInlineData {
  static constexpr StorageMode kStorageMode = kCapacityByLog;
  static constexpr int kSizeShift = 9;
  std::uint64_t capacity_internal_ : 6;
  std::uint64_t data_ : 58;
};

struct CommonFields {
  struct Control {
    std::int8_t* p;
  };
  struct Heap {
    Control control;
  };
  HashtableInlineData inline_data_;
  union {
    Heap heap;
    std::array<char, sizeof(Heap)> soo_data;
  } heap_or_soo_;
};

// Abseil from 20260817, which keeps no pointer to the slots.
template <typename Element, bool kHoldsOneInline>
struct raw_hash_set {
  using slot_type = Element;
  using value_type = Element;
  static constexpr bool SooEnabled() { return kHoldsOneInline; }
  CommonFields settings_;
};

}  // namespace absl::container_internal
// NOLINTEND(readability-identifier-naming)

using absl::container_internal::raw_hash_set;
using stand_in::protobuf::internal::ExtensionSet;

constexpr std::int8_t kEmptySlot = -128;
constexpr std::int8_t kBlockedSlot = -1;

struct Held {
  ExtensionSet no_extensions;
  ExtensionSet few_extensions;
  ExtensionSet many_extensions;
  raw_hash_set<int, true> no_slots;
  raw_hash_set<int, true> inline_slot;
  raw_hash_set<int, false> lone_slot;
  raw_hash_set<int, true> seven_slots;
};

// The slots follow the control bytes without a gap, so it is the control bytes that are out of alignment.
struct SevenSlots {
  std::int8_t padding = 0;
  std::array<std::int8_t, 7> control{kEmptySlot, 3, kEmptySlot, 90, 0, kEmptySlot, kBlockedSlot};
  std::array<std::int8_t, 1 + absl::container_internal::NumClonedBytes()> sentinel_and_clones{};
  std::array<int, 6> slots{-1, 11, -1, 33, 44, -1};
};

absl::container_internal::HashtableInlineData counts(std::uint64_t capacity_bits, std::uint64_t size) {
  return {capacity_bits, (size << absl::container_internal::HashtableInlineData::kSizeShift) | 0x5fU};
}

int main() {
  Held held{};
  const ExtensionSet::Item none{};
  const std::array<ExtensionSet::Item, 4> few{{{100, 4, 2, -5}, {200, 0, 0, 6}, {300, 0, 0, 7}}};
  ExtensionSet::Overflow many;
  many.large = {{1, 10}, {2, 20}, {3, 30}};
  held.no_extensions.map_.flat = &none;
  held.few_extensions.map_.flat = few.data();
  held.many_extensions.map_.large = &many;
  fixture::report_text("no_extensions", "{}");
  fixture::report_text("few_extensions", fixture::describe(std::map<int, int>{{100, -5}, {200, 6}}));
  fixture::report_text("many_extensions", fixture::describe(many.large));

  int element = 77;
  SevenSlots seven;
  held.no_slots.settings_.inline_data_ = counts(1, 0);
  held.inline_slot.settings_.inline_data_ = counts(1, 1);
  std::memcpy(&held.inline_slot.settings_.heap_or_soo_.soo_data, &element, sizeof element);
  held.lone_slot.settings_ = {counts(1, 1), {{{reinterpret_cast<std::int8_t*>(&element)}}}};
  held.seven_slots.settings_ = {counts(3, 3), {{{seven.control.data()}}}};
  fixture::report_text("no_slots", "[]");
  fixture::report_text("inline_slot", fixture::describe(std::vector{element}));
  fixture::report_text("lone_slot", fixture::describe(std::vector{element}));
  fixture::report_text("seven_slots", fixture::describe(std::vector{11, 33, 44}));
  std::fflush(stdout);  // The reports are read from the process that stops.
  fixture::stop_here();
}
