#pragma once

#include <string>

#include "emit/python/catalog.h"

namespace dbgviz {

/// `printers.py` and `formatters.py`: the runtime, one bridge and the catalog, in one file each. For a target that
/// the runtime cannot read, they only say so.
std::string gdb_script(const Catalog& catalog);
std::string lldb_script(const Catalog& catalog);

}  // namespace dbgviz
