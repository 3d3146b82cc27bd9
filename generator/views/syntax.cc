#include "views/syntax.h"

#include <map>
#include <optional>
#include <set>

#include "support/text.h"
#include "views/tokens.h"

namespace dbgviz {
namespace {

using Kind = Syntax::Kind;

constexpr int kDeepestNesting = 100;

int precedence(const std::string& symbol) {
  static const std::map<std::string, int> kLevels{{"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
                                                  {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
                                                  {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};
  const auto found = kLevels.find(symbol);
  return found != kLevels.end() ? found->second : 0;
}

bool is_type_keyword(const std::string& word) {
  static const std::set<std::string> kKeywords{"void", "bool",   "char",     "short", "int",
                                               "long", "signed", "unsigned", "float", "double"};
  return kKeywords.contains(word);
}

/// `long unsigned int` is `unsigned long`.
std::string canonical_fundamental(const std::multiset<std::string>& words) {
  std::string name = "int";
  for (const std::string word : {"void", "bool", "char", "short", "long", "float", "double"}) {
    if (words.contains(word)) name = word;
  }
  if (words.count("long") == 2 || (name == "double" && words.contains("long"))) name = "long " + name;
  if (words.contains("unsigned")) return "unsigned " + name;
  return words.contains("signed") && name == "char" ? "signed char" : name;
}

template <typename... Operands>
Syntax node(Kind kind, const std::string& text, int offset, Operands... operands) {
  Syntax syntax{kind, text, {}, {}, offset};
  (syntax.operands.push_back(std::move(operands)), ...);
  return syntax;
}

class Parser {
 public:
  Parser(const std::string& text, TextPlaces places, bool is_pattern)
      : text_(text), places_(std::move(places)), tokens_(tokenize(text, places_)), is_pattern_(is_pattern) {}

  Syntax whole_expression() {
    Syntax syntax = conditional();
    if (peek().kind != Token::Kind::kEnd) fail("an operator");
    return syntax;
  }

  TypeName whole_type() {
    TypeName type = required_type();
    if (peek().kind != Token::Kind::kEnd) fail("the end of the type");
    return type;
  }

 private:
  /// Bounds the parser's recursion, and that of everything that walks its result.
  class Nesting {
   public:
    explicit Nesting(Parser& parser) : parser_(parser), outer_(parser.depth_) { deepen(); }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { parser_.depth_ = outer_; }

    void deepen() {
      if (++parser_.depth_ <= kDeepestNesting) return;
      throw InputError(parser_.here(),
                       "the expression nests deeper than " + std::to_string(kDeepestNesting) + " levels",
                       "name its parts with 'let'");
    }

   private:
    Parser& parser_;
    int outer_;
  };

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
  }
  [[nodiscard]] Location here() const { return places_.at(peek().offset); }
  const Token& next() { return tokens_[position_++]; }

  bool accept(std::string_view text) {
    if (peek().text != text) return false;
    ++position_;
    return true;
  }

  void expect(const std::string& text) {
    if (!accept(text)) fail("'" + text + "'");
  }

  [[noreturn]] void fail(const std::string& wanted) const {
    const std::string found = peek().kind == Token::Kind::kEnd ? "the end" : "'" + peek().text + "'";
    throw InputError(
        here(), "expected " + wanted + ", found " + found + ", in '" + text_ + "'",
        std::string("write a C++ ") + (is_pattern_ ? "type" : "expression") + "; see docs/reference/views.md");
  }

  [[noreturn]] void refuse_call(const Token& function) const {
    throw InputError(here(), "'" + function.text + "' is called in '" + text_ + "', and views cannot run code",
                     "name the data member it reads, or use size(x), data(x), value(x) or has(x)");
  }

  Syntax conditional() {
    const Nesting nesting(*this);
    Syntax condition = binary(1);
    const int offset = peek().offset;
    if (!accept("?")) return condition;
    Syntax chosen = conditional();
    expect(":");
    return node(Kind::kConditional, "", offset, std::move(condition), std::move(chosen), conditional());
  }

  Syntax binary(int weakest) {
    Nesting nesting(*this);
    Syntax left = unary();
    while (true) {
      const int offset = peek().offset;
      const bool is_shift = peek().text == ">" && peek(1).text == ">" && peek(1).offset == offset + 1;
      const std::string symbol = is_shift ? ">>" : peek().text;
      if (precedence(symbol) < weakest) return left;
      position_ += is_shift ? 2 : 1;
      nesting.deepen();
      left = node(Kind::kBinary, symbol, offset, std::move(left), binary(precedence(symbol) + 1));
    }
  }

  Syntax unary() {
    const Nesting nesting(*this);
    const Token& token = peek();
    if (token.kind == Token::Kind::kSymbol && token.text.size() == 1 && contains("-+!~*&", token.text)) {
      next();
      return node(Kind::kUnary, token.text, token.offset, unary());
    }
    if (auto type = cast_prefix()) {
      Syntax cast = node(Kind::kCast, "", token.offset, unary());
      cast.type = std::move(*type);
      return cast;
    }
    return postfix();
  }

  /// Without knowing what names mean, `(a) - b` is a subtraction and `(a) b` a cast.
  std::optional<TypeName> cast_prefix() {
    const std::size_t start = position_;
    auto type = parenthesised_type();
    if (!type) return std::nullopt;
    const bool operand_follows = peek().kind == Token::Kind::kWord || peek().kind == Token::Kind::kNumber ||
                                 peek().text == "(" || peek().text == "!" || peek().text == "~";
    const std::string last = type->parts.empty() ? "" : type->parts.back().identifier;
    const bool certainly_type = last.empty() || type->pointers > 0 || type->is_reference || last.ends_with("_t") ||
                                is_type_keyword(std::string(before(last, " ")));
    const bool prefix_operator_follows = peek().text.size() == 1 && contains("-+*&", peek().text);
    if (operand_follows || (certainly_type && prefix_operator_follows) || last.empty()) return type;
    position_ = start;
    return std::nullopt;
  }

  std::optional<TypeName> parenthesised_type() {
    const std::size_t start = position_;
    if (accept("(")) {
      if (auto type = optional_type(); type && accept(")")) return type;
    }
    position_ = start;
    return std::nullopt;
  }

  Syntax postfix() {
    Nesting nesting(*this);
    Syntax object = primary();
    for (;; nesting.deepen()) {
      const int offset = peek().offset;
      if (accept("[")) {
        object = node(Kind::kIndex, "", offset, std::move(object), conditional());
        expect("]");
        continue;
      }
      if (accept("->")) {
        object = node(Kind::kUnary, "*", offset, std::move(object));
      } else if (!accept(".")) {
        return object;
      }
      if (peek().kind != Token::Kind::kWord) fail("a member's name");
      const Token& name = next();
      if (peek().text == "(") refuse_call(name);
      object = node(Kind::kMember, name.text, name.offset, std::move(object));
    }
  }

  Syntax primary() {
    const Token& token = peek();
    if (token.kind == Token::Kind::kNumber) return node(Kind::kNumber, next().text, token.offset);
    if (accept("(")) return closed(conditional());
    if (accept("sizeof")) {
      Syntax size = node(Kind::kSizeOf, "", token.offset);
      if (auto type = parenthesised_type()) {
        size.type = std::move(*type);
      } else {
        size.operands.push_back(unary());
      }
      return size;
    }
    if (accept("static_cast") || accept("reinterpret_cast")) {
      expect("<");
      TypeName type = required_type();
      expect(">");
      expect("(");
      Syntax cast = node(Kind::kCast, token.text, token.offset, closed(conditional()));
      cast.type = std::move(type);
      return cast;
    }
    if (token.kind == Token::Kind::kWord && peek(1).text == "(") {
      if (peek(2).text == ")") refuse_call(next());
      position_ += 2;
      return node(Kind::kCall, token.text, token.offset, closed(conditional()));
    }
    Syntax name = node(Kind::kName, "", token.offset);
    if (!qualified_name(name.type, /*in_expression=*/true)) fail("a value");
    return name;
  }

  Syntax closed(Syntax inner) {
    expect(")");
    return inner;
  }

  TypeName required_type() {
    auto type = optional_type();
    if (!type) fail("a type");
    return std::move(*type);
  }

  /// Leaves the position anywhere when there is no type.
  std::optional<TypeName> optional_type() {
    const Nesting nesting(*this);
    TypeName type;
    type.is_const = accept("const");
    if (is_type_keyword(peek().text)) {
      std::multiset<std::string> words;
      while (is_type_keyword(peek().text)) words.insert(next().text);
      type.parts.push_back({canonical_fundamental(words), false, {}});
    } else if (accept("decltype")) {
      // Each level may be read twice, as a cast and as an expression.
      if (++decltypes_ > kDeepestNesting) fail("fewer uses of decltype");
      expect("(");
      type.decltype_of.push_back(closed(conditional()));
    } else if (!qualified_name(type, /*in_expression=*/false)) {
      return std::nullopt;
    }
    while (accept("*")) ++type.pointers;
    type.is_reference = accept("&");
    return type;
  }

  bool qualified_name(TypeName& name, bool in_expression) {
    name.is_global = accept("::");
    do {
      if (peek().kind != Token::Kind::kWord && !(is_pattern_ && peek().text == "*")) return false;
      NamePart& part = name.parts.emplace_back(NamePart{next().text, false, {}});
      const std::size_t start = position_;
      part.has_arguments = template_arguments(part) && (!in_expression || peek().text == "::");
      if (part.has_arguments) continue;
      position_ = start;  // It was a comparison.
      part.arguments.clear();
    } while (accept("::"));
    return true;
  }

  bool template_arguments(NamePart& part) {
    if (!accept("<")) return false;
    do {
      std::optional<TypeName> argument;
      if (peek().kind == Token::Kind::kNumber) {
        argument.emplace().parts.push_back({next().text, false, {}});
      } else {
        argument = optional_type();
      }
      if (!argument) return false;
      part.arguments.push_back(std::move(*argument));
    } while (accept(","));
    return accept(">");
  }

  std::string text_;
  TextPlaces places_;
  std::vector<Token> tokens_;
  bool is_pattern_;
  std::size_t position_ = 0;
  int depth_ = 0;
  int decltypes_ = 0;
};

}  // namespace

Expression parse_expression(const std::string& text, const TextPlaces& places) {
  return {Parser(text, places, /*is_pattern=*/false).whole_expression(), text, places};
}

TypeName parse_type_pattern(const std::string& text, const TextPlaces& places) {
  return Parser(text, places, /*is_pattern=*/true).whole_type();
}

}  // namespace dbgviz
