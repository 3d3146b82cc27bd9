"""The modules of a Windows program, against llvm-readobj's reading of the files that lld-link has made."""

import random
import shutil
import struct

import pytest

from dbgviz_runtime.base.damage import or_damage
from runtime.windows_images import PROCESSORS, Image, WindowsProcess, binary

ORDER = """
namespace shop {
struct SHARED Order { Order(int); constexpr Order() = default; virtual int total(); static int count; };
}
"""
LIBRARY = f"""#define SHARED __declspec(dllexport)
{ORDER}
shop::Order::Order(int) {{}} int shop::Order::total() {{ return 1; }} int shop::Order::count = 5;
"""
# An object that the program initialises itself gets a vtable of the program's own.
PROGRAM = f"""#define SHARED __declspec(dllimport)
{ORDER}
struct Own {{ virtual int f() {{ return 2; }} }};
extern "C" {{ __declspec(dllexport) shop::Order order; __declspec(dllexport) Own own; }}
namespace shop {{ int hidden = 77; }}
int main() {{ return shop::Order(1).total(); }}
"""
MOVED = 0x6AB0000
every_processor = pytest.mark.parametrize("processor", PROCESSORS)


def images(processor="x86_64", **placing):
    library = binary("Shop.dll", LIBRARY, processor=processor)
    return Image(binary("app.exe", PROGRAM, processor=processor, dlls=(library,))), Image(library, MOVED, **placing)


@every_processor
def test_modules_have_their_sections_and_names(processor):
    both = images(processor)
    modules = WindowsProcess(*both).modules()
    assert [(each.name, each.needed) for each in modules] == [("", ["shop.dll"]), ("shop.dll", [])]
    for module, image in zip(modules, both):
        assert module.extent == range(image.start, image.start + len(image.data))
        assert (module.relocated, module.variables) == (image.sections[".rdata"], [image.sections[".data"]])
        assert image.sections[".text"] in module.constants
        assert modules.at(module.extent[-1]) is module
        assert modules.at(module.extent.stop) is None
        assert module.is_same_as_file
        assert module.has_constants()
    assert modules.could_be_for("x86_64-w64-windows-gnu")
    assert not modules.could_be_for("x86_64-pc-linux-gnu")


@every_processor
def test_symbols_come_from_the_exports_and_the_pdb(processor):
    program, library = images(processor)
    linked = str(library.file.with_suffix(".pdb")).encode()
    library.data[:] = library.data.replace(linked, b"?" * len(linked))
    modules = WindowsProcess(program, library).modules()
    executable, dll = modules
    assert dll.pdb is None
    assert {name: dll.symbols.find(name, False).address for name in library.exports} == library.exports
    assert dll.find_variable("shop", "Order", "count").address == library.exports["?count@Order@shop@@2HA"]
    assert dll.find_vtable("shop::Order") == library.exports["??_7Order@shop@@6B@"]
    assert modules.unlisted_symbols_at(dll.find_vtable("shop::Order")) == ["??_7Order@shop@@6B@"]
    assert modules.memory.readers["i32"](executable.find_variable("shop", "hidden").address) == 77
    assert executable.symbols.find("main", False).address in program.sections[".text"]
    assert [dll.find_variable("shop", "hidden"), dll.symbols.find("count@", True), dll.find_vtable("Own")] == [None] * 3


@every_processor
def test_a_programs_own_copy_of_a_vtable_leads_to_the_dll(processor):
    program, library = images(processor)
    modules = WindowsProcess(program, library).modules()
    executable, dll = modules
    for variable, origins in (("order", [dll]), ("own", [])):
        vptr = modules.memory.pointer(program.exports[variable])
        assert modules.at(vptr) is executable
        assert modules.origins_of_vtable(executable, vptr, lambda _: False) == origins


def test_files_of_another_build_are_not_used(tmp_path):
    program, library = images()
    other = binary("Shop.dll", LIBRARY + "char more[99999] = {1};")
    linked = str(library.file.with_suffix(".pdb")).encode()
    library.data[:] = library.data.replace(linked, b"C:\\gone\\Shop.pdb".ljust(len(linked), b"\0"))
    for source, is_same in ((library.file, True), (other, False)):
        shutil.copy(source.with_suffix(".pdb"), tmp_path)
        library.file = shutil.copy(source, tmp_path)
        dll = WindowsProcess(program, library).modules().named("shop.dll")
        assert (dll.is_same_as_file, dll.pdb is not None) == (is_same, is_same)


def test_constants_from_another_builds_file_are_noticed():
    """A dump may have only the header, which has the timestamp and the size of the build that ran."""
    program, library = images()
    library.file = binary("Shop.dll", LIBRARY + "char more[99999] = {1};")
    process = WindowsProcess(program, library)
    process.core_file = lambda: "app.dmp"
    assert not process.modules().named("shop.dll").may_have_foreign_constants()
    library.data[library.data.index(b"PE\0\0") + 8] ^= 1
    assert process.modules().named("shop.dll").may_have_foreign_constants()


@every_processor
def test_a_moved_module_that_was_read_from_its_file_is_not_searched(processor):
    dll = WindowsProcess(*images(processor, is_relocated=False)).modules().named("shop.dll")
    assert not dll.has_constants()
    assert [data for _, data in dll.pieces(dll.variables, 0)] == [None]


def test_damaged_headers_give_no_module_or_little_work(damage_factor):
    rng, (program, library), opened = random.Random(1), images(), set()
    healthy = bytes(library.data)
    words = [*range(0, 0x280, 4), *(at - MOVED for at in library.sections[".rdata"][::4])]
    for _ in range(400 * damage_factor):
        library.data[:] = healthy
        for at in rng.sample(words, 6):
            value = rng.choice([0, 1, 0x2000, 0xFFFF, 2**31 - 1, 2**32 - 1, rng.choice(words), rng.getrandbits(32)])
            struct.pack_into("<I", library.data, at, value)
        process = WindowsProcess(program, library)
        dlls = list(process.modules())[1:]
        opened.add(bool(dlls))
        for dll in dlls:
            assert all(len(name) <= 1024 for name in (dll.name, *dll.needed))
            assert len(dll.version) in (0, 4)
            or_damage(lambda dll=dll: (dll.imported_symbols, dll.is_same_as_file, dll.has_constants()))
            dll.symbols.names_at(dll.find_vtable("shop::Order") or 0)
        assert process.reads < 5000
    assert opened == {True, False}
