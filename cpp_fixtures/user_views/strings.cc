// Standard strings inside a class with a view, for strings.toml. Built with each of libstdc++'s two string layouts.
#include <string>
#include <vector>

#include "../fixture.h"

namespace demo {

struct Words {
  std::vector<std::string> all;
};

}  // namespace demo

int main() {
  demo::Words words{{"", "short", std::string(100, 'x'), "a string that was longer once"}};
  words.all.back().resize(8);
  words.all.push_back(words.all[2]);  // The old layout shares the characters.
  for (const std::string& word : words.all) fixture::report_text("words", word);
  fixture::stop_here();
}
