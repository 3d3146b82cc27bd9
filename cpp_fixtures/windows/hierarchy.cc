#include "hierarchy.h"

namespace fixture {
[[gnu::noinline]] void stop_here() { __builtin_debugtrap(); }  // fixture.h needs a library.
}  // namespace fixture

namespace {
struct Stray : farm::Dog {
  int fleas = 14;
};
}  // namespace

int main() {
  farm::Dog dog;
  farm::Duck duck;
  duck.legs = 2;
  farm::Sheep sheep;
  farm::Cow cow;
  farm::Fence fence;
  farm::Barn::Cat cat;
  farm::Herd<farm::Dog, 13> herd;
  Stray stray;
  long long rubbish[4] = {0x1234, 1, 2, 3};
  auto* garbage = reinterpret_cast<farm::Animal*>(rubbish);
  auto* unrelated = reinterpret_cast<farm::Animal*>(&cat);
  const farm::Farm held{&dog,   &dog, &duck, &duck, &duck,  &sheep,  &sheep,   &cow,
                        &fence, &cat, &herd, &herd, &stray, garbage, unrelated};
  fixture::stop_here();
  return held.cow->milk - 10;
}
