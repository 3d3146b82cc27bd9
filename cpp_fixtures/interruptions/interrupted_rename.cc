// For LD_PRELOAD: asks the process to end just after the first output file is put in place.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int rename(const char* from, const char* to) noexcept {
  const int result = renameat(AT_FDCWD, from, AT_FDCWD, to);
  if (std::strstr(to, "formatters.py") != nullptr) {
    std::fputs("sending SIGTERM\n", stderr);
    kill(getpid(), SIGTERM);
    usleep(300'000);  // Time for the signal to do its harm.
  }
  return result;
}
