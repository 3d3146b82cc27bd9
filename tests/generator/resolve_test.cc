#include <gtest/gtest.h>

#include "parsing.h"
#include "resolve/model.h"
#include "resolve/patterns.h"
#include "resolve/resolver.h"

namespace dbgviz {
namespace {

constexpr const char* kHeader = R"(
constexpr int kShared = 1, kGlobal = 2;
namespace app {
constexpr int kShared = 10, kSpace = 20;
struct Outer {
  static constexpr int kShared = 100, kOuter = 200;
  struct Inner { static constexpr int kShared = 1000; int count_; int kSpace; };
};
template <typename T, int N = 3> struct Box { T items[N]; };
template <typename A, typename B> struct Pair { A first; B second; };
struct Wrapper { Box<short> box; };
struct Owner { Wrapper wrapper; };
struct Node { Node* next; int count_; };
struct Root { int root; };
struct Left : Root {};
struct Right : Root {};
struct Diamond : Left, Right {};
}
)";

constexpr const char* kContainers = R"(
[[view]]
type = "app::Box<$T, $N>"
array = { count = "$N", element = "items[$i]" }
[[view]]
type = "app::Wrapper"
value = "box"
)";

class Resolve : public testing::Test {
 protected:
  [[nodiscard]] std::optional<Captures> captures(const std::string& pattern, const std::string& type) const {
    return match(parse_type_pattern(pattern, {}), parsed_.type(type));
  }

  Resolution resolve(const std::string& type, const std::string& views) {
    views_ = parse_views(views, "views.toml", /*built_in=*/false);
    Resolver resolver(parsed_.program(), schema_, views_);
    const Type& found = parsed_.type(type);
    return parsed_.ask([&](Program&) { return resolver.resolve(found); });
  }

  /// The expression's constant value, else its type, else why it does not fit.
  std::string outcome(const std::string& type, const std::string& expression, const std::string& lets = "") {
    const Resolution resolution = resolve(
        type, "[[view]]\ntype = '" + type + "'\nlet = {" + lets + "}\nvalue = '" + expression + "'\n" + kContainers);
    if (!resolution.chosen) return resolution.rejected.at(0).reason;
    const Expr& value = *resolution.chosen->body.value.at(0).value->expression;
    return value.constant ? std::to_string(*value.constant) : value.type->name;
  }

 private:
  Parsed parsed_{kHeader};
  Schema schema_;
  std::vector<View> views_;
};

TEST_F(Resolve, RealLiteralsMustFitADouble) {
  for (const char* literal : {"1.5", "2.", "1E3", "0.0", "0e9", "1e308", "5e-324"}) {
    EXPECT_EQ(outcome("app::Node", literal), "double") << literal;
  }
  EXPECT_EQ(outcome("app::Node", "1.5F"), "float");
  for (const char* literal : {"1e309", "1e-400", "1e", "1.5ff", "1.5l", "1.2.3"}) {
    EXPECT_TRUE(mentions(outcome("app::Node", literal), {"is not a number"})) << literal;
  }
}

TEST_F(Resolve, PatternsMatchAndCapture) {
  const auto nested = captures("app::Pair<$A, app::Box<$B>>", "app::Pair<int, app::Box<char>>");
  ASSERT_TRUE(nested);
  EXPECT_EQ(nested->at("$A").position, 1);
  EXPECT_EQ(nested->at("$B").position, 0);
  EXPECT_EQ(nested->at("$B").argument.spelling, "char");
  EXPECT_TRUE(captures("*::Box<*, 3>", "app::Box<char>"));
  EXPECT_FALSE(captures("*::Box<*, 4>", "app::Box<char>"));
  EXPECT_FALSE(captures("Box<$T>", "app::Box<char>"));
  EXPECT_FALSE(captures("app::Box<char>", "app::Box<char*>"));
  EXPECT_EQ(captures("app::Box<$T*>", "app::Box<char**>").value().at("$T").argument.spelling, "char *");
  EXPECT_FALSE(captures("app::Box<$T*>", "app::Box<char>"));
  EXPECT_TRUE(captures("app::Pair<$T, $T>", "app::Pair<int, int>"));
  EXPECT_FALSE(captures("app::Pair<$T, $T>", "app::Pair<int, long>"));
}

TEST_F(Resolve, NamesAreFoundFromTheInsideOut) {
  const std::string inner = "app::Outer::Inner";
  EXPECT_EQ(outcome(inner, "kShared + kOuter + kGlobal"), "1202");
  EXPECT_EQ(outcome(inner, "::kShared + app::kShared + Outer::kShared"), "111");
  EXPECT_EQ(outcome(inner, "kSpace"), "int");
  EXPECT_EQ(outcome(inner, "kSpace * .5"), "double");
  EXPECT_EQ(outcome(inner, "count_", "count_ = '7'"), "7");
}

TEST_F(Resolve, LetsTakeTheFirstAlternativeThatFitsAndCannotRecurse) {
  EXPECT_EQ(outcome("app::Node", "n", "n = ['size_', '4', '5']"), "4");
  EXPECT_EQ(outcome("app::Node", "count_", "count_ = '(long)count_'"), "long");
  EXPECT_TRUE(mentions(outcome("app::Node", "n", "n = ['size_', 'length_']"), {"'size_'", "'length_'"}));
  EXPECT_EQ(outcome("app::Node", "a", "a = 'b', b = 'a + 1'"), "'a' is defined in terms of itself");
}

TEST_F(Resolve, OperationsGoThroughOtherViews) {
  EXPECT_EQ(outcome("app::Owner", "size(wrapper)"), "3");
  EXPECT_EQ(outcome("app::Owner", "wrapper[1]"), "short");
  EXPECT_EQ(outcome("app::Owner", "*data(wrapper)"), "short");
  EXPECT_EQ(outcome("app::Owner", "sizeof(value(wrapper).items)"), "6");
  EXPECT_TRUE(mentions(outcome("app::Owner", "value(wrapper.box)"), {"has no 'value'"}));
  EXPECT_EQ(outcome("app::Owner", "has(wrapper)"), "1");
  EXPECT_TRUE(mentions(outcome("app::Owner", "has(wrapper.box)"), {"has no 'value'"}));
}

TEST_F(Resolve, AViewCannotNeedItself) {
  EXPECT_EQ(outcome("app::Node", "size(*next)"), "the view of 'app::Node' depends on itself");
  EXPECT_EQ(outcome("app::Node", "next->next->count_"), "int");
}

TEST_F(Resolve, UndefinedArithmeticIsRefusedOnlyWhereItIsEvaluated) {
  EXPECT_EQ(outcome("app::Node", "count_ + 1 / 0"), "division by zero");
  EXPECT_EQ(outcome("app::Node", "true ? 1 << 32 : 0"), "the shift is wider than its type");
  EXPECT_EQ(outcome("app::Node", "false ? 1 << 32 : count_"), "int");
  EXPECT_EQ(outcome("app::Node", "false && 1 % 0"), "0");
}

TEST_F(Resolve, CastsThatWouldGuessAnOffsetAreRefused) {
  EXPECT_TRUE(mentions(outcome("app::Diamond", "(Root*)this"), {"more than once"}));
  EXPECT_TRUE(mentions(outcome("app::Left", "static_cast<Right*>(this)"), {"is a base of the other"}));
  EXPECT_TRUE(mentions(outcome("app::Node", "static_cast<Node*>(count_)"), {"does not convert 'int'"}));
  EXPECT_TRUE(mentions(outcome("app::Node", "static_cast<long>(next)"), {"does not convert"}));
  EXPECT_EQ(outcome("app::Diamond", "((Root*)(Right*)this)->root"), "int");
}

TEST_F(Resolve, AViewThatDoesNotApplyIsPassedOver) {
  const std::string views = "[[view]]\ntype = 'app::Box<$T>'\napplies = 'sizeof($T) == 1'\nsummary = 'bytes'\n";
  EXPECT_TRUE(resolve("app::Box<char>", views).chosen);
  const Resolution wide = resolve("app::Box<long>", views);
  EXPECT_FALSE(wide.chosen);
  EXPECT_TRUE(wide.rejected.empty());
}

TEST_F(Resolve, TheFirstLayoutThatFitsIsChosenAndEarlierOnesSayWhereTheyFailed) {
  const Resolution resolution = resolve("app::Node", R"([[view]]
type = "app::Node"
[[view.layout]]
value = "1 + next->cuont_"
[[view.layout]]
value = "count_"
[[view.layout]]
value = "next"
)");
  ASSERT_TRUE(resolution.chosen);
  EXPECT_EQ(resolution.chosen->layout_number, 2);
  ASSERT_EQ(resolution.rejected.size(), 1U);
  EXPECT_EQ(to_string(resolution.rejected[0].location), "views.toml:4:20");
  EXPECT_TRUE(mentions(resolution.rejected[0].reason, {"no member 'cuont_'", "'count_'"}));
}

TEST(Model, StopsAtATemplateThatLeadsToEverDeeperInstances) {
  const Parsed parsed(R"(
template <typename T> struct A {};
template <typename T> struct B {};
template <typename T> struct Tree { Tree<A<T>>* left; Tree<B<T>>* right; };
Tree<int> tree;
)");
  const Schema schema;
  const auto views = parse_views("[[view]]\ntype = 'Tree<$T>'\nsummary = 'tree'\n", "views.toml", /*built_in=*/false);
  Resolver resolver(parsed.program(), schema, views);
  const Model model = build_model(resolver);
  EXPECT_NE(model.at("Tree<A<B<int>>>").view(), nullptr);
  EXPECT_EQ(model.at("Tree<A<A<A<A<A<A<int>>>>>>>").why_opaque, "its template nests too deeply");
}

}  // namespace
}  // namespace dbgviz
