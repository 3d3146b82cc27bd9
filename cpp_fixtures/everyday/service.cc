// A small service, for the commands of an ordinary day. The tests stop in its functions, and at the lines marked
// "stop".
#include <array>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "../fixture.h"
#include "service.pb.h"

struct Call {
  int attempt = 2;
  bank::Account main;
  const bank::Request* request = nullptr;
};

namespace {

bank::Account named(const std::string& name) {
  bank::Account account;
  account.set_name(name);
  return account;
}

bank::Request make_request() {
  bank::Request request;
  request.set_id(7);
  request.mutable_customer()->set_name("Ada");
  request.mutable_customer()->set_flags(255);
  request.mutable_customer()->set_tier(bank::GOLD);
  for (const char* sku : {"A-1", "B-2", "C-3"}) {
    bank::Item* item = request.add_items();
    item->set_sku(sku);
    item->mutable_price()->set_units(10L * request.items_size());
  }
  (*request.mutable_labels())["eu"] = 3;
  (*request.mutable_limits())[5].set_units(500);
  request.mutable_ttl()->set_seconds(30);
  request.mutable_detail()->PackFrom(request.items(0));
  request.set_password("hunter2");
  request.set_token("\x01\xff");
  request.mutable_cash()->set_units(60);
  request.add_scores(4);
  request.add_scores(5);
  request.add_notes("a note that is too long to lie inside its string");
  request.mutable_fee();
  return request;
}

void grow(bank::Tree& tree, int depth) {
  tree.set_label("a branch at depth " + std::to_string(depth));
  tree.set_weight(depth + 1);
  for (int i = 0; depth > 0 && i < 5; ++i) grow(*tree.add_branches(), depth - 1);
}

}  // namespace

bank::Account open_account() {
  bank::Account account = named("Grace");
  account.set_balance(5);
  return account;
}

std::size_t length_of(const std::string& text) { return text.size(); }

void pay(bank::Account* account) {
  account->set_balance(100);
  account->set_flags(9);
}

void amend(bank::Request* request) {
  request->mutable_customer()->set_name("Ada Lovelace, Countess of Lovelace");
  request->mutable_customer()->set_name("Ada Lovelace, Countess of LOVELACE");
  request->set_dry_run(true);
  request->add_scores(6);
  request->set_voucher("free");
  request->mutable_fee()->set_units(3);
}

// Calls each accessor that the tests ask for, so that a debugger without dbgviz can call it too.
std::size_t handle(const bank::Request* request, const bank::Account& customer, int depth) {
  if (depth > 0) return handle(request, customer, depth - 1) + 1;
  std::size_t sum = request->id() + request->items_size() + request->items().size() + request->items(0).sku().size();
  sum += request->items().begin()->price().units() + request->items().Get(1).sku().length() + request->items().empty();
  sum += request->labels().size() + request->scores().size() + request->scores()[1] + request->notes(0).size();
  sum += customer.flags() + request->customer().name().find('d') + length_of(customer.name());
  fixture::stop_here();
  return sum;
}

std::size_t relay(const bank::Request* request, int relays, int depth) {
  return relays > 0 ? relay(request, relays - 1, depth) + 1 : handle(request, request->customer(), depth);
}

void grow_forest() {
  bank::Tree bushy;
  grow(bushy, 7);
  const std::vector<bank::Tree> forest(100, bushy.branches(0).branches(0).branches(0));
  std::map<std::string, const bank::Tree*> by_name;
  for (const bank::Tree& branch : bushy.branches()) by_name["branch " + std::to_string(by_name.size())] = &branch;
  fixture::report_text("bushy bytes", std::to_string(bushy.ByteSizeLong()));  // stop: forest
}

int main(int argc, char** argv) {
  const bank::Request request = make_request();
  fixture::report_message("request", request);
  bank::Account account = open_account();
  pay(&account);                                // stop: before paying
  fixture::report_message("account", account);  // stop: after paying

  const auto unique = std::make_unique<bank::Account>(named("unique"));
  const auto shared = std::make_shared<Call>(Call{3, named("shared"), &request});
  const std::optional<bank::Account> maybe = named("maybe");
  const std::optional<bank::Account> nothing;
  const std::vector<bank::Account> many = {named("first"), named("second")};
  std::deque<bank::Account> queue;
  for (int i = 0; i < 30; ++i) queue.push_front(named("waiting " + std::to_string(29 - i)));
  const std::list<bank::Account> chain = {named("head"), named("tail")};
  const std::array<bank::Account, 2> pair = {named("left"), named("right")};
  const std::map<std::string, bank::Account> by_name = {{"a", named("by a")}, {"b", named("by b")}};
  const std::unordered_map<int, std::unique_ptr<bank::Account>> by_number = [] {
    std::unordered_map<int, std::unique_ptr<bank::Account>> made;
    made[40] = std::make_unique<bank::Account>(named("forty"));
    return made;
  }();
  const Call call{1, named("plain"), &request};
  const int depth = argc > 1 ? std::stoi(argv[1]) : 0;
  argc > 2 ? relay(&request, std::stoi(argv[2]), depth) : handle(&request, request.customer(), depth);
  bank::Request amended = request;
  amended.mutable_customer()->clear_name();
  amend(&amended);                              // stop: before amending
  fixture::report_message("amended", amended);  // stop: after amending
  grow_forest();
}
