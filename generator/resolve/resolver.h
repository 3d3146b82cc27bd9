#pragma once

#include <map>
#include <set>

#include "resolve/expr.h"
#include "schema/schema.h"
#include "types/program.h"
#include "views/view.h"

namespace dbgviz {

struct Rejection {
  const View* view = nullptr;
  int layout_number = 0;
  Location location;
  std::string reason;
};

/// The layout of a view that fits one type.
struct ResolvedView {
  const View* view = nullptr;
  int layout_number = 0;  ///< From 1.
  Body<ExprPtr> body;
  std::optional<Body<ExprPtr>> natvis_body;  ///< Of the first natvis layout that fits.
  std::vector<Rejection> natvis_rejected;

  [[nodiscard]] const Layout& layout() const { return view->layouts.at(layout_number - 1); }
};

struct Resolution {
  std::optional<ResolvedView> chosen;
  std::vector<Rejection> rejected;  ///< The layouts tried before it.
};

/// Chooses each type's view: the first layout that type-checks, of the first view that matches.
class Resolver {
 public:
  Resolver(Program& program, const Schema& schema, const std::vector<View>& views)
      : program_(program), schema_(schema), views_(views) {}

  [[nodiscard]] Program& program() const { return program_; }
  [[nodiscard]] const Schema& schema() const { return schema_; }
  [[nodiscard]] const std::vector<View>& views() const { return views_; }

  /// Lets a view apply to the type that its pattern names through an alias.
  void add_alias(const View& view, const Type& type) { aliases_.emplace(&view, &type); }
  [[nodiscard]] bool matches(const View& view, const Type& type) const;

  /// Throws Pending, or Mismatch when the type's view is being worked out and needs itself.
  const Resolution& resolve(const Type& type);

 private:
  Resolution try_views(const Type& type);
  void try_natvis_layouts(const Type& type, ResolvedView& chosen);

  Program& program_;
  const Schema& schema_;
  const std::vector<View>& views_;
  std::set<std::pair<const View*, const Type*>> aliases_;
  std::map<const Type*, Resolution> resolved_;
  std::set<const Type*> in_progress_;
};

}  // namespace dbgviz
