// A plug-in that makes a message of its own version of the schema, and keeps it in a frame while the host goes on.
#include "config.pb.h"

extern "C" void with_config(int width, int height, void (*go_on)(const void*)) {
  plug::Config config;
  config.set_width(width);
  config.set_height(height);
  go_on(&config);
}
