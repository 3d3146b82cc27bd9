#pragma once

template <typename T>
struct Box {
  T held{};
  int numbers[2] = {4, 5};
};

struct Probe {
  unsigned long long word = 301;
  Box<int> box;
};

// No variable has this class, so no PDB describes it.
struct Rare {
  int count;
};

struct Either {
  bool is_rare = false;
  void* rare = nullptr;
  Box<int> usual;
};

struct Guarded {
  void* rare = nullptr;
  int count = 7;
};
