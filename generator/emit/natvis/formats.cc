#include "emit/natvis/formats.h"

#include <algorithm>

#include "resolve/message_fields.h"

namespace dbgviz::natvis {
namespace {

bool is_size(const Expr& value) { return value.is(Expr::Kind::kOperation) && value.text == "size"; }

bool holds_unsigned(const Type& type) {
  const auto is_unsigned = [](const Type* each) {
    return each != nullptr && each->is(Type::Kind::kInteger) && !each->is_signed;
  };
  return is_unsigned(&type) ||
         (!type.path.empty() && std::ranges::any_of(type.path.back().arguments, is_unsigned, &TemplateArgument::type));
}

std::string without_quotes(const ExprPtr& value, Resolver& resolver, ExpressionWriter& writer) {
  if (writer.is_for_microsoft()) return writer.write(*value) + ",s8b";
  if (!value->type->is(Type::Kind::kRecord)) return writer.write(*value) + ",sb";
  // VS Code casts to `const char*` for this specifier. Only a std::string is sure to end in a NUL.
  const ExprPtr start = is_string(*value->type) ? find_bytes(value, resolver, writer) : nullptr;
  return start ? writer.write(*start) + ",sb" : writer.write(*value);
}

template <typename Operation>
ExprPtr if_writable(const Operation& operation, ExpressionWriter& writer) {
  try {
    const ExprPtr result = operation();
    return writer.can_write(*result) ? result : nullptr;
  } catch (const Mismatch&) {
    return nullptr;
  }
}

}  // namespace

void require_no_secrets(const Format& format) {
  if (format.name.starts_with("secrets(")) throw Inexpressible{"natvis cannot hide the secrets in it"};
}

ExprPtr find_bytes(const ExprPtr& string, Resolver& resolver, ExpressionWriter& writer) {
  return if_writable([&] { return Operations(resolver).data(string); }, writer);
}

ExprPtr find_size(const ExprPtr& container, Resolver& resolver, ExpressionWriter& writer) {
  return if_writable([&] { return Operations(resolver).size(container); }, writer);
}

std::string formatted(const ExprPtr& value, const Format& format, Resolver& resolver, ExpressionWriter& writer) {
  require_no_secrets(format);
  if (format.name == "text") return without_quotes(value, resolver, writer);
  if (format.name == "hex") return writer.write(*value) + ",x";
  if (is_size(*value)) return writer.signed_number(*value);
  const Type& type = *value->type;
  if (type.is(Type::Kind::kEnum) && (format.name.starts_with("enum") || format.name == "labels"))
    return writer.write(*value) + ",en";
  // VS Code would apply the first to any class, and take the second for a signed number.
  if (!writer.is_for_microsoft()) return writer.write(*value);
  if (format.name == kUtf8Format) return writer.write(*value) + ",s8";
  // WinDbg shows an unsigned number in hexadecimal, unless it or its container says otherwise.
  return writer.write(*value) + (holds_unsigned(type) && !writer.is_generic() ? ",d" : "");
}

std::string placeholder(const ExprPtr& value, const Format& format, Resolver& resolver, ExpressionWriter& writer) {
  std::string plain = "{" + formatted(value, format, resolver, writer) + "}";
  const ExprPtr size = format.name == "bytes" ? find_size(value, resolver, writer) : nullptr;
  const bool says_its_size = !writer.is_for_microsoft() && !value->type->name.starts_with("std::");
  if (!size || says_its_size) return plain;
  // VS Code ignores a length in a specifier, but leaves a string to GDB's printer, which shows all of it.
  const ExprPtr start = writer.is_for_microsoft() ? find_bytes(value, resolver, writer) : nullptr;
  // WinDbg stops at a NUL, and of bytes that are no text it shows only the first, as a number.
  return "size={" + writer.signed_number(*size) + "} starts with " +
         (start ? "{" + writer.write(*start) + ",[" + writer.write(*size) + "]s}" : plain);
}

}  // namespace dbgviz::natvis
