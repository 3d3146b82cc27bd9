// Every kind of field, and every way to hold a message. FIXTURE_LITE is defined for the lite runtime.
#include <cstdint>
#include <limits>
#include <string>

#include "../fixture.h"
#include "shop.pb.h"

namespace {

using OrderAlias = shop::Order;
using OrderHandle = const shop::Order*;

shop::Order make_order() {
  shop::Order order;
  order.set_id(7);
  order.set_status(shop::Order::PAID);
  order.add_items()->set_sku("A-1");
  shop::Item* item = order.add_items();
  item->set_sku("a name too long to be stored inside its string");
  item->set_quantity(3);
  item->set_price(19.99);
  order.set_note("ring twice");
  order.mutable_card()->set_holder("Ada");
  order.set_until(shop::Order::SHIPPED);
  for (const int rating : {5, -1, 4}) order.add_ratings(rating);
  order.mutable_shelf()->set_label("top");
  order.mutable_shelf()->set_roomname("attic");
  order.mutable_shelf()->mutable_below()->set_label("middle");
  order.mutable_shelf()->mutable_below()->mutable_below()->set_capacity(12);
  return order;
}

inventory::Scalars make_extremes() {
  inventory::Scalars scalars;
  scalars.set_f_double(-std::numeric_limits<double>::max());
  scalars.set_f_float(0.1F);
  scalars.set_f_int32(std::numeric_limits<int32_t>::min());
  scalars.set_f_int64(std::numeric_limits<int64_t>::min());
  scalars.set_f_uint32(std::numeric_limits<uint32_t>::max());
  scalars.set_f_uint64(std::numeric_limits<uint64_t>::max());
  scalars.set_f_sint32(-32);
  scalars.set_f_sint64(-6400000000);
  scalars.set_f_fixed32(0x80000001);
  scalars.set_f_fixed64(0x8000000000000001);
  scalars.set_f_sfixed32(-3);
  scalars.set_f_sfixed64(std::numeric_limits<int64_t>::max());
  scalars.set_f_bool(true);
  scalars.set_f_string("caf\xc3\xa9 \"quoted\" back\\slash\n\ttab");
  scalars.set_f_bytes(std::string{'\0', '1', '\xff', 'a', '\x7f', '\0'});
  scalars.set_f_enum(inventory::DAMAGED);
  return scalars;
}

inventory::Scalars make_zeros() {
  inventory::Scalars scalars;
  scalars.set_f_double(0);
  scalars.set_f_int32(0);
  scalars.set_f_bool(false);
  scalars.set_f_string("");
  scalars.set_f_enum(inventory::UNGRADED);
  return scalars;
}

// Recent releases keep short lists inside the field, so the length selects the layout.
inventory::Lists make_lists(int length) {
  inventory::Lists lists;
  for (int i = 0; i < length; ++i) {
    lists.add_doubles(i + 0.1);
    lists.add_floats(i == 1 ? std::numeric_limits<float>::infinity() : 1.5F - static_cast<float>(i));
    lists.add_int32s(-1 - i);
    lists.add_sint64s(-5000000000 - i);
    lists.add_fixed32s(4000000000U + i);
    lists.add_uint64s(std::numeric_limits<uint64_t>::max() - i);
    lists.add_bools(i % 2 == 0);
    lists.add_strings("text " + std::to_string(i));
    lists.add_blobs(std::string(i, '\x80'));
    lists.add_grades(i % 2 == 0 ? inventory::FINE : inventory::DAMAGED);
    lists.add_messages()->set_f_int32(i);
  }
  return lists;
}

// Clearing keeps the sub-messages and elements allocated, where a careless printer would still find them.
shop::Order make_cleared() {
  shop::Order order = make_order();
  order.mutable_items()->RemoveLast();
  order.mutable_shelf()->clear_below();
  order.mutable_shelf()->clear_roomname();
  order.clear_ratings();
  order.clear_payment();
  return order;
}

// proto3 counts a zero as unset, though recent releases set a has-bit for it. In a oneof it is set.
shop::Order make_implicit_zeros() {
  shop::Order order;
  order.set_id(0);
  order.set_note("");
  order.mutable_items();
  order.set_points(0);
  order.set_collect(false);
  return order;
}

}  // namespace

int main() {
  const shop::Order order = make_order();
  const shop::Order* pointer = &order;
  const shop::Order& reference = order;
  const OrderAlias alias = make_order();
  const OrderHandle handle = &order;
  const google::protobuf::MessageLite* lite_base = &order;
  const google::protobuf::MessageLite& lite_base_reference = order;
#ifndef FIXTURE_LITE
  const google::protobuf::Message* base = &order;
#endif
  const void* opaque = &order;
  const shop::Order* null_pointer = nullptr;
  const auto& items = order.items();
  const auto& ratings = order.ratings();
  fixture::report_message("order", order);

  google::protobuf::Arena arena;
  shop::Order* on_arena = order.New(&arena);
  if (!on_arena->ParsePartialFromString(order.SerializePartialAsString())) return 1;
  on_arena->set_voucher("SPRING");
  fixture::report_message("on_arena", *on_arena);

  shop::Order unknown_enum;
  unknown_enum.set_status(static_cast<shop::Order::Status>(42));
  fixture::report_message("unknown_enum", unknown_enum);

  const shop::Order empty;
  fixture::report_message("empty", empty);
  const inventory::Shelf defaults;
  fixture::report_message("defaults", defaults);
  const shop::Order cleared = make_cleared();
  fixture::report_message("cleared", cleared);
  const shop::Order implicit_zeros = make_implicit_zeros();
  fixture::report_message("implicit_zeros", implicit_zeros);
  const inventory::Scalars extremes = make_extremes();
  fixture::report_message("extremes", extremes);
  const inventory::Scalars zeros = make_zeros();
  fixture::report_message("zeros", zeros);
  const inventory::Lists short_lists = make_lists(1);
  fixture::report_message("short_lists", short_lists);
  const inventory::Lists long_lists = make_lists(9);
  fixture::report_message("long_lists", long_lists);

  fixture::stop_here();
}
