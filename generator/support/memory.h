#pragma once

#include <cstddef>
#include <new>

namespace dbgviz {

/// Its stack, and room to spare. Failing to start a thread looks like no lack of memory, and makes libclang abort.
constexpr std::size_t kMegabytesForAThread = 32;

/// Fails as any allocation does, unless this much more memory can be had. libclang tells nothing of why it gave up, so
/// this is how a lack of memory is told from bad input.
inline void require_spare_memory(std::size_t megabytes) { ::operator delete(::operator new(megabytes << 20U)); }

}  // namespace dbgviz
