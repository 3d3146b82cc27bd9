"""A snapshot of a real program that can be read with nothing generated, and the words that describe its messages."""

from dbgviz_runtime.base import limits
from dbgviz_runtime.bridges.assembly import new_registry
from dbgviz_runtime.commands.shell.dispatch import attempt
from dbgviz_runtime.target.memory import PAGE_SIZE
from dbgviz_runtime.target.program import Frame, Thread
from garbage.actions import FAILED
from garbage.snapshot import Snapshot
from garbage.survey import WORD

CENSUSES = ("messages", "messages --threads")
_SEARCH_BYTES = 16 * 1024  # A longer read is part of a search.


class ProgramSnapshot(Snapshot):
    """It is the Program too: one with no file at hand, and so with no symbol and no debug info."""

    def __init__(self, stored, program):
        super().__init__(stored)
        self._machine, self._start = program.machine(), program.executable_start()
        self._regions, self._threads = program.writable_regions(), program.threads(limits.FRAMES)
        # The debugger's own copy of the runtime has other classes, which could not be unpickled.
        self._threads = [Thread(*each[:-1], [Frame(*frame) for frame in each.frames]) for each in self._threads]

    def writable_regions(self):
        return self._regions

    def threads(self, most_frames):
        return [each._replace(frames=each.frames[:most_frames]) for each in self._threads]

    def identity(self):
        return None

    def machine(self):
        return self._machine

    def executable_start(self):
        return self._start

    def files_of(self, module):
        return []

    def mapped_path(self, module):
        return None

    def core_file(self):
        return "core"

    def debug_type(self, name, module):
        return None


class Console:
    """A new debugger, which has loaded only the universal file."""

    def __init__(self, stored, program):
        self.registry = new_registry(lambda: program, lambda: program)
        self.registry.load_stored(stored)
        self._written = []

    def evaluate(self, expression):
        raise AssertionError("every expression is an address")

    def write(self, text):
        self._written.append(text)

    def can_encode(self, text):
        return True

    def check_interrupt(self):
        pass

    def text_at(self, address):
        return self.viz(f"text {address:#x}")

    def viz(self, line):
        self._written = []
        error, _ = attempt(line, self)
        return "".join(self._written) + ("" if error is None else FAILED + error)


class Recorder:
    """Stands between the runtime and a debugger, and notes what is read."""

    def __init__(self, stored, program):
        self.snapshot, self._program = ProgramSnapshot(stored, program), program
        self.words = set()

    def __getattr__(self, name):
        return getattr(self.snapshot, name)

    def read(self, address, size):
        if size == PAGE_SIZE or not 0 < address < 2**63:
            return None  # So the runtime asks for just the bytes that it needs.
        self.snapshot.copy_pages(self._program, address, size)
        data = self.snapshot.read(address, size)
        if data is not None and size < _SEARCH_BYTES:
            self.words.update(range(address - address % WORD, address + size, WORD))
        return data


def survey_tables(stored, program, addresses):
    """The snapshot, and for each message its text and the words that only the first look at it reads."""
    recorder, found = Recorder(stored, program), {}
    for address in addresses:
        console, recorder.words = Console(stored, recorder), set()
        text, first, recorder.words = console.text_at(address), recorder.words, set()
        assert console.text_at(address) == text
        found[address] = text, sorted(first - recorder.words), sorted(recorder.words)
    for region in recorder.writable_regions():
        for page in range(region.start // PAGE_SIZE, region.stop // PAGE_SIZE):
            recorder.snapshot.pages.setdefault(page, program.read(page * PAGE_SIZE, PAGE_SIZE))
    for line in CENSUSES:
        Console(stored, recorder).viz(line)
    return recorder.snapshot, found
