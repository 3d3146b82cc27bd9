#pragma once

#include <nlohmann/json.hpp>

#include "emit/python/python_code.h"
#include "views/body.h"

namespace dbgviz {

/// A view as the catalog holds it (docs/internals/catalog.md).
nlohmann::json view_json(const Body<ExprPtr>& body, const PythonCode& code);

}  // namespace dbgviz
