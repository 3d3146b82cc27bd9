#include "resolve/model.h"

#include <algorithm>
#include <deque>
#include <functional>

#include "resolve/plain_fields.h"
#include "resolve/roots.h"
#include "support/text.h"
#include "views/grammar.h"

namespace dbgviz {
namespace {

/// Pointers in classes without a view can lead through a whole code base.
constexpr int kMostPlainPointers = 3;
/// A template's members can be ever deeper instances of it.
constexpr int kMostDeepenings = 6;
constexpr std::size_t kLongestName = 4096;
/// Instances of a template mostly wait for the same answers, and waiting is an exception, which is slow. So only this
/// many are tried until one has been described.
constexpr int kMostScouts = 32;

int template_depth(const Type& type) {
  int depth = 0;
  int deepest = 0;
  for (const char each : type.name) {
    if (each == '<') deepest = std::max(deepest, ++depth);
    if (each == '>') --depth;
  }
  return deepest;
}

/// How deeply template arguments nest on the way to a type, and how often they have reached a new depth.
struct Nesting {
  int deepest = 0;
  int deepenings = 0;

  [[nodiscard]] Nesting at(const Type& type) const {
    const int depth = template_depth(type);
    return depth > deepest ? Nesting{depth, deepenings + 1} : *this;
  }
};

struct Visit {
  const Type* type = nullptr;
  int plain_pointers = 0;
  const Message* needed_by = nullptr;
  Nesting nesting;
};

void collect(const Group<ExprPtr>& group, std::vector<const Type*>& types) {
  for (const GroupKey& key : group_keys(group.kind, group.name)) {
    const ExprPtr* value = group.find(key.name);
    if (value != nullptr && key.expect == Expect::kValue) types.push_back((*value)->type);
  }
}

void collect(const std::vector<Case<ExprPtr>>& cases, std::vector<const Type*>& types) {
  for (const auto& each : cases) {
    if (each.value) types.push_back(each.value->expression->type);
    if (each.array) collect(*each.array, types);
    for (const auto& part : each.parts) {
      if (part.shown) types.push_back(part.shown->expression->type);
    }
  }
}

std::vector<const Type*> shown_types(const Body<ExprPtr>& body) {
  std::vector<const Type*> types;
  collect(body.summary, types);
  collect(body.value, types);
  for (const auto& group : body.children) collect(group, types);
  for (const auto& [role, entries] : body.roles) {
    for (const auto& [key, cases] : entries) collect(cases, types);
  }
  return types;
}

class ModelBuilder {
 public:
  explicit ModelBuilder(Resolver& resolver) : resolver_(resolver), program_(resolver.program()) {}

  Model build() {
    for (const Type* type : find_candidates(resolver_)) candidates_.push_back({type, 0, nullptr});
    for (const Extension& extension : resolver_.schema().extensions) {
      if (extension.of != nullptr) queue_.push_back({extension.of, 0, nullptr});
    }
    until_answered(program_, [&] { advance(); });
    add_variables();
    until_answered(program_, [&] { list_fields(); });
    for (const Type* root : roots_) model_.at(root->name).is_root = true;
    return std::move(model_);
  }

 private:
  /// Describes all that the compiler's answers so far allow.
  void advance() {
    Batch batch;
    std::erase_if(candidates_, [&](const Visit& candidate) {
      Batch one;
      one.attempt([&] { consider(candidate); });
      batch.attempt([&] { one.finish(); });
      return !one.pending();
    });
    std::deque<Visit> waiting;
    std::map<std::string, int> scouts;
    for (; !queue_.empty(); queue_.pop_front()) {
      const std::string name(queue_.front().type->identifier());
      if (scouts[name] < kMostScouts || scouted_.contains(name)) {
        Batch one;
        one.attempt([&] { visit(Visit(queue_.front())); });
        if (!one.pending()) {
          scouted_.insert(name);
          continue;
        }
        ++scouts[name];
      }
      waiting.push_back(queue_.front());
    }
    queue_ = std::move(waiting);
    if (!queue_.empty()) throw Pending();
    batch.finish();
  }

  /// Containers of what has a printer, such as a vector of tensors.
  void add_variables() {
    const std::set<const Type*> roots(roots_.begin(), roots_.end());
    const std::function<bool(const Type*)> holds_root = [&](const Type* type) {
      if (type == nullptr || roots.contains(type)) return type != nullptr;
      if (type->path.empty()) return holds_root(type->target);
      return std::ranges::any_of(type->path.back().arguments,
                                 [&](const auto& argument) { return holds_root(argument.type); });
    };
    std::vector<const Type*> containers;
    for (const Type* type : program_.used_instances()) {
      const auto matches = [&](const View& view) { return resolver_.matches(view, *type); };
      if (contains(type->name, "(lambda at ")) continue;  // Such a type cannot be named to the compiler.
      if (roots.contains(type) || !holds_root(type) || std::ranges::none_of(resolver_.views(), matches)) continue;
      containers.push_back(type);
      queue_.push_back({type, 0, nullptr});
    }
    until_answered(program_, [&] { advance(); });
    for (const Type* type : containers) model_.at(type->name).is_variable = true;
  }

  void consider(const Visit& candidate) {
    const Type& type = *candidate.type;
    const Schema& schema = resolver_.schema();
    if (schema.is_generated(type) || schema.is_message_base(type)) {
      roots_.push_back(&type);
    } else if (const Resolution& resolution = resolver_.resolve(type); resolution.chosen) {
      if (resolution.chosen->view->top_level || !resolution.chosen->view->is_traced()) roots_.push_back(&type);
    } else if (resolution.rejected.empty()) {
      return;
    }
    queue_.push_back(candidate);
  }

  void visit(const Visit& visit) {
    const Type& type = *visit.type;
    const auto known = reached_.find(&type);
    if (known != reached_.end() && known->second.plain_pointers <= visit.plain_pointers &&
        (known->second.needed_by != nullptr || visit.needed_by == nullptr)) {
      return;
    }
    if (const Message* message = resolver_.schema().message(type)) enqueue_parts(*message);
    const Nesting nesting = visit.nesting.at(type);
    if (!model_.contains(type.name)) model_.emplace(type.name, describe(type, nesting));
    ShownType& shown = model_.at(type.name);
    if (shown.is_polymorphic) {
      for (const Type* derived : descendants(type)) queue_.push_back({derived, visit.plain_pointers, nullptr, nesting});
    }
    if (shown.needed_by == nullptr) shown.needed_by = visit.needed_by;
    reached_[&type] = {&type, visit.plain_pointers, shown.needed_by};

    const bool is_indirect = type.is(Type::Kind::kPointer) || type.is(Type::Kind::kReference);
    if (type.target != nullptr && (!is_indirect || leads_on(*type.target, visit.plain_pointers))) {
      queue_.push_back({type.target, visit.plain_pointers + (is_indirect ? 1 : 0), visit.needed_by, nesting});
    }
    if (!shown.body) return;
    const bool is_described = shown.view() != nullptr && shown.view()->view->top_level;
    if (is_described) roots_.push_back(&type);
    const Message* needed_by = shown.message == nullptr && shown.view() != nullptr ? visit.needed_by : nullptr;
    for (const Type* child : shown_types(*shown.body)) {
      queue_.push_back({child, is_described ? 0 : visit.plain_pointers, needed_by, nesting});
    }
    // A nested bucket is only walked, so its keys need no view.
    for (const auto& group : shown.body->children) {
      if (const ExprPtr* bucket = group.find("nested.value")) queue_.push_back({(*bucket)->type, 0, nullptr, nesting});
    }
  }

  bool holds(const std::string& trait) { return program_.evaluate(trait).value_or(Constant()).value != 0; }

  /// What a pointer to `base` may turn out to point at.
  std::vector<const Type*> descendants(const Type& base) {
    std::vector<const Type*> found;
    Batch batch;
    for (const Type* record : program_.defined_records()) {
      batch.attempt([&] {
        if (record == &base || !program_.may_declare(*record, std::string(base.identifier()))) return;
        if (holds("__is_base_of(" + base.name + ", " + record->name + ")")) found.push_back(record);
      });
    }
    batch.finish();
    return found;
  }

  [[nodiscard]] bool leads_on(const Type& target, int plain_pointers) const {
    if (target.is(Type::Kind::kVoid) || target.is(Type::Kind::kOther)) return false;
    return plain_pointers < kMostPlainPointers || !target.is(Type::Kind::kRecord) ||
           resolver_.schema().is_generated(target);
  }

  void enqueue_parts(const Message& message) {
    if (!opened_messages_.insert(&message).second) return;
    for (const MessageField& field : message.fields) {
      if (field.why_undecodable.empty()) queue_.push_back({&field.storage->type(), 0, &message});
      if (field.of != nullptr) queue_.push_back({field.of, 0, nullptr});
      if (field.placeholder != nullptr) queue_.push_back({field.placeholder, 0, nullptr});
    }
    for (const auto* part : {&message.metadata, &message.extensions}) {
      if (*part) queue_.push_back({&(*part)->type(), 0, &message});
    }
  }

  ShownType describe(const Type& type, const Nesting& nesting) {
    ShownType shown;
    shown.type = &type;
    if (type.is(Type::Kind::kOther) || type.name.size() > kLongestName) {
      shown.why_opaque = "dbgviz cannot show " + type.name;
      return shown;
    }
    if (type.is(Type::Kind::kRecord) && nesting.deepenings > kMostDeepenings) {
      shown.why_opaque = "its template nests too deeply";
      return shown;
    }
    const std::int64_t size = type.is(Type::Kind::kReference) ? program_.target().pointer_size : program_.size_of(type);
    shown.size = std::max<std::int64_t>(0, size);
    if (!type.is(Type::Kind::kRecord) || resolver_.schema().is_message_base(type)) return shown;
    if (const auto& undecodable = resolver_.schema().undecodable_messages; undecodable.contains(&type)) {
      shown.undecodable_message = &undecodable.at(&type);
      shown.why_opaque = shown.undecodable_message->name + " cannot be decoded: " + shown.undecodable_message->reason;
      return shown;
    }

    shown.message = resolver_.schema().message(type);
    shown.resolution = &resolver_.resolve(type);
    if (shown.view() != nullptr) shown.body = shown.view()->body;
    if (shown.message != nullptr) return shown;
    const bool is_library =
        type.name.starts_with("std::") ||
        (shown.view() != nullptr && shown.view()->view->built_in && contains(type.name, "protobuf::"));
    shown.is_polymorphic = size > 0 && !is_library && holds("__is_polymorphic(" + type.name + ")");
    if (shown.view() == nullptr && size < 0) {
      shown.why_opaque = type.name + " is incomplete in the headers";
    } else if (shown.view() == nullptr || shows_fields(*shown.view())) {
      auto& children = (shown.body ? *shown.body : shown.body.emplace()).children;
      std::ranges::move(plain_fields(resolver_, type), std::back_inserter(children));
    }
    return shown;
  }

  void list_fields() {
    Batch batch;
    for (auto& entry : model_) {
      ShownType& shown = entry.second;
      if (shown.message == nullptr || !shown.field_items.empty()) continue;
      try {
        batch.attempt([&] { shown.field_items = MessageFields(resolver_).items(*shown.message); });
      } catch (const Mismatch& mismatch) {
        shown.why_opaque = mismatch.reason;
      }
    }
    batch.finish();
  }

  Resolver& resolver_;
  Program& program_;
  std::vector<Visit> candidates_;
  std::deque<Visit> queue_;
  std::map<const Type*, Visit> reached_;
  std::set<const Message*> opened_messages_;
  std::set<std::string> scouted_;
  std::vector<const Type*> roots_;
  Model model_;
};

}  // namespace

Model build_model(Resolver& resolver) { return ModelBuilder(resolver).build(); }

}  // namespace dbgviz
