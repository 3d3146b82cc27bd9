#include "driver/pipeline.h"

#include <algorithm>

#include "emit/inspection.h"
#include "emit/natvis/document.h"
#include "emit/python/bundle.h"
#include "emit/python/readable_targets.h"
#include "resolve/findings.h"
#include "resolve/patterns.h"
#include "resolve/roots.h"
#include "resolve/undecodable.h"
#include "schema/schema_reader.h"
#include "support/embedded.h"
#include "support/text.h"
#include "views/signatures.h"
#include "views/view_files.h"

namespace dbgviz {
namespace {

/// Only one view of a type is used, so a universal one gives its roles to the built-in view of the same type.
void add_universal_view(View view, std::vector<View>& views) {
  const auto same =
      std::ranges::find_if(views, [&](const View& each) { return each.built_in && each.type == view.type; });
  if (same == views.end()) {
    views.push_back(std::move(view));
    return;
  }
  for (Layout& layout : same->layouts) {
    layout.lets.insert(view.layouts.front().lets.begin(), view.layouts.front().lets.end());
    layout.body.roles = view.layouts.front().body.roles;
  }
}

/// The user's come first, as the first that fits wins.
std::vector<View> load_views(const Request& request) {
  std::vector<View> views;
  for (const auto& file : request.view_files) std::ranges::move(read_views(file), std::back_inserter(views));
  for (const auto& [path, text] : embedded_files()) {
    if (!path.starts_with("views/") || is_signature_file(path)) continue;
    std::ranges::move(parse_views(std::string(text), "<built-in>/" + path, true), std::back_inserter(views));
  }
  if (const std::string path = "universal/descriptors.toml"; request.inputs.is_universal) {
    for (View& view : parse_views(std::string(embedded_files().at(path)), "<built-in>/" + path, true))
      add_universal_view(std::move(view), views);
  }
  // The view of one instance must not be hidden by its template's, whichever files they are in.
  std::ranges::stable_partition(views, [](const View& view) {
    return !view.built_in || (is_exact(view.pattern) && spell(view.pattern).ends_with('>'));
  });
  return views;
}

/// One translation unit, read as far as its schema.
struct Unit {
  Unit(Program& parsed, const Inputs& inputs, const std::vector<View>& views)
      : program(&parsed), schema(read_schema(parsed, inputs.descriptors())), resolver(parsed, schema, views) {
    mark_unreadable_storage(schema, resolver);
  }

  Program* program;
  Schema schema;
  Resolver resolver;
};

/// Several inputs may include the header that a finding is about.
void add_once(std::vector<Finding>& findings, Finding finding) {
  const auto is_same = [&](const Finding& other) {
    return other.cause == finding.cause && other.view == finding.view && other.is_fatal == finding.is_fatal;
  };
  if (std::ranges::none_of(findings, is_same)) findings.push_back(std::move(finding));
}

Finding unused(const View& view, const std::vector<std::string>& class_names) {
  return {view.location, "this view of '" + view.type + "' is used for no type" + suggestion(view.type, class_names),
          view.is_shipped
              ? "pass a source file that uses the library"
              : "correct the name; for a template, pass a source file that uses it, or list its 'instances'"};
}

void report_findings(std::vector<Finding> findings, const Request& request) {
  std::ranges::stable_sort(findings, {}, &Finding::is_fatal);
  for (const Finding& finding : findings) {
    if (finding.is_fatal && &finding == &findings.back())
      throw InputError(finding.location, finding.cause, finding.remedy);
    request.listener.report(
        format_diagnostic(finding.location, finding.is_fatal ? "error" : "warning", finding.cause, finding.remedy));
  }
}

const Type* find_named(Unit& unit, const std::string& name, std::vector<std::string>& known) {
  for (const auto& [type, message] : unit.schema.messages) {
    if (message.name == name) return type;
  }
  for (const auto& [type, message] : unit.schema.undecodable_messages) {
    if (message.name == name) return type;
  }
  for (const Type* record : unit.program->defined_records()) known.push_back(record->name);
  const std::string spelling = spell(parse_type_pattern(replace_all(name, ".", "::"), TextPlaces(Location{"--type"})));
  return until_answered(*unit.program, [&] { return unit.program->find_type(spelling); });
}

}  // namespace

Generated generate(const Request& request) {
  const std::vector<View> views = load_views(request);
  Inputs inputs(request.inputs, views, request.listener);
  Catalog catalog(inputs.names());
  natvis::Document natvis(request.natvis_library);
  std::vector<Finding> findings;
  std::set<const View*> misfits;
  std::set<const View*> used_views;
  std::map<const View*, Finding> why_unused;
  std::set<std::string> viewed_types;
  std::vector<std::string> class_names;
  const auto is_idle = [&](const View& view) {
    return !view.built_in && !used_views.contains(&view) && !misfits.contains(&view);
  };
  inputs.for_each_program([&](Program& program) {
    Unit unit(program, inputs, views);
    const Model model = build_model(unit.resolver);
    for (Finding& finding : find_misfits(*unit.program, model)) {
      misfits.insert(finding.view);
      add_once(findings, std::move(finding));
    }
    for (Finding& finding : find_undecodable(*unit.program, unit.schema, request.strict)) {
      add_once(findings, std::move(finding));
    }
    if (std::ranges::none_of(findings, &Finding::is_fatal)) {
      catalog.add(model, unit.schema, *unit.program);
      natvis.add(model, unit.resolver);
    }
    for (const auto& [name, shown] : model) {
      if (shown.view() == nullptr || shown.view()->view->built_in) continue;
      used_views.insert(shown.view()->view);
      viewed_types.insert(name);
    }
    for (const View& view : views) {
      if (!is_idle(view) || why_unused.contains(&view)) continue;
      if (auto finding = explain_unused(unit.resolver, model, view)) why_unused.emplace(&view, std::move(*finding));
    }
    for (const Type* record : unit.program->defined_records()) class_names.push_back(record->name);
    return true;
  });
  // A shipped file covers more of its library than one program uses.
  std::set<std::string> settled_files;
  for (const View& view : views) {
    if (view.is_shipped && !is_idle(view)) settled_files.insert(view.location.file);
  }
  for (const View& view : views) {
    if (!is_idle(view) || (view.is_shipped && !settled_files.insert(view.location.file).second)) continue;
    findings.push_back(why_unused.contains(&view) ? why_unused.at(&view) : unused(view, class_names));
  }
  report_findings(std::move(findings), request);
  if (catalog.empty()) {
    inputs.explain_emptiness();
    const auto& files = request.inputs.files;
    throw InputError(files.empty() ? Location{request.inputs.build->string()} : Location{files.front().string(), 1},
                     "nothing to show: no protobuf message, and no class with a view",
                     "pass a .pb.h or .proto file, or describe your classes in a file passed with --views");
  }
  if (const auto reason = why_unreadable(catalog.target())) {
    request.listener.report(format_diagnostic({"--target"}, "warning", *reason,
                                              "use visualizers.natvis; the two Python files only repeat this warning"));
  }
  std::set<std::filesystem::path> dependencies = inputs.dependencies();
  std::ranges::remove_copy_if(request.view_files, std::inserter(dependencies, dependencies.end()), is_shipped_name);
  FileSet files = python_scripts(catalog, request.inputs.is_universal);
  files["visualizers.natvis"] = natvis.text();
  return {std::move(files), catalog.message_count(), viewed_types.size(), std::move(dependencies)};
}

std::string inspect(const Request& request, const std::string& type_name, bool as_json) {
  const std::vector<View> views = load_views(request);
  Inputs inputs(request.inputs, views, request.listener);
  std::vector<std::string> known;
  std::optional<std::string> report;
  inputs.for_each_program([&](Program& program) {
    Unit unit(program, inputs, views);
    const Type* type = find_named(unit, type_name, known);
    if (type == nullptr) return true;
    find_candidates(unit.resolver);  // Learns the aliases that views name.
    report = inspection(unit.resolver, *type, as_json);
    return false;
  });
  if (report) return *report;
  throw InputError({"--type"}, "the inputs declare no type '" + type_name + "'" + suggestion(type_name, known),
                   "give the name with its namespaces, and a template with its arguments");
}

}  // namespace dbgviz
