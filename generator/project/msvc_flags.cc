#include "project/msvc_flags.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "support/lists.h"
#include "support/text.h"

namespace dbgviz {
namespace {
using Words = std::vector<std::string>;

/// Of each group's switches, the last one given counts.
const std::vector<std::map<std::string_view, Words>> kSwitchGroups{
    {{"MD", {"-D_MT", "-D_DLL"}},
     {"MDd", {"-D_MT", "-D_DLL", "-D_DEBUG"}},
     {"MT", {"-D_MT"}},
     {"MTd", {"-D_MT", "-D_DEBUG"}}},
    {{"GR", {}}, {"GR-", {"-fno-rtti-data"}}},
    {{"J", {"-funsigned-char"}}},
    {{"Zp", {"-fpack-struct=1"}}},
    {{"Zc:char8_t", {"-fchar8_t"}}, {"Zc:char8_t-", {"-fno-char8_t"}}},
    {{"std:c++latest", {"-std=c++2c"}}, {"std:c++23preview", {"-std=c++23"}}},
    {{"arch:AVX", {"-mavx"}}, {"arch:AVX2", {"-mavx2", "-mfma"}}, {"arch:AVX512", {"-march=skylake-avx512"}}},
    {{"vmg", {"-fms-memptr-rep=virtual"}}, {"vmb", {}}},
    {{"X", {"-nostdlibinc"}}},
};

/// The value follows at once or as the next word.
const std::map<std::string_view, std::string> kValued{
    {"D", "-D"}, {"U", "-U"}, {"I", "-I"}, {"FI", "-include"}, {"external:I", "-isystem"}, {"imsvc", "-isystem"},
};
const std::map<std::string_view, std::string> kRenamed{
    {"std:", "-std="}, {"Zp", "-fpack-struct="}, {"fsanitize=", "-fsanitize="}, {"clang:", ""}};

/// cl has no flag for its target, but lies in a folder named after it.
std::string triple_of(const std::filesystem::path& program) {
  static const std::map<std::string, std::string> kArchitectures{{"x86", "i686"}, {"arm64", "aarch64"}};
  const auto found = kArchitectures.find(lower_case(program.parent_path().filename().string()));
  return (found != kArchitectures.end() ? found->second : "x86_64") + "-pc-windows-msvc";
}

std::filesystem::path program_of(const Words& command) { return replace_all(command.front(), "\\", "/"); }

}  // namespace

bool has_msvc_syntax(const Words& command) {
  const std::string name = lower_case(program_of(command).stem().string());
  return name == "cl" || name.starts_with("clang-cl") || std::ranges::count(command, "--driver-mode=cl") > 0;
}

Words gnu_arguments_for_msvc(const Words& command) {
  Words words{"--target=" + triple_of(program_of(command))};
  std::vector<Words> switches(kSwitchGroups.size());
  // An absolute path can look like a flag, so sources follow `--`.
  for (auto word = command.begin() + 1; word != command.end() && *word != "--" && *word != "/link"; ++word) {
    if (!word->starts_with('/') && !word->starts_with('-')) continue;
    const std::string name = word->substr(1);
    const auto has_prefix = [&](const auto& entry) { return name.starts_with(entry.first); };
    const auto group = std::ranges::find_if(kSwitchGroups, [&](const auto& each) { return each.contains(name); });
    if (group != kSwitchGroups.end()) {
      switches[group - kSwitchGroups.begin()] = group->at(name);
    } else if (const auto valued = std::ranges::find_if(kValued, has_prefix); valued != kValued.end()) {
      std::string value = name.substr(valued->first.size());
      if (value.empty() && word + 1 != command.end()) value = *++word;
      if (valued->first == "D" && !contains(before(value, "#"), "=") && contains(value, "#"))
        value[value.find('#')] = '=';
      append(words, {valued->second, value});
    } else if (const auto renamed = std::ranges::find_if(kRenamed, has_prefix); renamed != kRenamed.end()) {
      words.push_back(renamed->second + name.substr(renamed->first.size()));
    } else if ((name == "Xclang" || name == "target") && word + 1 != command.end()) {
      append(words, {*word, *(word + 1)});
      ++word;
    } else if (word->starts_with("--target=") || word->starts_with("-m") || word->starts_with("-f")) {
      words.push_back(*word);
    }
  }
  // The user's own macros come later, and so win.
  for (const Words& chosen : switches) words.insert(words.begin() + 1, chosen.begin(), chosen.end());
  words.insert(words.begin() + 1, "-std=c++14");  // Microsoft's default, which is older than ours.
  return words;
}

}  // namespace dbgviz
