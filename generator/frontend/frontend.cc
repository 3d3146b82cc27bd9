#include "frontend/frontend.h"

#include <fmt/core.h>

#include <array>

#include "frontend/declarations.h"
#include "frontend/default_flags.h"
#include "frontend/foreign_builtins.h"
#include "frontend/records.h"
#include "frontend/remedies.h"
#include "support/text.h"

namespace dbgviz {
namespace frontend {
namespace {

/// Names that views may use whatever the headers include, and how the compiler spells them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 27> kFundamentals{{
    {"void", "void"},
    {"bool", "bool"},
    {"char", "char"},
    {"signed char", "signed char"},
    {"unsigned char", "unsigned char"},
    {"short", "short"},
    {"unsigned short", "unsigned short"},
    {"int", "int"},
    {"unsigned int", "unsigned int"},
    {"long", "long"},
    {"unsigned long", "unsigned long"},
    {"long long", "long long"},
    {"unsigned long long", "unsigned long long"},
    {"float", "float"},
    {"double", "double"},
    {"int8_t", "__INT8_TYPE__"},
    {"uint8_t", "__UINT8_TYPE__"},
    {"int16_t", "__INT16_TYPE__"},
    {"uint16_t", "__UINT16_TYPE__"},
    {"int32_t", "__INT32_TYPE__"},
    {"uint32_t", "__UINT32_TYPE__"},
    {"int64_t", "__INT64_TYPE__"},
    {"uint64_t", "__UINT64_TYPE__"},
    {"intptr_t", "__INTPTR_TYPE__"},
    {"uintptr_t", "__UINTPTR_TYPE__"},
    {"size_t", "__SIZE_TYPE__"},
    {"ptrdiff_t", "__PTRDIFF_TYPE__"},
}};

Unit parse_inputs(const Index& index, const ParseRequest& request, const ScratchDirectory& scratch) {
  std::string source;
  for (const auto& file : request.files) {
    source += fmt::format("#include \"{}\"\n", std::filesystem::absolute(file).string());
  }
  source += "namespace __dbgviz {\n";
  for (int n = 0; const auto& [name, spelt] : kFundamentals) source += fmt::format("typedef {} t{};\n", spelt, n++);
  source += "typedef char big_endian[__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 2 : 1];\n";
  source += "typedef char long_double_digits[__LDBL_MANT_DIG__];\n";
  source += "typedef char signed_wchar[static_cast<__WCHAR_TYPE__>(-1) < 0 ? 2 : 1];\n}\n";
  const auto file = scratch.path() / "inputs.h";
  write_file(file, source);

  std::vector<std::string> flags = complete_flags(request.flags);
  flags.insert(flags.end(), {"-x", "c++-header"});
  unsigned options = CXTranslationUnit_Incomplete | CXTranslationUnit_ForSerialization;
  if (!request.function_bodies) options |= CXTranslationUnit_SkipFunctionBodies;
  if (request.function_bodies) flags.emplace_back("-ferror-limit=0");
  Unit unit = parse_unit(index, file.string(), flags, options);
  auto errors = compile_errors(unit);
  const auto is_harmless = [&](const CompileError& error) { return is_foreign_builtin_in_a_body(unit, error); };
  if (request.function_bodies && std::erase_if(errors, is_harmless) > 0 && errors.empty()) {
    // The bodies that a declaration can depend on, those of constexpr and auto functions, are never skipped.
    errors = compile_errors(parse_unit(index, file.string(), flags, options | CXTranslationUnit_SkipFunctionBodies));
  }
  if (errors.empty()) return unit;
  // An unclosed brace is noticed only after the input's end.
  if (errors.front().location.file == file.string()) errors.front().location = {request.files.back().string()};
  throw explain(errors, triple_of(unit));
}

/// Those that `parse_inputs` adds after the inputs.
std::vector<CXCursor> own_typedefs(const Unit& unit) {
  return children(children(clang_getTranslationUnitCursor(unit.get())).back());
}

/// PowerPC's pair of doubles and the 68000's padded format are not decoded.
int decodable_long_double_digits(const Unit& unit) {
  const auto typedefs = own_typedefs(unit);
  const auto length = [&](std::size_t n) {
    return clang_getArraySize(clang_getCanonicalType(clang_getCursorType(typedefs.at(kFundamentals.size() + n))));
  };
  const bool is_big_endian = length(0) == 2;
  const auto digits = static_cast<int>(length(1));
  return digits == 106 || (digits == 64 && is_big_endian) ? 0 : digits;
}

/// libclang has one kind for both.
bool is_wchar_signed(const Unit& unit) {
  return clang_getArraySize(clang_getCanonicalType(clang_getCursorType(own_typedefs(unit).back()))) == 2;
}

class ClangProgram : public Program {
 public:
  explicit ClangProgram(const ParseRequest& request)
      : unit_(parse_inputs(index_, request, scratch_)),
        types_(decodable_long_double_digits(unit_), is_wchar_signed(unit_)),
        declarations_(unit_, request.files, types_),
        prober_(index_, unit_, complete_flags(request.flags), types_) {
    const auto typedefs = own_typedefs(unit_);
    const auto type_at = [&](std::size_t n) { return &types_.import(clang_getCursorType(typedefs.at(n))); };
    for (std::size_t n = 0; n < kFundamentals.size(); ++n) fundamentals_.emplace(kFundamentals[n].first, type_at(n));

    CXTargetInfo info = clang_getTranslationUnitTargetInfo(unit_.get());
    target_ = {triple_of(unit_), clang_TargetInfo_getPointerWidth(info) / 8,
               type_at(kFundamentals.size())->length == 2};
    clang_TargetInfo_dispose(info);
  }

  [[nodiscard]] const Target& target() const override { return target_; }
  [[nodiscard]] const std::vector<const Type*>& defined_records() const override { return declarations_.records; }
  [[nodiscard]] const std::vector<const Type*>& defined_enums() const override { return declarations_.enums; }
  [[nodiscard]] const std::vector<const Type*>& used_instances() const override { return declarations_.instances; }

  std::vector<Variable> variables_of_template(const std::string& identifier) override {
    std::vector<Variable> found;
    for (const CXCursor variable : declarations_.variables) {
      const CXType type = clang_getCanonicalType(clang_getCursorType(variable));
      if (type.kind != CXType_Record || spelling(declaration_of(type)) != identifier) continue;
      const CXCursor scope = clang_getCursorSemanticParent(variable);
      const Type* enclosing = is_record(scope) ? &types_.import(clang_getCursorType(scope)) : nullptr;
      found.push_back(
          {spelling(variable), types_.path_of(scope), enclosing, &types_.import(type), source_span(variable)});
    }
    return found;
  }

  [[nodiscard]] std::vector<std::string> inline_namespaces() const override {
    return {types_.inline_namespaces().begin(), types_.inline_namespaces().end()};
  }

  [[nodiscard]] std::vector<std::string> files() const override {
    std::vector<std::string> paths;
    for (CXFile file : included_files(unit_)) paths.push_back(take(clang_getFileName(file)));
    return paths;
  }

  [[nodiscard]] SourceSpan source_of(const Type& type) const override {
    const auto handle = types_.handle(type);
    return handle ? source_span(declaration_of(*handle)) : probed_sources_.at(&type);
  }

  [[nodiscard]] const Type* fundamental(const std::string& name) const override {
    const auto found = fundamentals_.find(name);
    return found != fundamentals_.end() ? found->second : nullptr;
  }

  const Type& pointer_to(const Type& target) override { return types_.pointer_to(target, target_.pointer_size); }
  std::int64_t size_of(const Type& type) override { return records_.size_of(type); }
  const std::vector<Field>& fields(const Type& record) override { return records_.fields(record); }
  std::vector<Base> bases(const Type& record) override { return records_.bases(record); }
  std::optional<Field> member(const Type& record, const std::string& name) override {
    return records_.member(record, name);
  }
  bool may_declare(const Type& record, const std::string& name) override { return records_.may_declare(record, name); }
  const Type* find_type(const std::string& spelling) override { return prober_.type(spelling); }
  std::optional<Constant> evaluate(const std::string& expression) override { return prober_.constant(expression); }

  /// A batch of probes can take as much memory as the headers do, so it is closed once it has been read.
  void answer_pending() override {
    const Unit batch = prober_.answer_pending();
    types_.forget(batch, [&](const Type& type, CXType handle) {
      records_.keep(type);
      const Location place = location_of(clang_getRangeStart(clang_getCursorExtent(declaration_of(handle))));
      probed_sources_[&type] = {place.file, place.line};
    });
    records_.forget_definitions();
  }

 private:
  ScratchDirectory scratch_;
  Index index_ = new_index();
  Unit unit_;
  TypeTable types_;
  Declarations declarations_;
  Prober prober_;
  Records records_{types_, prober_};
  std::map<std::string, const Type*> fundamentals_;
  std::map<const Type*, SourceSpan> probed_sources_;
  Target target_;
};

}  // namespace
}  // namespace frontend

std::unique_ptr<Program> parse_program(const ParseRequest& request) {
  return std::make_unique<frontend::ClangProgram>(request);
}

}  // namespace dbgviz
