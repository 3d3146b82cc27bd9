// A Windows debugger that only writes a minidump, with all the memory, when its program stops in fixture::stop_here().
//   dumper DUMP COMMAND_LINE
// The program shares its standard streams, and runs to its end.

// clang-format off: dbghelp.h needs windows.h first.
#include <windows.h>
#include <dbghelp.h>
// clang-format on

#include <cstdio>
#include <cstdlib>

namespace {

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "the dumper failed to %s (error %lu)\n", what, GetLastError());
  std::exit(1);
}

// With the exception in the dump, a debugger selects the thread that stopped.
void write_dump(const wchar_t* path, const PROCESS_INFORMATION& process, DEBUG_EVENT event) {
  CONTEXT context{};
  context.ContextFlags = CONTEXT_ALL;
  require(GetThreadContext(OpenThread(THREAD_ALL_ACCESS, FALSE, event.dwThreadId), &context), "read the registers");
  EXCEPTION_POINTERS exception{&event.u.Exception.ExceptionRecord, &context};
  MINIDUMP_EXCEPTION_INFORMATION stop{event.dwThreadId, &exception, FALSE};
  HANDLE file = CreateFileW(path, GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  require(file != INVALID_HANDLE_VALUE, "create the dump");
  require(
      MiniDumpWriteDump(process.hProcess, process.dwProcessId, file, MiniDumpWithFullMemory, &stop, nullptr, nullptr),
      "write the dump");
  CloseHandle(file);
}

}  // namespace

int wmain(int argc, wchar_t** argv) {
  require(argc == 3, "get two arguments");
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
  startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  PROCESS_INFORMATION process{};
  require(CreateProcessW(nullptr, argv[2], nullptr, nullptr, TRUE, DEBUG_ONLY_THIS_PROCESS, nullptr, nullptr, &startup,
                         &process),
          "start the program");

  constexpr int kStop = 2;  // The first breakpoint is the loader's.
  int breakpoints = 0;
  for (DEBUG_EVENT event; WaitForDebugEvent(&event, INFINITE);) {
    if (event.dwDebugEventCode == EXIT_PROCESS_DEBUG_EVENT) {
      require(breakpoints >= kStop, "see the program stop");
      return static_cast<int>(event.u.ExitProcess.dwExitCode);
    }
    const bool is_exception = event.dwDebugEventCode == EXCEPTION_DEBUG_EVENT;
    const bool is_breakpoint = is_exception && event.u.Exception.ExceptionRecord.ExceptionCode == EXCEPTION_BREAKPOINT;
    if (is_breakpoint && ++breakpoints == kStop) write_dump(argv[1], process, event);
    ContinueDebugEvent(event.dwProcessId, event.dwThreadId,
                       is_exception && !is_breakpoint ? DBG_EXCEPTION_NOT_HANDLED : DBG_CONTINUE);
  }
  require(false, "wait for the program");
}
