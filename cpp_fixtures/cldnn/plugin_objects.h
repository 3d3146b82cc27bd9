// What plugin_client.cc finds in the real plugin's heap.
#pragma once

#include <map>

#include "../../contrib/cldnn/stand_in.h"

using Outputs = std::map<std::string, cldnn::network_output>;
using Formats = std::map<cldnn::format::type, cldnn::format_traits>;

struct PluginObjects {
  std::vector<cldnn::memory*> memories;
  const Outputs* outputs = nullptr;
  const Formats* formats = nullptr;
};
