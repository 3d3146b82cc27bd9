#pragma once

#include <nlohmann/json.hpp>

#include "resolve/model.h"

namespace dbgviz {

/// The members that debug info must agree with, for a message or a class with a user's view. Otherwise null.
nlohmann::json expected_layout(const ShownType& shown, Program& program);

/// As JSON, the structs in which a program describes its own messages, as far as the headers have them.
std::map<std::string, std::string> table_structs(Program& program);

}  // namespace dbgviz
