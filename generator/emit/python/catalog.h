#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "emit/python/shapes.h"
#include "resolve/model.h"

namespace dbgviz {

/// What the Python runtime reads (docs/internals/catalog.md), gathered over translation units.
class Catalog {
 public:
  explicit Catalog(std::vector<std::string> inputs) : inputs_(std::move(inputs)) {}

  void add(const Model& model, const Schema& schema, Program& program);

  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] std::string index() const;
  [[nodiscard]] std::string types() const;
  [[nodiscard]] std::size_t message_count() const { return messages_.size(); }
  [[nodiscard]] bool empty() const { return roots_.empty() && traced_.empty(); }

 private:
  struct Entry {
    std::string json;
    int detail = 0;  ///< One unit may only declare what another defines.
  };

  std::vector<std::string> inputs_;
  Target target_;
  std::optional<std::int64_t> protobuf_version_;
  std::optional<std::int64_t> iterator_debug_level_;
  bool has_debug_redact_ = false;
  std::set<std::string> inline_namespaces_;
  std::map<std::string, std::string> signatures_;
  std::map<std::string, std::string> structs_;
  std::vector<std::uint64_t> own_schema_;
  Shapes shapes_;
  std::map<std::string, Entry> types_;
  std::map<std::string, std::string> roots_;
  std::map<std::string, std::string> containers_;
  std::map<std::string, std::string> messages_;
  std::set<std::string> traced_;
  std::map<std::string, std::map<int, std::string>> extensions_;
};

}  // namespace dbgviz
