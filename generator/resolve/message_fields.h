#pragma once

#include <variant>

#include "resolve/operations.h"

namespace dbgviz {

/// A row that only says something.
struct Note {
  std::string name;
  std::string text;
  ExprPtr when;  ///< Null for always.
};

/// The format of a `string` field. No view can name it.
constexpr const char* kUtf8Format = "utf-8";

/// The item of a repeated enum also has an `element`, which is of the enum's type.
using MessageRow = std::variant<Group<ExprPtr>, Note>;

/// Expressions for a message's fields, by the schema instead of the class. Throws Mismatch and Pending.
class MessageFields {
 public:
  explicit MessageFields(Resolver& resolver)
      : build_(resolver.program()), operations_(resolver), program_(resolver.program()), resolver_(resolver) {}

  /// The stored value. A message is a pointer.
  ExprPtr value(const ExprPtr& message, const MessageField& field);
  ExprPtr is_set(const ExprPtr& message, const MessageField& field);
  /// One conditional item for each field, for an output that has no runtime to list them.
  std::vector<MessageRow> items(const Message& message);

 private:
  void add_field(const ExprPtr& self, const MessageField& field, std::vector<MessageRow>& items);
  void add_value(const MessageField& field, const ExprPtr& value, const ExprPtr& when, std::vector<MessageRow>& items);
  void add_extras(const Message& message, std::vector<MessageRow>& items);
  ExprPtr by_offset(const ExprPtr& expr, const ExprPtr& inherited);
  ExprPtr follow(ExprPtr object, const MemberPath& path);
  ExprPtr read(const ExprPtr& message, const Word& word);
  ExprPtr masked(const ExprPtr& message, const HasBit& bit);

  Builder build_;
  Operations operations_;
  Program& program_;
  Resolver& resolver_;
};

/// Null when the message has no field of that name.
const MessageField* find_field(const Message* message, const std::string& name);

}  // namespace dbgviz
