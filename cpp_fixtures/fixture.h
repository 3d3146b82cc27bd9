// How a fixture tells the tests what it holds, and where the debugger stops.
// A report is one line on standard output: a name, a message's type or nothing, and bytes in hexadecimal.
#pragma once

#include <cstdio>
#include <string>

#ifdef _WIN32
// Not from windows.h, whose macros would rename accessors.
extern "C" __declspec(dllimport) int __stdcall IsDebuggerPresent();
#endif

namespace fixture {

inline void report_bytes(const std::string& name, const std::string& type, const std::string& bytes) {
  std::printf("%s\t%s\t", name.c_str(), type.c_str());
  for (const unsigned char byte : bytes) std::printf("%02x", byte);
  std::printf("\n");
}

inline void report_text(const std::string& name, const std::string& text) { report_bytes(name, "", text); }

template <typename Message>
void report_message(const std::string& name, const Message& message) {
  report_bytes(name, std::string(message.GetTypeName()), message.SerializePartialAsString());
}

// The debugger breaks here and looks at the caller's variables.
[[gnu::noinline]] inline void stop_here() {
  std::fflush(stdout);
#ifdef _WIN32
  if (IsDebuggerPresent()) __builtin_debugtrap();  // For windows/dumper.cc, which sets no breakpoint.
#endif
}

}  // namespace fixture
