// A service that crashes on an unknown SKU. It prints its port, which is on the loopback interface.
// Orders from number 100 on wait for each other, so that six are in flight at the crash.
#include <grpcpp/grpcpp.h>

#include <condition_variable>
#include <cstdio>
#include <map>
#include <mutex>
#include <string>

#include "checkout.grpc.pb.h"

namespace {

constexpr int kFirstSlowOrder = 100;
constexpr int kInFlight = 6;

struct Price {
  int cents = 0;
};

[[gnu::noinline]] const Price* find_price(const std::string& sku) {
  static const std::map<std::string, Price> kPrices{{"A-1", {250}}, {"B-2", {1200}}, {"C-3", {99}}};
  const auto found = kPrices.find(sku);
  return found == kPrices.end() ? nullptr : &found->second;
}

[[gnu::noinline]] std::int64_t total_of(const shop::Order& order) {
  std::int64_t total = 0;
  for (const shop::Item& item : order.items()) total += std::int64_t{item.quantity()} * find_price(item.sku())->cents;
  return total;
}

class Checkout final : public shop::Checkout::Service {
  grpc::Status Place(grpc::ServerContext* /*context*/, const shop::Order* order, shop::Receipt* receipt) override {
    const bool is_slow = order->id() >= kFirstSlowOrder;
    std::unique_lock lock(mutex_);
    arrived_ += is_slow ? 1 : 0;
    changed_.notify_all();
    changed_.wait(lock, [&] { return !is_slow || arrived_ == kInFlight; });
    receipt->set_total(total_of(*order));
    changed_.wait(lock, [&] { return !is_slow; });  // For a payment that never comes.
    return grpc::Status::OK;
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  int arrived_ = 0;
};

}  // namespace

int main() {
  Checkout checkout;
  int port = 0;
  grpc::ServerBuilder builder;
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port).RegisterService(&checkout);
  const auto server = builder.BuildAndStart();
  std::printf("port %d\n", port);
  std::fflush(stdout);
  server->Wait();
}
