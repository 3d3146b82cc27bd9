#include "emit/natvis/expression_writer.h"

#include <fmt/core.h>

#include <limits>

#include "resolve/resolver.h"
#include "support/text.h"

namespace dbgviz::natvis {
namespace {

using Kind = Expr::Kind;

bool names_other_library(const Expr& expr, const std::string& library) {
  if (!expr.is(Kind::kOperation)) return false;
  const std::string& named = expr.view->layout().library;
  return !named.empty() && named != library;
}

/// WinDbg reads `1e308` as a number and a name, and `.5` not at all.
std::string with_point(const std::string& number) {
  if (contains(number, ".")) return number.starts_with('.') ? "0" + number : number;
  return replace_all(number, "e", ".0e");
}

}  // namespace

bool is_string(const Type& type) { return type.identifier() == "basic_string"; }

std::string ExpressionWriter::signed_number(const Expr& expr) {
  // A promotion is not written, and a view's operation stands for its result.
  if (expr.is(Kind::kConversion) || (expr.is(Kind::kOperation) && !names_other_library(expr, dialect_.library)))
    return signed_number(expr.operand());
  return expr.type->is_signed ? write(expr) : "(long long)" + at_least(kUnary, expr);
}

std::string ExpressionWriter::negation(const Expr& test) {
  const Text opposite = negated(test);
  return opposite.level >= kAnd ? opposite.code : "(" + opposite.code + ")";
}

ExpressionWriter::Text ExpressionWriter::negated(const Expr& test) {
  if (test.is(Kind::kUnary) && test.text == "!") return text(test.operand());
  const Text plain = text(test);
  const bool is_test_for_zero = plain.level == kComparison && plain.code.ends_with(" != 0");
  if (is_test_for_zero) return {plain.code.substr(0, plain.code.rfind("!=")) + "== 0", kComparison};
  return {plain.level >= kUnary ? "!" + plain.code : "!(" + plain.code + ")", kUnary};
}

bool ExpressionWriter::can_write(const Expr& expr) {
  try {
    write(expr);
    return true;
  } catch (const Inexpressible&) {
    return false;
  }
}

std::string ExpressionWriter::spelling(const Type& type, const Dependence& dependence) {
  const std::string owner = module.empty() ? "" : module + "!";
  if (generic_ && !dependence.generic.empty()) {
    const auto numbered = [](std::size_t n) { return "$T" + std::to_string(n); };
    return replace_all(dependence.generic, "$Self", owner + template_name(self_, dialect_, numbered));
  }
  wrote_own_type |= dependence.depends;
  if (type.is(Type::Kind::kPointer)) return spelling(*type.target, {}) + "*";
  if (type.name == "std::basic_string<char>") return "std::string";
  if (contains(type.name, "("))
    throw Inexpressible{"natvis cannot name a type without a name or in an anonymous namespace"};
  // One spelling for a 64-bit integer keeps the flavours alike.
  return (type.path.empty() ? "" : owner) +
         type_name(type, type.is(Type::Kind::kInteger) ? Dialect{"", Namer::kClangPdb} : dialect_);
}

std::string ExpressionWriter::at_least(Level level, const Expr& expr) {
  const Text written = text(expr);
  return written.level >= level ? written.code : "(" + written.code + ")";
}

std::string ExpressionWriter::start_of(const Expr& elements) {
  // VS Code appends a page's offset as text.
  return elements.type->is(Type::Kind::kArray) ? "(&" + operand(elements) + "[0])" : operand(elements);
}

// Enumerators become numbers, as engines differ in which names they find.
ExpressionWriter::Text ExpressionWriter::literal(const Expr& expr) {
  if (!expr.constant) return {with_point(expr.text) + (expr.type->size == 4 ? "f" : "")};
  wrote_own_constant |= expr.dependence.depends;
  const Type& type = *expr.type;
  if (type.is(Type::Kind::kBool)) return {*expr.constant != 0 ? "true" : "false"};
  const std::string suffix = std::string(!type.is_signed && type.size >= 4 ? "u" : "") + (type.size == 8 ? "ll" : "");
  if (type.is_signed) {
    if (*expr.constant == std::numeric_limits<std::int64_t>::min()) return {"(-9223372036854775807ll - 1)"};
    return {std::to_string(*expr.constant) + suffix, *expr.constant < 0 ? kUnary : kPostfix};
  }
  const auto bits = static_cast<std::uint64_t>(*expr.constant);
  return {(bits < 10 ? std::to_string(bits) : fmt::format("{:#x}", bits)) + suffix};
}

std::string ExpressionWriter::self_pointer() {
  return module.empty() ? "this" : "((" + spelling(self_, {true, "$Self"}) + "*)this)";
}

ExpressionWriter::Text ExpressionWriter::member(const Expr& expr) {
  const Expr* object = &expr.operand();
  while (object->is(Kind::kOperation) && !names_other_library(*object, dialect_.library)) object = &object->operand();
  if (object->is(Kind::kThis) && !variables.contains("this"))
    return {module.empty() ? expr.text : self_pointer() + "->" + expr.text};
  const bool through_pointer = object->is(Kind::kDeref) && object->operand().type->is(Type::Kind::kPointer);
  return {through_pointer ? operand(object->operand()) + "->" + expr.text : operand(*object) + "." + expr.text};
}

ExpressionWriter::Text ExpressionWriter::subscript(const Expr& expr) {
  const Expr* elements = &expr.operand();
  // `(&array[0])[i]` is `array[i]`.
  if (elements->is(Kind::kAddressOf) && elements->operand().is(Kind::kSubscript) &&
      elements->operand().operand(1).constant == 0)
    elements = &elements->operand().operand();
  return {operand(*elements) + "[" + write(expr.operand(1)) + "]"};
}

ExpressionWriter::Text ExpressionWriter::cast(const Expr& expr) {
  const Expr& source = expr.operand();
  if (expr.type->is(Type::Kind::kInteger) && !expr.dependence.depends) {
    if (source.is(Kind::kLiteral) && expr.constant && !source.dependence.depends) return literal(expr);
    if (source.type == expr.type && source.in_memory) return text(source);
    // A number that was cast to an enum and back.
    if (source.is(Kind::kCast) && source.type->is(Type::Kind::kEnum) && source.operand().type == expr.type &&
        source.type->size >= expr.type->size)
      return text(source.operand());
  }
  // The defining module need not know a handle's name, so it is not cast to that on the way.
  const bool is_of_this =
      source.is(Kind::kAddressOf) && source.operand().is(Kind::kThis) && !variables.contains("this");
  if (!module.empty() && is_of_this && expr.bit_offset == 0)
    return {"(" + spelling(*expr.type, expr.dependence) + ")this", kUnary};
  const bool between_classes = expr.text == "reinterpret_cast" && source.type->is(Type::Kind::kPointer);
  return {
      "(" + spelling(*expr.type, expr.dependence) + ")" + (between_classes ? "(void*)" : "") + at_least(kUnary, source),
      kUnary};
}

// VS Code takes a condition for false unless it is a comparison.
ExpressionWriter::Text ExpressionWriter::conversion(const Expr& expr) {
  const Expr& source = expr.operand();
  const bool from_enum = source.type->is(Type::Kind::kEnum) && !source.is(Kind::kLiteral);
  if (expr.type->is(Type::Kind::kBool))
    return {(from_enum ? "(long long)" : "") + at_least(kUnary, source) + " != 0", kComparison};
  // WinDbg refuses to mix a negative number with an unsigned one, or compares the two as signed.
  const bool loses_sign = expr.type->is(Type::Kind::kInteger) && !expr.type->is_signed && source.type->is_signed;
  const bool is_index = source.is(Kind::kVariable);
  // Nor does it promote a narrow unsigned number to a signed one.
  const bool gains_sign = expr.type->is(Type::Kind::kInteger) && expr.type->is_signed && !source.type->is_signed &&
                          !source.type->is(Type::Kind::kBool) && !source.constant;
  return from_enum || gains_sign || (loses_sign && !is_index && source.constant.value_or(-1) < 0) ? cast(expr)
                                                                                                  : text(source);
}

// Nested arithmetic is always parenthesised: few readers know that `&` binds weaker than `==`.
ExpressionWriter::Text ExpressionWriter::binary(const Expr& expr) {
  // The sign of a narrow number does not matter where it is compared with a constant that has none.
  const Expr* left = &expr.operand();
  const bool is_narrow = left->is(Kind::kConversion) && left->operand().type->is(Type::Kind::kInteger) &&
                         left->operand().type->size < left->type->size && left->type->is_signed;
  if (is_narrow && expr.type->is(Type::Kind::kBool) && expr.operand(1).constant.value_or(-1) >= 0)
    left = &left->operand();
  const auto joined = [&](Level sides, Level level) {
    return Text{at_least(sides, *left) + " " + expr.text + " " + at_least(sides, expr.operand(1)), level};
  };
  const bool adds_nothing = expr.text == "+" && expr.operand(1).is(Kind::kLiteral) && expr.operand(1).constant == 0;
  if (adds_nothing) {
    wrote_own_constant |= expr.operand(1).dependence.depends;
    return text(expr.operand());
  }
  if (expr.text == "&&") return joined(kAnd, kAnd);
  if (expr.text == "||") {
    const bool continues = expr.operand().is(Kind::kBinary) && expr.operand().text == "||";
    return {at_least(continues ? kOr : kComparison, expr.operand()) + " || " + at_least(kComparison, expr.operand(1)),
            kOr};
  }
  return joined(kUnary, expr.type->is(Type::Kind::kBool) ? kComparison : kArithmetic);
}

ExpressionWriter::Text ExpressionWriter::operation(const Expr& expr) {
  if (!names_other_library(expr, dialect_.library)) return text(expr.operand());
  const auto& libraries = expr.view->view->natvis;
  if (!libraries.contains(dialect_.library) || !libraries.at(dialect_.library).contains(expr.text)) {
    throw Inexpressible{fmt::format("no natvis for the {} of {} in {}", expr.text, expr.operand(1).type->identifier(),
                                    dialect_.library)};
  }
  std::string code = replace_all(libraries.at(dialect_.library).at(expr.text), "$this", "\1");
  if (expr.operands.size() > 2) code = replace_all(code, "$i", operand(expr.operand(2)));
  const bool is_postfix = code.starts_with('\1') && !contains(code, " ");
  const Level level = code.find_first_of("?<>=&|") == std::string::npos ? kArithmetic : kConditional;
  return {replace_all(code, "\1", operand(expr.operand(1))), is_postfix ? kPostfix : level};
}

ExpressionWriter::Text ExpressionWriter::text(const Expr& expr) {
  switch (expr.kind) {
    case Kind::kThis:
      if (variables.contains("this")) throw Inexpressible{"natvis cannot reach the container from a tree's node"};
      return {"*" + self_pointer(), kUnary};
    case Kind::kVariable:
      return {variables.at(expr.text)};
    case Kind::kLiteral:
      return literal(expr);
    case Kind::kSizeOf:
      return {"sizeof(" + spelling(*expr.measured, expr.dependence) + ")"};
    case Kind::kMember:
      return member(expr);
    case Kind::kBase:
      return {"*(" + spelling(*expr.type, expr.dependence) + "*)&" + at_least(kUnary, expr.operand()), kUnary};
    case Kind::kSubscript:
      return subscript(expr);
    case Kind::kDeref:
      return expr.operand().type->is(Type::Kind::kReference) ? text(expr.operand())
                                                             : Text{"*" + at_least(kUnary, expr.operand()), kUnary};
    case Kind::kAddressOf: {
      const std::string object = at_least(kUnary, expr.operand());
      return object == "*this" ? Text{"this"} : Text{"&" + object, kUnary};
    }
    case Kind::kCast:
      return cast(expr);
    case Kind::kConversion:
      return conversion(expr);
    case Kind::kUnary:
      if (expr.text == "!") return negated(expr.operand());
      return {expr.text + at_least(expr.text == "-" ? kPostfix : kUnary, expr.operand()), kUnary};
    case Kind::kBinary:
      return binary(expr);
    case Kind::kConditional:
      return {at_least(kOr, expr.operand()) + " ? " + at_least(kOr, expr.operand(1)) + " : " + write(expr.operand(2)),
              kConditional};
    case Kind::kOperation:
      return operation(expr);
  }
  return {};
}

}  // namespace dbgviz::natvis
