// libclang lists no bases of an instance. So a function template is declared with the class template's parameters,
// taking the class and returning its bases as written, and the compiler deduces the rest.
#include "frontend/dependent_bases.h"

#include <fmt/core.h>

#include "support/text.h"
#include "types/program.h"

namespace dbgviz::frontend {
namespace {

std::string printed(CXCursor declaration) {
  const std::unique_ptr<void, decltype(&clang_PrintingPolicy_dispose)> policy(
      clang_getCursorPrintingPolicy(declaration), clang_PrintingPolicy_dispose);
  clang_PrintingPolicy_setProperty(policy.get(), CXPrintingPolicy_TerseOutput, 1);
  clang_PrintingPolicy_setProperty(policy.get(), CXPrintingPolicy_PolishForDeclaration, 1);
  return replace_all(take(clang_getCursorPrettyPrinted(declaration, policy.get())), "\n", " ");
}

}  // namespace

TemplateHead head_of(CXCursor pattern) {
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  for (const CXCursor child : children(pattern)) {
    if (child.kind < CXCursor_TemplateTypeParameter || child.kind > CXCursor_TemplateTemplateParameter) continue;
    std::string parameter(before(printed(child) + " = ", " = "));
    const std::string given_name = spelling(child);
    const std::string name = given_name.empty() ? fmt::format("dbgviz_unnamed_{}", parameters.size()) : given_name;
    if (given_name.empty()) parameter += " " + name;
    const bool is_pack = trim(parameter.substr(0, parameter.size() - name.size())).ends_with("...");
    arguments.push_back(is_pack ? name + "..." : name);
    parameters.push_back(std::move(parameter));
  }
  std::string taken = "<" + join(arguments, ", ") + ">";
  if (pattern.kind == CXCursor_ClassTemplatePartialSpecialization) {
    const std::string declaration = printed(pattern);
    const std::string rest(after(declaration, " " + spelling(pattern) + "<"));
    taken = "<" + replace_all(std::string(before(rest, " : ")), "> final", ">");
  }
  TemplateHead head{join(parameters, ", "), spelling(pattern) + taken, {}};
  for (CXCursor scope = clang_getCursorSemanticParent(pattern); clang_isDeclaration(scope.kind) != 0;
       scope = clang_getCursorSemanticParent(scope)) {
    if (scope.kind != CXCursor_Namespace) continue;
    head.namespaces.push_back(fmt::format("{}namespace {}", clang_Cursor_isInlineNamespace(scope) != 0 ? "inline " : "",
                                          clang_Cursor_isAnonymous(scope) != 0 ? "" : spelling(scope)));
  }
  return head;
}

std::optional<std::vector<const Type*>> deduce_bases(Prober& prober, const Type& record, const TemplateHead& head,
                                                     const std::string& written) {
  if (record.enclosing != nullptr) return std::nullopt;
  const std::string list = fmt::format("{}_list", Prober::kUniqueName);
  const std::string function = fmt::format("{}_bases", Prober::kUniqueName);
  const Type* found = nullptr;
  Batch batch;
  // The C API does not say whether the specifier is a pack or needs `typename`. Only right guesses compile.
  for (const std::string& guess : {written, written + "...", "typename " + written, "typename " + written + "..."}) {
    std::string declarations = fmt::format("template <class...> struct {0} {{}}; template <{1}> {0}<{2}> {3}({4}*);",
                                           list, head.parameters, guess, function, head.instance);
    for (const std::string& opening : head.namespaces) declarations = fmt::format("{} {{ {} }}", opening, declarations);
    batch.attempt([&] {
      const Type* answer = prober.type(fmt::format("decltype({}(({}*)0))", function, record.name), declarations);
      if (answer != nullptr) found = answer;
    });
  }
  batch.finish();
  if (found == nullptr) return std::nullopt;
  std::vector<const Type*> bases;
  for (const TemplateArgument& argument : found->path.back().arguments) bases.push_back(argument.type);
  return bases;
}

}  // namespace dbgviz::frontend
