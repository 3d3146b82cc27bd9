// Holds messages that are named like protobuf's own classes.
#include "../fixture.h"
#include "namesakes.pb.h"

int main() {
  peer::protobuf::Message message;
  message.set_number(7);
  message.mutable_brief()->set_text("hi");
  peer::protobuf::DynamicMessage dynamic;
  dynamic.set_number(8);
  const google::protobuf::MessageLite* base = &message;
  fixture::stop_here();
}
