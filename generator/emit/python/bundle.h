#pragma once

#include "emit/python/catalog.h"
#include "support/files.h"

namespace dbgviz {

/// `printers.py` and `formatters.py`: the runtime, one bridge and the catalog, in one file each. For a target that
/// the runtime cannot read, they only say so. Universal ones also read other messages from a program's own tables.
FileSet python_scripts(const Catalog& catalog, bool is_universal);

/// The same two with the stored catalogs, and none that was generated for a program.
FileSet universal_scripts();

/// The same two, which on being loaded also report on a core. `request` is the JSON that `commands/core_run.py` takes.
FileSet core_scripts(const std::string& request);

}  // namespace dbgviz
