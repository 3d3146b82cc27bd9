#include "emit/python/readable_targets.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/text.h"

namespace dbgviz {
namespace {

struct Obstacle {
  std::string_view start;  ///< Of any part of a triple.
  std::string_view reason;
};

constexpr std::string_view kOtherFormat = "its object files are none of ELF, PE and Mach-O";
constexpr std::string_view kSeveralSpaces = "its pointers lead into several address spaces";
constexpr std::string_view kSignedPointers = "its objects hold signed pointers to their vtables";

constexpr std::array kObstacles{Obstacle{"wasm", kOtherFormat},      Obstacle{"aix", kOtherFormat},
                                Obstacle{"zos", kOtherFormat},       Obstacle{"spir", kSeveralSpaces},
                                Obstacle{"dxil", kSeveralSpaces},    Obstacle{"nvptx", kSeveralSpaces},
                                Obstacle{"amdgcn", kSeveralSpaces},  Obstacle{"r600", kSeveralSpaces},
                                Obstacle{"arm64e", kSignedPointers}, Obstacle{"pauthtest", kSignedPointers}};

std::string obstacle_in(const Target& target) {
  if (target.pointer_size != 4 && target.pointer_size != 8)
    return fmt::format("its pointers have {} bytes, not 4 or 8", target.pointer_size);
  if (target.triple.starts_with("arm64ec")) return "";  // This is Windows on Arm, and no kind of Apple's arm64e.
  for (const std::string_view part : split(target.triple, '-')) {
    const auto found = std::ranges::find_if(kObstacles, [&](const auto& each) { return part.starts_with(each.start); });
    if (found != kObstacles.end()) return std::string(found->reason);
  }
  return "";
}

}  // namespace

std::optional<std::string> why_unreadable(const Target& target) {
  const std::string obstacle = obstacle_in(target);
  if (obstacle.empty()) return std::nullopt;
  return fmt::format("dbgviz cannot read a program for {} in GDB or LLDB, because {}", target.triple, obstacle);
}

}  // namespace dbgviz
