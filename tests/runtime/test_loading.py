import sys

import pytest

from loader import load_runtime
from runtime.fakes import TYPES, Program, catalog_texts, record


def test_bundled_modules_are_compiled_on_first_import(monkeypatch):
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    modules = {
        "": "def answer():\n from .inner.leaf import VALUE\n return VALUE",
        "inner": "",
        "inner.leaf": "from ..base import VALUE",
        "base": "VALUE = 1",
        "unused": "not Python at all",
    }
    first = load_runtime("first", modules)
    second = load_runtime("second", {**modules, "base": "VALUE = 2"})
    assert (first.answer(), second.answer()) == (1, 2)
    assert load_runtime("first", modules) is first


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("a::Box<unsigned long, 4>", "a::Box<long unsigned int, 4ul>"),
        ("a::Box<const char *>", "const a::Box<char const*>"),
        ("a::Box<a::Box<long long>>", "a::Box<a::Box<long long int> >"),
        ("std::list<short, 3>", "std::__cxx11::list<short int, (unsigned char)3>"),
    ],
)
def test_debugger_spellings_match(ours, theirs):
    assert Program(**{ours: record()}).registry.find(theirs).name == ours


@pytest.mark.parametrize("other", ["Box<long long>", "Box<unsigned long>", "Box<long *>", "b::Box<long>", "Box<int>"])
def test_similar_types_do_not_match(other):
    assert Program(**{"Box<long>": record()}).registry.find(other) is None


def test_the_newest_enabled_catalog_wins():
    registry = Program().registry
    assert registry.find("String").size == 16
    for _ in range(2):
        registry.load(*catalog_texts({"String": record(32)}, id="regenerated"))
    assert len(registry.files) == 2
    assert registry.find("String").size == 32
    assert registry.find("shop::Order").size == TYPES["shop::Order"]["size"]
    registry.files[0].enabled = False
    assert registry.find("String").size == 16
