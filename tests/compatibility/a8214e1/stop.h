// Where the debugger stops. It looks at the caller's variables.
#pragma once

namespace fixture {

[[gnu::noinline]] inline void stop_here() {}

}  // namespace fixture
