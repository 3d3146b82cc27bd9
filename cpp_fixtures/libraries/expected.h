// Reports a tensor's shape and values as its own library gives them.
#pragma once

#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include "../fixture.h"

namespace fixture {

inline void report_tensor(const std::string& name, const std::string& type, const std::vector<std::int64_t>& shape,
                          const std::vector<double>& values) {
  std::ostringstream text;
  text.precision(17);
  text << type << ';';
  for (const std::int64_t side : shape) text << side << ' ';
  text << ';';
  for (const double value : values) text << value << ' ';
  report_text(name, text.str());
}

}  // namespace fixture
