// heap MEGABYTES TYPES MESSAGES: spreads messages of so many types through a heap of random numbers and pointers.
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "fixture.h"
#include "many.pb.h"

int main(int /*argc*/, char** argv) {
  constexpr std::size_t kBlockWords = 8192;
  const std::size_t blocks = std::stoul(argv[1]) * 16;
  const std::size_t types = std::stoul(argv[2]);
  const std::size_t messages = std::stoul(argv[3]);
  const auto* file = many::M999::descriptor()->file();
  std::mt19937_64 random(1);  // NOLINT(cert-msc51-cpp): the same heap each time.
  std::vector<std::vector<std::uint64_t>> heap;
  std::vector<google::protobuf::Message*> made;
  while (heap.size() < blocks) {
    auto& block = heap.emplace_back(kBlockWords);
    const auto address = reinterpret_cast<std::uintptr_t>(block.data());
    for (std::size_t n = 0; n < kBlockWords; ++n) block[n] = n % 2 == 0 ? random() : address + (8 * n);
    while (made.size() * blocks < messages * heap.size()) {
      const auto* type = file->message_type(file->message_type_count() - 1 - static_cast<int>(made.size() % types));
      auto* message = google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New();
      message->ParseFromString("\x08\x07\x12\x04name");
      made.push_back(message);
    }
  }
  fixture::stop_here();
}
