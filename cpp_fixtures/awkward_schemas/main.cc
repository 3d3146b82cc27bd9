// Holds random contents in every message of the schemas that a test wrote. With two arguments it is their judge.
#include <string>
#include <vector>

#include "sink/exhibits.h"

#ifndef FIXTURE_LITE
#include "sink/judge.h"
#include "sink/random_fill.h"
#endif

// The test writes this too. It includes the schemas' code, and defines the two lists that main expands.
#if __has_include("exhibited.h")
#include "exhibited.h"
#else
#define MESSAGES(each)
#define ACCESSORS(each)
#endif

namespace {

class Filler {
 public:
#ifdef FIXTURE_LITE
  // Without reflection, the contents come from the full runtime's reports.
  explicit Filler(const char* reports) : contents_(fixture::read_reports(reports)) {}

  void fill(const std::string& name, google::protobuf::MessageLite& message) const {
    for (const fixture::Report& report : contents_) {
      if (report.name == name) fixture::require(message.ParsePartialFromString(report.bytes), "parse " + name);
    }
  }

 private:
  std::vector<fixture::Report> contents_;
#else
  explicit Filler(const char* /*reports*/) {}

  void fill(const std::string& /*name*/, google::protobuf::Message& message) {
    fixture::RandomFiller(seed_++).fill(message);
  }

 private:
  unsigned seed_ = 0;
#endif
};

}  // namespace

// A getter such as `clear_x` may overload a mutator, so it is called through a constant.
#define EXHIBIT(Type, name)        \
  Type name;                       \
  const auto& name##_const = name; \
  filler.fill(#name, name);        \
  exhibits.add(#name, name);

#define REPORT_CALL(name, accessor) \
  fixture::report_text(#name "." #accessor "()", std::to_string(static_cast<long long>((name).accessor())));

int main(int argc, char** argv) {
#ifndef FIXTURE_LITE
  if (argc == 3) return fixture::judge(argv[1], argv[2]);
#endif
  fixture::Exhibits exhibits;
  [[maybe_unused]] Filler filler(argv[argc - 1]);
  MESSAGES(EXHIBIT)
  if (std::getenv("REPORT_ACCESSORS") != nullptr) {
    ACCESSORS(REPORT_CALL)
    return 0;
  }
  const fixture::Reporter reporter(exhibits);
  fixture::stop_here();
}
