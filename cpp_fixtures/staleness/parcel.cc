// Shown with visualizers made from its own schema and from earlier revisions.
#include "../fixture.h"
#include "parcel.pb.h"

int main() {
  post::Parcel parcel;
  parcel.set_weight(1250);
  parcel.add_stops(11);
  parcel.add_stops(22);
  parcel.set_card(4242);
  (*parcel.mutable_fees())["eu"] = 3;
  parcel.mutable_seal();
  post::Label* label = parcel.mutable_label();
  label->set_city("Oslo");
  label->set_fragile(true);
  *parcel.add_earlier() = *label;
  const google::protobuf::MessageLite* base = label;
  const google::protobuf::RepeatedField<int>* stops = &parcel.stops();
  fixture::stop_here();
  return base == nullptr || stops == nullptr || !label->fragile() ? 1 : 0;
}
