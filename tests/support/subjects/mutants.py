"""A program built from the mutated schemas, linked in each way that people ship one, and the files that predate it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from google.protobuf import message_factory
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from support.harness.caching import cached, once
from support.harness.paths import FIXTURES
from support.harness.programs import Program, compile_object, link, objcopy
from support.harness.tool import visualizers
from support.obtain import static_protobuf
from support.obtain.protobuf_releases import Release
from support.oracles.reports import pool_of
from support.subjects import mutations
from support.subjects.sink import generate_as_one

FIRST_SLOT, SLOT_SIZE = 0x70000000, 4096  # As in exhibits.cc.
STOP_SYMBOL = "_ZN7fixture9stop_hereEv"  # A stripped program keeps this one, so that a test can stop it.
PLAIN, STRIPPED, STATIC, LIBRARY = "plain", "stripped", "static", "library"


@dataclass(frozen=True)
class Exhibit:
    mutation: str
    held: Message
    filled_at: str  # As an EXPR.
    empty_at: str


@dataclass(frozen=True)
class Mutant:
    release: Release
    lite: bool
    seed: int

    def _subjects(self, is_old: bool) -> list[mutations.Subject]:
        number = self.release.number
        packages = ("two", *(["three"] if number >= 15 else []), *(["edition"] if number >= 27 else []))
        return mutations.subjects(self.seed, packages)[0 if is_old else 1]

    @once
    def code(self, is_old: bool = False) -> Path:
        files = mutations.schema_files(self._subjects(is_old))
        return generate_as_one(self.release, {Path(name).stem: text for name, text in files.items()}, self.lite)

    def visualizers(self, *flags: str, is_old: bool = False) -> Path:
        return visualizers(self.code(is_old) / "all.h", "--", *self.release.compile_flags, *flags)

    @once
    def exhibits(self) -> list[Exhibit]:
        pool, found = pool_of(self.code() / "descriptors.pb"), []
        for index, subject in enumerate(self._subjects(False)):
            held = message_factory.GetMessageClass(pool.FindMessageTypeByName(subject.full_name))()
            _fill(held)
            places = (f"{subject.full_name}@{FIRST_SLOT + SLOT_SIZE * slot:#x}" for slot in (2 * index, 2 * index + 1))
            found.append(Exhibit(subject.mutation, held, *places))
        return found

    @once
    def program(self, linking: str) -> Program:
        contents = {each.held.DESCRIPTOR.full_name: each.held.SerializeToString() for each in self.exhibits()}
        header = f'#include "all.h"\n#define EXHIBITS {", ".join(contents).replace(".", "::")}\n'
        files = {"exhibits.h": header.encode(), **contents}
        folder = cached(
            "exhibits", [repr(files)], lambda out: [(out / name).write_bytes(files[name]) for name in files]
        )
        flags = [*self.release.compile_flags, "-fPIC", "-w", f"-I{self.code()}"]
        messages = compile_object("gcc", self.code() / "all.cc", flags)
        main = compile_object("gcc", FIXTURES / "staleness/exhibits.cc", [*flags, f"-I{folder}"])
        libraries = self.release.link_flags(self.lite)
        if linking == STATIC:
            libraries = static_protobuf.link_flags(self.release, self.lite)
        if linking == LIBRARY:
            messages = link("gcc", "libmutants.so", [messages], ["-shared", "-s", *libraries])
        executable = link("gcc", "exhibits", [main, messages], libraries)
        if linking != PLAIN:
            executable = objcopy(executable, "--strip-all", f"--keep-symbol={STOP_SYMBOL}")
        return Program(executable, (str(folder),))


def _value(field: FieldDescriptor, number: int) -> object:
    """No two fields hold the same, and no number reads the same as another type."""
    if field.enum_type is not None:
        return 2
    values = {
        field.CPPTYPE_BOOL: True,
        field.CPPTYPE_STRING: f"text {number}".encode(),
        field.CPPTYPE_UINT32: 2**32 - number,
        field.CPPTYPE_UINT64: 2**64 - number,
        field.CPPTYPE_FLOAT: number + 0.5,
        field.CPPTYPE_DOUBLE: number + 0.5,
    }
    return values.get(field.cpp_type, -number)


def _fill(message: Message) -> None:
    """Sets every field, and of a oneof the one that holds bytes, if there is one."""
    described = message.DESCRIPTOR
    for field in sorted(described.fields, key=lambda each: each.name in ("blob", "added")):
        if field.message_type is not None and field.message_type.GetOptions().map_entry:
            key, value = (_value(each, field.number + each.number) for each in field.message_type.fields)
            getattr(message, field.name)[key] = value
        elif field.message_type is not None:
            _fill(getattr(message, field.name))
        elif field.is_repeated:
            getattr(message, field.name).append(_value(field, field.number))
        else:
            setattr(message, field.name, _value(field, field.number))
    for extension in described.extensions:
        if extension.message_type is not None:
            _fill(message.Extensions[extension])
        else:
            message.Extensions[extension] = _value(extension, extension.number)
