// What ends the help of the program and of each subcommand. A test runs every line.
#pragma once

namespace dbgviz::examples {

constexpr const char* kProgram = R"(Examples:
  dbgviz setup                          # read any program's messages in GDB and LLDB
  dbgviz core ./server core             # report on a crash
  dbgviz generate order.proto -o viz    # for natvis, lite schemas and your own classes

Each subcommand has more examples in its own --help.)";

constexpr const char* kGenerate = R"(Compiler flags follow '--', after the compiler's name if you give one.

Examples:
  dbgviz generate -p build -o viz            # every message that a build uses
  dbgviz generate -p build -o viz --check    # fail if the folder is out of date
  dbgviz generate order.proto -o viz
  dbgviz generate gen/order.pb.h -o viz -- -I/opt/protobuf/include
  dbgviz generate main.cc --views stack.toml -o viz -- g++ -fopenmp)";

constexpr const char* kInspect = R"(Compiler flags follow '--', after the compiler's name if you give one.

Examples:
  dbgviz inspect order.proto --type shop.Order
  dbgviz inspect -p build --type shop::Order --json
  dbgviz inspect main.cc --views stack.toml --type Stack    # why a view does or does not apply)";

constexpr const char* kSetup = R"(Examples:
  dbgviz setup --print     # see what would change
  dbgviz setup             # run it again after an upgrade
  dbgviz setup --remove)";

constexpr const char* kCore = R"(Examples:
  dbgviz core ./server core
  dbgviz core ./server core -o requests        # also save the messages that threads hold
  dbgviz core ./server core --sysroot rootfs   # for a core from another machine
  dbgviz core ./server core --load viz         # for lite messages)";

constexpr const char* kCompletion = R"(Examples:
  source <(dbgviz completion bash)    # in ~/.bashrc
  source <(dbgviz completion zsh)     # in ~/.zshrc, after compinit
  dbgviz completion fish | source     # in ~/.config/fish/config.fish)";

}  // namespace dbgviz::examples
