// Loads each plug-in that is named, and stops once all have made their message.
// With APART, each gets a namespace of its own, since one full runtime refuses two versions of a message.
#include <dlfcn.h>

#include <cstdlib>

#include "../fixture.h"

const void* first;   // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
const void* second;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

namespace {

char** paths;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
int loaded;    // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

void go_on(const void* config) {
  (loaded == 2 ? second : first) = config;
  if (paths[loaded] == nullptr) return fixture::stop_here();
#ifdef APART
  void* plugin = dlmopen(LM_ID_NEWLM, paths[loaded++], RTLD_NOW);
#else
  void* plugin = dlopen(paths[loaded++], RTLD_NOW | RTLD_LOCAL);
#endif
  if (plugin == nullptr) std::abort();
  using Entry = void(int, int, void (*)(const void*));
  reinterpret_cast<Entry*>(dlsym(plugin, "with_config"))(10 * loaded, (10 * loaded) + 1, go_on);
}

}  // namespace

int main(int /*count*/, char** arguments) {
  paths = arguments + 1;
  go_on(nullptr);
}
