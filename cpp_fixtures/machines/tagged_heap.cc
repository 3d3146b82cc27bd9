// A STAND-IN for Android's allocator on AArch64, which puts a tag in the top byte of each pointer. Android's plain tag
// is always 0xb4. With memory tagging it differs between allocations, and so it does here.
#include <sys/prctl.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>

namespace {

constexpr int kTagShift = 56;

std::uintptr_t next_tag() {
  static const int kRefused = prctl(PR_SET_TAGGED_ADDR_CTRL, PR_TAGGED_ADDR_ENABLE, 0, 0, 0);
  static std::atomic<std::uintptr_t> count;
  if (kRefused != 0) std::abort();
  return (0xb0 + (count++ % 16)) << kTagShift;
}

}  // namespace

// NOLINTBEGIN(performance-no-int-to-ptr)
void* operator new(std::size_t size) {
  return reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(std::malloc(size)) | next_tag());
}

void operator delete(void* pointer) noexcept {
  std::free(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(pointer) << 8 >> 8));
}
// NOLINTEND(performance-no-int-to-ptr)

void operator delete(void* pointer, std::size_t /*size*/) noexcept { operator delete(pointer); }
