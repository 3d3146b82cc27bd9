// client PORT FILE...: sends each file's bytes as a request to the loopback interface, all at once.
// It knows no schema, so what arrives is exactly what is in the files. It prints the status code of each.
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <cstdio>
#include <fstream>
#include <future>
#include <iterator>
#include <string>
#include <vector>

namespace {

grpc::StatusCode call_with(const std::string& port, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const grpc::Slice bytes(std::string(std::istreambuf_iterator<char>(file), {}));
  const grpc::ByteBuffer request(&bytes, 1);
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  grpc::GenericStub stub(
      grpc::CreateCustomChannel("ipv4:127.0.0.1:" + port, grpc::InsecureChannelCredentials(), arguments));
  grpc::ClientContext context;
  context.AddMetadata("authorization", "Bearer open-sesame");
  grpc::ByteBuffer reply;
  std::promise<grpc::StatusCode> done;
  stub.UnaryCall(&context, "/shop.Checkout/Place", {}, &request, &reply,
                 [&](const grpc::Status& status) { done.set_value(status.error_code()); });
  return done.get_future().get();
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::future<grpc::StatusCode>> calls;
  for (int n = 2; n < argc; ++n) calls.push_back(std::async(std::launch::async, call_with, argv[1], argv[n]));
  for (auto& call : calls) std::printf("%d\n", call.get());
}
