"""The pages of a real program that its healthy objects touch, as a fake memory that can be damaged."""

from dbgviz_runtime.base import limits
from dbgviz_runtime.target.memory import PAGE_SIZE


class Snapshot:
    def __init__(self, texts):
        self.texts = texts  # Of the generated catalog.
        self.pages = {}
        self.symbols = {}
        self.lost = range(0)
        self.has_refused = False

    def read(self, address, size):
        assert 0 < size <= limits.READ_PIECE_BYTES, f"a read of {size} bytes could end the debugger"
        assert 0 <= address <= 2**64 - size
        pages = [self.pages.get(page) for page in range(address // PAGE_SIZE, (address + size - 1) // PAGE_SIZE + 1)]
        if all(pages) and not (address < self.lost.stop and self.lost.start < address + size):
            return b"".join(pages)[address % PAGE_SIZE :][:size]
        # A whole page is only an attempt to fill the cache, and a C string may end before the memory does.
        self.has_refused |= size != PAGE_SIZE and (not pages[0] or address in self.lost)
        return None

    def copy_pages(self, program, address, size):
        for page in range(address // PAGE_SIZE, (address + size - 1) // PAGE_SIZE + 1):
            if page not in self.pages:
                self.pages[page] = program.read(page * PAGE_SIZE, PAGE_SIZE)

    def write(self, address, data):
        while data:
            number, offset = divmod(address, PAGE_SIZE)
            page, part = self.pages[number], data[: PAGE_SIZE - offset]
            self.pages[number] = page[:offset] + part + page[offset + len(part) :]
            address, data = address + len(part), data[len(part) :]

    def symbol_at(self, address):
        return self.symbols.get(address)
