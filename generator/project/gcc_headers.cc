#include "project/gcc_headers.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/lists.h"

namespace dbgviz {
namespace {
namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Clang has these too, or gets them with its own runtime libraries, and its types differ from GCC's.
const Words kReadFromGcc{"ISO_Fortran_binding.h", "omp.h", "openacc.h", "stddef.h", "stdint.h", "unwind.h"};

/// GCC lets a source include each of these, while clang offers their contents only through <x86intrin.h>.
const Words kPartsOfX86intrin{"clzerointrin.h", "mwaitxintrin.h"};
constexpr const char* kPartOfX86intrin = R"(#ifdef __X86INTRIN_H
#include_next <{}>
#else
#include <x86intrin.h>
#endif
)";

/// Clang's header, and the vector types that only GCC's has.
constexpr const char* kMmintrin = R"(#include_next <mmintrin.h>
typedef short __m16 __attribute__((vector_size(2)));
typedef int __m32 __attribute__((vector_size(4)));
typedef float __v2sf __attribute__((vector_size(8)));
typedef __m16 __m16_u __attribute__((aligned(1)));
typedef __m32 __m32_u __attribute__((aligned(1)));
typedef __m64 __m64_u __attribute__((aligned(1)));
)";

/// What GCC's headers use and clang lacks. An argument of `malloc` only names the function that frees.
const Words kSpellings{"-D__malloc__(...)=__malloc__", "-D__builtin_sysv_va_list=__builtin_va_list",
                       "-D__float80=long double"};

bool is_gcc_folder(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / "stdarg.h", unreadable) && fs::exists(folder / "stdfix.h", unreadable) &&
         !fs::exists(folder / "stdio.h", unreadable);
}

void fill_overlay(const fs::path& overlay, const fs::path& folder) {
  for (const std::string& name : kReadFromGcc) {
    if (fs::exists(folder / name)) write_file(overlay / name, read_file(folder / name));
  }
  // Only for clang does libstdc++ go on to this header of C, whose macros would break <atomic>.
  write_file(overlay / "stdatomic.h", "");
  if (!fs::exists(folder / "x86intrin.h")) return;
  for (const std::string& name : kPartsOfX86intrin) write_file(overlay / name, fmt::format(kPartOfX86intrin, name));
  write_file(overlay / "mwaitintrin.h", "#include <pmmintrin.h>\n");  // Where clang has the same functions.
  write_file(overlay / "x86gprintrin.h", "#include <stddef.h>\n#include_next <x86gprintrin.h>\n");  // As GCC's does.
  write_file(overlay / "mmintrin.h", kMmintrin);
}

}  // namespace

Words GccHeaders::adapt(const Words& flags) {
  Words adapted;
  Words last;
  for (const std::string& flag : flags) {
    const bool names_folder = !adapted.empty() && (adapted.back() == "-I" || adapted.back() == "-isystem");
    if (!names_folder || !is_gcc_folder(flag)) {
      adapted.push_back(flag);
      continue;
    }
    adapted.back() = "-isystem";
    adapted.push_back(overlay_for(flag).string());
    append(last, {"-idirafter", flag});  // For what clang lacks, such as <quadmath.h>.
  }
  if (last.empty()) return adapted;
  // A build that names GCC's folder itself has turned off the default ones, but clang's must stay.
  std::ranges::replace(adapted, std::string("-nostdinc"), std::string("-nostdlibinc"));
  append(adapted, last);
  append(adapted, kSpellings);
  return adapted;
}

const fs::path& GccHeaders::overlay_for(const fs::path& folder) {
  const auto [place, is_new] = overlays_.try_emplace(fs::canonical(folder));
  if (is_new) fill_overlay(place->second.path(), folder);
  return place->second.path();
}

}  // namespace dbgviz
