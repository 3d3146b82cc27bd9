// Messages that hold data in fields whose hint bits are clear, and what protobuf writes of them in each format.
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>

#include <string>

#include "hints.pb.h"
#include "sink/exhibits.h"

namespace {

void report(const std::string& name, const google::protobuf::Message& message) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetExpandAny(true);
  std::string text;
  std::string json;
  fixture::require(printer.PrintToString(message, &text), "print " + name);
  fixture::require(google::protobuf::util::MessageToJsonString(message, &json).ok(), "print the JSON of " + name);
  fixture::report_message(name, message);
  fixture::report_text("text " + name, text);
  fixture::report_text("json " + name, json);
}

// No accessor gives a pointer to a number, but a debugger can write to one.
void fill(hints::Fields& fields, bool after_clearing) {
  fields.set_number(1);
  fields.set_real(1);
  fields.set_flag(true);
  fields.set_mood(hints::CROSS);
  auto* nums = fields.mutable_nums();
  auto* unpacked = fields.mutable_unpacked();
  auto* names = fields.mutable_names();
  auto* moods = fields.mutable_moods();
  auto* waits = fields.mutable_waits();
  auto* counts = fields.mutable_counts();
  auto* delays = fields.mutable_delays();
  auto* text = fields.mutable_text();
  auto* blob = fields.mutable_blob();
  if (after_clearing) fields.Clear();
  fields.set_id(1);
  nums->Add(7);
  unpacked->Add(0.5);
  *names->Add() = "name";
  moods->Add(hints::CROSS);
  waits->Add()->set_seconds(2);
  (*counts)["key"] = 3;
  (*delays)[4].set_seconds(5);
  *text = "text";
  *blob = "blob";
  fields._impl_.number_ = 8;
  fields._impl_.real_ = 2.5;
  fields._impl_.flag_ = true;
  fields._impl_.mood_ = hints::CROSS;
}

void fill_after_clearing(hints::Holder& holder) {
  fill(*holder.mutable_fields(), true);
  auto* value = holder.mutable_wrapper()->mutable_value();
  auto* paths = holder.mutable_mask()->mutable_paths();
  auto* members = holder.mutable_object()->mutable_fields();
  auto* values = holder.mutable_list()->mutable_values();
  auto* payload = holder.mutable_any()->mutable_value();
  holder.mutable_wrapper()->Clear();
  holder.mutable_mask()->Clear();
  holder.mutable_object()->Clear();
  holder.mutable_list()->Clear();
  holder.mutable_any()->Clear();
  *value = "wrapped";
  *paths->Add() = "id";
  (*members)["key"].set_bool_value(true);
  values->Add()->set_number_value(1);
  holder.mutable_any()->set_type_url("type.googleapis.com/hints.Fields");
  *payload = "\x08\x09";
  holder.mutable_wait()->_impl_.seconds_ = 6;
}

}  // namespace

int main() {
  hints::Fields healthy;
  hints::Fields stale;
  hints::Holder holder;
  fill(healthy, false);
  fill(stale, true);
  fill_after_clearing(holder);
  fixture::stop_here();  // Before reflection has had a chance to change anything.
  report("healthy", healthy);
  report("stale", stale);
  report("holder", holder);
}
