#include "emit/python/python_code.h"

#include <fmt/core.h>

#include <stdexcept>

namespace dbgviz {
namespace {

using Kind = Expr::Kind;

std::string mask(std::int64_t bits) {
  return fmt::format("0x{}{}", bits % 4 == 0 ? "" : std::to_string((1 << (bits % 4)) - 1), std::string(bits / 4, 'f'));
}

std::string wrapped(const std::string& code, std::int64_t bits, bool is_signed) {
  return is_signed ? fmt::format("signed({},{})", code, bits) : fmt::format("({}&{})", code, mask(bits));
}

std::string wrapped(const std::string& code, const Type& type) { return wrapped(code, 8 * type.size, type.is_signed); }

/// Python computes in doubles.
std::string rounded(const std::string& code, const Type& type) {
  return type.size == 4 ? "single(" + code + ")" : code;
}

std::string exactly_rounded(const std::string& code, const Type& type) {
  return fmt::format("rare().nearest({},{})", code, type.digits);
}

/// A name as one large number, since code holds no text.
std::string as_number(std::string_view name) {
  std::string digits = "0x";
  for (const unsigned char byte : name) digits += fmt::format("{:02x}", byte);
  return digits;
}

bool always_fits(const Expr& source, const Type& to) {
  const Type& from = *source.type;
  if (source.is(Kind::kVariable) && source.text == "i") return to.size >= from.size;  // Never negative.
  return from.is_signed == to.is_signed ? to.size >= from.size : to.is_signed && to.size > from.size;
}

}  // namespace

bool is_rare_float(const Type& type) { return type.is(Type::Kind::kFloat) && type.digits != 24 && type.digits != 53; }

std::string PythonCode::Address::text() const { return offset == 0 ? base : fmt::format("({}{:+})", base, offset); }

PythonCode::Address PythonCode::advance(Address from, const Expr& count, std::int64_t stride) const {
  if (count.constant) {
    from.offset = static_cast<std::int64_t>(from.offset + (static_cast<std::uint64_t>(*count.constant) * stride));
  } else {
    from.base = fmt::format("({}+{}{})", from.base, value(count), stride == 1 ? "" : fmt::format("*{}", stride));
  }
  return from;
}

PythonCode::Address PythonCode::first_element(const Expr& elements) const {
  return elements.type->is(Type::Kind::kArray) ? locate(elements) : pointer(elements);
}

PythonCode::Address PythonCode::locate(const Expr& object) const {
  switch (object.kind) {
    case Kind::kThis:
      return {"this"};
    case Kind::kVariable:
      return {object.text};
    case Kind::kMember:
    case Kind::kBase: {
      Address address = locate(object.operand());
      if (object.is(Kind::kBase) && object.text == "virtual") {
        return {fmt::format("virtual_base({},{})", address.text(), as_number(object.type->identifier()))};
      }
      address.offset += object.bit_offset / 8;
      return address;
    }
    case Kind::kSubscript:
      return advance(first_element(object.operand()), object.operand(1), object.stride);
    case Kind::kDeref:
      return pointer(object.operand());
    case Kind::kOperation:
      return locate(object.operand());
    case Kind::kConditional:
      if (const auto known = object.operand().constant) return locate(object.operand(*known != 0 ? 1 : 2));
      return {fmt::format("({} if {} else {})", address(object.operand(1)), value(object.operand()),
                          address(object.operand(2)))};
    default:
      throw std::logic_error("a computed value was asked for its address");
  }
}

PythonCode::Address PythonCode::pointer(const Expr& expr) const {
  if (expr.constant || expr.in_memory) return {value(expr)};
  if (expr.is(Kind::kAddressOf)) return locate(expr.operand());
  if (expr.is(Kind::kOperation)) return pointer(expr.operand());
  if (expr.is(Kind::kBinary))
    return advance(pointer(expr.operand()), expr.operand(1), expr.text == "+" ? expr.stride : -expr.stride);
  const bool is_cast = expr.is(Kind::kCast) || expr.is(Kind::kConversion);
  if (!is_cast || !expr.operand().type->is(Type::Kind::kPointer)) return {value(expr)};
  Address source = pointer(expr.operand());
  if (expr.bit_offset == 0) return source;
  return {
      fmt::format("({} and {})", source.text(), Address{source.base, source.offset + (expr.bit_offset / 8)}.text())};
}

std::string PythonCode::read(const Type& type, const Address& address) const {
  const char sort = type.is(Type::Kind::kFloat) ? 'f' : type.is_signed ? 'i' : 'u';
  const std::int64_t bits = 8 * (type.is(Type::Kind::kReference) ? pointer_size_ : type.size);
  if (is_rare_float(type)) return fmt::format("rare().real({},{})", address.text(), type.digits);
  if (bits > 64) return fmt::format("rare().{}{}({})", sort, bits, address.text());
  // A hole, which the runtime may fill from one read of the whole object.
  if (address.base == "this" && address.offset >= 0) return fmt::format("{{{}{}[{}]}}", sort, bits, address.offset);
  const std::string at = address.offset == 0 ? address.base : fmt::format("{}{:+}", address.base, address.offset);
  return fmt::format("{}{}({})", sort, bits, at);
}

// Read by bytes, as a wider word could reach past the object. A big-endian machine counts bits from the highest.
std::string PythonCode::bit_field(const Expr& member) const {
  const Address first = locate(member);
  const std::int64_t skipped = member.bit_offset % 8;
  const std::int64_t count = (skipped + member.bit_width + 7) / 8;
  std::string bytes;
  for (std::int64_t n = 0; n < count; ++n) {
    bytes += fmt::format("{}u8({})<<{}", n == 0 ? "" : "|", Address{first.base, first.offset + n}.text(),
                         8 * (is_big_endian_ ? count - 1 - n : n));
  }
  const std::int64_t below = is_big_endian_ ? (8 * count) - skipped - member.bit_width : skipped;
  return wrapped(fmt::format("({})>>{}", bytes, below), member.bit_width, member.type->is_signed);
}

std::string PythonCode::converted(const Expr& cast) const {
  const Expr& source = cast.operand();
  const Type& from = *source.type;
  const Type& to = *cast.type;
  if (from.is(Type::Kind::kPointer) && to.is(Type::Kind::kPointer)) return pointer(cast).text();
  std::string code = value(source);
  if (to.is(Type::Kind::kBool)) return "(" + code + "!=0)";
  const bool is_rare = is_rare_float(from) || is_rare_float(to) || from.size > 8;
  if (to.is(Type::Kind::kFloat) && is_rare) return exactly_rounded(code, to);
  if (to.is(Type::Kind::kFloat)) return rounded(from.is(Type::Kind::kFloat) ? code : "(" + code + "*1.0)", to);
  if (from.is(Type::Kind::kFloat)) return wrapped("truncate(" + code + ")", to);
  if (from.is(Type::Kind::kBool)) return "(+" + code + ")";
  return always_fits(source, to) ? code : wrapped(code, to);
}

std::string PythonCode::binary(const Expr& expr) const {
  const Type& type = *expr.type;
  if (type.is(Type::Kind::kPointer)) return pointer(expr).text();
  const std::string& symbol = expr.text;
  const std::string left = value(expr.operand());
  std::string right = value(expr.operand(1));
  if (expr.stride != 0) return fmt::format("(({}-{})//{})", left, right, expr.stride);
  if (symbol == "&&" || symbol == "||") return fmt::format("({} {} {})", left, symbol == "&&" ? "and" : "or", right);
  if (type.is_integral() && (symbol == "/" || symbol == "%")) {
    if (type.is_signed) return fmt::format("{}({},{})", symbol == "/" ? "divide" : "remainder", left, right);
    return fmt::format("({}{}{})", left, symbol == "/" ? "//" : "%", right);
  }
  if (is_rare_float(type)) {
    const char* operation = symbol == "+" ? "add" : symbol == "-" ? "subtract" : symbol == "*" ? "multiply" : "divide";
    return exactly_rounded(fmt::format("rare().{}({},{})", operation, left, right), type);
  }
  // Python would shift by a garbage count until memory ran out.
  const bool in_range = expr.operand(1).constant && static_cast<std::uint64_t>(*expr.operand(1).constant) < 64;
  if (symbol == "<<" && !in_range) right = fmt::format("({}&{})", right, (8 * type.size) - 1);
  std::string code = "(" + left + symbol + right + ")";
  if (type.is(Type::Kind::kFloat)) return rounded(code, type);
  const bool can_overflow = symbol == "<<" || (!type.is_signed && (symbol == "+" || symbol == "-" || symbol == "*"));
  return can_overflow ? wrapped(code, type) : code;
}

std::string PythonCode::value(const Expr& expr) const {
  if (expr.constant) {
    if (!expr.type->is_signed) return std::to_string(static_cast<std::uint64_t>(*expr.constant));
    return *expr.constant < 0 ? fmt::format("({})", *expr.constant) : std::to_string(*expr.constant);
  }
  if (expr.in_memory) return read(*expr.type, locate(expr));
  switch (expr.kind) {
    case Kind::kVariable:
      return expr.text;
    case Kind::kLiteral:
      return rounded(expr.text, *expr.type);
    case Kind::kMember:
      return bit_field(expr);
    case Kind::kAddressOf:
      return address(expr.operand());
    case Kind::kCast:
    case Kind::kConversion:
      return converted(expr);
    case Kind::kUnary: {
      std::string code = "(" + (expr.text == "!" ? "not " : expr.text) + value(expr.operand()) + ")";
      return expr.type->is(Type::Kind::kInteger) && !expr.type->is_signed ? wrapped(code, *expr.type) : code;
    }
    case Kind::kBinary:
      return binary(expr);
    case Kind::kConditional:
      if (const auto known = expr.operand().constant) return value(expr.operand(*known != 0 ? 1 : 2));
      return fmt::format("({} if {} else {})", value(expr.operand(1)), value(expr.operand()), value(expr.operand(2)));
    default:
      return value(expr.operand());
  }
}

}  // namespace dbgviz
