// What the Windows sources share.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>

namespace dbgviz::win32 {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

struct Streams {
  HANDLE input;
  HANDLE output;
  HANDLE errors;
};

/// Null when it cannot be started, and GetLastError then says why. An empty `folder` means the current one.
/// The process, and all that it starts, belong to `job` if there is one.
Handle start_process(const std::filesystem::path& program, std::wstring command_line, const Streams& streams,
                     const std::filesystem::path& folder = {}, HANDLE job = nullptr);

/// Waits for the process to end.
DWORD exit_status(const Handle& process);

std::filesystem::path own_program();

}  // namespace dbgviz::win32
