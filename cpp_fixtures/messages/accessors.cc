// Reports expressions, and what the compiler makes of them, for a debugger to evaluate in its own way.
#include <sstream>

#include "../fixture.h"
#include "shop.pb.h"

#define ASK(expression) report(#expression, expression)

namespace {

template <typename Value>
void report(const char* expression, const Value& value) {
  std::ostringstream text;
  text << std::boolalpha << value;
  fixture::report_text(expression, text.str());
}

}  // namespace

// Globals outlive optimisation.
shop::Order* order;
inventory::Lists* lists;
inventory::Scalars* scalars;
const shop::Order* blank;
const shop::Order* null_order;
int round_number;

[[gnu::noinline]] void visit(const shop::Order& visited) { asm volatile("" : : "r"(&visited) : "memory"); }

int main() {
  order = new shop::Order;
  order->set_id(-7000000000);
  order->set_status(shop::Order::PAID);
  order->add_items()->set_sku("A-1");
  order->add_items()->set_sku("a name too long to be stored inside its string");
  order->mutable_items(1)->set_price(19.5);
  order->mutable_card()->set_holder("Ada");
  order->mutable_shelf()->mutable_below()->set_capacity(3);
  order->set_signature(std::string(100000, 's'));
  blank = new shop::Order;
  lists = new inventory::Lists;
  for (int i = 0; i < 5; ++i) {
    lists->add_floats(0.5F * static_cast<float>(i));
    lists->add_uint64s(~0ULL - i);
    lists->add_bools(i == 3);
    lists->add_strings(std::string(i, 'x'));
    lists->add_grades(inventory::DAMAGED);
    lists->add_messages()->set_f_sint32(-i);
  }
  scalars = new inventory::Scalars;
  scalars->set_f_int32(0);

  for (round_number = 0; round_number < 6; ++round_number) {
    order->mutable_items(0)->set_quantity(round_number * 10);
    order->set_note(round_number < 4 ? "early" : "late");
    visit(*order);
  }

  ASK(order->id());
  ASK((*order).status() + 0);
  ASK(order->items_size());
  ASK(order->items(1).sku());
  ASK(order->items(1).price());
  ASK(order->items(order->items_size() - 2).quantity());
  ASK(order->ratings_size());
  ASK(order->has_card());
  ASK(order->card().holder());
  ASK(order->payment_case() + 0);
  ASK(order->points());
  ASK(order->voucher());
  ASK(order->has_shelf() && order->shelf().below().capacity() == 3);
  ASK(order->shelf().capacity());
  ASK(order->shelf().has_capacity());
  ASK(order->shelf().roomname());
  ASK(order->shelf().below().below().has_below());
  ASK(order->shelf().below().below().below().capacity());
  ASK(lists->floats(3));
  ASK(lists->uint64s(1));
  ASK(lists->bools(3));
  ASK(lists->strings(2));
  ASK(lists->grades(4) + 0);
  ASK(lists->messages(4).f_sint32());
  ASK(scalars->has_f_int32());
  ASK(scalars->has_f_int64());
  ASK(scalars->f_enum() + 0);
  fixture::stop_here();
  return null_order == nullptr ? 0 : 1;
}
