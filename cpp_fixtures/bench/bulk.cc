// Stops with a message that has COUNT `items`, bytes of `blob` or entries of `by_sku`. Given a file, it first writes
// the message there in the format of the file's suffix, and reports the CPU time that this took.
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>

#include <ctime>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include "bulk.pb.h"
#include "fixture.h"

namespace {

void fill(bulk::Bulk& message, const std::string& field, int count) {
  if (field == "blob") {
    std::mt19937 random(0);
    message.mutable_blob()->resize(count);
    for (char& byte : *message.mutable_blob()) byte = static_cast<char>(random());
    message.mutable_blob()->append("needle");
    return;
  }
  for (int n = 0; n < count; ++n) {
    const std::string sku = "sku-" + std::to_string(n);
    bulk::Item& item = field == "items" ? *message.add_items() : (*message.mutable_by_sku())[sku];
    item.set_sku(n + 1 < count ? sku : "needle");
    item.set_units(n);
  }
}

bool write(const bulk::Bulk& message, const std::filesystem::path& path) {
  std::string data;
  bool is_written = false;
  if (path.extension() == ".json") {
    is_written = google::protobuf::util::MessageToJsonString(message, &data).ok();
    data += '\n';
  } else if (path.extension() == ".txtpb") {
    is_written = google::protobuf::TextFormat::PrintToString(message, &data);
  } else {
    is_written = message.SerializeToString(&data);
  }
  return is_written && std::ofstream(path, std::ios::binary) << data;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3 && argc != 4) return 2;
  bulk::Bulk bulk;
  fill(bulk, argv[1], std::stoi(argv[2]));
  if (argc == 4) {
    const std::clock_t start = std::clock();
    if (!write(bulk, argv[3])) return 2;
    fixture::report_text("seconds", std::to_string(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC));
  }

  fixture::stop_here();
}
