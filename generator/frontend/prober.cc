#include "frontend/prober.h"

#include <fmt/core.h>

#include "support/process.h"
#include "support/text.h"
#include "types/program.h"

namespace dbgviz::frontend {
namespace {

constexpr std::string_view kProbeFile = "dbgviz_probes.cc";
constexpr std::string_view kAnswerPrefix = "dbgviz_answer_";

std::set<int> failed_lines(const Unit& unit) {
  std::set<int> lines;
  for (CompileError& error : compile_errors(unit)) {
    // An error inside a template is at the template, with a note at the probe that instantiated it.
    error.notes.push_back(error.location);
    bool placed = false;
    for (const Location& location : error.notes) {
      if (!location.file.ends_with(kProbeFile)) continue;
      lines.insert(location.line);
      placed = true;
    }
    if (!placed) {
      throw InputError(error.location, "the layout probes did not compile: " + error.message,
                       "run again if a header changed meanwhile; otherwise check the flags after '--'");
    }
  }
  return lines;
}

std::optional<std::int64_t> integer_value(CXCursor variable) {
  if (clang_Type_getSizeOf(clang_getCursorType(variable)) > 8) return std::nullopt;  // libclang would cut it short.
  const std::unique_ptr<void, decltype(&clang_EvalResult_dispose)> result(clang_Cursor_Evaluate(variable),
                                                                          clang_EvalResult_dispose);
  if (!result || clang_EvalResult_getKind(result.get()) != CXEval_Int) return std::nullopt;
  return clang_EvalResult_getAsLongLong(result.get());
}

}  // namespace

Prober::Prober(const Index& index, const Unit& headers, std::vector<std::string> flags, TypeTable& types)
    : index_(index), headers_(headers), flags_(std::move(flags)), types_(types) {
  flags_.insert(flags_.end(), {"-x", "c++", "-fno-access-control", "-ferror-limit=0", "-Wno-fatal-errors",
                               "-ftemplate-backtrace-limit=0", "-Xclang", "-fno-validate-pch", "-include-pch",
                               (scratch_.path() / "headers.pch").string()});
}

const Type* Prober::type(const std::string& spelling, const std::string& declarations) {
  return answer({true, spelling, declarations}).type;
}

std::optional<Constant> Prober::constant(const std::string& expression) {
  const Constant& found = answer({false, expression, ""});
  return found.type != nullptr ? std::optional(found) : std::nullopt;
}

const Constant& Prober::answer(Question question) {
  if (const auto known = answers_.find(question); known != answers_.end()) return known->second;
  pending_.insert(std::move(question));
  throw Pending();
}

Unit Prober::answer_pending() {
  if (pending_.empty()) throw std::logic_error("a step waits for the compiler without having asked it anything");
  // Question n is on line 2n + 2. For a type, the line after instantiates it. The first line stays empty, because
  // any error in a header has a note that the header was included there.
  const std::vector<Question> questions(pending_.begin(), pending_.end());
  pending_.clear();
  std::string source = "\n";
  for (std::size_t n = 0; n < questions.size(); ++n) {
    answers_[questions[n]] = {};
    const std::string text = replace_all(questions[n].text, "(anonymous namespace)::", "");
    if (contains(text, "(unnamed ") || contains(text, "(anonymous ") || contains(text, "(lambda ")) {
      source += "\n\n";
    } else if (questions[n].is_type) {
      const std::string lines = fmt::format("{3} using {0}{1} = {2};\nstatic_assert(sizeof({0}{1}) + 1, \"\");\n",
                                            kAnswerPrefix, n, text, questions[n].declarations);
      source += replace_all(lines, std::string(kUniqueName), fmt::format("dbgviz_{}_{}", batches_, n));
    } else {
      source += fmt::format("const auto {}{} = {};\n\n", kAnswerPrefix, n, text);
    }
  }

  Unit unit = compile(source);
  const std::set<int> failed = failed_lines(unit);
  for (const CXCursor declaration : children(clang_getTranslationUnitCursor(unit.get()))) {
    const auto n = leading_number(after(spelling(declaration), kAnswerPrefix));
    if (!n || clang_isInvalidDeclaration(declaration) != 0) continue;
    const int line = static_cast<int>(2 * *n) + 2;
    if (failed.contains(line)) continue;
    Constant& found = answers_[questions[*n]];
    if (questions[*n].is_type) {
      found.type = &types_.import(clang_getTypedefDeclUnderlyingType(declaration));
      if (failed.contains(line + 1)) broken_.insert(found.type);
    } else if (const auto value = integer_value(declaration)) {
      found = {&types_.import(clang_getCursorType(declaration)), *value};
    }
  }
  return unit;
}

Unit Prober::compile(const std::string& source) {
  if (batches_ == 0 && !save_unit(headers_, flags_.back())) {
    require_memory_for_libclang();
    throw InputError({flags_.back()}, "cannot write the precompiled header",
                     kRunsOnWindows ? "free some space, or set TMP" : "free some space, or set TMPDIR");
  }
  const auto file = scratch_.path() / fmt::format("{}_{}", batches_++, kProbeFile);
  write_file(file, source);
  return parse_unit(index_, file.string(), flags_, CXTranslationUnit_Incomplete);
}

}  // namespace dbgviz::frontend
