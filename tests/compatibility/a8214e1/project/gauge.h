// No source includes this header, so it is covered only where it is named.
#pragma once

struct Gauge {
  int level;
};

struct Panel {
  Gauge gauge;
};
