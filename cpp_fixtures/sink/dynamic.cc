// Holds random DynamicMessages of the kitchen-sink schemas, for which it has no generated code.
//   dynamic DESCRIPTORS    stops with the messages at hand; sink.cc judges them
#include <google/protobuf/arena.h>
#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/map_field.h>

#include <fstream>
#include <string>
#include <vector>

#include "exhibits.h"
#include "random_fill.h"

namespace {

using google::protobuf::Message;

// Reflection fills a map as a list of entries. Iterating over it moves them to its table.
void use_tables(Message& message) {
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  for (const auto* field : fields) {
    if (field->is_map()) message.GetReflection()->MapBegin(&message, field);
  }
}

}  // namespace

int main(int argc, char** argv) {
  google::protobuf::FileDescriptorSet files;
  std::ifstream input(argc == 2 ? argv[1] : "", std::ios::binary);
  fixture::require(input && files.ParseFromIstream(&input), "read the descriptors");
  google::protobuf::DescriptorPool pool;
  for (const auto& file : files.file()) fixture::require(pool.BuildFile(file) != nullptr, "build " + file.name());
  google::protobuf::DynamicMessageFactory factory(&pool);
  google::protobuf::Arena arena;

  // Of each type there are three: one filled on the heap, one parsed on an arena, and one with its maps in tables.
  fixture::Exhibits exhibits;
  const Message* messages[18] = {};
  int count = 0;
  for (const char* name : {"sink.Sink", "sink.Maps", "sink.Cords", "sink3.Sink", "known.Known", "sink2023.Sink"}) {
    const auto* type = pool.FindMessageTypeByName(name);
    // From release 23 to 26, protobuf gives a DynamicMessage's Cord only the room of a pointer, and so breaks it.
    const bool is_broken = GOOGLE_PROTOBUF_VERSION >= 4023000 && GOOGLE_PROTOBUF_VERSION < 5027000 && type != nullptr &&
                           type->name() == "Cords";
    for (int way = 0; type != nullptr && !is_broken && way < 3; ++way) {
      Message* message = factory.GetPrototype(type)->New();
      fixture::RandomFiller(count + 1).fill(*message);
      if (way == 1) {
        const std::string bytes = message->SerializePartialAsString();
        message = message->New(&arena);
        fixture::require(message->ParsePartialFromString(bytes), "parse");
      }
      if (way == 2) use_tables(*message);
      exhibits.add("messages[" + std::to_string(count) + "]", *message);
      messages[count++] = message;
    }
  }
  const Message* untouched = factory.GetPrototype(pool.FindMessageTypeByName("sink.Sink"))->New();
  exhibits.add("untouched", *untouched);
  const Message* no_cords = factory.GetPrototype(pool.FindMessageTypeByName("sink.Cords"))->New();
  exhibits.add("no_cords", *no_cords);

  const fixture::Reporter reporter(exhibits);
  fixture::stop_here();
}
