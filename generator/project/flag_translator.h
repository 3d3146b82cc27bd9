#pragma once

#include <map>

#include "frontend/compile_database.h"
#include "project/gcc_headers.h"
#include "project/gnu_flags.h"
#include "project/toolchain.h"
#include "support/listener.h"

namespace dbgviz {

/// Turns any compiler's command into the flags with which libclang sees the same layouts.
class FlagTranslator {
 public:
  explicit FlagTranslator(const Listener& listener) : listener_(listener) {}

  /// The flags hold while this object lives. Throws an InputError when a response file is missing.
  std::vector<std::string> translate(const CompileCommand& command);

 private:
  [[nodiscard]] ToolchainDefaults with_options(const std::string& compiler, bool is_msvc,
                                               const SortedFlags& flags) const;

  const Listener& listener_;
  GccHeaders gcc_headers_;
  /// By compiler and flags, as asking either compiler takes a moment.
  std::map<std::vector<std::string>, ToolchainDefaults> known_;
};

}  // namespace dbgviz
