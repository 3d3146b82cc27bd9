#pragma once

namespace dbgviz {

/// From now on, a failed allocation on any thread ends the process with a message and `status`, and leaves no scratch
/// files. An exception would not do, as libclang turns one into a crash.
void exit_when_out_of_memory(int status);

}  // namespace dbgviz
