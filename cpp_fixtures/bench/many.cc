// Stops with a message of the last of a thousand types.
#include "fixture.h"
#include "many.pb.h"

int main() {
  many::M999 last;
  last.set_id(999);
  last.add_values(0.5F);
  last.mutable_up()->set_name("above");
  last.add_down()->set_name("below");
  fixture::stop_here();
}
