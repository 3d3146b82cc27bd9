"""Microsoft's decorated names, against the symbols that Clang makes and llvm-undname's reading of them."""

import random
import re

import pytest

from dbgviz_runtime.base.type_names import normalise
from dbgviz_runtime.target.decorated_names import read_decorated
from dbgviz_runtime.target.memory import Memory
from dbgviz_runtime.target.microsoft import MicrosoftAbi
from runtime.fakes import Program
from support.harness.minidumps import microsoft_target
from support.harness.processes import output_of

DECLARATIONS = """
#define VIRTUAL virtual void f() {}
struct Plain { VIRTUAL };
namespace shop {
struct Order { VIRTUAL struct Line { VIRTUAL }; static int table; Order(); };
int Order::table; Order::Order() {}
enum Colour { kRed }; union Either { int i; };
namespace shop { class shop { VIRTUAL }; shop instance; }
}
namespace a::b::c::d::e::f::g::h::i::j::k::a::k { struct b { VIRTUAL }; }
namespace { struct Hidden { VIRTUAL }; }
template <class... T> struct Box { VIRTUAL struct Lid { VIRTUAL }; };
template <long long... N> struct Sized { VIRTUAL };
template <auto Pointer> struct Odd { VIRTUAL struct Inner { VIRTUAL }; };
int variable;
void* odd() { return new Odd<&variable>::Inner; }
void* local() { struct Local { VIRTUAL }; return new Local; }
"""
PLAIN = ["Plain", "shop::Order", "shop::Order::Line", "shop::shop::shop", "a::b::c::d::e::f::g::h::i::j::k::a::k::b"]
SPELT = [
    *PLAIN,
    *("Hidden", "Box<>", "Box<Hidden, Hidden>", "Box<int>::Lid", "Box<Box<int>, Box<int>, Box<long>>::Lid"),
    "Box<shop::Order, shop::Order::Line, shop::Colour, shop::Either, Box<shop::Order>>",
    "Box<bool, char, signed char, unsigned char, short, unsigned short, unsigned, unsigned long, long long>",
    "Box<unsigned long long, float, double, long double, wchar_t, char16_t, char32_t, void, decltype(nullptr)>",
    "Box<const int, const char*, int* const, volatile Plain**, Plain&, const Plain&&, void*>",
    "Box<int[3], const char[2][20], int (*)[4], int[]>",
    "Box<void(), Plain(Plain*, int, Plain*), int (*)(const char*, ...)>",
    "Sized<0, 1, 10, 11, -1, -4096, 123456789012>",
]
UNSPELT = {"Local": ["Local"], "Inner": ["Odd", "Inner"]}
ABI = MicrosoftAbi(Memory(Program(), 8, "little"), lambda: None)


@pytest.fixture(scope="module", params=["x86_64", "i686"])
def symbols(request, tmp_path_factory):
    """Each with llvm-undname's reading."""
    directory = tmp_path_factory.mktemp("decorated")
    uses = "".join(f"void* use{index}() {{ return new {name}; }}\n" for index, name in enumerate(SPELT))
    (directory / "names.cc").write_text(DECLARATIONS + uses)
    output_of(["clang++-19", microsoft_target(request.param), "-std=c++17", "-c", "names.cc", "-o", "o"], directory)
    listed = output_of(["llvm-nm-19", "--defined-only", "--format=just-symbols", "o"], directory).split()
    wanted = [each for each in listed if each.startswith(("??_7", "??0Order", "?table@", "?instance@"))]
    return dict(zip(wanted, output_of(["llvm-undname-19", *wanted]).splitlines()[1::3]))


def comparable(name):
    """Qualifiers count here, though `normalise` drops them."""
    name = name.replace("`anonymous namespace'", "(anonymous namespace)").replace("__cdecl", "").replace("(void)", "()")
    return normalise(re.sub(r"\b(const|volatile)\b", r"is_\1", name), frozenset())


def test_a_vtable_names_its_class(symbols):
    vtables = {symbol: ABI.class_of_vtable_symbol(text) for symbol, text in symbols.items() if "vftable" in text}
    read = {symbol: ABI.class_of_vtable_symbol(symbol) for symbol in vtables}
    spelt = {symbol: comparable(name) for symbol, name in read.items() if name is not None}
    assert spelt == {symbol: comparable(vtables[symbol]) for symbol in spelt}
    assert len(spelt) == len(SPELT)
    rest = [read_decorated(symbol[len("??_7") :]).parts for symbol in vtables.keys() - spelt.keys()]
    assert {parts[-1]: parts for parts in rest} == UNSPELT


def test_symbols_start_as_the_compiler_spells_them(symbols):
    starts = {ABI.vtable_symbol(name): f"const {name}::`vftable'" for name in PLAIN}
    starts[ABI.variable_symbol("shop", "Order", "table")] = "int shop::Order::table"
    starts[ABI.variable_symbol("shop", "shop", "instance")] = "shop::shop::instance"
    starts[ABI.constructor_prefix("shop::Order")] = "shop::Order::Order(void)"
    for start, ending in starts.items():
        [found] = [text for symbol, text in symbols.items() if symbol.startswith(start)]
        assert found.endswith(ending)


@pytest.mark.parametrize(
    "garbage",
    [
        *("", "@", "Order", "Order@shop@", "0@", "Order@5@", "?$Box@H", "?$Box@$0@@", "?$Box@P6AX9@Z@@"),
        "?$a@" + "PEA" * 300 + "H@@",
        "?$a@Y" + "P" * 15 + "@H@@",
        "?$a@" + "V?$a@" * 30 + "H@@" + "V1@V1@V1@V1@@@" * 30,  # Each level is five times as long as the one inside.
    ],
    ids=lambda text: text[:16],
)
def test_garbage_names_no_class(garbage):
    assert read_decorated(garbage).full is None


def test_no_damaged_name_raises(symbols, damage_factor):
    rng, names = random.Random(1), [symbol[len("??_7") :] for symbol in symbols]
    outcomes = set()
    for _ in range(3000 * damage_factor):
        name = rng.choice(names)
        at = rng.randrange(len(name))
        damaged = name[:at] + rng.choice("0123456789?$@ABPQVYXZ_é") + name[at + rng.randrange(3) :]
        outcomes.add(read_decorated(damaged).full is None)
    assert outcomes == {True, False}
