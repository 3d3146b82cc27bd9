#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "schema/schema.h"
#include "types/program.h"

namespace dbgviz {

/// As JSON, the structs in which a program describes its own messages, as far as the headers have them.
std::map<std::string, std::string> table_structs(Program& program);

/// The count and the sum of the field numbers in the runtime's own descriptor.proto, which most releases extend. They
/// tell releases apart in a program that has no other sign of one. Empty for the lite runtime, which lacks the file.
std::vector<std::uint64_t> own_schema_summary(const Schema& schema, Program& program);

/// Microsoft's standard library has this macro, which decides how its strings and containers are laid out.
std::optional<std::int64_t> iterator_debug_level(Program& program);

}  // namespace dbgviz
