// gRPC's own classes, in a server's handler that this same program has called on the loopback interface.
#include <grpcpp/grpcpp.h>

#include <chrono>
#include <string>
#include <vector>

#include "../fixture.h"
#include "checkout.grpc.pb.h"

namespace {

constexpr std::chrono::system_clock::time_point kDeadline{std::chrono::milliseconds(4102444800250)};

shop::Order long_order() {
  shop::Order order;
  order.set_customer("Ada");
  for (int n = 0; n < 1500; ++n) order.add_items()->set_quantity(n + 1);
  return order;
}

// More slices than a node of a Cord may have children, some of them empty, and some too long to be inline.
grpc::ByteBuffer in_slices(const std::string& bytes) {
  std::vector<grpc::Slice> slices;
  for (std::size_t at = 0; at < bytes.size(); at += slices.back().size()) {
    const std::size_t size = slices.size() % 100 == 0 ? 40 : slices.size() % 4;
    slices.emplace_back(bytes.data() + at, std::min(size, bytes.size() - at), grpc::Slice::STATIC_SLICE);
  }
  return {slices.data(), slices.size()};
}

class Checkout final : public shop::Checkout::Service {
 public:
  const grpc::ClientContext* finished_call = nullptr;
  const grpc::ClientContext* waiting_call = nullptr;

 private:
  grpc::Status Place(grpc::ServerContext* context, const shop::Order* /*order*/, shop::Receipt* /*receipt*/) override {
    context->AddInitialMetadata("region", "eu");
    context->AddTrailingMetadata("authorization", "Bearer renewed-token");
    context->AddTrailingMetadata("cost", "3");
    if (waiting_call != nullptr) exhibit(context, *waiting_call, *finished_call);
    return {grpc::StatusCode::NOT_FOUND, "no such SKU", "\x08\x05"};
  }

  static void exhibit(const grpc::ServerContext* server, const grpc::ClientContext& client,
                      const grpc::ClientContext& finished) {
    const std::string bytes = long_order().SerializeAsString();
    const grpc::Status fine;
    const grpc::Status failed(grpc::StatusCode::NOT_FOUND, "no such SKU", "\x08\x05");
    const grpc::Slice short_slice(std::string("\x08\x07"));
    const grpc::Slice long_slice(bytes);
    const grpc::ByteBuffer buffer = in_slices(bytes);
    const grpc::ByteBuffer no_buffer;
    const grpc::ByteBuffer empty_buffer(nullptr, 0);
    grpc_slice raw = long_slice.c_slice();
    [[maybe_unused]] const grpc_byte_buffer* compressed =
        grpc_raw_compressed_byte_buffer_create(&raw, 1, GRPC_COMPRESS_GZIP);
    fixture::report_text("bytes", bytes);
    for (const auto& [key, value] : server->client_metadata())
      fixture::report_text("metadata " + std::string(key.data(), key.size()), {value.data(), value.size()});
    const gpr_timespec deadline = server->raw_deadline();
    fixture::report_text("deadline", std::to_string(deadline.tv_sec));
    fixture::report_text("cost", std::to_string(finished.GetServerTrailingMetadata().count("cost")));
    fixture::report_text("client deadline", std::to_string(client.raw_deadline().tv_sec));
    std::fflush(stdout);  // The reports are read from the process that stops.
    fixture::stop_here();
  }
};

}  // namespace

int main() {
  Checkout checkout;
  int port = 0;
  grpc::ServerBuilder builder;
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port).RegisterService(&checkout);
  const auto server = builder.BuildAndStart();
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const std::string address = "ipv4:127.0.0.1:" + std::to_string(port);
  const auto stub =
      shop::Checkout::NewStub(grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments));
  shop::Receipt receipt;
  grpc::ClientContext first;
  stub->Place(&first, {}, &receipt);

  grpc::ClientContext second;
  second.set_deadline(kDeadline);
  second.AddMetadata("authorization", "Bearer open-sesame");
  second.AddMetadata("x-api-key", "k-123");
  second.AddMetadata("x-tag", "one");
  second.AddMetadata("x-tag", "two");
  checkout.finished_call = &first;
  checkout.waiting_call = &second;
  stub->Place(&second, {}, &receipt);
}
