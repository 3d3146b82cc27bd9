#include "of_target.h"

using Reported = OfTarget;

OfTarget of_target;
extern const Report kReportOfTarget;
const Report kReportOfTarget{"<OfTarget>", {EACH_SETTING(SIZE_FOR)}};
