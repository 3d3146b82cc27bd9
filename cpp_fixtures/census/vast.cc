// Has 64 GB of writable memory, which takes minutes to search, but only 64 MB of its own: each mapping is of one file.
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "../fixture.h"

int main() {
  constexpr std::size_t kSize = std::size_t{64} << 20;
  const int file = memfd_create("vast", 0);
  if (ftruncate(file, kSize) != 0) return 1;
  for (int n = 0; n < 1024; ++n) {
    void* mapping = mmap(nullptr, kSize, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (n == 0) std::memset(mapping, 'x', kSize);
  }
  fixture::stop_here();
}
