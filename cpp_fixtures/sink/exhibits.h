// The messages that a fixture puts on show, each under the debugger expression that reaches it.
#pragma once

#include <google/protobuf/message_lite.h>
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "fixture.h"

namespace fixture {

inline void require(bool holds, const std::string& what) {
  if (holds) return;
  std::fprintf(stderr, "the fixture failed to %s\n", what.c_str());
  std::exit(1);
}

struct Report {
  std::string name;
  std::string type;
  std::string bytes;
};

// Reads back what report_message printed.
inline std::vector<Report> read_reports(const std::string& path) {
  std::ifstream file(path);
  require(file.good(), "read " + path);
  std::vector<Report> reports;
  std::string name, type, hex;
  while (std::getline(file, name, '\t') && std::getline(file, type, '\t') && std::getline(file, hex)) {
    std::string bytes;
    for (size_t at = 0; at < hex.size(); at += 2) bytes += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
    reports.push_back({name, type, bytes});
  }
  return reports;
}

// For the lite runtime, which cannot reflect, and so takes its random contents from the full one's reports.
inline void parse_report(const std::vector<Report>& reports, const std::string& name,
                         google::protobuf::MessageLite& message) {
  bool parsed = false;
  for (const Report& report : reports) {
    if (report.name == name) parsed = message.ParsePartialFromString(report.bytes);
  }
  require(parsed, "parse " + name);
}

class Exhibits {
 public:
  void add(const std::string& expression, const google::protobuf::MessageLite& message) {
    messages_.emplace_back(expression, &message);
  }

  void report() const {
    for (const auto& [expression, message] : messages_) report_message(expression, *message);
    std::fflush(stdout);
  }

 private:
  std::vector<std::pair<std::string, const google::protobuf::MessageLite*>> messages_;
};

// Serializing syncs a map with its mirror, and the debugger must see the state before that. So a forked twin reports.
// Windows has no fork, and there the report waits for the end of the scope, after the stop.
class Reporter {
 public:
#ifdef _WIN32
  explicit Reporter(const Exhibits& exhibits) : exhibits_(exhibits) {}
  ~Reporter() { exhibits_.report(); }

 private:
  const Exhibits& exhibits_;
#else
  explicit Reporter(const Exhibits& exhibits) {
    std::fflush(stdout);
    const pid_t twin = fork();
    if (twin == 0) {
      exhibits.report();
      _exit(0);
    }
    int status = 1;
    require(twin > 0 && waitpid(twin, &status, 0) == twin && status == 0, "report from its twin");
  }
#endif
};

}  // namespace fixture
