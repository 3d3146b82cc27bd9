#pragma once

#include <optional>
#include <string>
#include <vector>

#include "types/type.h"

namespace dbgviz {

/// Thrown by a question that only the compiler can answer. Running it is slow, so questions are collected: go on with
/// other work, call `Program::answer_pending`, and ask again.
struct Pending {};

struct Target {
  std::string triple;
  int pointer_size = 0;
  bool big_endian = false;
};

/// The declarations of one translation unit, and the compiler's answers about them.
class Program {
 public:
  virtual ~Program() = default;

  [[nodiscard]] virtual const Target& target() const = 0;
  /// Every class that is defined and is not a template, outside the standard library.
  [[nodiscard]] virtual const std::vector<const Type*>& defined_records() const = 0;
  /// Those of namespaces other than the standard library's.
  [[nodiscard]] virtual const std::vector<const Type*>& defined_enums() const = 0;
  /// The template instances that variables, members, parameters and aliases outside system headers mention,
  /// but for the unused ones in a library's own long list of aliases.
  [[nodiscard]] virtual const std::vector<const Type*>& used_instances() const = 0;
  [[nodiscard]] virtual std::vector<Variable> variables_of_template(const std::string& identifier) = 0;
  [[nodiscard]] virtual std::vector<std::string> inline_namespaces() const = 0;
  /// The inputs, and all that they include.
  [[nodiscard]] virtual std::vector<std::string> files() const = 0;
  /// It has no texts for a type that only a question has led to.
  [[nodiscard]] virtual SourceSpan source_of(const Type& type) const = 0;

  /// A fundamental type, or one of `size_t`, `ptrdiff_t` and the <cstdint> names. Null for any other name.
  [[nodiscard]] virtual const Type* fundamental(const std::string& name) const = 0;
  virtual const Type& pointer_to(const Type& target) = 0;

  // Each of the following may throw Pending.

  /// Negative when the type is incomplete.
  virtual std::int64_t size_of(const Type& type) = 0;
  /// A class's own fields, with those of its anonymous unions and structs in their place.
  virtual const std::vector<Field>& fields(const Type& record) = 0;
  virtual std::vector<Base> bases(const Type& record) = 0;
  /// An own or inherited field.
  virtual std::optional<Field> member(const Type& record, const std::string& name) = 0;
  /// False when the class certainly has no member of that name, of any sort.
  virtual bool may_declare(const Type& record, const std::string& name) = 0;
  virtual const Type* find_type(const std::string& spelling) = 0;
  virtual std::optional<Constant> evaluate(const std::string& expression) = 0;

  virtual void answer_pending() = 0;
};

/// Runs independent steps, so that one compiler run answers the questions of all.
class Batch {
 public:
  template <typename Step>
  void attempt(const Step& step) {
    try {
      step();
    } catch (const Pending&) {
      pending_ = true;
    }
  }

  [[nodiscard]] bool pending() const { return pending_; }

  void finish() const {
    if (pending_) throw Pending();
  }

 private:
  bool pending_ = false;
};

/// Repeats `step` until the compiler has answered all that it asks.
template <typename Step>
auto until_answered(Program& program, const Step& step) {
  while (true) {
    try {
      return step();
    } catch (const Pending&) {
      program.answer_pending();
    }
  }
}

}  // namespace dbgviz
