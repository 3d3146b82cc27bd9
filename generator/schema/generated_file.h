#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "schema/descriptor.h"
#include "types/type.h"

namespace dbgviz {

/// An inline function of a generated class.
struct Definition {
  std::string_view name;
  std::string_view body;
};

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

  /// The functions that follow a field's comment. A name alone would not tell whose a function is: `set_has_x` may
  /// belong to `x` or to `has_x`.
  [[nodiscard]] std::span<const Definition> accessors(std::string_view class_name, int number) const;
  /// The schema's names for an enum's values, in any order, from a lite .pb.cc. Empty when nothing tells.
  [[nodiscard]] std::set<std::string> lite_value_names(std::string_view enum_identifier) const;

  /// Whether a message field is written as a group, when there is no descriptor. Empty when nothing tells.
  [[nodiscard]] std::optional<bool> is_delimited(std::string_view class_name, int number) const;
  /// Whether repeated numbers are packed by default, when there is no descriptor. Parsers accept both forms.
  [[nodiscard]] bool packs_by_default() const { return !has_proto2_labels_; }
  /// Edition 2026 can rename enum values in JSON, and put the classes in a namespace that is not the package. Neither
  /// option leaves a trace in the code, so without a descriptor they can at best be ruled out.
  [[nodiscard]] bool may_hide_json_names() const { return may_hide_json_names_; }
  [[nodiscard]] bool may_hide_package() const { return may_hide_package_; }

 private:
  void index_header(std::string_view text);
  void index_serializers(std::string_view source);
  void index_enum_names(std::string_view source);

  std::string proto_name_;
  std::map<std::pair<std::string_view, int>, std::vector<Definition>> accessors_;
  std::map<std::string, std::set<std::string>, std::less<>> lite_value_names_;
  std::optional<FileDescription> description_;
  std::set<std::pair<std::string, int>> written_as_groups_;
  std::set<std::string, std::less<>> serialized_classes_;
  bool may_hide_groups_ = false;
  bool may_hide_json_names_ = false;
  bool may_hide_package_ = false;
  bool has_proto2_labels_ = false;
};

}  // namespace dbgviz
