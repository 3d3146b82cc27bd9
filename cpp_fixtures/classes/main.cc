#include <array>
#include <sstream>

#include "../fixture.h"
#include "zoo.h"

// Reports the value under the path of rows that should show it.
void report(const std::string& path, long long value) { fixture::report_text(path, std::to_string(value)); }

void report_diamond(const std::string& path, const zoo::Diamond& diamond) {
  report(path + ".root", diamond.root);
  report(path + ".left", diamond.left);
  report(path + ".right", diamond.right);
  report(path + ".diamond", diamond.diamond);
}

int main() {
  zoo::Diamond* made = zoo::make_diamond();
  made->root = 11;
  std::array<long, 8> rubbish{0x1234, 1, 2, 3};
  zoo::Facade::Impl impl;
  zoo::Held held{{},
                 made,
                 made,
                 made,
                 zoo::make_unlisted(),
                 reinterpret_cast<zoo::Right*>(&rubbish),
                 {},
                 {5, -7, 1ULL << 39, {0x20001}},
                 {{12}, {13}},
                 {{14}, {15}},
                 {16, 17, 18},
                 zoo::Facade(&impl),
                 {{}, {19}}};
  report_diamond("whole", held.whole);
  for (const char* pointer : {"as_root", "as_left", "as_right"}) report_diamond(pointer, *made);
  report("unlisted.root", held.unlisted->root);
  report("unlisted.right", held.unlisted->right);
  report("both.hidden", held.both.hidden);
  report("both.First::hidden", held.both.base_hidden());
  report("both.first", ((zoo::First&)held.both).first);  // Only this cast reaches a private base.
  report("both.second", ((zoo::Second&)held.both).second);
  report("both.flag", ((zoo::Second&)held.both).flag);
  report("packed.low", held.packed.low);
  report("packed.negative", held.packed.negative);
  report("packed.wide", held.packed.wide);
  report("packed.whole", held.packed.whole);
  report("packed.half", held.packed.half);
  report("packed.other_half", held.packed.other_half);
  report("cells.Cell<int>::content", static_cast<zoo::Cell<int>&>(held.cells).content);
  report("cells.content", static_cast<zoo::Cell<long>&>(held.cells).content);
  report("row.Cell<int>::content", static_cast<zoo::Cell<int>&>(held.row).content);
  report("row.content", static_cast<zoo::Cell<long>&>(held.row).content);
  report("tuple.[0]", std::get<0>(held.tuple));
  report("tuple.[1]", std::get<1>(held.tuple));
  report("tuple.[2]", std::get<2>(held.tuple));
  report("mixed.first", held.mixed.first);
  report("mixed.content", held.mixed.content);
  std::ostringstream stream;
  stream.width(20);
  held.stream = &stream;
  report("stream._M_width", stream.width());
  zoo::Mixed<zoo::Left, zoo::Right> templated;
  held.templated = &templated;
  report("templated.root", held.templated->root);
  report("templated.right", held.templated->right);
  held.unrelated = reinterpret_cast<zoo::Right*>(&stream);
  report("chosen.content", held.chosen.content);
  report("facade.impl_.secret", impl.secret);
  fixture::stop_here();
}
