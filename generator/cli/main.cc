#include "cli/command_line.h"

int main(int argc, char** argv) { return dbgviz::run_executable({argv + 1, argv + argc}); }
