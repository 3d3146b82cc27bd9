#pragma once

#include "resolve/findings.h"

namespace dbgviz {

/// Marks as undecodable each field whose own member no view can read. A class that all messages rest on, and that fits
/// no layout of its view, is instead left for `find_misfits`. `schema` is the resolver's own.
void mark_unreadable_storage(Schema& schema, Resolver& resolver);

/// What cannot be decoded, once for each reason.
std::vector<Finding> find_undecodable(const Program& program, const Schema& schema, bool is_fatal);

}  // namespace dbgviz
