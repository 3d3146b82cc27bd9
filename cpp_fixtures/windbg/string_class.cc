// Describes std::string, as a libstdc++ with debug info would. Clang leaves that class to the library.
#include <string>

template class std::basic_string<char>;

std::string described_string;
