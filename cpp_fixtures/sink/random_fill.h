// Fills any message with seeded random values, through reflection.
#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>
#include <google/protobuf/stubs/common.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/unknown_field_set.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace fixture {

class RandomFiller {
  using Message = google::protobuf::Message;
  using Field = google::protobuf::FieldDescriptor;

 public:
  explicit RandomFiller(unsigned seed) : random_(seed) {}

  // Two fields in three are set at the top, and fewer further down, which ends recursive schemas.
  void fill(Message& message, int depth = 0) {
    if (fill_constrained(message, depth)) return;
    for (const Field* field : fields_of(message)) {
      const bool chosen = depth == 0 ? below(3) != 0 : depth < kMaxDepth && below(sparseness(message, depth)) == 0;
      if (!chosen && !field->is_required()) continue;
      if (field->is_map()) {
        fill_map(message, field, depth);
      } else {
        for (int count = field->is_repeated() ? list_length(field) : 1; count > 0; --count) put(message, field, depth);
      }
    }
    const bool has_special_json = file_of(message) != "google/protobuf/descriptor.proto" && is_google_type(message);
    if (!has_special_json && below(depth == 0 ? 2 : 8) == 0) {
      add_unknown(*message.GetReflection()->MutableUnknownFields(&message), 2);
    }
  }

 private:
  static constexpr int kMaxDepth = 4;

  static std::string file_of(const Message& message) { return std::string(message.GetDescriptor()->file()->name()); }
  static bool is_google_type(const Message& message) { return file_of(message).rfind("google/", 0) == 0; }
  static int sparseness(const Message& message, int depth) {
    return 1 + depth * (1 + message.GetDescriptor()->field_count() / 8) / 2;
  }

  static std::vector<const Field*> fields_of(const Message& message) {
    const auto* type = message.GetDescriptor();
    std::vector<const Field*> fields;
    if (!is_google_type(message)) type->file()->pool()->FindAllExtensions(type, &fields);
    for (int index = 0; index < type->field_count(); ++index) fields.push_back(type->field(index));
    std::sort(fields.begin(), fields.end(), [](auto* left, auto* right) { return left->number() < right->number(); });
    return fields;
  }

  int below(int limit) { return static_cast<int>(random_() % limit); }

  // Short lists are stored inline by some releases, so both sides of that limit are drawn.
  int list_length(const Field* field) { return 1 + below(field->message_type() || below(4) != 0 ? 3 : 10); }

  template <typename Integer>
  Integer integer() {
    using Limits = std::numeric_limits<Integer>;
    const Integer edges[] = {0, 1, static_cast<Integer>(-1), Limits::min(), Limits::max()};
    if (below(3) == 0) return edges[below(5)];
    const int shift = below(64);
    return static_cast<Integer>(random_() >> shift);
  }

  template <typename Real>
  Real real() {
    using Limits = std::numeric_limits<Real>;
    // Before 3.19, protobuf itself takes a negative zero for an unset proto3 field.
    const Real zero = GOOGLE_PROTOBUF_VERSION < 3019000 ? 0.0 : -0.0;
    const Real edges[] = {0,           zero,          Real(0.1),           Limits::infinity(), -Limits::infinity(),
                          Real(1e-30), Limits::max(), Limits::quiet_NaN(), Real(123456789)};
    if (below(2) == 0) return edges[below(9)];
    const uint64_t bits = random_();
    Real value;
    std::memcpy(&value, &bits, sizeof value);
    // dbgviz saves a signalling float as a quiet one. Arithmetic quiets it here, and keeps its payload.
    return sizeof value == 4 && std::isnan(value) ? value + value : value;
  }

  std::string text(bool binary) {
    const char* const pieces[] = {"a", "Z", "7", " ", "\"", "'", "\\", "\n", "\x01", "<", "é", "日本", "😀", "word"};
    std::string result;
    for (int count = below(below(3) == 0 ? 20 : 4); count > 0; --count) {
      result += binary ? std::string(1, static_cast<char>(below(256))) : pieces[below(14)];
    }
    return result;
  }

  int enum_number(const Field* field) {
    const auto* type = field->enum_type();
    if (type->full_name() == "sink3.Mood" && below(3) == 0) return 77;  // An open enum keeps unnamed numbers.
    return type->value(below(type->value_count()))->number();
  }

  // Sets a singular field, or adds to a repeated one.
  void put(Message& message, const Field* field, int depth) {
    using Reflection = google::protobuf::Reflection;
    const Reflection* reflection = message.GetReflection();
    const auto store = [&](auto set, auto add, auto value) {
      (reflection->*(field->is_repeated() ? add : set))(&message, field, value);
    };
    switch (field->cpp_type()) {
      case Field::CPPTYPE_INT32:
        return store(&Reflection::SetInt32, &Reflection::AddInt32, integer<int32_t>());
      case Field::CPPTYPE_INT64:
        return store(&Reflection::SetInt64, &Reflection::AddInt64, integer<int64_t>());
      case Field::CPPTYPE_UINT32:
        return store(&Reflection::SetUInt32, &Reflection::AddUInt32, integer<uint32_t>());
      case Field::CPPTYPE_UINT64:
        return store(&Reflection::SetUInt64, &Reflection::AddUInt64, integer<uint64_t>());
      case Field::CPPTYPE_FLOAT:
        return store(&Reflection::SetFloat, &Reflection::AddFloat, real<float>());
      case Field::CPPTYPE_DOUBLE:
        return store(&Reflection::SetDouble, &Reflection::AddDouble, real<double>());
      case Field::CPPTYPE_BOOL:
        return store(&Reflection::SetBool, &Reflection::AddBool, below(2) == 0);
      case Field::CPPTYPE_ENUM:
        return store(&Reflection::SetEnumValue, &Reflection::AddEnumValue, enum_number(field));
      case Field::CPPTYPE_STRING: {
        const std::string value = text(field->type() == Field::TYPE_BYTES);
        return field->is_repeated() ? reflection->AddString(&message, field, value)
                                    : reflection->SetString(&message, field, value);
      }
      case Field::CPPTYPE_MESSAGE:
        return fill(field->is_repeated() ? *reflection->AddMessage(&message, field)
                                         : *reflection->MutableMessage(&message, field),
                    depth + 1);
    }
  }

  void fill_map(Message& message, const Field* field, int depth) {
    std::set<std::string> keys;
    for (int count = 1 + below(depth == 0 ? 9 : 2); count > 0; --count) {
      Message& entry = *message.GetReflection()->AddMessage(&message, field);
      put(entry, field->message_type()->field(0), depth);
      std::string key;
      google::protobuf::TextFormat::PrintFieldValueToString(entry, field->message_type()->field(0), -1, &key);
      if (keys.insert(key).second) {
        put(entry, field->message_type()->field(1), depth);
      } else {
        message.GetReflection()->RemoveLast(&message, field);
      }
    }
  }

  void add_unknown(google::protobuf::UnknownFieldSet& fields, int levels) {
    fields.AddFixed64(5003, integer<uint64_t>());
    fields.AddVarint(5000, integer<uint64_t>());
    if (below(2) == 0) fields.AddFixed32(5001, integer<uint32_t>());
    if (below(2) == 0) fields.AddLengthDelimited(5002, below(2) == 0 ? "\xff plain" : "\x08\x05");
    if (levels > 0) add_unknown(*fields.AddGroup(5004), below(levels + 1) == 0 ? 0 : levels - 1);
  }

  // The well-known types whose values JSON restricts.
  bool fill_constrained(Message& message, int depth) {
    const auto* type = message.GetDescriptor();
    const auto* reflection = message.GetReflection();
    const std::string name(type->full_name());
    if (name == "google.protobuf.Timestamp" || name == "google.protobuf.Duration") {
      const int sign = below(2) == 0 ? 1 : -1;
      const int units[] = {0, 1, 1000, 1000000};
      const int nanos = units[below(4)];
      reflection->SetInt64(&message, type->field(0), int64_t{sign} * below(2000000000));
      reflection->SetInt32(&message, type->field(1), (type->name() == "Duration" ? sign : 1) * nanos * below(1000));
    } else if (name == "google.protobuf.FieldMask") {
      for (const char* path : {"one_int32", "next.one_bool"}) reflection->AddString(&message, type->field(0), path);
    } else if (name == "google.protobuf.Value") {
      const Field* kind = type->field(below(depth < kMaxDepth ? 6 : 4));
      if (kind->type() == Field::TYPE_DOUBLE) {
        reflection->SetDouble(&message, kind, below(1000) / 8.0);
      } else {
        put(message, kind, depth);
      }
    } else if (name == "google.protobuf.Any") {
      const std::string packed = below(3) == 0 ? "google.protobuf.Duration" : "annex.Leaf";
      const auto* packed_type = type->file()->pool()->FindMessageTypeByName(packed);
      const std::unique_ptr<Message> content(reflection->GetMessageFactory()->GetPrototype(packed_type)->New());
      fill(*content, 1);
      reflection->SetString(&message, type->field(0), "type.googleapis.com/" + packed);
      reflection->SetString(&message, type->field(1), content->SerializePartialAsString());
    } else {
      return false;
    }
    return true;
  }

  std::mt19937_64 random_;
};

}  // namespace fixture
