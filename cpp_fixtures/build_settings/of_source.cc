#include "of_source.h"

using Reported = OfSource;

OfSource of_source;
extern const Report kReportOfSource;
const Report kReportOfSource{"<OfSource>", {EACH_SETTING(SIZE_FOR)}};
