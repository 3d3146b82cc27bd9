import os
import sys
from itertools import count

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


class Cache:
    """Loads one tiny runtime again and again, as each new debugger would."""

    _loads = count()

    def __init__(self, base, monkeypatch):
        self.folder, self.compiled = base / "dbgviz/bytecode", []
        monkeypatch.setenv("XDG_CACHE_HOME", str(base))
        monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
        monkeypatch.setattr("loader.compile", self._compile, raising=False)

    def _compile(self, source, *arguments, **options):
        self.compiled.append(source)
        return compile(source, *arguments, **options)

    def was_used(self, value=1):
        self.compiled.clear()
        assert value == load_runtime(f"cached{next(self._loads)}", {"": f"VALUE = {value}"}).VALUE
        return not self.compiled

    @property
    def file(self):
        [file] = self.folder.iterdir()
        return file


@pytest.fixture
def cache(tmp_path, monkeypatch):
    return Cache(tmp_path / "my cache", monkeypatch)


def test_a_module_is_compiled_once_for_each_content_and_interpreter(cache, monkeypatch):
    assert [cache.was_used(value) for value in (1, 1, 2, 2, 1)] == [False, True, False, True, True]
    monkeypatch.setattr(sys, "version", "another")
    assert not cache.was_used()
    assert {path.stat().st_mode & 0o077 for path in (cache.folder, *cache.folder.iterdir())} == {0}


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-5], lambda data: data[:-9] + b"x" + data[-8:]]
)
def test_a_damaged_file_is_replaced(cache, damage):
    cache.was_used()
    cache.file.write_bytes(damage(cache.file.read_bytes()))
    assert [cache.was_used(), cache.was_used()] == [False, True]


@pytest.mark.parametrize("mode", [0o720, 0o702], ids=oct)
@pytest.mark.parametrize("part", ["folder", "file"])
def test_what_others_can_write_to_is_not_trusted(cache, part, mode):
    cache.was_used()
    getattr(cache, part).chmod(mode)
    assert not cache.was_used()


def test_another_users_folder_is_neither_trusted_nor_written_to(cache, monkeypatch):
    cache.was_used()
    monkeypatch.setattr(os, "geteuid", lambda: cache.folder.stat().st_uid + 1)
    assert not cache.was_used()
    cache.file.unlink()
    cache.folder.rmdir()
    assert not cache.was_used()
    assert not cache.folder.exists()


@pytest.mark.parametrize("base", ["a file/inside", "relative"])
def test_no_cache_is_needed(cache, base, tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", base if base == "relative" else str(tmp_path / base))
    assert [cache.was_used(), cache.was_used()] == [False, False]
    assert [path.name for path in tmp_path.iterdir()] == ["a file"]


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
