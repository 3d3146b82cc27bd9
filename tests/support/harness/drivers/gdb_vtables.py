"""Runs inside GDB: `$virtual_function(LIBRARY, RTTI_NAME, SLOT)` finds a function of a stripped, 64-bit library."""

import struct

import gdb


def occurrences(library, pattern):
    inferior = gdb.selected_inferior()
    for line in gdb.execute("info proc mappings", to_string=True).splitlines():
        if line.endswith(f"/{library}") and "---p" not in line:
            start, end = (int(word, 16) for word in line.split()[:2])
            found = inferior.search_memory(start, end - start, pattern)
            while found is not None:
                yield found
                found = inferior.search_memory(found + 1, end - found - 1, pattern)


class VirtualFunction(gdb.Function):
    def invoke(self, library, rtti_name, slot):
        library = library.string()
        (name,) = occurrences(library, rtti_name.string().encode() + b"\0")
        # A type_info is a vptr and then its name; a vtable is an offset of 0, the type_info, and then the functions.
        (vtable,) = (
            vtable
            for name_member in occurrences(library, struct.pack("Q", name))
            for vtable in occurrences(library, struct.pack("QQ", 0, name_member - 8))
        )
        return struct.unpack("Q", gdb.selected_inferior().read_memory(vtable + 8 * (2 + int(slot)), 8))[0]


VirtualFunction("virtual_function")
