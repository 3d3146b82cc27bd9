// Seeded pairs of messages with what MessageDifferencer says of each, and their encodings, whole and damaged.
#include <google/protobuf/util/field_comparator.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>

#include <array>
#include <string>
#include <vector>

#include "fixture.h"
#include "known.pb.h"
#include "proto2.pb.h"
#include "proto3.pb.h"
#include "random_fill.h"

namespace {

using google::protobuf::Message;
using Differencer = google::protobuf::util::MessageDifferencer;
using Field = google::protobuf::FieldDescriptor;
using Path = std::vector<Differencer::SpecificField>;

constexpr int kPairs = 160;

// A string key is written in hexadecimal.
std::string key_of(const Message& entry) {
  const Field* key = entry.GetDescriptor()->field(0);
  std::string text;
  if (key->type() != Field::TYPE_STRING) {
    google::protobuf::TextFormat::PrintFieldValueToString(entry, key, -1, &text);
    return text;
  }
  for (const unsigned char byte : entry.GetReflection()->GetString(entry, key))
    text += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  return "x" + text;
}

// Writes each path on a line, as dbgviz spells it.
class Paths : public Differencer::Reporter {
 public:
  std::string lines;

  void ReportAdded(const Message& /*left*/, const Message& /*right*/, const Path& path) override { add(path, true); }
  void ReportDeleted(const Message& /*left*/, const Message& /*right*/, const Path& path) override { add(path, false); }
  void ReportModified(const Message& /*left*/, const Message& /*right*/, const Path& path) override {
    const auto& last = path.back();
    const bool is_whole = last.field != nullptr ? last.field->message_type() != nullptr
                                                : last.unknown_field_type == google::protobuf::UnknownField::TYPE_GROUP;
    // A message's parts have been reported already, unless it is an Any that holds another type.
    if (!is_whole || lines.find(line_of(path, false)) == std::string::npos) add(path, false);
  }

 private:
  void add(const Path& path, bool is_added) { lines += line_of(path, is_added) + "\n"; }

  static std::string line_of(const Path& path, bool is_added) {
    std::string line;
    const google::protobuf::Descriptor* declared = nullptr;
    for (const auto& step : path) {
      const Field* field = step.field;
      const bool is_in_any = declared != nullptr && declared->full_name() == "google.protobuf.Any";
      if (is_in_any && (field == nullptr || field->containing_type() != declared)) line += ".unpacked";
      if (field == nullptr) {
        line += "[unknown]." + std::to_string(step.unknown_field_number);
        break;
      }
      declared = field->message_type();
      if (field->containing_type()->options().map_entry()) continue;
      line += field->is_extension() ? "[" + std::string(field->full_name()) + "]" : "." + std::string(field->name());
      if (field->is_map()) {
        line += "[" + key_of(step.map_entry1 != nullptr ? *step.map_entry1 : *step.map_entry2) + "]";
      } else if (field->is_repeated()) {
        line += "[" + std::to_string(is_added && &step == &path.back() ? step.new_index : step.index) + "]";
      }
    }
    return line;
  }
};

class Editor {
 public:
  explicit Editor(unsigned seed) : filler_(seed) {}

  // One change, at some depth. With `shifts` it inserts or removes an element, and otherwise no element moves.
  void edit(Message& message, bool shifts) {
    const auto* reflection = message.GetReflection();
    const auto fields = fixture::RandomFiller::fields_of(message);
    for (int tries = 0; tries < 50 && !fields.empty(); ++tries) {
      const Field* field = fields[below(static_cast<int>(fields.size()))];
      const int size = field->is_repeated() ? reflection->FieldSize(message, field) : 0;
      const bool is_plain = field->message_type() != nullptr && !field->is_map() &&
                            field->message_type()->file()->package() != "google.protobuf";
      if (is_plain && below(2) == 0 && (field->is_repeated() ? size > 0 : reflection->HasField(message, field))) {
        edit(field->is_repeated() ? *reflection->MutableRepeatedMessage(&message, field, below(size))
                                  : *reflection->MutableMessage(&message, field),
             shifts);
        return;
      }
      if (shifts ? size > 0 && !field->is_map() : size > 0 || !field->is_repeated()) {
        field->is_repeated() ? edit_list(message, field, size, shifts) : edit_single(message, field);
        return;
      }
    }
  }

  std::string damaged(std::string bytes) {
    const int place = below(static_cast<int>(bytes.size()) + 1);
    if (below(3) == 0 || place == static_cast<int>(bytes.size())) return bytes.substr(0, place);
    bytes[place] = static_cast<char>(below(256));
    return bytes;
  }

 private:
  int below(int limit) { return filler_.below(limit); }

  void edit_single(Message& message, const Field* field) {
    const int choice = below(8);
    if (choice == 0) message.GetReflection()->MutableUnknownFields(&message)->AddVarint(5000 + below(2), below(9));
    message.GetReflection()->ClearField(&message, field);
    if (choice > 2) filler_.put(message, field, 2);
  }

  void edit_list(Message& message, const Field* field, int size, bool shifts) {
    const auto* reflection = message.GetReflection();
    const int place = below(size);
    if (field->is_map()) {
      Message& entry = *reflection->MutableRepeatedMessage(&message, field, place);
      entry.GetReflection()->ClearField(&entry, field->message_type()->field(1));
      filler_.put(entry, field->message_type()->field(1), 2);
      if (below(2) == 0) reflection->RemoveLast(&message, field);
    } else if (!shifts) {
      filler_.put(message, field, 2);
      reflection->SwapElements(&message, field, place, size);
      reflection->RemoveLast(&message, field);
    } else if (below(2) == 0) {
      filler_.put(message, field, 2);
      for (int n = size; n > place; --n) reflection->SwapElements(&message, field, n, n - 1);
    } else {
      for (int n = place; n + 1 < size; ++n) reflection->SwapElements(&message, field, n, n + 1);
      reflection->RemoveLast(&message, field);
    }
  }

  fixture::RandomFiller filler_;
};

std::string paths_between(const Message& left, const Message& right, bool shifts) {
  google::protobuf::util::DefaultFieldComparator numbers;
  numbers.set_treat_nan_as_equal(true);
  Paths paths;
  Differencer differencer;
  differencer.set_field_comparator(&numbers);
  differencer.set_repeated_field_comparison(shifts ? Differencer::AS_SMART_LIST : Differencer::AS_LIST);
  differencer.ReportDifferencesTo(&paths);
  differencer.Compare(left, right);
  return paths.lines;
}

}  // namespace

int main() {
  const std::array<const Message*, 4> kinds{&sink::Sink::default_instance(), &sink3::Sink::default_instance(),
                                            &sink::Maps::default_instance(), &known::Known::default_instance()};
  Message* left[kPairs];
  Message* right[kPairs];
  std::string encoded[kPairs];
  std::string damaged[kPairs];
  for (int n = 0; n < kPairs; ++n) {
    const std::string name = std::to_string(n);
    left[n] = kinds[n % kinds.size()]->New();
    right[n] = left[n]->New();
    fixture::RandomFiller(n).fill(*left[n]);
    encoded[n] = left[n]->SerializePartialAsString();
    right[n]->ParsePartialFromString(encoded[n]);
    Editor editor(n);
    const bool shifts = n % 3 == 0;
    for (int edits = n % 5 == 0 ? 0 : shifts ? 1 : n % 5; edits > 0; --edits) editor.edit(*right[n], shifts);
    damaged[n] = editor.damaged(encoded[n]);
    std::string text;
    std::string json;
    google::protobuf::TextFormat::PrintToString(*right[n], &text);
    static_cast<void>(google::protobuf::util::MessageToJsonString(*right[n], &json));
    fixture::report_bytes("encoded " + name, std::string(left[n]->GetTypeName()), encoded[n]);
    fixture::report_text("damaged " + name, damaged[n]);
    fixture::report_text("paths " + name, paths_between(*left[n], *right[n], shifts));
    fixture::report_text("binpb " + name, right[n]->SerializePartialAsString());
    fixture::report_text("txtpb " + name, text);
    fixture::report_text("json " + name, json);
  }
  std::fflush(stdout);  // The order of a map differs from one process to the next.
  fixture::stop_here();
}
