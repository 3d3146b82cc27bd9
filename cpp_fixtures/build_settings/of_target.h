#pragma once

#include "settings.h"

struct OfTarget {
  EACH_SETTING(MEMBER_FOR)
};
