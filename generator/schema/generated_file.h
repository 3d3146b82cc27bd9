#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "schema/descriptor.h"
#include "types/type.h"

namespace dbgviz {

/// The text of one .pb.h, and what the files beside it add.
class GeneratedFile {
 public:
  GeneratedFile(const SourceSpan& header, const std::vector<FileDescription>& descriptors);

  static bool is_generated(std::string_view text);
  /// The schema that a generated file's banner names, such as `shop/order.proto`.
  static std::string_view source_name(std::string_view text);

  [[nodiscard]] const std::string& proto_name() const { return proto_name_; }
  [[nodiscard]] const std::optional<FileDescription>& description() const { return description_; }
  [[nodiscard]] const FieldDescription* describe(const std::string& message, int number) const;

  /// The body of the inline function `Class::function`, for presence accessors; empty when there is none.
  [[nodiscard]] std::string_view body(std::string_view class_name, const std::string& function) const;

  /// Whether a message field is written as a group, when there is no descriptor. Empty when nothing tells.
  [[nodiscard]] std::optional<bool> is_delimited(std::string_view class_name, int number) const;
  /// Whether repeated numbers are packed by default, when there is no descriptor. Parsers accept both forms.
  [[nodiscard]] bool packs_by_default() const { return !has_proto2_labels_; }

 private:
  void index_header(std::string_view text);
  void index_serializers(std::string_view source);

  std::string proto_name_;
  std::map<std::string, std::string_view, std::less<>> bodies_;
  std::optional<FileDescription> description_;
  std::set<std::pair<std::string, int>> written_as_groups_;
  bool may_hide_groups_ = false;
  bool has_proto2_labels_ = false;
};

}  // namespace dbgviz
