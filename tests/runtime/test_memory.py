import pytest

from dbgviz_runtime.base import limits
from dbgviz_runtime.base.damage import Damage
from dbgviz_runtime.target.memory import Memory
from runtime.fakes import HEAP, Program


def test_numbers_across_pages_in_either_byte_order():
    program = Program()
    program.put("4094x4s4094x", b"\1\2\3\4")
    assert Memory(program, 4, "big").pointer(HEAP + 4094) == 0x01020304
    assert Memory(program, 8, "little").readers["u32"](HEAP + 4094) == 0x04030201


def test_a_page_is_read_once_until_forgotten():
    program = Program()
    program.put("Q4088x", 1)
    memory = Memory(program, 8, "little")
    assert memory.pointer(HEAP) == 1
    program.patch(HEAP, "Q", 2)
    assert (memory.pointer(HEAP), program.reads) == (1, [4096])
    memory.forget()
    assert memory.pointer(HEAP) == 2


def test_large_reads_come_in_pieces():
    program = Program()
    data = bytes(range(256)) * 10_000
    size, address = program.text(data)
    assert Memory(program, 8, "little").read(address, size) == data
    assert max(program.reads) == limits.READ_PIECE_BYTES


@pytest.mark.parametrize(("address", "size"), [(HEAP, 10**14), (HEAP, 10**9), (HEAP, -1), (-8, 8), (2**64 - 4, 8)])
def test_bad_ranges_never_reach_the_debugger(address, size):
    program = Program()
    program.put("4096x")
    with pytest.raises(Damage):
        Memory(program, 8, "little").read(address, size)
    assert all(0 < read <= 4096 for read in program.reads)
