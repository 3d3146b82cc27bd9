#include "cli/python_call.h"

#include <map>
#include <nlohmann/json.hpp>

#include "driver/check.h"
#include "driver/pipeline.h"
#include "support/error.h"
#include "support/text.h"

namespace dbgviz {
namespace {

/// A list is given by repeating its name.
class CallArguments {
 public:
  explicit CallArguments(const std::vector<std::string>& words) {
    for (const std::string& word : words) values_[std::string(before(word, "="))].emplace_back(after(word, "="));
  }

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::string one(const std::string& name) const { return has(name) ? values_.at(name).back() : ""; }

  template <typename Value = std::filesystem::path>
  [[nodiscard]] std::vector<Value> all(const std::string& name) const {
    return has(name) ? std::vector<Value>(values_.at(name).begin(), values_.at(name).end()) : std::vector<Value>();
  }

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

Request request_of(const CallArguments& given) {
  Request request;
  request.inputs.files = given.all("inputs");
  if (given.has("build")) request.inputs.build = given.one("build");
  request.inputs.objects = given.one("objects");
  request.inputs.compiler_flags = given.all<std::string>("flags");
  if (given.has("protoc")) request.inputs.protoc = given.one("protoc");
  request.inputs.proto_paths = given.all("proto_paths");
  request.inputs.descriptor_sets = given.all("descriptor_sets");
  request.inputs.is_universal = given.has("universal");
  request.view_files = given.all("views");
  if (given.has("natvis_stl")) request.natvis_library = given.one("natvis_stl");
  request.strict = given.has("strict");
  return request;
}

nlohmann::json result_of(const CallArguments& given, const Request& request) {
  const std::string operation = given.one("operation");
  if (operation == "inspect") return inspect(request, given.one("type"), true);
  const Generated generated = generate(request);
  if (operation == "check") return stale_parts(given.one("output"), generated.files);
  replace_files(given.one("output"), generated.files);
  return nlohmann::json::array({generated.messages, generated.viewed_types});
}

}  // namespace

std::string answer_python_call(const std::vector<std::string>& words) {
  const CallArguments given(words);
  nlohmann::json answer{{"diagnostics", nlohmann::json::array()}};
  Request request = request_of(given);
  request.listener.report = [&](const std::string& diagnostic) { answer["diagnostics"].push_back(diagnostic); };
  try {
    answer["result"] = result_of(given, request);
  } catch (const InputError& error) {
    answer["error"] = error.what();
  }
  return answer.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

}  // namespace dbgviz
