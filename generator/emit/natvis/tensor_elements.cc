#include "emit/natvis/tensor_elements.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "emit/natvis/markup.h"
#include "support/text.h"

namespace dbgviz::natvis {
namespace {

using Choices = std::vector<ElementChoice>;

constexpr const char* kBits = "viz_bits";
constexpr const char* kData = "viz_data";
constexpr const char* kLacksData = "the shape needs more data than there is";
constexpr const char* kCannotCount = "natvis cannot count the elements at this rank";

std::string any_of_them(const Choices& choices) {
  std::vector<std::string> conditions;
  for (const ElementChoice& choice : choices) conditions.push_back(choice.condition);
  return conditions.size() == 1 ? conditions.front() : "(" + join(conditions, " || ") + ")";
}

template <typename Test>
Choices those(const Choices& choices, const Test& test) {
  Choices found;
  std::ranges::copy_if(choices, std::back_inserter(found), [&](const auto& choice) { return test(choice.type); });
  return found;
}

/// Each text that `describe` gives, with the condition for it. A lone text needs none, as one of the choices holds.
template <typename Describe>
std::vector<std::pair<std::string, std::string>> by_type(Choices choices, const Describe& describe) {
  std::vector<std::pair<std::string, std::string>> cases;
  while (!choices.empty()) {
    const std::string text = describe(choices.front().type);
    const Choices alike = those(choices, [&](const ElementType& type) { return describe(type) == text; });
    choices = those(choices, [&](const ElementType& type) { return describe(type) != text; });
    cases.emplace_back(choices.empty() && cases.empty() ? "" : any_of_them(alike), text);
  }
  return cases;
}

template <typename Number>
std::string number_by_type(const Choices& choices, const Number& number) {
  const auto cases = by_type(choices, [&](const ElementType& type) { return std::to_string(number(type)); });
  std::string text;
  for (auto each = cases.begin(); each + 1 != cases.end(); ++each) text += each->first + " ? " + each->second + " : ";
  return text.empty() ? cases.back().second : "(" + text + cases.back().second + ")";
}

/// Narrows `condition` by `need`, and says `otherwise` where that leaves the elements out.
std::string require(pugi::xml_node expand, const std::string& condition, const std::string& need,
                    const std::string& otherwise) {
  if (!need.empty()) add_note(expand, "[values]", otherwise, both(condition, "!(" + need + ")"));
  return both(condition, need);
}

/// The bits of element `index`, as a number. `units` points to the type that stores them.
std::string bits_at(const ElementType& element, const std::string& units, bool has_entries, const std::string& index) {
  const int mask = (1 << std::min(element.bits, 16)) - 1;
  if (8 % element.bits == 0 && element.bits < 8) {
    return fmt::format("(({0}[{1} / {2}] >> ({1} % {2} * {3})) & {4})", units, index, 8 / element.bits, element.bits,
                       mask);
  }
  if (has_entries) return fmt::format("({}[{}] & {:#x})", units, index, mask);
  if (element.bits >= 8) return fmt::format("{}[{}]", units, index);
  // The element's last byte is its first again when it does not reach into the next.
  return fmt::format("((({0}[{1} * {2} / 8] | {0}[({1} * {2} + {3}) / 8] << 8) >> ({1} * {2} % 8)) & {4})", units,
                     index, element.bits, element.bits - 1, mask);
}

class ElementsWriter {
 public:
  ElementsWriter(pugi::xml_node expand, const TensorSource& source, const TensorCount& count, bool prefers_loops)
      : expand_(expand), source_(source), count_(count), prefers_loops_(prefers_loops) {}

  void write(const Choices& choices) {
    add_each_form(those(choices, [&](const ElementType& type) { return !is_counted_by_shape(type); }), "");
    const Choices counted = those(choices, [&](const ElementType& type) { return is_counted_by_shape(type); });
    if (counted.empty()) return;
    const auto is_looped = [&](const ElementChoice& choice) { return form_of(choice.type) == Form::kLoop; };
    if (!count_.rank.empty() && std::ranges::all_of(counted, is_looped)) {
      add_counting_loop(counted);
      return;
    }
    const std::string condition =
        require(expand_, both(source_.condition, any_of_them(counted)), count_.holds, kCannotCount);
    const std::string has_data = fits(count_.value, counted);
    require(expand_, condition, has_data, kLacksData);
    add_each_form(counted, both(count_.holds, has_data));
  }

 private:
  enum class Form : std::uint8_t { kArray, kIndexed, kLoop };

  /// A last byte may be only partly used.
  [[nodiscard]] bool is_counted_by_shape(const ElementType& type) const {
    return source_.units.empty() || (type.bits < 8 && (!source_.has_entries || 8 % type.bits == 0));
  }

  /// Written out, a decoded float repeats its address nine times. That is worth it only for the common ones, and only
  /// for VS Code, which has no loops.
  [[nodiscard]] Form form_of(const ElementType& type) const {
    if (!type.decode && !source_.has_entries) return Form::kArray;
    if (!type.decode) return Form::kIndexed;
    return prefers_loops_ || (type.kind == ElementType::Kind::kFloat && type.bits <= 8) ? Form::kLoop : Form::kIndexed;
  }

  [[nodiscard]] std::string size_of(const Choices& choices) const {
    const bool is_counted = is_counted_by_shape(choices.front().type);
    if (!is_counted && source_.has_entries) return source_.units;
    const std::string factor =
        number_by_type(choices, [&](const ElementType& type) { return is_counted ? type.parts : type.bits / 8; });
    return (is_counted ? count_.value : source_.units) + (factor == "1" ? "" : (is_counted ? " * " : " / ") + factor);
  }

  [[nodiscard]] std::string units_of(const ElementType& type, const std::string& start) const {
    return source_.has_entries ? start : fmt::format("(({}*){})", type.stored_as, start);
  }

  /// Empty if only the shape tells how much data there is.
  [[nodiscard]] std::string fits(const std::string& count, const Choices& choices) const {
    const std::string bits = number_by_type(choices, [](const ElementType& type) { return type.bits; });
    return source_.units.empty() ? "" : fmt::format("{} * {} <= (long long){} * 8", count, bits, source_.units);
  }

  void add_heading(const Choices& choices) {
    std::vector<std::string> names;
    for (const ElementChoice& choice : choices) names.push_back(choice.type.name);
    add_comment(expand_, join(names, ", ") + (source_.has_entries ? ", in entries" : ""));
  }

  void add_each_form(const Choices& choices, const std::string& need) {
    for (const Form form : {Form::kArray, Form::kIndexed, Form::kLoop}) {
      const Choices alike = those(choices, [&](const ElementType& type) { return form_of(type) == form; });
      if (alike.empty()) continue;
      add_heading(alike);
      const std::string condition = both(both(source_.condition, any_of_them(alike)), need);
      if (form == Form::kLoop) {
        add_decoding_loop(add_list(condition, "(long long)(" + size_of(alike) + ")"), alike);
      } else {
        add_items(alike, condition, form == Form::kArray);
      }
    }
  }

  void add_items(const Choices& choices, const std::string& condition, bool is_array) {
    const pugi::xml_node items = add(expand_, is_array ? "ArrayItems" : "IndexListItems", "", condition);
    add(items, "Size", size_of(choices));
    const auto value = [&](const ElementType& type) {
      if (is_array) return units_of(type, source_.start);
      const std::string bits = bits_at(type, units_of(type, source_.start), source_.has_entries, "$i");
      return type.decode ? type.decode(bits) : bits + " != 0";
    };
    for (const auto& [when, text] : by_type(choices, value))
      add(items, is_array ? "ValuePointer" : "ValueNode", text, when);
  }

  pugi::xml_node add_list(const std::string& condition, const std::string& count) {
    const pugi::xml_node list = make_optional(add(expand_, "CustomListItems", "", condition));
    add_variable(list, kIndex, "0");
    add_variable(list, kBits, "0");
    add_variable(list, kCount, count);
    add_variable(list, kData, source_.start);
    return list;
  }

  /// It multiplies the dimensions itself, which is shorter than their product written out, and works at any rank.
  void add_counting_loop(const Choices& choices) {
    add_heading(choices);
    const pugi::xml_node list = add_list(both(source_.condition, any_of_them(choices)), "1ll");
    add_multiplying_loop(list, count_);
    add(list, "Exec", fmt::format("{} = 0", kIndex));
    const std::string has_data = fits(kCount, choices);
    add_decoding_loop(has_data.empty() ? list : add(list, "If", "", has_data), choices);
    if (!has_data.empty()) add_note(add(list, "Else"), "[values]", kLacksData);
  }

  void add_decoding_loop(pugi::xml_node list, const Choices& choices) {
    const pugi::xml_node loop = add(list, "Loop", "", fmt::format("{} < {}", kIndex, kCount));
    const auto read = [&](const ElementType& type) {
      return fmt::format("{} = {}", kBits, bits_at(type, units_of(type, kData), source_.has_entries, kIndex));
    };
    for (const auto& [when, text] : by_type(choices, read)) add(loop, "Exec", text, when);
    const auto decode = [](const ElementType& type) { return type.decode(kBits); };
    for (const auto& [when, text] : by_type(choices, decode)) add(loop, "Item", text, when);
    add(loop, "Exec", fmt::format("{}++", kIndex));
  }

  pugi::xml_node expand_;
  const TensorSource& source_;
  const TensorCount& count_;
  bool prefers_loops_;
};

}  // namespace

void add_tensor_elements(pugi::xml_node expand, const TensorSource& source, const Choices& choices,
                         const TensorCount& count, bool prefers_loops) {
  ElementsWriter(expand, source, count, prefers_loops).write(choices);
}

void add_declared_elements(pugi::xml_node expand, const TensorSource& source, const TensorCount& count) {
  const std::string condition = require(expand, source.condition, count.holds, kCannotCount);
  const pugi::xml_node items = add(expand, "IndexListItems", "", condition);
  add(items, "Size", count.value);
  add(items, "ValueNode", source.start + "[$i]");
}

}  // namespace dbgviz::natvis
