// Pointers to messages that are no longer there, beside one that is.
#include <cstring>
#include <new>

#include "../fixture.h"
#include "parcel.pb.h"

namespace {

post::Label* fill(post::Label* label) {
  label->set_city("Oslo");
  label->set_fragile(true);
  return label;
}

}  // namespace

// NOLINTBEGIN(clang-analyzer-*,bugprone-undefined-memory-manipulation): the stale pointers are the subject.
int main() {
  const post::Label* alive = fill(new post::Label);
  post::Label* destroyed = fill(new post::Label);
  const google::protobuf::MessageLite* base = destroyed;
  post::Label* overwritten = fill(new post::Label);
  post::Label* freed = fill(new post::Label);
  auto* holder = new post::Parcel;
  holder->set_weight(1250);
  fill(holder->mutable_label());
  auto* list = new post::Parcel;
  fill(list->add_earlier());
  const auto* foreign = reinterpret_cast<const post::Label*>(list);

  destroyed->~Label();
  holder->mutable_label()->~Label();
  list->mutable_earlier(0)->~Label();
  std::memset(static_cast<void*>(overwritten), 0, sizeof(void*));
  delete freed;
  fixture::stop_here();
  return alive == nullptr || base == nullptr || foreign == nullptr ? 1 : 0;
}
// NOLINTEND(clang-analyzer-*,bugprone-undefined-memory-manipulation)
