#pragma once

#include <pugixml.hpp>
#include <string>

namespace dbgviz::natvis {

// Unusual names, as a variable would hide a member.
constexpr const char* kIndex = "viz_i";
constexpr const char* kNode = "viz_node";
constexpr const char* kCount = "viz_count";

/// Appends an element. Empty text and an empty condition are left out.
pugi::xml_node add(pugi::xml_node parent, const char* tag, const std::string& text = "",
                   const std::string& condition = "");
pugi::xml_node add_item(pugi::xml_node parent, const std::string& name, const std::string& text,
                        const std::string& condition = "");
/// An expression that shows `note` as it is.
std::string note_text(const std::string& note);
/// An item that only says something.
void add_note(pugi::xml_node parent, const std::string& name, const std::string& note,
              const std::string& condition = "");

void add_variable(pugi::xml_node list, const char* name, const std::string& initial);
void add_comment(pugi::xml_node parent, const std::string& text);
/// An element that fails to parse then costs only itself, not its whole type.
pugi::xml_node make_optional(pugi::xml_node element);

/// WinDbg does not fill in a template argument in the condition of a collection, or in a `Synthetic`'s summary.
bool has_misplaced_argument(pugi::xml_node element);
bool names_argument(std::string_view code);

/// Text for a place where braces would start an expression.
std::string literal_text(const std::string& text);
std::string string_literal(const std::string& text);
/// Joins conditions, either of which may be empty.
std::string both(const std::string& first, const std::string& second);

}  // namespace dbgviz::natvis
