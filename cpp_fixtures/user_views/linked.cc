// A search tree and a list of a user's own.
#include <initializer_list>
#include <string>

#include "../fixture.h"

namespace demo {

struct Node {
  int key = 0;
  Node* left = nullptr;
  Node* right = nullptr;
};

struct Tree {
  Node* root = nullptr;
};

struct Spine {
  Node* first = nullptr;
};

}  // namespace demo

int main() {
  demo::Node five{5};
  demo::Node three{3, nullptr, &five};
  demo::Node nine{9};
  demo::Node seven{7, &three, &nine};
  const demo::Tree tree{&seven};
  const demo::Tree bare;
  const demo::Spine spine{&seven};
  for (const demo::Node* node : {&three, &five, &seven, &nine}) fixture::report_text("tree", std::to_string(node->key));
  for (const demo::Node* node : {&seven, &nine}) fixture::report_text("spine", std::to_string(node->key));
  fixture::stop_here();
}
