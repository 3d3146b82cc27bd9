#include "resolve/builder.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <locale>
#include <sstream>

#include "support/text.h"

namespace dbgviz {
namespace {

using Kind = Expr::Kind;

/// libc++ 19 has no from_chars for floats, and libraries differ on whether a stream fails for a tiny number.
bool is_double(const std::string& text) {
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  double value = 0;
  stream >> value;
  const bool underflows = value == 0 && before(text, "e").find_first_of("123456789") != std::string_view::npos;
  return stream.eof() && !underflows && (!stream.fail() || std::fpclassify(value) == FP_SUBNORMAL);
}

bool is_pointer(const ExprPtr& value) { return value->type->is(Type::Kind::kPointer); }

bool is_comparison(const std::string& symbol) { return contains(" == != < > <= >= ", " " + symbol + " "); }

ExprPtr object(Expr expr) {
  expr.in_memory = true;
  return finish(std::move(expr));
}

bool holds(const Type& type, std::uint64_t value) {
  return value <= std::numeric_limits<std::uint64_t>::max() >> (64 - (8 * type.size) + (type.is_signed ? 1 : 0));
}

}  // namespace

void require(bool holds, const std::string& wanted, const Expr& found) {
  if (holds) return;
  const std::string member = found.is(Kind::kMember) ? "'" + found.text + "' of type " : "";
  throw Mismatch{"expected " + wanted + ", found " + member + "'" + found.type->name + "'"};
}

ExprPtr Builder::self(const Type& type) { return object(expr_of(Kind::kThis, type)); }

ExprPtr Builder::variable(const std::string& name, const Type& type, bool in_memory) {
  Expr expr = expr_of(Kind::kVariable, type, {}, name);
  expr.in_memory = in_memory;
  return finish(std::move(expr));
}

ExprPtr Builder::integer(std::int64_t value, const Type& type, bool depends) {
  Expr expr = expr_of(Kind::kLiteral, type);
  expr.constant = value;
  expr.dependence.depends = depends;
  return finish(std::move(expr));
}

ExprPtr Builder::number(const std::string& literal) const {
  const std::string text = lower_case(literal);
  const char* end = text.data() + text.size();
  const bool prefixed = text.starts_with("0x") || text.starts_with("0b");
  if (!prefixed && text.find_first_of(".e") != std::string::npos) {
    const bool is_float = text.ends_with('f');
    const std::string digits = text.substr(0, text.size() - (is_float ? 1 : 0));
    if (!is_double(digits)) throw Mismatch{"'" + literal + "' is not a number"};
    return finish(expr_of(Kind::kLiteral, fundamental(is_float ? "float" : "double"), {}, digits));
  }
  int radix = text.starts_with('0') ? 8 : 10;
  if (prefixed) radix = text[1] == 'x' ? 16 : 2;
  std::uint64_t value = 0;
  const auto [rest, error] = std::from_chars(text.data() + (prefixed ? 2 : 0), end, value, radix);
  const std::string suffix(rest, end);
  if (error == std::errc() && contains("  u l ul lu ll ull llu ", " " + suffix + " ")) {
    for (const std::string name : {"int", "unsigned int", "long", "unsigned long", "long long", "unsigned long long"}) {
      const Type& type = fundamental(name);
      const bool sign_allowed = contains(suffix, "u") ? !type.is_signed : type.is_signed || radix != 10;
      const bool long_enough = contains(name, contains(suffix, "ll")  ? "long long"
                                              : contains(suffix, "l") ? "long"
                                                                      : "");
      if (sign_allowed && long_enough && holds(type, value)) return integer(static_cast<std::int64_t>(value), type);
    }
  }
  throw Mismatch{"'" + literal + "' is not a number that fits 64 bits"};
}

std::int64_t Builder::complete_size(const Type& type) {
  const std::int64_t size = program_.size_of(type);
  if (size < 0) throw Mismatch{"'" + type.name + "' is incomplete in these headers"};
  return size;
}

ExprPtr Builder::size_of(const Type& type, const Dependence& dependence) {
  Expr expr = expr_of(Kind::kSizeOf, fundamental("size_t"));
  expr.constant = complete_size(type);
  expr.measured = &type;
  expr.dependence = dependence;
  return finish(std::move(expr));
}

ExprPtr Builder::member(const ExprPtr& object, const Field& field) {
  Expr expr = expr_of(Kind::kMember, *field.type, {object}, field.name);
  expr.bit_offset = field.bit_offset;
  expr.bit_width = field.bit_width;
  expr.in_memory = field.bit_width == 0;
  const ExprPtr found = finish(std::move(expr));
  return field.type->is(Type::Kind::kReference) ? deref(found) : found;
}

ExprPtr Builder::base(const ExprPtr& object, const Base& base) {
  Expr expr = expr_of(Kind::kBase, *base.type, {object});
  expr.bit_offset = 8 * base.offset.value_or(0);
  if (!base.offset) expr.text = "virtual";
  expr.dependence.depends = contains(base.type->name, "<");
  expr.in_memory = true;
  return finish(std::move(expr));
}

ExprPtr Builder::subscript(const ExprPtr& elements, const ExprPtr& index) {
  require(is_pointer(elements) || elements->type->is(Type::Kind::kArray), "an array or a pointer", *elements);
  require(index->type->is_integral(), "an integer index", *index);
  Expr expr = expr_of(Kind::kSubscript, *elements->type->target, {elements, promote(index)});
  expr.stride = complete_size(*expr.type);
  return object(std::move(expr));
}

ExprPtr Builder::deref(const ExprPtr& pointer) {
  const ExprPtr address = decay(pointer);
  require(is_pointer(address) || address->type->is(Type::Kind::kReference), "a pointer", *address);
  require(!address->type->target->is(Type::Kind::kVoid), "a pointer to an object", *address);
  if (address->is(Kind::kAddressOf)) return address->operands.front();
  return object(expr_of(Kind::kDeref, *address->type->target, {address}));
}

ExprPtr Builder::address_of(const ExprPtr& object) {
  if (!object->in_memory) throw Mismatch{"a computed value or a bit-field has no address"};
  return finish(expr_of(Kind::kAddressOf, program_.pointer_to(*object->type), {object}));
}

ExprPtr Builder::decay(const ExprPtr& value) {
  return value->type->is(Type::Kind::kArray) ? address_of(subscript(value, integer(0))) : value;
}

std::optional<std::int64_t> Builder::base_offset(const Type& derived, const Type& base) {
  if (&derived == &base) return 0;
  std::optional<std::int64_t> found;
  for (const Base& direct : program_.bases(derived)) {
    const auto further = direct.type != nullptr ? base_offset(*direct.type, base) : std::nullopt;
    if (!further) continue;
    if (!direct.offset) throw Mismatch{"cannot cast through the virtual base '" + direct.type->name + "'"};
    if (found) throw Mismatch{"'" + base.name + "' is a base of '" + derived.name + "' more than once"};
    found = *direct.offset + *further;
  }
  return found;
}

ExprPtr Builder::cast(const Type& type, const ExprPtr& value, const Dependence& dependence, const std::string& kind) {
  const ExprPtr source = decay(value);
  if (!type.is_scalar()) throw Mismatch{"cannot cast to '" + type.name + "'; cast to a pointer instead"};
  require(source->type->is_scalar(), "a number or a pointer to cast", *source);
  if (type.is(Type::Kind::kPointer)) require(!source->type->is(Type::Kind::kFloat), "an address", *source);
  if (type.is(Type::Kind::kFloat)) require(!is_pointer(source), "a number", *source);
  if (kind == "static_cast" && type.is(Type::Kind::kPointer) != is_pointer(source) && !type.is(Type::Kind::kBool) &&
      source->constant != 0) {
    throw Mismatch{"static_cast does not convert '" + source->type->name + "' to '" + type.name + "'"};
  }
  Expr expr = expr_of(Kind::kCast, type, {source}, kind);
  expr.dependence = dependence;
  if (type.is(Type::Kind::kPointer) && is_pointer(source) && kind != "reinterpret_cast") {
    const Type& from = *source->type->target;
    const Type& to = *type.target;
    if (from.is(Type::Kind::kRecord) && to.is(Type::Kind::kRecord)) {
      std::optional<std::int64_t> up;
      std::optional<std::int64_t> down;
      Batch batch;
      batch.attempt([&] { up = base_offset(from, to); });
      batch.attempt([&] { down = base_offset(to, from); });
      batch.finish();
      if (kind == "static_cast" && !up && !down)
        throw Mismatch{"neither of '" + from.name + "' and '" + to.name + "' is a base of the other"};
      expr.bit_offset = 8 * up.value_or(-down.value_or(0));
    }
  }
  return finish(std::move(expr));
}

ExprPtr Builder::convert(const ExprPtr& value, const Type& type) {
  return value->type == &type ? value : finish(expr_of(Kind::kConversion, type, {value}));
}

ExprPtr Builder::condition(const ExprPtr& value) {
  const ExprPtr tested = decay(value);
  require(tested->type->is_scalar(), "a condition", *tested);
  return convert(tested, fundamental("bool"));
}

ExprPtr Builder::promote(const ExprPtr& value) {
  const Type& type = *value->type;
  require(type.is_arithmetic(), "a number", *value);
  if (type.is(Type::Kind::kFloat)) return type.size < 4 ? convert(value, fundamental("float")) : value;
  const Type& plain = fundamental("int");
  if (type.size < plain.size || (value->bit_width > 0 && value->bit_width < 8 * plain.size))
    return convert(value, plain);
  if (value->bit_width == 8 * plain.size) return convert(value, type.is_signed ? plain : fundamental("unsigned int"));
  if (!type.is(Type::Kind::kEnum)) return value;
  if (!type.is_signed && type.size == plain.size && promotes_to_int(type)) return convert(value, plain);
  return convert(value, fundamental((type.is_signed ? "int" : "uint") + std::to_string(8 * type.size) + "_t"));
}

// An enum that states no underlying type is stored unsigned, yet computes as an int when its enumerators fit one.
bool Builder::promotes_to_int(const Type& enumeration) {
  const auto fits = [&](const Enumerator& each) { return each.value >= 0 && holds(fundamental("int"), each.value); };
  if (!std::ranges::all_of(enumeration.enumerators, fits)) return false;
  if (contains(enumeration.name, "(")) return true;  // No probe can name it, and such enums rarely state a type.
  const auto zero = program_.evaluate("+(" + enumeration.name + ")0");
  return zero && zero->type->is_signed;
}

const Type& Builder::common_type(const ExprPtr& left, const ExprPtr& right) {
  const auto rank = [](const Type& type) {
    return std::tuple(type.is(Type::Kind::kFloat), type.digits, type.size, !type.is_signed);
  };
  const Type& first = *promote(left)->type;
  const Type& second = *promote(right)->type;
  return rank(first) < rank(second) ? second : first;
}

ExprPtr Builder::unary(const std::string& symbol, const ExprPtr& value) {
  if (symbol == "!") return finish(expr_of(Kind::kUnary, fundamental("bool"), {condition(value)}, symbol));
  ExprPtr promoted = promote(value);
  if (symbol == "+") return promoted;
  if (symbol == "~") require(value->type->is_integral(), "an integer", *value);
  return finish(expr_of(Kind::kUnary, *promoted->type, {promoted}, symbol));
}

ExprPtr Builder::binary(const std::string& symbol, const ExprPtr& left, const ExprPtr& right) {
  if (symbol == "&&" || symbol == "||") {
    return finish(expr_of(Kind::kBinary, fundamental("bool"), {condition(left), condition(right)}, symbol));
  }
  if (is_pointer(decay(left)) || is_pointer(decay(right))) return pointer_binary(symbol, decay(left), decay(right));
  if (!is_comparison(symbol) && !contains("+-*/", symbol)) {
    for (const ExprPtr& side : {left, right}) require(side->type->is_integral(), "an integer", *side);
  }
  if (symbol == "<<" || symbol == ">>") {
    return finish(expr_of(Kind::kBinary, *promote(left)->type, {promote(left), promote(right)}, symbol));
  }
  const Type& common = common_type(left, right);
  const Type& result = is_comparison(symbol) ? fundamental("bool") : common;
  return finish(expr_of(Kind::kBinary, result, {convert(left, common), convert(right, common)}, symbol));
}

ExprPtr Builder::pointer_binary(const std::string& symbol, const ExprPtr& left, const ExprPtr& right) {
  if (is_comparison(symbol)) {
    for (const ExprPtr& side : {left, right}) require(is_pointer(side) || side->constant == 0, "a pointer or 0", *side);
    const bool differ = is_pointer(left) && is_pointer(right) && left->type->target != right->type->target;
    if (!differ) return finish(expr_of(Kind::kBinary, fundamental("bool"), {left, right}, symbol));
    const Type& untyped = program_.pointer_to(fundamental("void"));
    const ExprPtr adjusted = cast(*left->type, right);
    return pointer_binary(symbol, cast(untyped, left), cast(untyped, adjusted->bit_offset != 0 ? adjusted : right));
  }
  if (symbol == "+" && !is_pointer(left)) return pointer_binary(symbol, right, left);
  if ((symbol != "+" && symbol != "-") || !is_pointer(left)) {
    throw Mismatch{"'" + symbol + "' does not apply to a pointer; cast it to uintptr_t"};
  }
  const bool is_distance = symbol == "-" && is_pointer(right) && left->type->target == right->type->target;
  require(is_distance || right->type->is_integral(), "an integer", *right);
  Expr expr = is_distance ? expr_of(Kind::kBinary, fundamental("ptrdiff_t"), {left, right}, symbol)
                          : expr_of(Kind::kBinary, *left->type, {left, promote(right)}, symbol);
  expr.stride = std::max<std::int64_t>(1, complete_size(*left->type->target));
  return finish(std::move(expr));
}

ExprPtr Builder::conditional(const ExprPtr& test, const ExprPtr& chosen, const ExprPtr& otherwise) {
  const ExprPtr first = decay(chosen);
  const ExprPtr second = decay(otherwise);
  const auto with_type = [&](const Type& type) {
    Expr expr = expr_of(Kind::kConditional, type, {condition(test), convert(first, type), convert(second, type)});
    expr.in_memory = expr.operand(1).in_memory && expr.operand(2).in_memory;
    return finish(std::move(expr));
  };
  if (first->type == second->type) return with_type(*first->type);
  if (is_pointer(first) &&
      (second->constant == 0 || (is_pointer(second) && first->type->target == second->type->target))) {
    return with_type(*first->type);
  }
  if (is_pointer(second) && first->constant == 0) return with_type(*second->type);
  if (first->type->is_arithmetic() && second->type->is_arithmetic()) return with_type(common_type(first, second));
  throw Mismatch{"the alternatives have different types, '" + first->type->name + "' and '" + second->type->name + "'"};
}

}  // namespace dbgviz
