// Classes for language.toml, which uses all of the view language but its roles.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct EngineHandle;

namespace lang {
inline namespace v1 {

struct Engine {
  int cylinders;
};

}  // namespace v1

template <typename T, int N, typename Unused = void, typename LeftOut = void>
struct Stack {
  T slots[N];
  int used;
};

template <typename T>
struct Box {
  T content;
};

struct Inner {
  int number;
};

struct Versioned {
  static constexpr int kVersion = 2;
  static constexpr int twice(int number) { return 2 * number; }
  int current;
  Inner inner;
};

struct Checked {
  int low, high;
  int cells[2];
};

struct Either {
  int which, number;
  const char* word;
};

struct Word {
  char letters[8];
  int length;
};

struct Tagged {
  int tag;
};

struct Hidden {
  int never_shown;
};

struct Entry {
  int key, value;
};

struct Log {
  Entry entries[4];
};

struct Children {
  int first;
  Inner inner;
  int cells[3];
};

struct Table {
  Entry slots[4];
};

struct Link {
  Link* next;
  int key, value;
};

struct Circle {
  Link sentinel;
};

struct Buckets {
  Link* heads[2];
  std::vector<Link*> overflow;
};

struct Branch {
  Branch *left, *right;
  int key, value;
};

struct Tree {
  Branch* root;
};

struct Page {
  int count;
  Entry entries[2];
  Page* below[3];
};

struct Book {
  Page* root;
};

struct Piece {
  int length, count, skip;
  Piece* parts[2];
  const char* bytes;
};

struct Rope {
  Piece* root;
};

enum Colour { kColourRed, kColourGreen, kColourBlue };

// The built-in tables of labels for clDNN go by these names.
enum class Element { boolean, f16 };
enum class Order { bfyx, byxf };

struct Shape {
  virtual ~Shape() = default;
};

struct Square : Shape {
  int side = 4;
};

struct Formats {
  std::string word;
  int number;
  Colour colour;
  std::vector<int> numbers;
  std::map<int, std::string> names;
  Shape* shape;
};

constexpr int kOuter = 40;

class Operators {
 public:
  using Wide = std::int64_t;
  static constexpr int kInner = 50;

  int a = 7, b = -2;
  unsigned u = 1;
  std::uint8_t octet = 200;
  double real = 1.5;
  int cells[3] = {10, 20, 30};
  Inner inner{5};
  Inner* pointer = &inner;
  void* untyped = &inner;
  unsigned bits : 3;

 private:
  int secret_ = 9;
};

struct Span {
  int* start;
  int length;
};

struct Maybe {
  bool engaged;
  Inner held;
};

struct Functions {
  std::vector<int> numbers;
  std::string word;
  std::unique_ptr<Inner> owned;
  std::optional<int> present, absent;
  Span span;
  Maybe maybe;
};

}  // namespace lang
