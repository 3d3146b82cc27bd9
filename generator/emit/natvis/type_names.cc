#include "emit/natvis/type_names.h"

#include <span>

#include "support/text.h"

namespace dbgviz::natvis {
namespace {

std::string with_arguments(const std::string& identifier, const std::vector<std::string>& arguments) {
  if (arguments.empty()) return identifier;
  // `$T1` may stand for a name that ends in `>`.
  const bool may_double = arguments.back().ends_with('>') || arguments.back().starts_with("$T");
  return identifier + "<" + join(arguments, ",") + (may_double ? " >" : ">");
}

std::string inline_part(const NameSegment& segment, bool is_std, const std::string& library) {
  if (!is_std) return segment.inline_namespaces;
  if (library == "libc++") return "__1::";
  return library == "libstdc++" && segment.inline_namespaces != "__1::" ? segment.inline_namespaces : "";
}

/// A `Type` has no qualifiers, so those of each level of a pointer come from the spelling.
std::string qualified_name(const Type& type, std::string_view spelling, const Dialect& dialect) {
  const bool is_clangs = dialect.namer == Namer::kClangPdb;
  if (type.is(Type::Kind::kArray)) {
    const std::string_view bounds = spelling.substr(spelling.find('[', spelling.rfind('>') + 1));
    const std::string_view element = trim(spelling.substr(0, spelling.size() - bounds.size()));
    const Type* innermost = type.target;
    while (innermost->is(Type::Kind::kArray)) innermost = innermost->target;
    return qualified_name(*innermost, element, dialect) + (is_clangs ? "" : " ") +
           replace_all(bounds, "[]", dialect.namer == Namer::kMicrosoftPdb ? "[0]" : "[]");
  }
  if (!type.is(Type::Kind::kPointer) && !type.is(Type::Kind::kReference)) {
    std::string name = type_name(type, dialect);
    if (!spelling.starts_with("const ")) return name;
    return is_clangs ? "const " + name : name + " const";
  }
  const std::size_t mark = spelling.find_last_not_of('&', spelling.find_last_of("*&") - 1) + 1;
  std::string target = qualified_name(*type.target, trim(spelling.substr(0, mark)), dialect);
  if (dialect.namer != Namer::kDwarf && !target.ends_with('*')) target += " ";
  return target + replace_all(spelling.substr(mark), "*const", is_clangs ? "*const" : "* const");
}

std::string value_name(const TemplateArgument& argument, Namer namer) {
  if (!argument.value || namer == Namer::kDwarf) return argument.spelling;
  if (argument.spelling == "true") return "1";
  if (namer == Namer::kClangPdb && argument.spelling.ends_with('\'')) return argument.spelling;
  // libclang gives every value as signed. Microsoft's compiler does so only for 64 bits, as in a span's extent of -1.
  const auto number = leading_number(argument.spelling);
  if (!number) return std::to_string(*argument.value);
  return namer == Namer::kClangPdb ? std::to_string(*number) : std::to_string(static_cast<std::int64_t>(*number));
}

std::string argument_name(const TemplateArgument& argument, const Dialect& dialect) {
  return argument.type != nullptr ? qualified_name(*argument.type, argument.spelling, dialect)
                                  : value_name(argument, dialect.namer);
}

std::string path_name(std::span<const NameSegment> path, const Dialect& dialect) {
  std::string name;
  for (const NameSegment& segment : path) {
    std::vector<std::string> arguments;
    arguments.reserve(segment.arguments.size());
    for (const TemplateArgument& argument : segment.arguments) arguments.push_back(argument_name(argument, dialect));
    const bool is_std = name.empty() && segment.identifier == "std";
    name += with_arguments(segment.identifier, arguments) + "::" + inline_part(segment, is_std, dialect.library);
  }
  return name;
}

}  // namespace

std::string type_name(const Type& type, const Dialect& dialect) {
  if (type.is(Type::Kind::kPointer)) return type_name(*type.target, dialect) + "*";
  // `long` has 32 bits on Windows, whatever was parsed.
  if (dialect.namer != Namer::kDwarf && type.is(Type::Kind::kInteger) && type.size == 8) {
    return std::string(type.is_signed ? "" : "unsigned ") +
           (dialect.namer == Namer::kClangPdb ? "long long" : "__int64");
  }
  if (type.path.empty()) return type.name;
  std::string name = path_name(type.path, dialect);
  name.resize(name.size() - 2);
  return name;
}

std::string template_name(const Type& type, const Dialect& dialect,
                          const std::function<std::string(std::size_t)>& stand_in) {
  std::vector<std::string> arguments;
  for (const TemplateArgument& argument : type.path.back().arguments) {
    const std::string replacement = stand_in(arguments.size() + 1);
    arguments.push_back(replacement.empty() ? argument_name(argument, dialect) : replacement);
  }
  return path_name(std::span(type.path).first(type.path.size() - 1), dialect) +
         with_arguments(type.path.back().identifier, arguments);
}

}  // namespace dbgviz::natvis
