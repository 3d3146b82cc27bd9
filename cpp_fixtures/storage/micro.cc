// A MicroString in each of its forms: inside the word, in a small block, in a large one, and in a std::string.
#include <string>

#include "fixture.h"

#if __has_include("micro.pb.h")  // It needs editions.
#include "micro.pb.h"

namespace {

void fill(micro::Strings& strings) {
  strings.set_preset("changed");
  strings.clear_preset();
  for (const int size : {0, 1, 7, 8, 100, 254, 255, 256, 1000}) {
    std::string content;
    for (int at = 0; at < size; ++at) content += static_cast<char>('a' + (at % 26));
    micro::Strings& more = *strings.add_more();
    more.set_text(content);
    more.set_blob(std::string(size, '\xfe'));
    more.set_chosen(content);
  }
  micro::Strings& shrunk = *strings.add_more();
  shrunk.set_text("a text that needs a block of its own");
  shrunk.set_text("less");
}

}  // namespace

int main() {
  micro::Strings on_heap;
  google::protobuf::Arena arena;
  micro::Strings& on_arena = *on_heap.New(&arena);
  fill(on_heap);
  fill(on_arena);
  fixture::report_message("on_heap", on_heap);
  fixture::report_message("on_arena", on_arena);
  fixture::stop_here();
}
#endif
