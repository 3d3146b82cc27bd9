#pragma once

#include "schema/generated_file.h"
#include "schema/schema.h"
#include "types/program.h"

namespace dbgviz {

/// Reads the message that a generated class stands for, and adds the enums of its fields to `enum_names`.
/// Throws Pending, or an InputError when the class is not shaped as protoc is known to write one.
Message read_message(Program& program, const Type& type, const GeneratedFile& file,
                     std::map<const Type*, std::string>& enum_names);

/// The schema's name for a generated class; empty for map entries and other helpers.
std::string message_name(const SourceSpan& source);

}  // namespace dbgviz
