#include <algorithm>

#include "parsing.h"

namespace dbgviz {
namespace {

std::optional<Field> member(const Parsed& parsed, const std::string& type, const std::string& name) {
  const Type& record = parsed.type(type);
  return parsed.ask([&](Program& program) { return program.member(record, name); });
}

std::int64_t offset(const Parsed& parsed, const std::string& type, const std::string& name) {
  return member(parsed, type, name).value().offset();
}

std::vector<Base> bases(const Parsed& parsed, const std::string& type) {
  const Type& record = parsed.type(type);
  return parsed.ask([&](Program& program) { return program.bases(record); });
}

std::optional<Constant> evaluate(const Parsed& parsed, const std::string& expression) {
  return parsed.ask([&](Program& program) { return program.evaluate(expression); });
}

std::vector<std::string> names(const std::vector<const Type*>& types) {
  std::vector<std::string> all;
  all.reserve(types.size());
  for (const Type* type : types) all.push_back(type->name);
  std::ranges::sort(all);
  return all;
}

/// A fixed target, so that the expected offsets hold on any host.
Parsed for_x86_64(const std::string& text) { return Parsed(text, {"--target=x86_64-linux-gnu"}); }

std::string compile_error(const std::string& text, const std::vector<std::string>& flags = {}) {
  return refusal([&] { return Parsed(text, flags); });
}

TEST(Frontend, OffsetsIncludePaddingAndTheVtablePointer) {
  const Parsed parsed = for_x86_64("class A { virtual void f(); char c; double d; const int* p; short s[3]; };");
  EXPECT_EQ(offset(parsed, "A", "c"), 8);
  EXPECT_EQ(offset(parsed, "A", "d"), 16);
  EXPECT_EQ(member(parsed, "A", "p")->type->target, parsed.program().fundamental("int"));
  EXPECT_EQ(member(parsed, "A", "s")->type->length, 3);
  EXPECT_EQ(parsed.type("A").size, 40);
  EXPECT_FALSE(member(parsed, "A", "f"));
  EXPECT_FALSE(member(parsed, "A", "absent"));
}

TEST(Frontend, FlagsChooseTheTarget) {
  const Parsed parsed("struct A { char c; void* p; long l; };", {"--target=powerpc-linux-gnu"});
  EXPECT_EQ(parsed.program().target().pointer_size, 4);
  EXPECT_TRUE(parsed.program().target().big_endian);
  EXPECT_EQ(parsed.program().fundamental("size_t")->size, 4);
  EXPECT_EQ(offset(parsed, "A", "l"), 8);
}

TEST(Frontend, ASpecializationIsNamedByItsValuesAndNotAsItWasWritten) {
  const Parsed parsed = for_x86_64(R"(
      namespace n {
        enum Plain { kOne = 1 }; enum class Scoped { kTwo = 2 }; constexpr unsigned long kAll = -1;
        template <unsigned long, bool, Plain, Scoped> struct Box;
        template <> struct Box<kAll, !false, kOne, Scoped(2)> {};
      }
      struct A { n::Box<n::kAll, true, n::kOne, n::Scoped::kTwo> box; };)");
  EXPECT_EQ(member(parsed, "A", "box")->type->name, "n::Box<18446744073709551615, true, n::kOne, n::Scoped::kTwo>");
}

TEST(Frontend, BitFieldsOwnAndInherited) {
  const Parsed parsed =
      for_x86_64("struct A { unsigned a : 3, : 2; int b : 7; }; struct P { long p; }; struct D : P, A {};");
  const Field own = member(parsed, "A", "b").value();
  EXPECT_EQ(own.bit_offset, 5);
  EXPECT_EQ(own.bit_width, 7);
  EXPECT_TRUE(own.type->is_signed);
  const Field inherited = member(parsed, "D", "b").value();
  EXPECT_EQ(inherited.bit_offset, 69);
  EXPECT_EQ(inherited.bit_width, 7);
}

TEST(Frontend, AnonymousMembersAreFlattenedAndUnnamedTypesHoldNoPath) {
  const Parsed parsed = for_x86_64(R"(
      struct A { int tag; union { double d; struct { int low, high; }; }; union { int i; } named; };
      struct D : A {};)");
  EXPECT_EQ(offset(parsed, "A", "d"), 8);
  EXPECT_EQ(offset(parsed, "A", "high"), 12);
  EXPECT_EQ(offset(parsed, "D", "high"), 12);
  EXPECT_FALSE(member(parsed, "A", "i"));
  EXPECT_FALSE(contains(member(parsed, "A", "named")->type->name, "/"));
}

TEST(Frontend, UnnamedTypesFromOneMacroStayDistinct) {
  const Parsed parsed = for_x86_64("#define TWO struct { char c; } a; struct { long l, m; } b;\nstruct A { TWO };");
  EXPECT_EQ(member(parsed, "A", "a")->type->size, 1);
  EXPECT_EQ(member(parsed, "A", "b")->type->size, 16);
}

TEST(Frontend, PrivateAndMultipleBases) {
  const Parsed parsed = for_x86_64(R"(
      class A { long a, twice; }; class B { int b, twice; }; class D : A, protected B { int own; };)");
  EXPECT_EQ(offset(parsed, "D", "b"), 16);
  EXPECT_EQ(offset(parsed, "D", "own"), 24);
  EXPECT_FALSE(member(parsed, "D", "twice"));
  const auto found = bases(parsed, "D");
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[1].type, &parsed.type("B"));
  EXPECT_EQ(found[1].offset, 16);
}

TEST(Frontend, VirtualBaseHasNoFixedOffset) {
  const Parsed parsed("struct V { int v; }; struct D : virtual V { int d; };");
  EXPECT_EQ(bases(parsed, "D").at(0).offset, std::nullopt);
  EXPECT_FALSE(member(parsed, "D", "v"));
}

TEST(Frontend, StaticMemberHidesAnInheritedField) {
  const Parsed parsed("struct A { int x; }; struct D : A { static int x; };");
  EXPECT_FALSE(member(parsed, "D", "x"));
}

TEST(Frontend, DependentBases) {
  const Parsed parsed = for_x86_64(R"(
      namespace n { template <class T> class Store { char pad; T value; }; }
      struct Mixin { int mixed; };
      template <class T, class M> class Box : n::Store<T>, M { T own; };)");
  const std::string box = "Box<double, Mixin>";
  EXPECT_EQ(offset(parsed, box, "value"), 8);
  EXPECT_EQ(offset(parsed, box, "mixed"), 16);
  EXPECT_EQ(offset(parsed, box, "own"), 24);
  const auto found = bases(parsed, box);
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0].type, &parsed.type("n::Store<double>"));
  EXPECT_EQ(found[1].offset, 16);
}

TEST(Frontend, InstancesAreFoundAndCompletedOnDemand) {
  const Parsed parsed = for_x86_64(R"(
      template <class T, int N = 4> struct Array { T items[N]; };
      template <class T> struct Broken { typename T::type member; };
      Array<short>* pointer; void take(const Array<Array<char, 2>, 3>&); Broken<int>* broken;)");
  const auto& instances = parsed.program().used_instances();
  ASSERT_EQ(names(instances),
            (std::vector<std::string>{"Array<Array<char, 2>, 3>", "Array<char, 2>", "Array<short>", "Broken<int>"}));
  const Type& shorts = *instances.front();
  EXPECT_EQ(shorts.full_name, "Array<short, 4>");
  EXPECT_EQ(shorts.path.back().arguments.at(1).value, 4);
  EXPECT_THROW(parsed.program().size_of(shorts), Pending);
  EXPECT_EQ(parsed.ask([&](Program& program) { return program.size_of(shorts); }), 8);
  EXPECT_EQ(&parsed.type("Array<short, 4>"), &shorts);
  EXPECT_LT(parsed.ask([&](Program& program) { return program.size_of(*instances.back()); }), 0);
}

TEST(Frontend, LocalInstancesNeedFunctionBodies) {
  const std::string text = "template <class T> struct Box { T t; }; void f() { Box<int> local; }";
  EXPECT_TRUE(Parsed(text).program().used_instances().empty());
  EXPECT_EQ(names(Parsed(text, {}, true).program().used_instances()), std::vector<std::string>{"Box<int>"});
}

TEST(Frontend, InlineNamespacesAreLeftOutOfNames) {
  const Parsed parsed("namespace lib { inline namespace v2 { struct A { struct B {}; }; struct Declared; } }");
  EXPECT_EQ(names(parsed.program().defined_records()), (std::vector<std::string>{"lib::A", "lib::A::B"}));
  EXPECT_EQ(parsed.type("lib::v2::A::B").enclosing, &parsed.type("lib::A"));
  EXPECT_EQ(parsed.program().inline_namespaces(), std::vector<std::string>{"v2"});
}

TEST(Frontend, ConstantsKeepTheirTypes) {
  const Parsed parsed(R"(
      #define LIMIT 12
      class A { static constexpr unsigned long long kTop = 1ULL << 63; enum E : signed char { kLow = -2 }; };
      extern int variable;)");
  EXPECT_EQ(evaluate(parsed, "LIMIT")->value, 12);
  const Constant top = evaluate(parsed, "A::kTop").value();
  EXPECT_EQ(static_cast<std::uint64_t>(top.value), 1ULL << 63U);
  EXPECT_EQ(top.type, parsed.program().fundamental("unsigned long long"));
  const Constant low = evaluate(parsed, "A::kLow").value();
  EXPECT_EQ(low.value, -2);
  EXPECT_EQ(low.type->enumerators.at(0).value, -2);
  EXPECT_FALSE(evaluate(parsed, "variable"));
}

TEST(Frontend, FailedProbesDoNotSpoilTheirBatch) {
  const Parsed parsed("struct A { static const int kOne = 1; };");
  Program& program = parsed.program();
  Batch batch;
  for (const char* text : {"A::absent", "A::kOne", "Absent<int>::x"}) {
    batch.attempt([&] { program.evaluate(text); });
    batch.attempt([&] { program.find_type(text); });
  }
  batch.attempt([&] { program.find_type("const A"); });
  program.answer_pending();
  EXPECT_FALSE(program.evaluate("A::absent"));
  EXPECT_EQ(program.evaluate("A::kOne").value().value, 1);
  EXPECT_EQ(program.find_type("A::kOne"), nullptr);
  EXPECT_EQ(program.find_type("const A"), program.defined_records().at(0));
}

TEST(Frontend, AnErrorInsideAHeaderDoesNotSpoilTheFirstProbe) {
  const Parsed parsed("struct Open; template <class T> struct Box { T held; }; struct A { enum { kOne = 1 }; };");
  Program& program = parsed.program();
  Batch batch;
  batch.attempt([&] { program.evaluate("A::kOne"); });
  batch.attempt([&] { program.find_type("Box<Open>"); });
  program.answer_pending();
  EXPECT_EQ(program.evaluate("A::kOne").value().value, 1);
}

TEST(Frontend, BuiltinAndStandardHeadersAreFound) {
  const Parsed parsed(
      "#include <stddef.h>\n#include <stdarg.h>\n#include <vector>\nstruct A { size_t n; std::vector<int> v; };");
  EXPECT_EQ(member(parsed, "A", "n")->type, parsed.program().fundamental("size_t"));
  EXPECT_EQ(member(parsed, "A", "v")->type->name, "std::vector<int>");
}

TEST(Frontend, CompileErrorsAreFatal) {
  EXPECT_TRUE(mentions(compile_error("\nstruct A { Undeclared u; };"), {"api.h:2:12: error: ", "Undeclared"}));
  EXPECT_TRUE(mentions(compile_error("#include \"absent.h\""), {"api.h:1:", "absent.h", "-I"}));
  EXPECT_TRUE(mentions(compile_error("namespace unclosed {"), {"api.h"}));
  EXPECT_TRUE(mentions(compile_error("", {"--no-such-flag"}), {"--no-such-flag", "'--'"}));
}

TEST(Frontend, WarningsAreNotFatal) {
  const Parsed parsed("#warning noisy\nstruct A {};", {"-Werror"});
  EXPECT_EQ(parsed.program().defined_records().size(), 1U);
}

TEST(Frontend, UndefinedExportMacroIsNamed) {
  for (const char* text :
       {"struct MY_API A {\n static const int a[];\n};", "class MY_API A final {\n};", "MY_API extern int a;"}) {
    EXPECT_TRUE(mentions(compile_error(text), {"api.h:1:", "macro MY_API", "-DMY_API="}));
  }
}

}  // namespace
}  // namespace dbgviz
