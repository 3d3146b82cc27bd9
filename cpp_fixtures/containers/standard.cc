// The standard library's types, as members of a class with a view.
#include <array>
#include <atomic>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

#include "describe.h"

struct CountingDeleter {
  long calls = 5;
  void operator()(const int* owned) const { delete owned; }
};

struct Nothing {};

struct Throwing {
  Throwing() = default;
  explicit Throwing(int /*unused*/) { throw std::exception(); }
  Throwing(const Throwing& /*other*/) {}  // NOLINT(modernize-use-equals-default): a trivial one is never lost.
};

struct Held {
  std::vector<std::string> strings{
      "", "short", std::string(15, 'a'), std::string(16, 'b'), std::string(22, 'c'), std::string(23, 'd')};
  std::string_view view = std::string_view(strings[1]).substr(1, 3);
  std::vector<std::vector<int>> vectors{{}, {1, 2, 3}};
  std::vector<bool> bits = std::vector<bool>(70);
  std::vector<bool> no_bits;
  std::array<short, 2> array{3, -4};
  std::array<int, 0> no_array{};
  std::span<int> span{vectors[1]};
  std::span<short, 2> fixed_span{array};
  std::array<std::optional<int>, 2> optional{5, std::nullopt};
  std::optional<std::string> optional_text = "here";
  std::pair<int, std::string> pair{1, "a"};
  std::array<std::unique_ptr<int>, 2> unique{std::make_unique<int>(6), nullptr};
  std::unique_ptr<int[]> unique_array{new int[2]{7, 8}};
  std::unique_ptr<int, CountingDeleter> stateful{new int(9)};
  std::unique_ptr<int, void (*)(int*)> with_function{new int(10), [](int* owned) { delete owned; }};
  std::array<std::shared_ptr<int>, 2> shared{std::make_shared<int>(11), nullptr};
  std::weak_ptr<int> weak = shared[0];
  std::weak_ptr<int> expired = std::make_shared<int>(12);
  std::atomic<long> atomic{-13};
  std::reference_wrapper<std::string> reference{strings[1]};
  std::array<std::map<int, std::string>, 2> map;
  std::array<std::set<long>, 2> set;
  std::array<std::unordered_map<std::string, int>, 2> unordered_map;
  std::array<std::unordered_map<int, bool>, 2> uncached_hashes;
  std::array<std::unordered_set<int>, 2> unordered_set;
  std::array<std::multimap<int, std::string>, 2> multimap;
  std::array<std::deque<int>, 3> deque;
  std::deque<std::string> deque_of_strings{"a", "b"};
  std::array<std::list<std::string>, 2> list;
  std::tuple<short, std::string, std::tuple<long, bool>, int&> tuple{1, "two", {3, true}, vectors[1][2]};
  std::tuple<Nothing, int, int> with_empty{{}, 5, 6};
  std::array<std::variant<int, std::string, std::vector<int>>, 3> variant{7, "eight", std::vector<int>{9}};
  std::variant<std::string, Throwing> valueless;
};

int main() {
  Held held;
  for (int i = 0; i < 70; i += 3) {
    const int key = i * 37 % 101;
    held.bits[i] = true;
    held.map[1][key] = std::to_string(i);
    held.set[1].insert(-key);
    held.unordered_map[1][std::to_string(key)] = i;
    held.uncached_hashes[1][key] = i % 2 == 0;
    held.unordered_set[1].insert(key);
    held.multimap[1].emplace(key, std::to_string(i));
    held.list[1].push_front(std::to_string(i));
  }
  for (int i = 0; i < 900; ++i) held.deque[1].insert(i % 3 == 0 ? held.deque[1].begin() : held.deque[1].end(), i);
  held.deque[2] = held.deque[1];
  while (held.deque[2].size() > 2) held.deque[2].pop_front();
  try {
    held.valueless.emplace<Throwing>(0);
  } catch (const std::exception&) {
    fixture::report_text("valueless", held.valueless.valueless_by_exception() ? "null" : "\"has a value\"");
  }
  REPORT(strings);
  REPORT(view);
  REPORT(vectors);
  REPORT(bits);
  REPORT(no_bits);
  REPORT(array);
  REPORT(no_array);
  REPORT(span);
  REPORT(fixed_span);
  REPORT(optional);
  REPORT(optional_text);
  REPORT(pair);
  REPORT(unique);
  fixture::report_text("unique_array", fixture::describe(held.unique_array.get()));
  REPORT(stateful);
  REPORT(with_function);
  REPORT(shared);
  fixture::report_text("weak", fixture::describe(held.weak.lock()));
  fixture::report_text("expired", fixture::describe(held.expired.lock()));
  fixture::report_text("atomic", fixture::describe(held.atomic.load()));
  fixture::report_text("reference", fixture::describe(held.reference.get()));
  REPORT(map);
  REPORT(set);
  REPORT(unordered_map);
  REPORT(uncached_hashes);
  REPORT(unordered_set);
  REPORT(multimap);
  REPORT(deque);
  REPORT(deque_of_strings);
  REPORT(list);
  REPORT(tuple);
  fixture::report_text("with_empty", R"(["{}",)" + fixture::describe(std::get<1>(held.with_empty)) + "," +
                                         fixture::describe(std::get<2>(held.with_empty)) + "]");
  REPORT(variant);
  const std::vector<int> top_vector{1, 2};
  [[maybe_unused]] const std::string top_string = "top";
  const std::vector<Held*> top_viewed{&held};
  std::fflush(stdout);  // The reports are read from the process that stops.
  fixture::stop_here();
}
