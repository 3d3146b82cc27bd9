// What the manual's examples look at. The argument names the scene to stop in.
#include <google/protobuf/text_format.h>
#include <onnx/onnx-ml.pb.h>

#include <cstdlib>
#include <map>
#include <memory>
#include <string>

#include "../fixture.h"
#include "bank.pb.h"
#include "shop.pb.h"

namespace {

template <typename Message>
Message parsed(const std::string& text) {
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message)) std::abort();
  return message;
}

void printing() {
  auto order = parsed<shop::Order>(
      "id: 7 items { sku: 'A-1' price { units: 10 } } tags { key: 'eu' value: 3 } ttl { seconds: 30 } fee {}");
  auto account = parsed<bank::Account>("name: 'Grace' balance: 5");
  fixture::stop_here();
  account.set_balance(12);
}

void commands() {
  auto order = parsed<shop::Order>(
      "items { sku: 'A-1' quantity: 2 } items { sku: 'B-2' quantity: 1 } tags { key: 'eu' value: 3 } "
      "customer { name: 'Ada' }");
  order.set_coupon(parsed<shop::Coupon>("code: 'SPRING' percent: 15").SerializeAsString());
  [[maybe_unused]] const char* data = order.coupon().data();
  fixture::stop_here();
  order.mutable_customer()->set_name("Grace");
}

void staleness() {
  const auto tx = parsed<bank::Tx>("op { amount: 5 }");
  bank::Tx* stale = ::new (std::allocator<bank::Tx>().allocate(1)) bank::Tx();
  std::destroy_at(stale);
  fixture::stop_here();
  std::allocator<bank::Tx>().deallocate(stale, 1);
}

void undecodable() {
  const auto order = parsed<shop::Order>("id: 7 note: 'fragile'");
  fixture::stop_here();
}

// NOLINTNEXTLINE(readability-identifier-naming): the manual's name for it
void Run([[maybe_unused]] const onnx::NodeProto& node) {}

void accessors() {
  const auto graph = parsed<onnx::GraphProto>(
      "node { op_type: 'Pad' } node { op_type: 'Conv' } node { op_type: 'Relu' } node { name: 'pool1' op_type: 'Max' "
      "}");
  const auto paid = parsed<shop::Order>("card: '4242' items {} items {} items {}");
  [[maybe_unused]] const shop::Order* order = &paid;
  fixture::stop_here();
  for (const onnx::NodeProto& node : graph.node()) Run(node);
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (*)()> scenes{{"printing", printing},
                                                 {"commands", commands},
                                                 {"staleness", staleness},
                                                 {"undecodable", undecodable},
                                                 {"accessors", accessors}};
  const auto scene = scenes.find(argc == 2 ? argv[1] : "");
  if (scene == scenes.end()) return 2;
  scene->second();
}
