#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc's headers declare it.

namespace dbgviz {
namespace fs = std::filesystem;

std::optional<fs::path> find_program(const std::string& name) {
  const auto runnable = [](const fs::path& path) { return access(path.c_str(), X_OK) == 0 && !fs::is_directory(path); };
  if (contains(name, "/")) return runnable(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  const char* search_path = std::getenv("PATH");
  for (const std::string_view folder : split(search_path != nullptr ? search_path : "", ':')) {
    const fs::path candidate = fs::path(folder) / name;
    if (runnable(candidate)) return fs::absolute(candidate);
  }
  return std::nullopt;
}

std::vector<fs::path> expand_wildcards(const fs::path& pattern) { return {pattern}; }

fs::path installed_path(const fs::path& recorded) {
  return recorded.is_absolute() ? recorded : fs::read_symlink("/proc/self/exe").parent_path() / recorded;
}

bool is_error_output_a_terminal() { return isatty(STDERR_FILENO) != 0; }

int run_as_program(const std::function<int()>& work) { return work(); }

// A handler could not take locks or remove folders, and libclang would replace it with its own.
void clean_up_when_interrupted(void (*clean_up)()) {
  sigset_t awaited;
  sigemptyset(&awaited);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited{};
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaddset(&awaited, number);  // As nohup asks.
  }
  sigset_t blocked = awaited;
  sigaddset(&blocked, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  std::thread([awaited, clean_up] {
    int number = 0;
    sigwait(&awaited, &number);
    clean_up();
    // Only death by the signal stops the shell loop or the build around this run.
    std::signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &awaited, nullptr);
    std::raise(number);
  }).detach();
}

ProcessResult run_process(std::vector<std::string> arguments) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  const ScratchDirectory scratch;
  const fs::path log = scratch.path() / "output";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  sigset_t none_blocked;
  sigemptyset(&none_blocked);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none_blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  const int error = posix_spawn(&child, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return {false, std::generic_category().message(error)};

  int status = 0;
  const bool succeeded = waitpid(child, &status, 0) == child && status == 0;
  return {succeeded, read_file(log)};
}

ProcessResult run_process_that_reads_argument_files(std::vector<std::string> arguments) {
  return run_process(std::move(arguments));
}

}  // namespace dbgviz
