#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "types/type.h"

namespace dbgviz {

enum class Label : std::uint8_t { kSingle, kRepeated, kMap };

/// The members that lead from a message to one of its parts, such as `_impl_`, `value_`, `text_`.
struct MemberPath {
  std::vector<Field> steps;

  [[nodiscard]] const Type& type() const { return *steps.back().type; }
  [[nodiscard]] std::int64_t offset() const;
  [[nodiscard]] std::string spelling() const;
};

/// One element of an array of 32-bit words, `_has_bits_` or `_oneof_case_`.
struct Word {
  MemberPath array;
  int index = 0;

  [[nodiscard]] std::int64_t offset() const { return array.offset() + (std::int64_t{4} * index); }
};

struct HasBit {
  Word word;
  std::uint32_t mask = 0;
};

struct Oneof {
  Word active_number;
  std::string name;
};

/// What the schema says of a field or an extension.
struct FieldSchema {
  std::string name;
  int number = 0;
  std::string type;  ///< A scalar's keyword, `enum`, `message` or `group`. For a map, its value's.
  Label label = Label::kSingle;
  std::string key;
  const Type* of = nullptr;  ///< The C++ enum or message.
  bool packed = false;
  bool debug_redact = false;
  std::optional<std::string> json_name;
  std::optional<std::string> default_value;
  bool options_in_doubt = false;  ///< An extension without a descriptor, since a header does not tell its options.
  bool may_be_string = false;     ///< An extension that the header calls bytes, as newer ones do some strings too.
};

struct MessageField : FieldSchema {
  std::string accessor;
  std::optional<MemberPath> storage;  ///< Only an undecodable field may lack it.
  std::optional<HasBit> has_bit;
  std::optional<HasBit> hint_bit;  ///< It does not mean presence, but protobuf skips the field while it is clear.
  std::optional<Oneof> oneof;
  bool encoding_in_doubt = false;  ///< An edition may make it delimited, and nothing at hand says whether it does.
  /// For an implicitly weak field, the class that holds a message as bytes if the linker has dropped its own.
  const Type* placeholder = nullptr;
  std::string why_undecodable;  ///< Empty when its value can be read.
};

struct Message {
  const Type* type = nullptr;
  std::string name;
  std::string file;
  bool lite = false;
  std::vector<MessageField> fields;  ///< In number order.
  std::optional<MemberPath> extensions;
  std::optional<MemberPath> metadata;
};

/// A generated class of which no field can be read.
struct UndecodableMessage {
  std::string name;
  std::string reason;
};

struct Enum {
  std::string name;  ///< Empty when nothing tells its package.
  std::vector<Enumerator> values;
  /// What JSON writes in place of a value's name. Absent when nothing tells whether there are any.
  std::optional<std::map<std::string, std::string>> json_names;
  bool is_closed = false;  ///< A parser takes a number that it lacks for an unknown field.
};

struct Extension : FieldSchema {
  std::string extendee;
};

struct Schema {
  std::map<const Type*, Message> messages;
  std::map<const Type*, UndecodableMessage> undecodable_messages;
  std::map<const Type*, Enum> enums;
  std::map<const Type*, Enum>
      spare_enums;  ///< No field has them, so they keep their C++ names where a view shows them.
  std::vector<Extension> extensions;
  std::optional<std::int64_t> protobuf_version;

  [[nodiscard]] const Message* message(const Type& type) const;
  /// Any of the schema's enums, or null.
  [[nodiscard]] const Enum* find_enum(const Type& type) const;
  /// Whether the class stands for a message, be that decodable or not.
  [[nodiscard]] bool is_generated(const Type& type) const;
  /// `Message` or `MessageLite`, whatever the `google` namespace is called.
  [[nodiscard]] bool is_message_base(const Type& type) const;
};

/// Whether the member is the `_impl_` that holds a message's others, rather than that of a field named `_impl`.
bool holds_message_members(const Field& member);

std::string to_string(Label label);

}  // namespace dbgviz
