#pragma once

#include "settings.h"

struct OfSource {
  EACH_SETTING(MEMBER_FOR)
};
