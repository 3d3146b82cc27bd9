// Implicitly weak fields, of a class that is linked and of one that is not.
#include <string>

#include "sink/exhibits.h"
#include "weak.pb.h"

int main() {
  weak::Whole linked;
  linked.mutable_single()->set_name("single");
  linked.add_list()->set_name("first");
  linked.add_list();
  (*linked.mutable_table())[3].set_name("third");
  linked.mutable_chosen()->set_name("chosen");
  fixture::report_message("linked", linked);

  weak::Whole dropped;
  fixture::require(dropped.ParseFromString("\x28\x01\x32\x05\x08\x07\x12\x01x\x3a\x02\x08\x09"), "parse");
  fixture::report_message("dropped", dropped);
  fixture::stop_here();
}
