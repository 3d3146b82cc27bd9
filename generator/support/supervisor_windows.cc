// Windows will not delete a file that is mapped into memory, as libclang's precompiled header is. So the program starts
// a copy of itself, the worker, with a temporary folder of its own, and removes that folder once the worker has ended.
#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <cstdlib>
#include <thread>

#include "support/files.h"
#include "support/process.h"
#include "support/win32.h"

namespace dbgviz {
namespace {

/// Only a worker has this variable. It names the event that stands for Ctrl-C, which either process may get first.
constexpr const char* kEventVariable = "DBGVIZ_INTERRUPTION_EVENT";

std::string event_name() {
  const char* inherited = std::getenv(kEventVariable);
  return inherited != nullptr ? inherited : "dbgviz-interruption-" + std::to_string(GetCurrentProcessId());
}

HANDLE interruption() {
  static HANDLE event = CreateEventA(nullptr, /*bManualReset=*/TRUE, FALSE, event_name().c_str());
  return event;
}

BOOL WINAPI note_interruption(DWORD /*kind*/) {
  SetEvent(interruption());
  Sleep(INFINITE);  // When the console is being closed, to return is to end the process.
  return TRUE;
}

/// Its processes end when its handle is closed, even if that is because this process was killed.
win32::Handle new_job() {
  win32::Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

int supervise_worker() {
  interruption();
  SetConsoleCtrlHandler(note_interruption, TRUE);
  const ScratchDirectory scratch;
  SetEnvironmentVariableW(L"TMP", scratch.path().c_str());
  SetEnvironmentVariableA(kEventVariable, event_name().c_str());
  const win32::Handle job = new_job();
  const win32::Streams streams{GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
                               GetStdHandle(STD_ERROR_HANDLE)};
  const win32::Handle worker = win32::start_process(win32::own_program(), GetCommandLineW(), streams, {}, job.get());
  if (!worker) throw std::runtime_error("cannot start itself: Windows error " + std::to_string(GetLastError()));
  return static_cast<int>(win32::exit_status(worker));
}

}  // namespace

int run_as_program(const std::function<int()>& work) {
  // What is printed has the same bytes on every system.
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  return std::getenv(kEventVariable) != nullptr ? work() : supervise_worker();
}

void clean_up_when_interrupted(void (*clean_up)()) {
  SetConsoleCtrlHandler(note_interruption, TRUE);
  std::thread([clean_up] {
    if (WaitForSingleObject(interruption(), INFINITE) != WAIT_OBJECT_0) return;
    clean_up();
    std::fflush(stderr);
    // Only this status stops the batch file or the build around this run.
    TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
  }).detach();
}

}  // namespace dbgviz
