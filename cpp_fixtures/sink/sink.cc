// Holds random and awkward messages of the kitchen-sink schemas.
//   sink                      full runtime: stops with the messages at hand
//   sink REPORTS SAVED        full runtime: judges (see judge.h)
//   sink REPORTS              lite runtime, which cannot reflect: takes the random contents from the full one's reports
#include <google/protobuf/arena.h>

#include <string>
#include <vector>

#include "awkward.h"
#include "exhibits.h"

#if GOOGLE_PROTOBUF_VERSION >= 5027000
#include "editions.pb.h"
#endif
#if GOOGLE_PROTOBUF_VERSION >= 7036000
#include "remarks2026.pb.h"
#endif
#ifndef FIXTURE_LITE
#include <google/protobuf/descriptor.pb.h>

#include "judge.h"
#include "known.pb.h"
#include "random_fill.h"
#endif

namespace {

using google::protobuf::MessageLite;

constexpr int kCrowdSize = 300;

class Filler {
 public:
  explicit Filler(fixture::Exhibits& exhibits) : exhibits_(exhibits) {}

#ifdef FIXTURE_LITE
  void use_contents(const std::string& path) { contents_ = fixture::read_reports(path); }

  void fill(const std::string& expression, MessageLite& message) {
    fixture::parse_report(contents_, expression, message);
    exhibits_.add(expression, message);
  }
#else
  void fill(const std::string& expression, google::protobuf::Message& message) {
    fixture::RandomFiller(++seed_).fill(message);
    exhibits_.add(expression, message);
  }
#endif

  // On the heap and on an arena, each filled in place and by parsing, with contents of its own.
  template <typename Message>
  void fill_each_way(const std::string& name, const MessageLite* (&slots)[4]) {
    for (int index = 0; index < 4; ++index) {
      auto* message = static_cast<Message*>(Message::default_instance().New(index % 2 == 0 ? nullptr : &arena_));
      slots[index] = message;
      fill(name + "[" + std::to_string(index) + "]", *message);
      if (index >= 2) fixture::require(message->ParsePartialFromString(message->SerializePartialAsString()), "parse");
    }
  }

 private:
  fixture::Exhibits& exhibits_;
  google::protobuf::Arena arena_;
#ifdef FIXTURE_LITE
  std::vector<fixture::Report> contents_;
#else
  unsigned seed_ = 0;
#endif
};

// Each of the extensions 1 to kCrowdSize, which are varints, holds its own number.
std::string crowd_bytes() {
  std::string bytes;
  for (int number = 1; number <= kCrowdSize; ++number) {
    for (int value : {number << 3, number}) {
      for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
      bytes += static_cast<char>(value);
    }
  }
  return bytes;
}

}  // namespace

// A message on the stack, and four more reached through base pointers.
#define RANDOM(Type, name)           \
  Type name;                         \
  filler.fill(#name, name);          \
  const MessageLite* name##_ways[4]; \
  filler.fill_each_way<Type>(#name "_ways", name##_ways)

#define AWKWARD(Type, name, prepare) \
  Type name;                         \
  (prepare)(name);                   \
  exhibits.add(#name, name)

int main(int argc, char** argv) {
  fixture::Exhibits exhibits;
  Filler filler(exhibits);
#ifdef FIXTURE_LITE
  fixture::require(argc == 2, "get the full runtime's reports");
  filler.use_contents(argv[1]);
#else
  if (argc == 3) return fixture::judge(argv[1], argv[2]);
#endif

  RANDOM(sink::Sink, proto2);
  RANDOM(sink::Maps, maps);
  RANDOM(sink::Cords, cords);
  RANDOM(sink3::Sink, proto3);
#if GOOGLE_PROTOBUF_VERSION >= 5027000
  RANDOM(sink2023::Sink, editions);
#endif
#if GOOGLE_PROTOBUF_VERSION >= 7036000
  RANDOM(moved::here::Sink, edition2026);
#endif

  AWKWARD(sink::Sink, untouched, [](auto&) {});
  AWKWARD(sink::Empty, no_fields, [](auto&) {});
  AWKWARD(sink::Empty, only_unknown, [](auto& message) {
    fixture::require(message.ParseFromString("\x0b\x13\x18\x01\x14\x0c\x22\x02\xffz"), "parse nested groups");
  });
  AWKWARD(sink::Sink, assorted, fixture::set_assorted);
  AWKWARD(sink::Sink, cleared_fields, fixture::clear_one_by_one);
  AWKWARD(sink::Sink, cleared_whole, [](auto& message) {
    fixture::set_assorted(message);
    message.Clear();
  });
  AWKWARD(sink::Sink, defaults, fixture::set_to_defaults);
  AWKWARD(sink3::Sink, hints, fixture::touch_without_values);
  AWKWARD(sink::Crowd, crowd, [](auto& message) { fixture::require(message.ParseFromString(crowd_bytes()), "parse"); });
#if GOOGLE_PROTOBUF_VERSION < 6030000
  AWKWARD(sink::Maps, tree_bucket, fixture::collide_keys);
#endif
#if GOOGLE_PROTOBUF_VERSION >= 4023000
  AWKWARD(sink::Cords, short_cords, fixture::set_short_cords);
  AWKWARD(sink::Cords, chunked_cords, fixture::set_chunked_cords);
#endif

#ifndef FIXTURE_LITE
  AWKWARD(sink::Maps, stale_table, fixture::edit_through_reflection);
  AWKWARD(sink::Maps, stale_mirror, fixture::edit_after_reflection);
  RANDOM(known::Known, well_known);
#if GOOGLE_PROTOBUF_VERSION >= 4022000  // Until then the JSON printer refuses these.
  AWKWARD(known::Known, other_prefixes, [&](auto& message) {
    for (const std::string prefix : {"example.com/", "example.com/types/v%31/", "type.googleprod.com/"}) {
      auto* any = message.add_anys();
      any->set_type_url(prefix + "annex.Leaf");
      any->set_value(assorted.GetExtension(annex::Leaf::scoped).SerializeAsString());
    }
  });
#endif
  RANDOM(google::protobuf::FileDescriptorSet, descriptors);
  AWKWARD(google::protobuf::FileDescriptorSet, real_descriptors, [](auto& message) {
    sink::Sink::descriptor()->file()->CopyTo(message.add_file());
    google::protobuf::Value::descriptor()->file()->CopyTo(message.add_file());
  });
#endif

  const fixture::Reporter reporter(exhibits);
  fixture::stop_here();
}
