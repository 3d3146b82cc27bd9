#include "project/gnu_flags.h"

#include <algorithm>
#include <map>
#include <optional>

#include "support/lists.h"
#include "support/text.h"

namespace dbgviz {
namespace {
namespace fs = std::filesystem;
using Words = std::vector<std::string>;
using Prefixes = std::initializer_list<std::string_view>;

/// Each takes a value, which must not be read as a flag.
const Prefixes kSkippedWithValue{"-include-pch", "-Xlinker", "-Xassembler", "-mllvm", "-load"};
const Prefixes kToolchain{"-std=", "--std=", "-stdlib=", "-ansi", "-nostdinc", "-nostdlibinc", "-pthread", "-O"};
/// These read or write other files, run other code, or differ between sources that agree on every layout.
const Prefixes kUnwantedOptions{"-fplugin",
                                "-fpass-plugin",
                                "-fprofile",
                                "-fcoverage",
                                "-ftest-coverage",
                                "-fmodule",
                                "-fdeps",
                                "-fpch",
                                "-fdump",
                                "-ftime-",
                                "-fsave-",
                                "-fstack-usage",
                                "-flto",
                                "-fdebug-",
                                "-ffile-",
                                "-fmacro-prefix-map",
                                "-frandom-seed",
                                "-fdiagnostics",
                                "-fcolor",
                                "-fpreprocessed",
                                "-fdirectives-only",
                                "-fopt-info",
                                "-fcallgraph-info"};

bool starts_with_any(std::string_view word, Prefixes prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return word.starts_with(prefix); });
}

const std::map<std::string_view, std::string> kLongSpellings{
    {"--define-macro", "-D"},  {"--undefine-macro", "-U"}, {"--include-directory", "-I"},
    {"--include", "-include"}, {"--imacros", "-imacros"},  {"--include-directory-after", "-idirafter"}};

/// A flag that is spelt out, or meant for one stage of the compiler, is sorted like any other.
Words unwrapped(const Words& arguments) {
  Words words;
  for (const std::string& argument : arguments) {
    if (const auto spelt = kLongSpellings.find(before(argument, "=")); spelt != kLongSpellings.end()) {
      words.push_back(spelt->second);
      if (contains(argument, "=")) words.emplace_back(after(argument, "="));
    } else if (argument.starts_with("-Wp,")) {
      for (const std::string_view part : split(after(argument, ","), ',')) words.emplace_back(part);
    } else if (argument != "-Xclang" && argument != "-Xpreprocessor") {
      words.push_back(argument);
    }
  }
  return words;
}

class Sorter {
 public:
  Sorter(const Words& arguments, fs::path directory) : words_(unwrapped(arguments)), directory_(std::move(directory)) {}

  SortedFlags sort() && {
    for (; at_ < words_.size(); ++at_) {
      const std::string& word = words_[at_];
      if (starts_with_any(word, kSkippedWithValue)) {
        ++at_;
      } else if (starts_with_any(word, kToolchain)) {
        sorted_.toolchain.push_back(word);
      } else if (!take_toolchain_value() && !take_preprocessor_value() && starts_with_any(word, {"-f", "-m"}) &&
                 !starts_with_any(word, kUnwantedOptions)) {
        sorted_.options.push_back(word);
      }
    }
    return std::move(sorted_);
  }

 private:
  /// The value of `-Xvalue`, `-X=value` or `-X value`, if that is the flag at hand.
  std::optional<std::string> value_of(std::string_view flag) {
    const std::string& word = words_[at_];
    if (word == flag) return ++at_ < words_.size() ? words_[at_] : words_[--at_];
    if (!word.starts_with(flag)) return std::nullopt;
    return word.substr(flag.size() + (flag.starts_with("--") && word[flag.size()] == '=' ? 1 : 0));
  }

  /// A leading `=` stands for the system root.
  [[nodiscard]] std::string absolute(const std::string& path) const {
    return path.starts_with('=') ? path : (directory_ / path).string();
  }

  bool take_toolchain_value() {
    for (const std::string flag : {"--target", "-target"}) {
      const auto triple = value_of(flag);
      if (triple) sorted_.toolchain.push_back("--target=" + *triple);
      if (triple) return true;
    }
    if (words_[at_] == "-arch") {
      append(sorted_.toolchain, {"-arch", *value_of("-arch")});
      return true;
    }
    for (const std::string flag : {"--sysroot", "--gcc-toolchain", "--gcc-install-dir", "-isysroot"}) {
      const auto folder = value_of(flag);
      if (folder) sorted_.toolchain.push_back(flag + (flag.starts_with("--") ? "=" : "") + absolute(*folder));
      if (folder) return true;
    }
    return false;
  }

  bool take_preprocessor_value() {
    for (const std::string flag : {"-D", "-U"}) {
      const auto macro = value_of(flag);
      if (macro) sorted_.preprocessor.push_back(flag + *macro);
      if (macro) return true;
    }
    for (const std::string flag : {"-I", "-isystem", "-iquote", "-idirafter", "-F", "-iframework"}) {
      const auto folder = value_of(flag);
      if (folder) append(sorted_.preprocessor, {flag, absolute(*folder)});
      if (folder) return true;
    }
    for (const std::string flag : {"-include", "-imacros"}) {
      const auto file = value_of(flag);
      if (!file) continue;
      // Past the driver, which would swap in the build's precompiled header. A file elsewhere is on the include path.
      append(sorted_.preprocessor, {"-Xclang", flag, "-Xclang", fs::exists(absolute(*file)) ? absolute(*file) : *file});
      return true;
    }
    return false;
  }

  Words words_;
  fs::path directory_;
  std::size_t at_ = 0;
  SortedFlags sorted_;
};

}  // namespace

SortedFlags sort_gnu_flags(const Words& arguments, const fs::path& directory) {
  return Sorter(arguments, directory).sort();
}

}  // namespace dbgviz
