// Messages of two schemas of our own, and of ONNX's.
#include <google/protobuf/unknown_field_set.h>
#include <onnx/onnx-ml.pb.h>

#include "../stop.h"
#include "ledger.pb.h"
#include "parcel.pb.h"

int main() {
  books::Ledger ledger;
  ledger.set_owner("Augusta");
  ledger.add_lines()->set_memo("candles");
  ledger.add_lines()->set_cents(-250);
  ledger.set_state(books::Ledger::CLOSED);
  ledger.mutable_audit()->set_stamp(7);
  ledger.SetExtension(books::remark, "checked");
  ledger.AddExtension(books::marks, 1);
  ledger.AddExtension(books::marks, 2);
  ledger.SetExtension(books::erased, 3);
  ledger.ClearExtension(books::erased);
  ledger.mutable_unknown_fields()->AddVarint(50, 5);
  ledger.mutable_unknown_fields()->AddLengthDelimited(51, "stray");

  post::Parcel parcel;
  parcel.set_sender("Charles");
  parcel.add_stops()->set_city("London");
  parcel.add_stops()->set_city("Turin");
  parcel.mutable_stops(1)->set_zip(10121);
  (*parcel.mutable_counts())["gears"] = 8000;
  (*parcel.mutable_counts())["cards"] = 3;
  parcel.set_prepaid_cents(1250);
  parcel.set_fragile(false);
  parcel.set_speed(post::Parcel::FAST);
  parcel.add_weights(0.1F);
  parcel.add_weights(__builtin_inff());
  parcel.set_price(1e100);
  parcel.set_seal(std::string("\0\xff\"", 3));
  parcel.set_serial(18446744073709551615U);
  parcel.mutable_sent()->set_seconds(1700000000);
  parcel.mutable_sent()->set_nanos(250000000);
  parcel.mutable_extra()->PackFrom(parcel.stops(0));
  parcel.add_notes("caf\xc3\xa9\n");
  post::Parcel* pointer = &parcel;
  google::protobuf::Message* base = &parcel;
  void* untyped = &parcel;
  int position = 1;

  onnx::ModelProto model;
  model.set_ir_version(8);
  model.add_opset_import()->set_version(13);
  onnx::NodeProto& node = *model.mutable_graph()->add_node();
  node.set_op_type("Relu");
  node.add_input("Weights");
  node.add_output("Result");
  onnx::TensorProto& weights = *model.mutable_graph()->add_initializer();
  weights.set_name("Weights");
  weights.set_data_type(onnx::TensorProto::FLOAT);
  weights.add_dims(2);
  weights.add_dims(2);
  for (const float value : {1.5F, -2.0F, __builtin_nanf(""), 4.0F}) weights.add_float_data(value);
  onnx::TensorProto& unnamed = *model.mutable_graph()->add_initializer();
  unnamed.set_data_type(onnx::TensorProto::BFLOAT16);
  unnamed.add_dims(2);
  unnamed.set_raw_data("\x80\x3f\x40\xc0");
  fixture::stop_here();
}
