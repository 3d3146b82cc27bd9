"""Mangled names, against the symbols of a real object file and c++filt's reading of them."""

import pytest

from dbgviz_runtime.target.itanium import ItaniumAbi, read_class_name
from dbgviz_runtime.target.memory import Memory
from runtime.fakes import Program
from support.harness.processes import output_of

SOURCE = """
struct Plain { virtual ~Plain(); }; Plain::~Plain() {}
namespace shop { struct Order { virtual ~Order(); static int table; }; Order::~Order() {} int Order::table; }
shop::Order* make() { return new shop::Order; }
namespace { struct Hidden { virtual ~Hidden() {} } hidden; }
template <class T> struct Box { virtual ~Box() {} }; Box<int> box;
int exported;
"""
ABI = ItaniumAbi(Memory(Program(), 8, "little"), lambda: None)


@pytest.fixture(scope="module")
def symbols(tmp_path_factory):
    directory = tmp_path_factory.mktemp("itanium")
    (directory / "names.cc").write_text(SOURCE)
    output_of(["g++", "-c", "names.cc"], cwd=directory)
    return output_of(["nm", "--defined-only", "--format=just-symbols", "names.o"], cwd=directory).split()


def test_symbols_are_spelt_as_the_compiler_spells_them(symbols):
    assert {
        ABI.vtable_symbol("Plain"),
        ABI.vtable_symbol("shop::Order"),
        ABI.variable_symbol("exported"),
        ABI.variable_symbol("shop", "Order", "table"),
    } <= set(symbols)
    assert any(each.startswith(ABI.constructor_prefix("shop::Order")) for each in symbols)


def test_a_vtable_names_its_class_unless_that_is_a_template(symbols):
    vtables = [symbol for symbol in symbols if symbol.startswith("_ZTV")]
    named = {line[len("vtable for ") :]: each for each in vtables for line in output_of(["c++filt", each]).splitlines()}
    assert set(named) == {"Plain", "shop::Order", "(anonymous namespace)::Hidden", "Box<int>"}
    for name, symbol in named.items():
        assert ABI.class_of_vtable_symbol(symbol) == (None if "<" in name else name)


@pytest.mark.parametrize("garbage", ["", "N", "NE", "9short", "N4shop5Order", "4shopX", "0", "3a b", "N4shop9OrderE"])
def test_garbage_names_no_class(garbage):
    assert read_class_name(garbage).full is None
