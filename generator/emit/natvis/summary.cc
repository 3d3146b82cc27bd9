#include "emit/natvis/summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "emit/natvis/formats.h"
#include "emit/natvis/markup.h"
#include "support/text.h"

namespace dbgviz::natvis {
namespace {

using Lines = std::vector<SummaryLine>;

constexpr std::size_t kMostLines = 32;
constexpr int kMostListed = 5;
constexpr int kMostListedMessages = 2;

bool is_list(const Part<ExprPtr>& part) { return part.shown && part.shown->format.name == "list"; }

/// Whether a value's summary is a few words: it shows only numbers and strings.
bool is_brief(const ExprPtr& value, Resolver& resolver, bool may_be_class = true) {
  const Type& type = *Operations(resolver).unwrap(value)->type;
  if (!type.is(Type::Kind::kRecord)) return type.is_arithmetic();
  const auto& view = resolver.resolve(type).chosen;
  if (!view) return false;
  if (!view->body.text.empty()) return true;
  const auto is_plain = [&](const Part<ExprPtr>& part) {
    return !part.shown || (!is_list(part) && part.shown->format.labels.empty() &&
                           is_brief(part.shown->expression, resolver, /*may_be_class=*/false));
  };
  const auto& summary = view->body.summary;
  return may_be_class && !summary.empty() && view->body.roles.count("graph") == 0 &&
         std::ranges::all_of(summary, [&](const auto& each) { return std::ranges::all_of(each.parts, is_plain); });
}

class SummaryWriter {
 public:
  SummaryWriter(Resolver& resolver, ExpressionWriter& writer)
      : resolver_(resolver), build_(resolver.program()), operations_(resolver), writer_(writer) {}

  Lines write(std::vector<Part<ExprPtr>> parts) {
    leave_lists_to_containers(parts);
    const auto lists = std::ranges::count_if(parts, is_list);
    int longest = lists == 1 ? kMostListed : 3;
    Lines lines{{}};
    for (const auto& part : parts) {
      Lines choices{{{}, part.shown ? shown(part.shown->expression, part.shown->format) : literal_text(part.literal)}};
      if (is_list(part) && lines.size() * (longest + 2) <= kMostLines) {
        unroll(*part.shown, std::exchange(longest, 1), choices);
      } else if (part.shown && part.shown->format.name == "labels") {
        add_labels(*part.shown, lists == 0 ? kMostLines / lines.size() : 0, choices);
      }
      lines = each_followed_by(lines, choices);
    }
    return lines;
  }

  /// One line for each length up to `longest`, and one for the rest.
  Lines list(const ExprPtr& size, const ExprPtr& element, const std::string& separator, int longest, bool has_quotes) {
    const auto first = [&](int count, std::int64_t known_size) {
      const ExprPtr simpler = assume(element, size->is(Expr::Kind::kOperation) ? size->operand() : *size, known_size);
      const Format format{is_string(*element->type) && !has_quotes ? "text" : ""};
      std::vector<std::string> elements;
      while (std::ssize(elements) < count) {
        writer_.variables = {{"i", std::to_string(elements.size())}};
        elements.push_back(shown(known_size < 0 ? element : simpler, format));
      }
      writer_.variables.clear();
      return join(elements, separator);
    };
    Lines lines;
    for (int count = 0; count <= longest; ++count)
      lines.push_back({Condition(*build_.binary("==", size, build_.integer(count)), writer_), first(count, count)});
    const std::string start = first(longest, longest + 1);
    const bool is_same_for_any = start == first(longest, longest + 2) && start == first(longest, 1 << 30);
    lines.push_back({{}, (is_same_for_any ? start : first(longest, -1)) + separator + "..."});
    return lines;
  }

 private:
  static Lines each_followed_by(const Lines& lines, const Lines& choices) {
    Lines extended;
    for (const SummaryLine& line : lines) {
      for (const SummaryLine& choice : choices)
        extended.push_back({line.when && choice.when, line.text + choice.text, line.is_optional || choice.is_optional});
    }
    return extended;
  }

  std::string shown(const ExprPtr& value, const Format& format) {
    // The debugger itself picks the entry of the most derived class.
    const Type* target = value->type->target;
    if (format.name == "class" && target != nullptr) return literal_text(std::string(target->identifier()));
    return placeholder(operations_.unwrap(value), format, resolver_, writer_);
  }

  /// Such a container brings its own brackets.
  void leave_lists_to_containers(std::vector<Part<ExprPtr>>& parts) {
    for (std::size_t n = 0; n < parts.size(); ++n) {
      if (!is_list(parts[n]) || !lists_itself(*operations_.unwrap(parts[n].shown->expression)->type, resolver_))
        continue;
      parts[n].shown->format = {};
      if (n == 0 || n + 1 == parts.size()) continue;
      std::string& left = parts[n - 1].literal;
      std::string& right = parts[n + 1].literal;
      if ((left.ends_with('[') && right.starts_with(']')) || (left.ends_with('(') && right.starts_with(')'))) {
        left.pop_back();
        right.erase(0, 1);
      }
    }
  }

  /// The number or the enumerator stays as the last choice.
  void add_labels(const Shown<ExprPtr>& labelled, std::size_t most_choices, Lines& choices) {
    ExprPtr code = labelled.expression;
    while (code->is(Expr::Kind::kCast) && code->type->is(Type::Kind::kEnum)) code = code->operands.front();
    Lines named;
    std::string lookup;
    for (const auto& [number, label] : labelled.format.labels) {
      const Condition matches(*build_.binary("==", code, build_.integer(number)), writer_);
      named.push_back({matches, literal_text(label)});
      lookup += matches.code + " ? " + string_literal(label) + " : ";
    }
    // One line then serves all labels. VS Code would have to allocate the strings in the program.
    if (writer_.is_for_microsoft() && !named.empty() && lookup.find_first_of("{}") == std::string::npos) {
      named = {{is_labelled(code, labelled.format), "{" + lookup + "\"\",s8b}", true}};
    } else if (named.size() >= most_choices) {
      return;
    }
    choices.insert(choices.begin(), named.begin(), named.end());
  }

  Condition is_labelled(const ExprPtr& code, const Format& format) {
    const auto compared = [&](const char* symbol, std::int64_t number) {
      return build_.binary(symbol, code, build_.integer(number));
    };
    ExprPtr any;
    for (auto label = format.labels.begin(); label != format.labels.end();) {
      const std::int64_t low = label->first;
      std::int64_t high = low;
      for (++label; label != format.labels.end() && label->first == high + 1; ++label) ++high;
      const ExprPtr run =
          low == high ? compared("==", low) : build_.binary("&&", compared(">=", low), compared("<=", high));
      any = any ? build_.binary("||", any, run) : run;
    }
    return {*any, writer_};
  }

  /// A container that cannot be indexed keeps its own summary.
  void unroll(const Shown<ExprPtr>& container, int longest, Lines& choices) {
    try {
      const ExprPtr i = Builder::variable("i", build_.fundamental("int"));
      const ExprPtr element = operations_.unwrap(operations_.element(container.expression, i));
      if (resolver_.schema().is_generated(*element->type)) longest = std::min(longest, kMostListedMessages);
      choices = list(operations_.size(container.expression), element, literal_text(container.format.separator), longest,
                     /*has_quotes=*/false);
    } catch (const Mismatch&) {
      return;
    } catch (const Inexpressible&) {
      writer_.variables.clear();
    }
  }

  Resolver& resolver_;
  Builder build_;
  Operations operations_;
  ExpressionWriter& writer_;
};

}  // namespace

Lines summary_lines(const std::vector<Part<ExprPtr>>& parts, Resolver& resolver, ExpressionWriter& writer) {
  return SummaryWriter(resolver, writer).write(parts);
}

bool lists_itself(const Type& container, Resolver& resolver) {
  if (!container.is(Type::Kind::kRecord)) return false;
  const auto& view = resolver.resolve(container).chosen;
  if (!view || !view->body.lists_itself || view->body.children.size() != 1) return false;
  const Group<ExprPtr>& only = view->body.children.front();
  return only.kind == "array" && only.find("when") == nullptr && is_brief(*only.find("element"), resolver);
}

Lines listing_lines(const Group<ExprPtr>& array, Resolver& resolver, ExpressionWriter& writer) {
  const ExprPtr& size = *array.find("count");
  Lines lines =
      SummaryWriter(resolver, writer).list(size, *array.find("element"), ",", kMostListed, /*has_quotes=*/true);
  lines.back().text += " size={" + writer.signed_number(*size) + "}";
  for (SummaryLine& line : lines) line.text = "[" + line.text + "]";
  return lines;
}

}  // namespace dbgviz::natvis
