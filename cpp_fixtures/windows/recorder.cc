// Stands in for a program that dbgviz runs or meets. It adds its arguments to the file that RECORD names, one to a
// line, and fails. With LINGER set, it first keeps that file open for that many seconds.
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <thread>

int main(int argc, char** argv) {
  std::ofstream record(std::getenv("RECORD"), std::ios::binary | std::ios::app);
  for (int n = 1; n < argc; ++n) record << argv[n] << '\n' << std::flush;
  std::cout << "recorded" << std::endl;  // NOLINT(performance-avoid-endl): a test waits for it.
  if (const char* seconds = std::getenv("LINGER"))
    std::this_thread::sleep_for(std::chrono::seconds(std::atoi(seconds)));
  return 1;
}
