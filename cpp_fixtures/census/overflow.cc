// Overflows the stack of a thread that holds an Any.
#include <google/protobuf/any.pb.h>
#include <google/protobuf/wrappers.pb.h>

#include <thread>

#include "../fixture.h"

namespace {

int descend(int depth) { return depth < 0 ? 0 : descend(depth + 1) + 1; }

void hold_and_descend() {
  google::protobuf::Any any;
  any.set_type_url("secret.example/" + std::string(google::protobuf::StringValue().GetTypeName()));
  any.set_value("\n\x06secret");
  descend(0);
}

}  // namespace

int main() {
  std::thread(hold_and_descend).join();
  fixture::stop_here();
}
