"""A PDB that lld-link has made, against what the compiler itself says of the same types."""

import random
import re

import pytest

from dbgviz_runtime.bridges.assembly import new_registry
from dbgviz_runtime.catalog.dynamic_types import is_mismatched
from dbgviz_runtime.target.pdb import Pdb
from dbgviz_runtime.verification.platforms import generated_library
from runtime.fakes import generated_catalog
from runtime.windows_images import Image, WindowsProcess, binary
from support.harness.minidumps import microsoft_target
from support.harness.processes import output_of
from support.harness.tool import generate

MANY = 3000  # So many enumerators need several records.
TYPES = """
namespace lab {
enum class Wide : long long { kLow = -5000000000, kHigh = 40000 };
struct Base { virtual void f() {} static int shared; using Alias = int; void g(); void g(int); short base; };
struct Later;
template <class T, bool B> struct Box { T content; };
struct Sample : Base {
  static constexpr int kScale = -1000;
  bool flag; char letter; unsigned char byte; wchar_t wide_letter; long narrow; unsigned long long big; double real;
  const int qualified = 0;
  unsigned low : 3; int high : 9;
  union { float either; struct { short first, second; }; };
  Wide wide; Later* later; void* any; char buffer[40000]; Box<Box<long long, true>, false> box;
};
}
"""
MEMBERS = {
    **{"flag": "bool", "letter": "int", "byte": "int", "wide_letter": "int", "narrow": "int", "big": "int"},
    **{"real": "float", "qualified": "int", "either": "float", "second": "int", "wide": "enum", "later": "pointer"},
    **{"any": "pointer", "buffer": "array", "box": "record"},
}
SOURCE = f"""{TYPES}
namespace lab {{ enum Many {{ {", ".join(f"kEnumeratorNumber{n}" for n in range(MANY))} }}; Many many; }}
namespace {{ struct Hidden : virtual lab::Base {{ int secret; }}; }}
{"".join(f"struct Filler{n} {{ int member{n}; }} filler{n};" for n in range(400))}
extern "C" {{
__declspec(dllexport) lab::Sample sample{{}};
__declspec(dllexport) int answers[] = {{
{", ".join(f"__builtin_offsetof(lab::Sample, {name}), sizeof sample.{name}" for name in MEMBERS)}, sizeof sample}};
}}
void* hidden() {{ static Hidden hidden; return &hidden; }}
int main() {{ return lab::Sample::kScale; }}
"""
both_widths = pytest.mark.parametrize("processor", ["x86_64", "i686"])


def program(processor="x86_64"):
    return binary("lab.exe", SOURCE, "-fstandalone-debug", "-fno-threadsafe-statics", processor=processor)


def pdb(processor="x86_64"):
    return Pdb(str(program(processor).with_suffix(".pdb")))


@both_widths
def test_members_have_their_places_and_types(processor):
    image = Image(program(processor))
    read = WindowsProcess(image).modules().memory.readers["i32"]
    *answers, size = (read(image.exports["answers"] + 4 * n) for n in range(2 * len(MEMBERS) + 1))
    sample = pdb(processor).find_type("lab::Sample")
    members = {each.name: each for each in sample.members()}
    found = [(members[name].type.kind, members[name].bit_offset // 8, members[name].type.size) for name in MEMBERS]
    assert found == list(zip(MEMBERS.values(), answers[::2], answers[1::2]))
    assert sample.size == size
    assert members.keys() - MEMBERS.keys() == {"", "low", "high", "first"}
    signs = [members[name].type.is_signed() for name in ("letter", "byte", "narrow", "big", "high")]
    assert signs == [None, False, True, False, True]
    assert (members["high"].bit_offset - members["low"].bit_offset, members["high"].bit_width) == (3, 9)
    assert [each.name for each in members[""].type.members()] == ["base"]
    assert (members["later"].type.target().name, members["later"].type.target().members()) == ("lab::Later", None)


def test_types_are_found_by_any_spelling():
    found = pdb()
    assert [found.find_type(f"Filler{n}").members()[0].name for n in range(400)] == [f"member{n}" for n in range(400)]
    for spelling in ("lab::Box<lab::Box<long long, true>, false>", "lab::Box<struct lab::Box<__int64,1>,0>"):
        assert found.find_type(spelling).members()[0].type.members()[0].type.size == 8
    base, secret = found.find_type("(anonymous namespace)::Hidden").members()
    assert (base.is_base, base.bit_offset, base.type.name, secret.name) == (True, None, "lab::Base", "secret")
    for absent in ("Sample", "lab::Later", "lab::Box<int, true>", "lab::sample", ""):
        assert found.find_type(absent) is None


def test_enums_and_constants_have_their_values():
    found = pdb()
    assert found.find_type("lab::Many").enumerators() == {f"kEnumeratorNumber{n}": n for n in range(MANY)}
    wide = {name: number % 2**64 for name, number in found.find_type("lab::Wide").enumerators().items()}
    assert wide == {"kLow": 2**64 - 5000000000, "kHigh": 40000}
    assert [found.find_constant(name) for name in ("lab::Sample::kScale", "Sample::kScale")] == [-1000, None]


@both_widths
def test_public_symbols_are_where_llvm_pdbutil_has_them(processor):
    text = output_of(["llvm-pdbutil-19", "dump", "--publics", program(processor).with_suffix(".pdb")])
    listed = re.findall(r"S_PUB32 .*? `(\S+)`\s+flags = .*, addr = (\d+):(\d+)", text)
    assert len(listed) > 400
    found = pdb(processor)
    for name, section, offset in listed:
        assert found.find_public(name.encode() + b"\0") == (int(section), int(offset))
        assert name.encode() in found.publics_at(int(section), int(offset))


def test_definitions_that_disagree_are_no_evidence(tmp_path):
    """Two source files stand in for the two builds of an incremental link."""
    for index, member in enumerate(("int", "float")):
        text = f"struct Twice {{ {member} value; }} twice{index};"
        text += f"struct Same {{ int value; void method{index}(); }} same{index};"
        (tmp_path / f"{index}.cc").write_text(text)
    options = (microsoft_target(), "-g", "-fuse-ld=lld", "-nostdlib", "-shared", "-Wl,/noentry")
    output_of(["clang++-19", *options, "0.cc", "1.cc", "-o", "both.dll"], tmp_path)
    found = Pdb(str(tmp_path / "both.pdb"))
    assert found.find_type("Twice") is None
    assert found.find_type("Same").size == 4


def test_a_damaged_or_replaced_file_only_has_less_in_it(tmp_path, damage_factor):
    rng, file, found = random.Random(1), tmp_path / "damaged.pdb", set()
    healthy = binary("small.exe", f"{TYPES} lab::Sample sample{{}}; int main() {{}}").with_suffix(".pdb").read_bytes()
    used = [at for at in range(0, len(healthy), 2) if healthy[at : at + 2] not in (b"\0\0", b"\xff\xff")]
    for _ in range(400 * damage_factor):
        data = bytearray(healthy)
        for at in rng.sample(used, 30):
            data[at : at + 2] = rng.choice([b"\0\0", b"\xff\xff", b"\x00\x10", b"\x04\x14", rng.randbytes(2)])
        file.write_bytes(data[: rng.choice([len(data)] * 9 + [rng.randrange(len(data))])])
        damaged = Pdb(str(file))
        damaged.find_constant("lab::Sample::kScale")
        damaged.find_public(b"?sample@")
        for type_ in filter(None, map(damaged.find_type, ("lab::Sample", "lab::Box<long long, true>"))):
            for member in type_.members() or ():
                member.type.outline(), member.type.target().outline()
        found.add(damaged.find_type("lab::Sample") is None)
    assert found == {True, False}

    file.write_bytes(healthy)
    opened = Pdb(str(file))
    assert opened.find_public(b"?sample@") is not None
    file.write_bytes(healthy + bytes(4096))
    assert opened.find_public(b"?sample@") is None


@both_widths
@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("", "", None),
        ("long narrow", "float narrow", "member narrow is int of 4 bytes, not float"),
        ("kHigh = 40000", "kHigh = 4", "member wide has no enumerator kHigh = 4"),
        ("-1000", "-100", "lab::Sample::kScale, which is -1000, not -100"),
    ],
)
def test_a_generated_class_is_compared_with_the_pdb(old, new, reason, processor, tmp_path):
    (tmp_path / "lab.h").write_text(TYPES.replace(old, new))
    (tmp_path / "lab.toml").write_text('[[view]]\ntype = "lab::Sample"\nsummary = "{narrow / kScale}"\n')
    views = ("--views", tmp_path / "lab.toml")
    catalog = generated_catalog(
        generate(tmp_path / "out", tmp_path / "lab.h", *views, "--", microsoft_target(processor))
    )
    image = Image(program(processor))
    process = WindowsProcess(image)
    registry = new_registry(lambda: process, lambda: process)
    registry.load(*catalog.registry.files[0].texts)
    sample = registry.find("lab::Sample")
    assert is_mismatched(sample, image.exports["sample"]) == (reason is not None), process.warnings
    assert [reason in warning for warning in process.warnings] == ([True] if reason else [])
    assert registry.verifier().doubts == {}


@pytest.mark.parametrize(("level", "ending"), [(0, "library"), (2, "library with debug iterators")])
def test_a_file_knows_which_of_microsofts_layouts_it_is_for(level, ending, tmp_path):
    """The macro is a stand-in for the library's headers."""
    (tmp_path / "lab.h").write_text(f"#define _ITERATOR_DEBUG_LEVEL {level}\nstruct Lab {{ int n; }};")
    (tmp_path / "lab.toml").write_text('[[view]]\ntype = "Lab"\n')
    out = generate(tmp_path / "out", tmp_path / "lab.h", "--views", tmp_path / "lab.toml", "--", microsoft_target())
    assert generated_library(generated_catalog(out).index) == f"Microsoft's {ending}"
