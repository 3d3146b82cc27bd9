// Abseil's containers at each size where their layout changes.
#include <absl/container/btree_map.h>
#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>
#include <absl/container/node_hash_map.h>
#include <absl/container/node_hash_set.h>
#include <absl/status/statusor.h>
#include <absl/strings/cord.h>
#include <absl/types/span.h>

#include <array>

#include "describe.h"

struct Stage {
  int added;
  int erased;
};
constexpr std::array<Stage, 9> kStages{{{0, 0}, {1, 0}, {1, 1}, {2, 0}, {2, 1}, {5, 0}, {40, 0}, {40, 25}, {40, 40}}};
template <typename T>
using Staged = std::array<T, kStages.size()>;

struct SeededHash {
  std::size_t seed = 7;
  std::size_t operator()(int key) const { return seed * key; }
};

template <typename T>
struct TaggedAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): an allocator needs this name.
  long tag = 99;
  T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* block, std::size_t count) { std::allocator<T>().deallocate(block, count); }
};

struct Held {
  Staged<absl::flat_hash_map<int, int>> small_slots;
  Staged<absl::flat_hash_map<int, std::string, SeededHash>> large_slots;
  Staged<absl::flat_hash_map<int, std::string, SeededHash>> copied;  // From 20260817, without its spare slots.
  Staged<absl::flat_hash_set<int>> flat_set;
  Staged<absl::node_hash_map<int, int>> node_map;
  Staged<absl::node_hash_set<int>> node_set;
  Staged<absl::btree_map<int, int>> btree;
  Staged<absl::InlinedVector<int, 2>> inlined;
  absl::InlinedVector<int, 2, TaggedAllocator<int>> tagged{1, 2, 3};
  absl::Span<const int> span{tagged.data() + 1, 2};
  absl::Cord short_cord{"short"};
  absl::Cord long_cord{"too long to be held inline"};
};

void report_statuses() {
  const absl::Status fine;
  const absl::Status bare = absl::CancelledError();
  const absl::Status failed = absl::NotFoundError("no such SKU");
  absl::Status detailed = absl::DataLossError("torn");
  detailed.SetPayload("example.com/Retry", absl::Cord("soon"));
  absl::Status moved = failed;
  const absl::Status taker = std::move(moved);
  const absl::StatusOr<std::string> some = "found";
  const absl::StatusOr<std::string> none = failed;
  for (const absl::Status& each : {fine, bare, failed, detailed})
    fixture::report_text("statuses", each.ToString(absl::StatusToStringMode::kWithNoExtraData));
  std::fflush(stdout);
  fixture::stop_here();
}

int main(int argc, char** /*argv*/) {
  if (argc > 1) report_statuses();
  Held held;
  for (std::size_t stage = 0; stage < kStages.size(); ++stage) {
    for (int key = 100; key < 100 + kStages[stage].added; ++key) {
      held.small_slots[stage][key] = -key;
      held.large_slots[stage][key] = std::to_string(key);
      held.flat_set[stage].insert(key);
      held.node_map[stage][key] = 2 * key;
      held.node_set[stage].insert(key);
      held.btree[stage][key] = 3 * key;
      held.inlined[stage].push_back(key);
    }
    for (int key = 100; key < 100 + kStages[stage].erased; ++key) {
      held.small_slots[stage].erase(key);
      held.large_slots[stage].erase(key);
      held.flat_set[stage].erase(key);
      held.node_map[stage].erase(key);
      held.node_set[stage].erase(key);
      held.btree[stage].erase(key);
      held.inlined[stage].pop_back();
    }
  }
  held.copied = held.large_slots;
  REPORT(small_slots);
  REPORT(large_slots);
  REPORT(copied);
  REPORT(flat_set);
  REPORT(node_map);
  REPORT(node_set);
  REPORT(btree);
  REPORT(inlined);
  REPORT(tagged);
  REPORT(span);
  fixture::report_text("short_cord", fixture::describe(std::string(held.short_cord)));
  fixture::report_text("long_cord", fixture::describe(std::string(held.long_cord)));
  std::fflush(stdout);  // The reports are read from the process that stops.
  fixture::stop_here();
}
