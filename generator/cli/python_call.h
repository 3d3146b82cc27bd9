#pragma once

#include <string>
#include <vector>

namespace dbgviz {

/// What python/dbgviz puts before the words of a call. Both sides ship together, so this is no public interface.
constexpr const char* kPythonCall = "--python-call";

/// Does one call of the Python API, given as `NAME=VALUE` words. The JSON that it returns has "diagnostics", and
/// either "result" or "error".
std::string answer_python_call(const std::vector<std::string>& words);

}  // namespace dbgviz
