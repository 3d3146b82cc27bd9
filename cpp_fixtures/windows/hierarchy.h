// Classes that Microsoft's ABI lays out each in its own way. They use no library, so Clang alone can build them.
#pragma once

namespace farm {

struct Animal {
  virtual int speak() { return legs; }
  int legs = 4;
};

struct Pet {
  virtual int play() { return toys; }
  long toys = 2;
};

struct Dog : Animal, Pet {
  int play() override { return tricks; }
  int tricks = 3;
};

// It has no vptr of its own, and starts with its vbptr.
struct Swimmer : virtual Animal {
  int speak() override { return depth; }
  int depth = 5;
};

// It has a vptr and a vbptr, and its constructor makes the compiler put a correction before the virtual base.
struct Flyer : virtual Animal {
  Flyer() { height = 6; }
  virtual int fly() { return height; }
  int height;
};

struct Duck : Swimmer, Flyer {
  Duck() { feathers = 7; }
  int speak() override { return feathers; }
  int feathers;
};

struct Tag {
  long long number = 8;
};

// It starts with neither: its vbptr follows the tag.
struct Sheep : Tag, virtual Animal {
  int wool = 9;
};

// Its virtual base has no vptr, so that is reached from its own.
struct Cow : virtual Tag {
  virtual int graze() { return milk; }
  int milk = 10;
};

// It has no vptr at all, and so no RTTI.
struct Fence : virtual Tag {
  int posts = 11;
};

template <typename Kind, int Size>
struct Herd : Kind {
  int heads = Size;
};

struct Barn {
  struct Cat : Pet {
    int mice = 12;
  };
};

struct Farm {
  Animal* dog_as_animal;
  Pet* dog_as_pet;
  Animal* duck_as_animal;
  Swimmer* duck_as_swimmer;
  Flyer* duck_as_flyer;
  Animal* sheep_as_animal;
  Sheep* sheep;
  Cow* cow;
  Fence* fence;
  Pet* cat;
  Animal* herd;
  Herd<Dog, 13>* whole_herd;
  Animal* unlisted;
  Animal* garbage;
  Animal* unrelated;
};

}  // namespace farm
