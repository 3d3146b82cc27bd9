#include "parsing.h"
#include "support/embedded.h"
#include "support/process.h"

namespace dbgviz {
namespace {

namespace fs = std::filesystem;

TEST(Text, SplitKeepsEmptyParts) {
  EXPECT_EQ(split(",a,,b", ','), (std::vector<std::string_view>{"", "a", "", "b"}));
  EXPECT_EQ(join({"", "a", "b"}, "::"), "::a::b");
}

TEST(Text, ReplacementIsNotRescanned) { EXPECT_EQ(replace_all("a-a", "a", "aa"), "aa-aa"); }

TEST(Text, MarkersMayBeAbsent) {
  EXPECT_EQ(after("a=b=c", "="), "b=c");
  EXPECT_EQ(after("abc", "="), "");
  EXPECT_EQ(before("abc", "="), "abc");
  EXPECT_EQ(trim(" \r\n"), "");
}

TEST(Text, LeadingNumber) {
  EXPECT_EQ(leading_number("12]"), 12U);
  EXPECT_EQ(leading_number("0x00000080u"), 128U);
  EXPECT_EQ(leading_number("x1"), std::nullopt);
  EXPECT_EQ(leading_number("18446744073709551616"), std::nullopt);
}

TEST(Text, SuggestsOnlyNearNames) {
  EXPECT_EQ(suggestion("cuont_", {"head_", "count_"}), "; did you mean 'count_'?");
  EXPECT_EQ(suggestion("xyz", {"head_", "count_"}), "");
}

TEST(Text, DigestIsFnv1a) { EXPECT_EQ(digest("foobar"), "85944171f73967e8"); }

TEST(Diagnostic, EscapesControlsAndKeepsAccents) {
  EXPECT_STREQ(InputError({"é.h", 3, 7}, "bad \x1b[0m \xc2\x9b", "fix it").what(),
               "é.h:3:7: error: bad \\x1b[0m \\u009b\n  remedy: fix it");
}

TEST(Text, PrintableTextIsUtf8ThatXmlAllows) {
  EXPECT_EQ(printable("é € 😀\n"), "é € 😀\n");
  EXPECT_EQ(printable("\xe9t\x9b \xe2\x82"), R"(\xe9t\x9b \xe2\x82)");
  EXPECT_EQ(printable("\xc0\x9b \xed\xa0\x80 \xf4\x90\x80\x80"), R"(\xc0\x9b \xed\xa0\x80 \xf4\x90\x80\x80)");
  EXPECT_EQ(printable("\xef\xbf\xbf"), R"(\uffff)");
}

TEST(Files, BytesSurviveAndScratchIsRemoved) {
  const std::string bytes("a\0\r\n\xff", 5);
  fs::path file;
  {
    const ScratchDirectory scratch;
    file = scratch.path() / "mes données";
    write_file(file, bytes);
    EXPECT_EQ(read_file(file), bytes);
    EXPECT_EQ(read_file(file, 3), bytes.substr(0, 3));
    EXPECT_TRUE(mentions(refusal([&] { read_file(scratch.path()); }), {"folder"}));
  }
  EXPECT_FALSE(fs::exists(file.parent_path()));
  EXPECT_TRUE(mentions(refusal([&] { read_file(file); }), {"mes données: error: cannot read"}));
}

TEST(Files, FailedReplacementLeavesTheOldOnes) {
  const ScratchDirectory scratch;
  const fs::path out = scratch.path() / "out";
  replace_files(out, {{"a", "old"}});
  fs::create_directory(out / "b");
  EXPECT_TRUE(mentions(refusal([&] { replace_files(out, {{"a", "new"}, {"b", "new"}}); }), {"b: error"}));
  EXPECT_EQ(read_file(out / "a"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(out), {}), 2);
}

TEST(Process, GivesBothStreamsAndTheStatus) {
  const std::string shell = find_program("sh").value().string();
  const ProcessResult result = run_process({shell, "-c", "echo \"$0\"; echo two >&2; exit 3", "a $b"});
  EXPECT_FALSE(result.succeeded);
  EXPECT_EQ(result.output, "a $b\ntwo\n");
  EXPECT_TRUE(run_process({shell, "-c", "exit 0"}).succeeded);
  EXPECT_EQ(find_program("./absent-program"), std::nullopt);
}

TEST(Embedded, HoldsEveryTemplateExactly) {
  const fs::path root = fs::path(DBGVIZ_SOURCE_DIR) / "templates";
  std::size_t count = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
    const fs::path& file = entry.path();
    if (entry.is_directory() || file.parent_path().filename() == "__pycache__") continue;
    EXPECT_EQ(embedded_files().at(file.lexically_relative(root).generic_string()), read_file(file));
    ++count;
  }
  EXPECT_GT(count, 0U);
  EXPECT_EQ(embedded_files().size(), count);
}

}  // namespace
}  // namespace dbgviz
