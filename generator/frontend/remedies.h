#pragma once

#include "frontend/libclang.h"

namespace dbgviz::frontend {

/// The first of the compile errors in the user's headers, with its likeliest remedy.
InputError explain(const std::vector<CompileError>& errors, const std::string& triple);

}  // namespace dbgviz::frontend
