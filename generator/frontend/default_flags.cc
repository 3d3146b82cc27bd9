#include "frontend/default_flags.h"

#include <algorithm>
#include <cstdlib>

#include "frontend/libclang.h"
#include "support/lists.h"
#include "support/process.h"
#include "support/text.h"

namespace dbgviz::frontend {
namespace {
using Words = std::vector<std::string>;

#ifdef __APPLE__
constexpr bool kIsHostAMac = true;
#else
constexpr bool kIsHostAMac = false;
#endif

/// Macros in place of the builtins that Microsoft's library uses without asking, and that this libclang lacks.
Words missing_builtins() {
  // A trait that cannot be answered may be declared, and is an error once a type asks it.
  const std::string unanswered = "(T,...)=this_trait_needs_a_newer_libclang(static_cast<T*>(nullptr))";
  const auto release = libclang_release();
  Words macros;
  if (release < 20) macros.push_back("-D__builtin_is_implicit_lifetime" + unanswered);
  if (release >= 19) return macros;
  append(macros, {"-D__is_layout_compatible" + unanswered, "-D__is_pointer_interconvertible_base_of" + unanswered,
                  "-D__builtin_verbose_trap(...)=__builtin_trap()",
                  // The two differ only for an explicit conversion, and the library uses this one to refuse bad calls.
                  "-D__reference_converts_from_temporary(...)=__reference_constructs_from_temporary(__VA_ARGS__)"});
  return macros;
}

bool targets_a_mac(const Words& flags) {
  bool is_mac = kIsHostAMac;
  for (std::size_t n = 0; n < flags.size(); ++n) {
    if (flags[n].starts_with("--target=") || (n > 0 && flags[n - 1] == "-target"))
      is_mac = contains(flags[n], "-darwin") || contains(flags[n], "-macos");
  }
  return is_mac;
}

/// Clang reads SDKROOT by itself.
bool places_system_headers(const Words& flags) {
  return std::getenv("SDKROOT") != nullptr || std::ranges::any_of(flags, [](const std::string& flag) {
           return flag.starts_with("-isysroot") || flag.starts_with("--sysroot") || flag == "-nostdlibinc" ||
                  flag == "-nostdinc";
         });
}

/// A Mac has no /usr/include. Its compilers are started through xcrun, which tells them where the SDK is.
Words ask_for_mac_sdk() {
  const auto xcrun = find_program("xcrun");
  if (!xcrun) return {};
  const ProcessResult answer = run_process({xcrun->string(), "--sdk", "macosx", "--show-sdk-path"});
  if (!answer.succeeded) return {};
  return {"-isysroot", std::string(last_line(answer.output))};
}

}  // namespace

Words complete_flags(const Words& given) {
  // A later -std or -resource-dir wins. By itself, libclang finds its builtin headers only for some targets.
  Words flags{"-std=gnu++17", "-resource-dir", installed_path(DBGVIZ_CLANG_RESOURCES).string()};
  // Microsoft's library refuses a clang that is older than itself, though its layouts do not depend on the compiler.
  flags.emplace_back("-D_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH");
  append(flags, missing_builtins());
  if (targets_a_mac(given) && !places_system_headers(given)) {
    static const Words kSdk = ask_for_mac_sdk();
    append(flags, kSdk);
  }
  append(flags, given);
  append(flags, {"-w", "-fno-spell-checking"});
  return flags;
}

}  // namespace dbgviz::frontend
