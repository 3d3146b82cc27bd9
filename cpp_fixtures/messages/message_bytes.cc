// Reports the raw bytes of messages, from which a test can tell where fields and has-bits really are.
#include <string>

#include "../fixture.h"
#include "inventory.pb.h"

namespace {

void report_object(const std::string& name, const inventory::Scalars& scalars) {
  fixture::report_text(name, std::string(reinterpret_cast<const char*>(&scalars), sizeof scalars));
}

template <typename Setter>
void report_field(const std::string& name, Setter set) {
  inventory::Scalars scalars;
  report_object(name + " unset", scalars);
  set(scalars, 0);
  report_object(name + " zero", scalars);
  set(scalars, 1);
  report_object(name + " one", scalars);
}

}  // namespace

int main() {
  report_field("f_int32", [](auto& scalars, int value) { scalars.set_f_int32(value); });
  report_field("f_uint64", [](auto& scalars, int value) { scalars.set_f_uint64(value); });
  report_field("f_sfixed32", [](auto& scalars, int value) { scalars.set_f_sfixed32(value); });
  report_field("f_bool", [](auto& scalars, int value) { scalars.set_f_bool(value != 0); });
}
