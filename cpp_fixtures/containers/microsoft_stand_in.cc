// A STAND-IN for Microsoft's standard library, which no package has. Its classes have the members that dbgviz reads, by
// the names and in the order of microsoft/STL. With DEBUG_ITERATORS they start with a proxy, as under /MDd.
// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl58-cpp, readability-identifier-naming)
namespace std {

using size_t = decltype(sizeof 0);

struct _Container_base {
#ifdef DEBUG_ITERATORS
  void* _Myproxy = nullptr;
#endif
};

template <typename Second>
struct _Compressed_pair {
  Second _Myval2;
};

template <typename First, typename Second>
struct pair {
  First first;
  Second second;
};

template <typename Char>
struct basic_string {
  struct Contents : _Container_base {
    union {
      Char _Buf[16];
      const Char* _Ptr;
    } _Bx;
    size_t _Mysize;
    size_t _Myres;
  };
  _Compressed_pair<Contents> _Mypair;
};

template <typename Char>
struct basic_string_view {
  const Char* _Mydata;
  size_t _Mysize;
};

template <typename T>
struct vector {
  struct Contents : _Container_base {
    T* _Myfirst;
    T* _Mylast;
    T* _Myend;
  };
  _Compressed_pair<Contents> _Mypair;
};

template <>
struct vector<bool> : _Container_base {
  vector<unsigned> _Myvec;
  size_t _Mysize;
};

template <typename T, size_t Extent>
struct span {
  T* _Mydata;
  static constexpr size_t _Mysize = Extent;
};

template <typename T>
struct optional {
  T _Value;
  bool _Has_value;
};

template <typename T, typename Deleter>
struct unique_ptr {
  using pointer = T*;
  struct {
    Deleter _Myval1;
    T* _Myval2;
  } _Mypair;
};

struct _Ref_count_base {
  unsigned _Uses;
};

template <typename T>
struct shared_ptr {
  T* _Ptr;
  _Ref_count_base* _Rep;
};

template <typename T>
struct weak_ptr {
  T* _Ptr;
  _Ref_count_base* _Rep;
};

template <typename Node>
struct _Nodes : _Container_base {
  Node* _Myhead;
  size_t _Mysize;
};

template <typename T>
struct _Tree {
  struct Node {
    Node* _Left;
    Node* _Parent;
    Node* _Right;
    char _Color;
    char _Isnil;
    T _Myval;
  };
  _Compressed_pair<_Compressed_pair<_Nodes<Node>>> _Mypair;
};

template <typename T>
struct _Hash {
  struct Node {
    Node* _Next;
    Node* _Prev;
    T _Myval;
  };
  struct {
    _Compressed_pair<_Nodes<Node>> _Mypair;
  } _List;
};

template <typename Key, typename Value, typename Order = void, typename Allocator = void>
struct map : _Tree<pair<Key, Value>> {};
template <typename Key, typename Value, typename Order, typename Allocator>
struct multimap : _Tree<pair<Key, Value>> {};
template <typename Key>
struct set : _Tree<Key> {};
template <typename Key, typename Value>
struct unordered_map : _Hash<pair<Key, Value>> {};
template <typename Key>
struct unordered_set : _Hash<Key> {};

template <typename T>
struct list {
  _Compressed_pair<_Nodes<typename _Hash<T>::Node>> _Mypair;
};

template <typename T>
struct deque {
  static constexpr int _Block_size = 2;
  struct Contents : _Container_base {
    T** _Map;
    size_t _Mapsize;
    size_t _Myoff;
    size_t _Mysize;
  };
  _Compressed_pair<Contents> _Mypair;
};

template <typename... T>
struct tuple {};
template <typename First, typename... Rest>
struct tuple<First, Rest...> : tuple<Rest...> {
  struct {
    First _Val;
  } _Myfirst;
};

template <size_t Index, typename Tuple>
struct tuple_element;
template <size_t Index, typename First, typename... Rest>
struct tuple_element<Index, tuple<First, Rest...>> : tuple_element<Index - 1, tuple<Rest...>> {};
template <typename First, typename... Rest>
struct tuple_element<0, tuple<First, Rest...>> {
  using _Ttype = tuple<First, Rest...>;
};

template <typename First, typename Second>
struct variant {
  union {
    First _Head;
    Second _Tail;
  };
  signed char _Which;
};

}  // namespace std
// NOLINTEND(bugprone-reserved-identifier, cert-dcl58-cpp, readability-identifier-naming)

namespace fixture {
[[gnu::noinline]] inline void stop_here() {}  // fixture.h would bring the real library.
}  // namespace fixture

struct Held {
  std::basic_string<char> short_text, long_text;
  std::basic_string_view<char> view;
  std::vector<int> vector;
  std::vector<bool> bits;
  std::span<int, 2> span;
  std::optional<int> some, none;
  std::unique_ptr<int, long> unique;
  std::shared_ptr<int> shared;
  std::weak_ptr<int> weak, expired;
  std::map<int, int> map;
  std::set<int> set, no_set;
  std::unordered_map<int, int> unordered_map;
  std::unordered_set<int> unordered_set, no_unordered_set;
  std::multimap<int, int, void, void> multimap;
  std::list<int> list;
  std::deque<int> deque;
  std::tuple<int, short, long> tuple;
  std::variant<int, double> variant, valueless;
};

namespace {

// The head, then a root and its left child. Every missing link leads to the head.
template <typename T>
void plant(std::_Tree<T>& tree, typename std::_Tree<T>::Node (&nodes)[3], T low, T high) {
  nodes[0] = {&nodes[2], &nodes[1], &nodes[1], 1, 1, {}};
  nodes[1] = {&nodes[2], &nodes[0], &nodes[0], 1, 0, high};
  nodes[2] = {&nodes[0], &nodes[1], &nodes[0], 0, 0, low};
  tree._Mypair._Myval2._Myval2 = {{}, nodes, 2};
}

template <typename T>
void link(std::_Hash<T>& table, typename std::_Hash<T>::Node (&nodes)[3], T first, T second) {
  nodes[0] = {&nodes[1], &nodes[2], {}};
  nodes[1] = {&nodes[2], &nodes[0], first};
  nodes[2] = {&nodes[0], &nodes[1], second};
  table._List._Mypair._Myval2 = {{}, nodes, 2};
}

}  // namespace

int main() {
  int numbers[] = {1, 2, 3};
  unsigned word = 0b101;
  std::_Ref_count_base owned{1};
  std::_Ref_count_base released{0};
  Held held{};
  held.short_text._Mypair._Myval2 = {{}, {"fifteen letters"}, 15, 15};
  held.long_text._Mypair._Myval2 = {{}, {}, 4, 31};
  held.long_text._Mypair._Myval2._Bx._Ptr = "heap";
  held.view = {"viewed", 4};
  held.vector._Mypair._Myval2 = {{}, numbers, numbers + 2, numbers + 3};
  held.bits._Myvec._Mypair._Myval2 = {{}, &word, &word + 1, &word + 1};
  held.bits._Mysize = 3;
  held.span = {numbers + 1};
  held.some = {4, true};
  held.unique._Mypair = {-1, &numbers[0]};
  held.shared = {&numbers[1], &owned};
  held.weak = {&numbers[1], &owned};
  held.expired = {&numbers[2], &released};

  decltype(held.map)::Node map_nodes[3];
  decltype(held.set)::Node set_nodes[3];
  decltype(held.set)::Node lone_head{&lone_head, &lone_head, &lone_head, 1, 1, 0};
  plant(held.map, map_nodes, {1, 10}, {2, 20});
  plant(held.set, set_nodes, 5, 6);
  held.no_set._Mypair._Myval2._Myval2._Myhead = &lone_head;

  decltype(held.unordered_map)::Node entries[3];
  decltype(held.unordered_set)::Node members[3];
  decltype(held.unordered_set)::Node lone_link{&lone_link, &lone_link, 0};
  link(held.unordered_map, entries, {4, 40}, {3, 30});
  link(held.unordered_set, members, 8, 7);
  held.no_unordered_set._List._Mypair._Myval2._Myhead = &lone_link;

  held.multimap._Mypair = held.map._Mypair;
  held.list._Mypair = held.unordered_set._List._Mypair;
  int* blocks[] = {numbers, numbers + 1};
  held.deque._Mypair._Myval2 = {{}, blocks, 2, 3, 3};  // It starts in the last block, and goes on in the first.
  held.tuple = {{{{}, {13}}, {12}}, {11}};
  held.variant._Tail = 1.5;
  held.variant._Which = 1;
  held.valueless._Which = -1;
  fixture::stop_here();
}
