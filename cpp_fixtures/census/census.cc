// Counts its own messages, on the heap, on stacks, on arenas and among its globals.
//   census            reports the counts and each thread's messages, and stops
//   census bytes      reports what SpaceUsedLong() gives. That makes descriptors, and so messages of protobuf's own.
//   census dynamic    also holds DynamicMessages
#include <google/protobuf/arena.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <map>
#include <memory>
#include <new>
#include <string>
#include <thread>
#include <vector>

#include "../fixture.h"
#include "depot.pb.h"

#ifndef FIXTURE_LITE
#include <google/protobuf/dynamic_message.h>
#endif

namespace {

using google::protobuf::MessageLite;

std::map<std::string, std::vector<const MessageLite*>> live;
std::atomic<int> ready;
depot::Crate global_crate;
depot::Part empty_global;

template <typename Message>
Message& note(Message& message) {
  live[std::string(message.GetTypeName())].push_back(&message);
  return message;
}

template <typename Message>
Message& made(google::protobuf::Arena* arena = nullptr) {
  return note(*static_cast<Message*>(Message::default_instance().New(arena)));
}

void fill(depot::Crate& crate, int id, bool is_noted = true) {
  const auto name = [&](depot::Part* part) { (is_noted ? note(*part) : *part).set_name(std::string(id % 40, 'p')); };
  crate.set_id(id);
  for (int n = 0; n < id % 4; ++n) name(crate.add_parts());
  if (id % 2 == 0) name(crate.mutable_lid());
  if (id % 3 == 0) name(&(*crate.mutable_by_slot())["slot " + std::to_string(id)]);
  id % 5 == 0 ? name(crate.mutable_seal()) : crate.set_stamp("fragile");
  if (id % 7 == 0) name(crate.MutableExtension(depot::strap));
  if (id % 11 == 0) name(crate.AddExtension(depot::wheels));
  // Both keep their messages, to use them again.
  if (id % 13 == 0) crate.clear_parts();
  if (id % 26 == 0) crate.clear_lid();
}

void fill_each_kind(google::protobuf::Arena* arena) {
  auto& texts = made<depot::Texts>(arena);
  for (int n = 0; n < 4100; ++n) texts.mutable_grown()->push_back('x');
  for (int n = 0; n < 20; ++n) texts.add_lines(std::string(n * 10UL, 'l'));
  auto& numbers = made<depot::Numbers>(arena);
  for (int n = 0; n < 1030; ++n) numbers.add_readings(n);
  numbers.mutable_flags()->Reserve(3000);
  auto& tables = made<depot::Tables>(arena);
  for (int n = 0; n < 100; ++n) {
    (*tables.mutable_labels())["key " + std::to_string(n)] = std::string(n, 'v');
    (*tables.mutable_counts())[n] = n;
  }
  std::string unknown;
  for (int n = 0; n < 50; ++n) unknown += "\x10\x05\x1a\x28" + std::string(40, 'u');
  made<depot::Newer>(arena).ParseFromString(unknown);
  depot::Chain* link = &made<depot::Chain>(arena);
  for (int n = 0; n < 300; ++n) link = &note(*link->mutable_next());
}

std::string address_of(const void* message) { return std::to_string(reinterpret_cast<std::uintptr_t>(message)); }

void report_held(const std::string& role, const std::string& address) {
  fixture::report_text("thread " + role, std::to_string(syscall(SYS_gettid)) + " " + address);
}

[[noreturn]] void wait_for_good(int /*signal*/ = 0) {
  ++ready;
  while (true) pause();
}

// Its destructor never runs, so only its place below the stack pointer says that it is gone.
[[gnu::noinline]] void leave_behind() {
  alignas(depot::Part) std::array<char, 65536> far_down;
  const auto* volatile part = new (far_down.data()) depot::Part;
  static_cast<void>(part);
}

void hold_on_stack() {
  leave_behind();
  depot::Crate crate;
  fill(note(crate), 30);
  report_held("stack", address_of(&crate));
  wait_for_good();
}

// It never sees the crate's own address, but only that of a member of its lid.
void point_inside(const char* member, const std::string& crate_address) {
  report_held("inside", crate_address);
  const char* volatile kept = member;
  static_cast<void>(kept);
  wait_for_good();
}

void handle_signal_elsewhere() {
  depot::Crate crate;
  fill(note(crate), 31);
  report_held("signal", address_of(&crate));
  const std::size_t size = 65536;
  const stack_t on_heap{new char[size], 0, size};
  sigaltstack(&on_heap, nullptr);
  struct sigaction action{};
  action.sa_handler = wait_for_good;
  action.sa_flags = SA_ONSTACK;
  sigaction(SIGALRM, &action, nullptr);
  std::raise(SIGALRM);
}

template <typename... Arguments>
void start_thread(Arguments... arguments) {
  const int before = ready;
  std::thread(arguments...).detach();
  while (ready == before) std::this_thread::yield();
}

#ifndef FIXTURE_LITE
void report_bytes() {
  live["depot.Chain"] = {live["depot.Chain"].front(), live["depot.Chain"][301]};  // The others lie inside these.
  for (const auto& [type, messages] : live) {
    std::size_t bytes = 0;
    for (const MessageLite* each : messages)
      bytes += static_cast<const google::protobuf::Message*>(each)->SpaceUsedLong();
    fixture::report_text("bytes " + type, std::to_string(bytes));
  }
}

void add_dynamic() {
  auto* factory = new google::protobuf::DynamicMessageFactory;
  for (int n = 0; n < 3; ++n) {
    google::protobuf::Message& chain = note(*factory->GetPrototype(depot::Chain::descriptor())->New());
    note(*chain.GetReflection()->MutableMessage(&chain, depot::Chain::descriptor()->field(0), factory));
  }
}
#endif

}  // namespace

int main([[maybe_unused]] int argc, [[maybe_unused]] char** argv) {
  fill(note(global_crate), 10);
  note(empty_global);
  auto* arena = new google::protobuf::Arena;
  std::vector<std::unique_ptr<depot::Crate>> doomed;
  for (int id = 0; id < 600; ++id) {
    fill(made<depot::Crate>(id % 6 == 1 ? arena : nullptr), id);
    fill(*doomed.emplace_back(std::make_unique<depot::Crate>()), id, /*is_noted=*/false);
  }
  fill_each_kind(nullptr);
  fill_each_kind(arena);
  for (depot::Part& part : *new std::vector<depot::Part>(5)) note(part);

  start_thread(hold_on_stack);
  auto& pointed_at = made<depot::Crate>();
  fill(pointed_at, 2);
  start_thread(point_inside, reinterpret_cast<const char*>(&pointed_at.lid()) + sizeof(void*), address_of(&pointed_at));
  start_thread(handle_signal_elsewhere);
  doomed.clear();

  auto* lookalike = new std::array<unsigned char, sizeof(depot::Texts)>;
  lookalike->fill(0x5a);
  std::memcpy(lookalike->data(), static_cast<const void*>(&depot::Texts::default_instance()), sizeof(void*));
#ifndef FIXTURE_LITE
  const std::string mode = argc > 1 ? argv[1] : "";
  if (mode == "dynamic") add_dynamic();
  if (mode == "bytes") report_bytes();
#endif
  for (const auto& [type, messages] : live) {
    std::string addresses;
    for (const MessageLite* each : messages) addresses += address_of(each) + " ";
    fixture::report_text("live " + type, addresses);
  }
  std::fflush(stdout);  // The reports are read from the process that stops.
  fixture::stop_here();
  _exit(0);
}
