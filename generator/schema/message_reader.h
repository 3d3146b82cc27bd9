#pragma once

#include "schema/generated_file.h"
#include "schema/schema.h"
#include "types/program.h"

namespace dbgviz {

/// Thrown for a class, or a part of one, that is not shaped as protoc is known to write it.
struct UnknownShape {
  std::string reason;
};

/// Reads the message that a generated class stands for, and adds the enums of its fields to `enum_names`. A field of
/// an unknown shape is marked undecodable. Throws Pending, UnknownShape, or an InputError for another schema's
/// descriptor.
Message read_message(Program& program, const Type& type, const GeneratedFile& file,
                     std::map<const Type*, std::string>& enum_names);

/// The schema's name for a generated class; empty for map entries and other helpers.
std::string message_name(const SourceSpan& source);

}  // namespace dbgviz
