"""Microsoft's vtables and RTTI, on objects that Clang has constructed. Its own casts say where each base is."""

import random
import shutil
import struct

import pytest

from dbgviz_runtime.base.damage import Corrupt, Damage, Unavailable, or_damage
from dbgviz_runtime.target.abi import CHECKED_MSVC_STL, LIBCXX, MSVC_STL
from dbgviz_runtime.target.memory import Memory
from dbgviz_runtime.target.microsoft import MicrosoftAbi
from runtime.fakes import Program
from runtime.windows_images import PROCESSORS, Image, WindowsProcess, binary

# Each class with its bases. A star marks a virtual one.
CLASSES = {
    "Dog": ["Animal", "Pet"],
    "Duck": ["Swimmer", "*Animal", "Flyer"],
    "Sheep": ["Tag", "*Animal"],
    "Cow": ["*Tag"],
    "Barn::Cat": ["Pet"],
    "Herd<farm::Duck, 13>": ["Duck", "Swimmer", "*Animal", "Flyer"],
    "Herd<farm::Sheep, -1>": ["Sheep", "Tag", "*Animal"],
    "Kennel": ["*Dog", "Animal", "Pet"],
}
PARTS = {whole: [whole, *(base.lstrip("*") for base in bases)] for whole, bases in CLASSES.items()}
SOURCE = (
    "#include HIERARCHY\nnamespace farm { struct Kennel : virtual Dog { int bones = 1; }; }\nint main() {}\n"
    'extern "C" {\n__declspec(dllexport) farm::Fence fence;\n'
    + "".join(
        f"farm::{whole} object{index};\n"
        f"__declspec(dllexport) void* parts{index}[] = {{{', '.join(f'(farm::{p}*)&object{index}' for p in parts)}}};\n"
        for index, (whole, parts) in enumerate(PARTS.items())
    )
    + "}\n"
)
ELSEWHERE = 0x5AB0000
every_processor = pytest.mark.parametrize("processor", PROCESSORS)


class Farm:
    def __init__(self, processor="x86_64", *flags):
        self.image = Image(binary("farm.exe", SOURCE, *flags, processor=processor), ELSEWHERE)
        self.process = WindowsProcess(self.image)
        self.renew()
        self.places = {
            whole: dict(zip(parts, self.memory.words(self.image.exports[f"parts{index}"], len(parts) * self.word)))
            for index, (whole, parts) in enumerate(PARTS.items())
        }

    def renew(self):
        self.abi = self.process.modules().abi
        self.memory, self.word = self.abi.memory, self.image.pointer_size

    def vptr(self, whole, part):
        return self.memory.pointer(self.places[whole][part])


@every_processor
@pytest.mark.parametrize("whole", CLASSES)
def test_any_polymorphic_part_leads_to_every_other(whole, processor):
    farm = Farm(processor)
    places = farm.places[whole]
    expected = {(f"farm::{part}", address, f"*{part}" in CLASSES[whole]) for part, address in places.items()}
    for start in (address for part, address in places.items() if part != "Tag"):
        found = farm.abi.subobjects(start)
        assert {(part.name.full, part.address, part.is_virtual) for part in found} == expected
        assert farm.abi.class_of_object(start).full == f"farm::{whole}"
        assert all(part.within[0] is found[0] for part in found[1:])


@every_processor
def test_a_base_knows_the_classes_that_lead_to_it(processor):
    farm = Farm(processor)
    parts = farm.abi.subobjects(farm.places["Herd<farm::Duck, 13>"]["Animal"])
    paths = [[each.name.parts[-1] for each in part.within] for part in parts if part.name.full == "farm::Animal"]
    assert paths == [["Herd", "Duck", "Swimmer"], ["Herd", "Duck", "Flyer"]]


@every_processor
def test_a_virtual_base_is_found_or_said_to_be_out_of_reach(processor):
    farm = Farm(processor)
    for whole, bases in CLASSES.items():
        for base in (each[1:] for each in bases if each.startswith("*")):
            assert farm.abi.virtual_base(farm.places[whole][whole], base) == farm.places[whole][base]
    with pytest.raises(Unavailable, match="without a virtual function"):
        farm.abi.virtual_base(farm.image.exports["fence"], "Tag")


@every_processor
def test_without_rtti_the_pdb_names_a_vtable(processor, tmp_path):
    farm = Farm(processor, "-fno-rtti")
    for whole, part in (("Dog", "Pet"), ("Barn::Cat", "Pet"), ("Duck", "Flyer")):
        assert farm.abi.class_of_vtable(farm.vptr(whole, part)) == f"farm::{whole}"
    for whole, places in farm.places.items():
        with pytest.raises(Unavailable, match="no RTTI"):
            farm.abi.subobjects(places[whole])
    assert farm.abi.class_of_vtable(farm.places["Dog"]["Dog"]) is None

    linked = str(farm.image.file.with_suffix(".pdb")).encode()
    farm.image.file = shutil.copy(farm.image.file, tmp_path)
    farm.image.data[:] = farm.image.data.replace(linked, b"?" * len(linked))
    farm.renew()
    with pytest.raises(Unavailable, match="no RTTI"):
        farm.abi.class_of_vtable(farm.vptr("Dog", "Pet"))


@every_processor
@pytest.mark.parametrize("flags", [(), ("-fno-rtti",)], ids=["rtti", "no-rtti"])
def test_a_pointer_to_variables_is_no_vptr(processor, flags):
    farm = Farm(processor, *flags)
    assert isinstance(or_damage(farm.abi.subobjects, farm.image.exports["parts0"], None, farm.word), Corrupt)


def test_a_vtable_of_the_other_abi_is_recognised():
    farm = Farm()
    vptr = farm.vptr("Dog", "Dog")
    assert farm.process.modules("x86_64-w64-windows-gnu").other_abi_of(vptr) == "Microsoft"
    assert farm.process.modules().other_abi_of(vptr) is None
    assert farm.process.modules("x86_64-w64-windows-gnu").other_abi_of(farm.places["Dog"]["Dog"]) is None


@pytest.mark.parametrize("processor", ["x86_64", "i686"])
def test_damaged_rtti_gives_damage_after_little_work(processor, damage_factor):
    farm, rng, outcomes = Farm(processor), random.Random(1), set()
    healthy = bytes(farm.image.data)
    words = [at - ELSEWHERE for name in (".rdata", ".data") for at in farm.image.sections[name][::4]]
    starts = [address for places in farm.places.values() for address in places.values()]
    for _ in range(200 * damage_factor):
        farm.image.data[:] = healthy
        for at in rng.sample(words, 12):
            value = rng.choice([0, 1, 1023, 2**31 - 1, 2**32 - 1, rng.choice(words), ELSEWHERE + rng.choice(words)])
            struct.pack_into("<I", farm.image.data, at, value)
        farm.memory.forget()
        farm.process.reads = 0
        for start in rng.sample(starts, 4):
            found = or_damage(farm.abi.subobjects, start)
            outcomes.add(isinstance(found, Damage))
            assert isinstance(found, Damage) or len(found) <= 1024
        assert farm.process.reads < 5000
    assert outcomes == {True, False}


@pytest.mark.parametrize(("size", "word"), [(8, "Q"), (4, "I")])
def test_an_empty_string_tells_its_library(size, word):
    """These are stand-ins: a buffer of 16 bytes, a size and a capacity, and before them the pointer of debug builds."""
    program = Program()
    strings = {
        MSVC_STL: program.put(f"16x2{word}", 0, 15),
        CHECKED_MSVC_STL: program.put(f"{word}16x2{word}", 0x1230, 0, 15),
        LIBCXX: program.put("40x"),
        None: program.put("40s", b"\xcc" * 40),
    }
    abi = MicrosoftAbi(Memory(program, size, "little"), lambda: None)
    assert [abi.library_of_empty_string(address) for address in strings.values()] == list(strings)
