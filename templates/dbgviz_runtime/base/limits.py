"""Every bound on the work that one value, however damaged, can cause."""


class Settings:
    """The bounds that `viz limit` changes. Read each where it is used."""

    depth = 100
    message_depth = 2000  # For whole-message commands.
    objects = 50_000  # In one printed value, since shared pointers can make a shallow value exponentially large.
    print_bytes = 6000
    steps = 4_000_000
    string_bytes = 1024 * 1024
    graph_items = 1_000_000


settings = Settings()

# Memory
CACHED_PAGES = 4096
CACHED_READ_BYTES = 16 * 1024
READ_PIECE_BYTES = 1024 * 1024
READ_BYTES = 2**31
HELD_ENCODING_BYTES = 16 * 1024 * 1024  # Any more of a message that is being saved waits in a temporary file.
CLASS_NAME_BYTES = 1024
CACHED_CLASS_NAMES = 1024
BASE_CLASSES = 1024
VBPTR_SEARCH_BYTES = 4096  # In Microsoft's ABI, how far into an object its table of virtual bases is looked for.
VIRTUAL_BASE_TRIES = 64
ALIASES = 64  # Of one symbol.
IMPORTED_SYMBOLS = 65536
EXPORT_BYTES = 64 * 1024 * 1024
MODULES = 65536
DESCRIPTOR_MEMBERS = 65536  # The fields, values, messages or imports of one descriptor in the heap.
SCAN_BYTES = 16 * 1024 * 1024  # More data than this is searched for tables with hints, and for lite ones only in part.
SCAN_PIECE_BYTES = 64 * 1024

# The census
REGION_BYTES = 2**40  # A larger mapping is a sanitizer's shadow, or only reserved.
FRAMES = 1024  # Of one thread.

# Containers
ELEMENTS = 2**31 - 1
UNPROBED_ELEMENTS = 64  # Up to this many, elements report their own damage one by one.
SORTED_ELEMENTS = 10_000  # Larger keyed containers are walked on demand, in storage order.
INDEXED_MAPS = 4  # The large ones whose keys are remembered, at 16 bytes each.
PAGE_ROWS = 1000  # Elements past this many are grouped into ranges of this many rows.

# Tensors
RANK = 64
TENSOR_ELEMENTS = 2**40  # Zero strides let a shape be far larger than its storage.
PRINTED_ELEMENTS = 1000  # Beyond this, the middle of each dimension is left out.
EDGE_ELEMENTS = 3
INDEXED_ELEMENTS = 1_000_000

# Graphs
GRAPH_DEPTH = 32
GRAPH_PROBLEMS = 100
SMALL_CONSTANT = 8  # The most elements of a constant that a listing shows.

# Arenas
MAP_COLUMNS = 64
MAP_ROWS = 40
BUSY_STEPS = 5

# Nesting
WIRE_DEPTH = 100  # Of what is parsed from bytes, as in protobuf's own parser.
TREE_DEPTH = 64  # Of a B-tree or a rope.
NODE_WIDTH = 1024
ROPE_WIDTH = 2**20  # Of its root, since gRPC holds a message in any number of slices.
ALIGNMENT_STEPS = 10_000_000  # The pairs of equal elements that a comparison of two lists may try.
FORWARDS = 16  # Hops through `value`, `inline` and nested buckets.
PROXIES = 100_000

# Text
DEFAULT_STRING_BYTES = 200
KEY_BYTES = 1024
LIST_ELEMENTS = 16
SUMMARY_STEPS = 1000
SUMMARY_DEPTH = 64
LINE_CHARACTERS = 1000

# What the debugger prints by itself
LIST_TURN = 4  # The elements that a list shows before the other values have their turn.
NUMBERS_TURN = 50
SHORT_TEXT = 32
SHORTEST_STRING = 64  # However little room is left.
POINTER_CHARACTERS = 400
PAYLOAD_BYTES = 1024 * 1024  # A larger Any is not parsed until the user asks for its payload.
BYTES_PER_ELEMENT = 200  # The room for each element, once the user has raised the debugger's own limits.
SHARED_ROOMS = 2  # The values of one command have the room of this many between them.
VARIABLE_BYTES = 1000  # But no variable of `info locals` has less than this.
