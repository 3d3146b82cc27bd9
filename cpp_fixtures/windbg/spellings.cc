// Objects on which WinDbg's engine tries spellings, and one whose rare part is of a class that the PDB only declares.
#include "spellings.h"

#include "../fixture.h"

int main() {
  [[maybe_unused]] const Probe probe;
  [[maybe_unused]] const Box<int> box;
  [[maybe_unused]] const Box<long long> wide_box;
  [[maybe_unused]] const Box<Box<Box<int>>> nested_box;
  [[maybe_unused]] const Either either;
  [[maybe_unused]] const Guarded guarded;
  fixture::stop_here();
}
