#pragma once

#include "schema/descriptor.h"
#include "schema/schema.h"
#include "types/program.h"

namespace dbgviz {

/// Every message and extension that the program's generated headers declare, and the enums that those use.
/// `descriptors` are optional extras.
Schema read_schema(Program& program, const std::vector<FileDescription>& descriptors);

}  // namespace dbgviz
