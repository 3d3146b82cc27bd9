// Holds messages at fixed addresses, so that a debugger can name them in a stripped program.
// exhibits.h, which the tests write, includes the generated headers and defines EXHIBITS as a list of classes.
#include <sys/mman.h>

#include <cstdint>
#include <fstream>
#include <iterator>
#include <new>
#include <string>

#include "../fixture.h"
#if __has_include("exhibits.h")
#include "exhibits.h"
#else
#define EXHIBITS
#endif

namespace {

// The tests know both numbers. Each class takes two slots: one that is filled from a file, and one that stays empty.
constexpr std::uintptr_t kFirstSlot = 0x70000000;
constexpr std::size_t kSlotSize = 4096;

template <typename Message>
bool place(const std::string& folder, char*& slot) {
  auto* filled = new (slot) Message;
  new (slot + kSlotSize) Message;
  slot += 2 * kSlotSize;
  std::ifstream file(folder + "/" + std::string(filled->GetTypeName()), std::ios::binary);
  return file && filled->ParseFromString(std::string(std::istreambuf_iterator<char>(file), {}));
}

template <typename... Messages>
bool place_all(const std::string& folder) {
  void* wanted = reinterpret_cast<void*>(kFirstSlot);  // NOLINT(performance-no-int-to-ptr)
  void* slots = mmap(wanted, 2 * kSlotSize * sizeof...(Messages), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
  [[maybe_unused]] char* slot = static_cast<char*>(slots);
  return slots == wanted && (place<Messages>(folder, slot) && ...);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 || !place_all<EXHIBITS>(argv[1])) return 1;
  fixture::stop_here();
  return 0;
}
