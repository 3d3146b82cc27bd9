#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace dbgviz {

/// What an expression must be.
enum class Expect : std::uint8_t {
  kCondition,
  kInteger,
  kAddress,
  kFirstNode,  ///< A pointer, which gives `$node` its type.
  kNode,
  kContainer,  ///< Its elements give `$item` its type.
  kValue,
};

struct GroupKey {
  std::string name;
  Expect expect = Expect::kValue;
  bool required = false;
  std::string variables;  ///< Those it may use, such as "$i $node".
};

/// The expressions of a kind of group, in the order they are checked. Empty for an unknown kind or walk.
std::vector<GroupKey> group_keys(const std::string& kind, const std::string& walk);

const std::vector<std::string>& child_kinds();
std::vector<std::string> walk_names();
/// Whether the walk yields a string's bytes instead of elements.
bool walk_yields_text(const std::string& walk);

struct RoleKey {
  /// What an entry takes, and which of a list of cases count. The runtime's `catalog/role_keys.py` says the same.
  enum class Kind : std::uint8_t {
    kText,     ///< A template like a summary. The first case that holds counts.
    kNumber,   ///< The first case that holds counts.
    kValue,    ///< An object, a pointer or an array. The first case that holds counts.
    kNumbers,  ///< Every single number that holds counts, up to and including the first array or container.
    kItems,    ///< Every case that holds counts, and containers are opened.
  };

  Kind kind = Kind::kValue;
  bool required = false;
  bool refuses_numbers = false;  ///< It names objects or their storage.
};

const std::map<std::string, std::map<std::string, RoleKey>>& role_keys();
/// What a tensor's `type` may say.
std::vector<std::string> element_type_names();

}  // namespace dbgviz
