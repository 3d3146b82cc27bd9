"""Random expressions of the view language, which must give in GDB the values that g++ gives them."""

import random
import struct

import pytest

from support.harness.debuggers import Setting, observe
from support.harness.paths import FIXTURES
from support.harness.processes import output_of
from support.harness.programs import Program, compile_object, link
from support.harness.tool import generate
from support.obtain.machines import S390X
from support.oracles.message_expectations import assert_quiet

SEED = 1
ITEMS_PER_VIEW = 50
ROUNDS = 200

# Signed values are small, so that no product of two leaves overflows.
HEADER = """
#include <cstddef>
#include <cstdint>
enum Plain { kLow = 1, kHigh = 6 };
enum Signed { kMinus = -3, kPlus = 3 };
enum Fixed : unsigned { kFixed = 5 };
enum Narrow : unsigned char { kNarrow = 200 };
enum class Scoped : short { kOne = -1 };
enum { kUnnamed = 9 };
struct Left { long left = 11; };
struct Right { int right = -22; };
struct Both : Left, Right { short own = 33; };
template <int N> struct Sample : Both {
  static constexpr unsigned kWidth = 64;
  signed char i8 = -100; unsigned char u8 = 250; char letter = 'x';
  short i16 = -30000; unsigned short u16 = 40000;
  int i32 = -12345; unsigned u32 = 4000000000;
  long i64 = -77; unsigned long u64 = 0xfedcba9876543210;
  bool yes = true, no = false;
  Plain plain = kHigh; Signed minus = kMinus; Fixed fixed = kFixed; Narrow narrow = kNarrow;
  Scoped scoped = Scoped::kOne;
  unsigned bits3 : 3 = 5; int bits11 : 11 = -700; bool flag : 1 = true; unsigned bits32 : 32 = 3000000000;
  unsigned long wide9 : 9 = 300; unsigned long wide32 : 32 = 7; long signed32 : 32 = -9;
  float tenth = 0.1f, ratio = -7.3f; double real = 2.7;
  short row[4] = {5, -6, 7, -8}; unsigned char grid[2][4] = {{1, 2, 3, 4}, {255, 254, 253, 252}};
  short* cursor = row + 2; int& alias = i32;
  Both pair[4]; Both* both = pair + 1; Right* second = both; Both* none = nullptr;
  void report();
};
"""
MAIN = """
#include <type_traits>
#include "fixture.h"
#include "sample.h"
template <typename T> void print(T value) {
  if constexpr (std::is_floating_point_v<T>) std::printf("%c %a\\n", sizeof(T) == 4 ? 'f' : 'd', value);
  else if constexpr (std::is_signed_v<decltype(+value)>) std::printf("i %lld\\n", static_cast<long long>(value));
  else std::printf("i %llu\\n", static_cast<unsigned long long>(value));
}
"""
NAMED_VALUES = {"true": 1, "false": 0, "kLow": 1, "kHigh": 6, "kMinus": -3, "kFixed": 5, "kNarrow": 200, "kUnnamed": 9}

CONSTANTS = (
    *("0", "1", "7", "255", "3u", "5l", "9UL", "2ll", "6ull", "017", "0b101", "0x7f", "0x80000000", "2147483648"),
    *("0xffffffffffffffff", "(-5)", "(-9l)", "sizeof(Both)", "sizeof(short*)", "kWidth", *NAMED_VALUES),
)
MEMBERS = (
    *("i8", "u8", "letter", "i16", "u16", "i32", "u32", "i64", "u64", "yes", "no", "alias", "left", "this->right"),
    *("plain", "minus", "fixed", "narrow", "(int)scoped", "sizeof(grid[0])", "sizeof(u8 + u8)"),
    *("bits3", "bits11", "flag", "bits32"),
    *("(+wide9)", "(+wide32)", "(+signed32)"),  # Promoted first, as compilers disagree on their type in a ?:.
)
INTEGER_TYPES = ("bool", "char", "signed char", "uint8_t", "short", "uint16_t", "int", "unsigned", "long", "size_t")

# {a} and {b} are any integers, {x} and {y} leaves. Each form is defined for all of their values.
INTEGER_FORMS = (
    *("{x} {arithmetic} {y}", "(short){a} {arithmetic} {x}", "(unsigned){a} {arithmetic} (int){b}"),
    *("{a} {arithmetic} (uint64_t){b}", "{a} {division} ({b} & 15 | 2)", "{a} {division} -(short)({b} & 15 | 2)"),
    *("{a} << ({b} & 31)", "{a} >> ({b} & 31)", "(long){a} << ({b} & 63)", "{x} + 1 << 2 {total} {y} % 5 * 3"),
    *("{a} {total} {b}", "{a} {total} {x} {total_too} {b}", "-{x}", "-(unsigned){a}", "+{a}", "~{a}", "!{a}"),
    *("({type}){a}", "static_cast<{type}>({a})", "{x} ? {a} : {b}", "{x} ? {y} : {a} ? {b} : 1", "sizeof(+{a})"),
)
POINTER_FORMS = (
    *("row[{a} & 3]", "grid[{a} & 1][{b} & 3]", "*(row + ({a} & 3))", "cursor[(int)({a} & 3) - 2]", "*grid[{a} & 1]"),
    *("*(cursor - ({a} & 1))", "&row[{a} & 3] - cursor", "({a} & 3) + row {order} cursor", "*({a} ? row : cursor)"),
    *("((Right*)(pair + ({a} & 3)))->right", "static_cast<Both*>(second)->own", "((Right&)pair[{a} & 3]).right"),
    *("(char*)(Right*)&pair[{a} & 3] - (char*)pair", "(Right*)({a} ? none : both) == nullptr", "!none && both"),
    *("second == pair + ({a} & 1)", "pair + ({a} & 1) != second", "reinterpret_cast<unsigned char*>(&u64)[{a} & 7]"),
    "(uintptr_t)reinterpret_cast<Right*>(both) - (uintptr_t)second",
)
REAL_LEAVES = ("tenth", "ratio", "real", "0.1f", "2.5", "1e2", "0.3F", "(float)real")
REAL_FORMS = (
    *("{r} {arithmetic} {s} {arithmetic} {t}", "{r} / {s} - {t}", "(short){a} {arithmetic} {r}", "{a} ? {r} : {x}"),
    *("(double)({r} / {s})", "(double)(float)(int){a}", "(double){a}", "(long)({r} * 100 / {s})", "-{r}", "!{r}"),
    *("{r} {order} {s}", "{r} * {s} {order} (double){r} * {s}"),
)
EDGES = (
    *("tenth == 0.1f", "(float)16777217 == 16777216", "(double)(float)16777219", "plain - 7", "fixed - 7"),
    *("kUnnamed - 10", "wide32 - 8", "sizeof(+signed32)", "kWidth >= 64 ? ~0ull : (1ull << kWidth) - 1"),
    *("kWidth != 64 && 8 / (kWidth - 64)", "(int64_t)-9223372036854775807 / -1", "-7 / 2", "-7 % 2", "-1 < 1u"),
)


class RandomExpressions:
    def __init__(self, seed):
        self._random = random.Random(seed)

    def constant(self, depth):
        return self._integer(depth, INTEGER_FORMS, CONSTANTS)

    def integer(self, depth):
        return self._integer(depth, INTEGER_FORMS * 2 + POINTER_FORMS, MEMBERS * 2 + CONSTANTS)

    def real(self):
        return self._fill(self._random.choice(REAL_FORMS), lambda: self.integer(1), MEMBERS)

    def _integer(self, depth, forms, leaves):
        if depth == 0:
            return self._random.choice(leaves)
        return self._fill(self._random.choice(forms), lambda: self._integer(depth - 1, forms, leaves), leaves)

    def _fill(self, form, operand, leaves):
        choose = self._random.choice
        order = ("==", "!=", "<", ">", "<=", ">=")
        total = (*order, "&", "|", "^", "&&", "||")
        return form.format(
            **{name: f"({operand()})" for name in "ab"},
            **{name: choose(leaves) for name in "xy"},
            **{name: choose(REAL_LEAVES) for name in "rst"},
            arithmetic=choose("+-*"),
            division=choose("/%"),
            order=choose(order),
            total=choose(total),
            total_too=choose(total),
            type=choose(INTEGER_TYPES),
        )


def all_expressions():
    source = RandomExpressions(SEED)
    expressions = list(EDGES)
    for n in range(ROUNDS):
        expressions += [source.constant(1 + n % 3), source.integer(1 + n % 3), source.real()]
    return expressions


def view_text(number, expressions):
    items = "".join(f'  {{ name = "e{n}", value = "{text}" }},\n' for n, text in enumerate(expressions))
    return f'[[view]]\ntype = "Sample<{number}>"\nitem = [\n{items}]\n'


def program_text(batches):
    lines = [MAIN]
    for number, batch in enumerate(batches):
        lines += [f"template <> void Sample<{number}>::report() {{", *(f"print({text});" for text in batch), "}"]
    lines += ["int main() {", *(f"Sample<{n}> sample{n}; sample{n}.report();" for n in range(len(batches)))]
    return "\n".join([*lines, "fixture::stop_here();", "}"])


def agrees(shown, reported):
    sort, value = reported.split()
    word = shown.split()[0]  # A character is shown as its number, then itself.
    try:
        if sort == "i":
            return int(NAMED_VALUES.get(word, word)) == int(value)
        return struct.pack(sort, float(word)) == struct.pack(sort, float.fromhex(value))
    except ValueError:
        return False


@pytest.mark.xdist_group("expressions")
@pytest.mark.parametrize("machine", [None, pytest.param(S390X, marks=pytest.mark.full)], ids=["here", "big-endian"])
def test_expressions_have_the_values_that_the_compiler_gives(tmp_path, machine):
    expressions = all_expressions()
    batches = [expressions[n : n + ITEMS_PER_VIEW] for n in range(0, len(expressions), ITEMS_PER_VIEW)]
    (tmp_path / "sample.h").write_text(HEADER)
    (tmp_path / "main.cc").write_text(program_text(batches))
    (tmp_path / "views.toml").write_text("".join(view_text(n, batch) for n, batch in enumerate(batches)))
    flags = ["-std=c++20", *(machine.flags if machine else ())]
    main = compile_object("gcc", tmp_path / "main.cc", [*flags, "-w", "-ffp-contract=off", f"-I{FIXTURES}"])
    program = Program(link("gcc", "main", [main], machine.link_flags if machine else ()))
    out = generate(tmp_path / "out", "sample.h", "--views", "views.toml", "--", *flags, cwd=tmp_path)

    variables = tuple(f"sample{n}" for n in range(len(batches)))
    seen = observe(Setting("gdb", on_core=False), program, out, variables)
    shown = [child.text for variable in variables for child in seen.shown[variable].children]
    reported = output_of(program.command).splitlines()
    assert len(shown) == len(reported) == len(expressions)
    assert [row for row in zip(expressions, shown, reported) if not agrees(*row[1:])] == []
    assert_quiet(seen)
