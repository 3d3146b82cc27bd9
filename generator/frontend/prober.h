#pragma once

#include <map>
#include <set>

#include "frontend/libclang.h"
#include "frontend/type_table.h"
#include "support/files.h"

namespace dbgviz::frontend {

/// Asks the compiler what the C API cannot tell. The parsed headers are saved as a precompiled header once, and each
/// batch of questions is a small file compiled against it, without access control.
class Prober {
 public:
  /// Stands, in a question, for an identifier that no other question has.
  static constexpr std::string_view kUniqueName = "dbgviz_unique";

  Prober(const Index& index, const Unit& headers, std::vector<std::string> flags, TypeTable& types);

  /// Null when `spelling` is not a type. A template is instantiated. Throws Pending until asked and answered.
  /// `declarations`, on one line, come before it.
  const Type* type(const std::string& spelling, const std::string& declarations = "");
  /// Empty when `expression` is not an integer constant. Throws Pending until asked and answered.
  std::optional<Constant> constant(const std::string& expression);
  /// Whether instantiating `record` gave an error, after which its size cannot be trusted.
  [[nodiscard]] bool is_broken(const Type& record) const { return broken_.contains(&record); }

  /// The types in the answers point into the result.
  Unit answer_pending();

 private:
  struct Question {
    bool is_type = false;
    std::string text;
    std::string declarations;
    auto operator<=>(const Question&) const = default;
  };

  const Constant& answer(Question question);
  Unit compile(const std::string& source);

  const Index& index_;
  const Unit& headers_;
  std::vector<std::string> flags_;
  TypeTable& types_;
  ScratchDirectory scratch_;
  int batches_ = 0;
  std::set<Question> pending_;
  std::map<Question, Constant> answers_;
  std::set<const Type*> broken_;
};

}  // namespace dbgviz::frontend
