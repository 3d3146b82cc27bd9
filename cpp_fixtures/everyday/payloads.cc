// One message's bytes in each kind of holder, lists to choose from, and protobuf's descriptors.
#include <google/protobuf/descriptor.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "../fixture.h"
#include "payloads.pb.h"

struct Packet {
  std::uint8_t room[64];
  const char* start;
  int length;
  std::vector<std::uint8_t> body;
};

int main() {
  post::Letter letter;
  letter.set_id(0);  // So its encoding holds a zero byte.
  letter.set_text("a text too long to lie inside a string");
  const std::string text = letter.SerializeAsString();
  const std::vector<std::uint8_t> vector(text.begin(), text.end());
  const auto* const first_byte = reinterpret_cast<const std::byte*>(text.data());
  const std::vector<std::byte> of_bytes(first_byte, first_byte + text.size());
  const auto owned = std::make_unique<std::string>(text);
  [[maybe_unused]] const std::string_view view = text;
  [[maybe_unused]] const char* pointer = text.data();
  [[maybe_unused]] const void* untyped = text.data();
  [[maybe_unused]] const std::size_t size = text.size();
  std::array<char, 42> array{};
  std::copy(text.begin(), text.end(), array.begin());
  Packet packet{{}, text.data(), static_cast<int>(text.size()), vector};
  std::copy(text.begin(), text.end(), packet.room);
  const std::vector<int> numbers{1, 2};

  post::Bag bag;
  bag.set_sealed(text);
  bag.add_loose(text);
  bag.add_loose(text.substr(0, 10));
  for (int id = 0; id < 5; ++id) {
    post::Letter& added = *bag.add_letters();
    added.set_id(id);
    added.set_text("letter " + std::to_string(id));
    for (int n = 0; n < id; ++n) added.add_stamps(10 * id + n);
    if (id % 2 == 1) added.mutable_reply()->set_id(-id);
  }
  (*bag.mutable_by_town())["Oslo"] = bag.letters(1);
  (*bag.mutable_by_town())["Bern"] = bag.letters(2);
  post::Bag edited = bag;
  edited.add_letters()->set_text("new");
  for (int n = 5; n > 1; --n) edited.mutable_letters()->SwapElements(n, n - 1);
  edited.mutable_letters(2)->set_text("changed");
  edited.mutable_by_town()->erase("Bern");
  const std::vector<post::Letter> copies(bag.letters().begin(), bag.letters().begin() + 3);
  std::vector<std::unique_ptr<post::Letter>> holders(2);
  holders[1] = std::make_unique<post::Letter>(letter);
  [[maybe_unused]] const int two = 2;

  [[maybe_unused]] const auto* descriptor = post::Bag::descriptor();
  [[maybe_unused]] const auto* letters = descriptor->FindFieldByName("letters");
  [[maybe_unused]] const auto* sealed = descriptor->FindFieldByName("sealed");
  [[maybe_unused]] const auto* speed = post::Letter::descriptor()->FindFieldByName("speed");
  [[maybe_unused]] const auto* enumeration = speed->enum_type();
  [[maybe_unused]] const auto* enumerator = enumeration->value(1);
  [[maybe_unused]] const auto* oneof = descriptor->oneof_decl(0);
  [[maybe_unused]] const auto* file = descriptor->file();
  [[maybe_unused]] const auto* service = file->service(0);
  [[maybe_unused]] const auto* method = service->method(0);
  fixture::report_text("letters", std::string(letters->message_type()->full_name()));
  fixture::report_text("text", text);
  fixture::stop_here();
}
