#pragma once

#include "frontend/libclang.h"

namespace dbgviz::frontend {

/// Whether an error says only that a statement calls a builtin or an intrinsic that another compiler has and clang
/// lacks.
bool is_foreign_builtin_in_a_body(const Unit& unit, const CompileError& error);

}  // namespace dbgviz::frontend
