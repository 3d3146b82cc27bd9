#include "emit/natvis/markup.h"

#include "support/text.h"

namespace dbgviz::natvis {

pugi::xml_node add(pugi::xml_node parent, const char* tag, const std::string& text, const std::string& condition) {
  pugi::xml_node element = parent.append_child(tag);
  if (!condition.empty()) element.append_attribute("Condition") = condition.c_str();
  if (!text.empty()) element.text() = text.c_str();
  return element;
}

pugi::xml_node add_item(pugi::xml_node parent, const std::string& name, const std::string& text,
                        const std::string& condition) {
  pugi::xml_node item = add(parent, "Item", text, condition);
  item.prepend_attribute("Name") = printable(name).c_str();
  return item;
}

std::string note_text(const std::string& note) { return string_literal(note) + ",sb"; }

void add_note(pugi::xml_node parent, const std::string& name, const std::string& note, const std::string& condition) {
  add_item(parent, name, note_text(note), condition);
}

void add_variable(pugi::xml_node list, const char* name, const std::string& initial) {
  pugi::xml_node variable = add(list, "Variable");
  variable.append_attribute("Name") = name;
  variable.append_attribute("InitialValue") = initial.c_str();
}

void add_comment(pugi::xml_node parent, const std::string& text) {
  parent.append_child(pugi::node_comment).set_value((" " + printable(text) + " ").c_str());
}

pugi::xml_node make_optional(pugi::xml_node element) {
  element.append_attribute("Optional") = "true";
  return element;
}

bool names_argument(std::string_view code) { return contains(code, "$T"); }

bool has_misplaced_argument(pugi::xml_node element) {
  const std::string_view tag = element.name();
  if (tag.ends_with("Items")) return names_argument(element.attribute("Condition").value());
  return tag == "Synthetic" && names_argument(element.child("DisplayString").text().get());
}

std::string literal_text(const std::string& text) {
  return replace_all(replace_all(printable(text), "{", "{{"), "}", "}}");
}

std::string string_literal(const std::string& text) {
  const std::string one_line = replace_all(printable(text), "\n", "\\n");
  return "\"" + replace_all(replace_all(one_line, "\\", "\\\\"), "\"", "\\\"") + "\"";
}

std::string both(const std::string& first, const std::string& second) {
  return first.empty() || second.empty() ? first + second : first + " && " + second;
}

}  // namespace dbgviz::natvis
