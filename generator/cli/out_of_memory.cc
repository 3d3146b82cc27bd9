#include "cli/out_of_memory.h"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include "support/files.h"

namespace dbgviz {
namespace {

constexpr std::size_t kNeededToCleanUp = 1 << 20;

struct LastResort {
  std::recursive_mutex mutex;
  std::vector<char> spare;
  bool has_begun = false;
  int status = 0;
};

LastResort& last_resort() {
  static LastResort state;
  return state;
}

/// Other threads that fail wait here. This one comes back if cleaning up fails too.
[[noreturn]] void give_up() {
  LastResort& state = last_resort();
  state.mutex.lock();
  if (!std::exchange(state.has_begun, true)) {
    state.spare = std::vector<char>();
    std::fputs(
        "dbgviz: error: there is too little memory\n"
        "  remedy: free some or raise the limit (ulimit -v), or cover less at once, with fewer inputs or --objects\n",
        stderr);
    std::fflush(stderr);
    abandon_files();
  }
  std::_Exit(state.status);
}

}  // namespace

void exit_when_out_of_memory(int status) {
  last_resort().status = status;
  std::set_new_handler(give_up);
  last_resort().spare.reserve(kNeededToCleanUp);
}

}  // namespace dbgviz
