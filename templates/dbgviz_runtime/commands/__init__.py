"""The subcommands of `viz`. Each is the module `viz_NAME`, imported on first use, with `run(session, arguments)`."""

_REDACT = "--redact    Leave out the fields that `viz redact` hides."
_SIZE = "--size N    Take N bytes from a pointer or an address, or the first N of a string or a vector."
_JSON = "--json      Print JSON, for programs to read."
_SLICE = "--slice S   Choose a part of a tensor, as numpy does."
_SHAPE = "--shape 2,3 Give a pointer, an array or a vector these dimensions. One may be -1, and each a variable."
_DTYPE = "--dtype T   Take its elements as T, such as float16, whatever they are declared as."
_FILTERS = (
    "--op TYPE,...   Take only the operations of these operators.",
    "--name TEXT     Take only those that have TEXT in their name or an output's. It may have * and ?.",
    "--around NAME   Take only those next to this value or operation. [3] is the operation of that number.",
    "--depth N       Go N steps up and down from there.",
)

# Name: (arguments, what it does, an example of its arguments, then a line for each option or detail).
SUBCOMMANDS = {
    "text": ("EXPR [--redact]", "Print a whole message in protobuf's text format.", "request.items[0]", _REDACT),
    "json": ("EXPR [--redact]", "Print a message or a field in protobuf's JSON mapping.", "request.items", _REDACT),
    "save": (
        "EXPR FILE [--slice S] [--shape 2,3] [--dtype T] [--range LOW,HIGH] [--bgr] [--size N] [--redact] [FILTERS]",
        "Write a message, bytes, a tensor or a graph to a file.",
        "request /tmp/request.binpb",
        "A message goes to .binpb, .pb, .bin, .onnx, .txtpb, .textproto, .pbtxt or .json.",
        "A tensor goes to .npy or .png, and a graph to .dot. Bytes go to any other file, as they are.",
        _SLICE,
        _SHAPE,
        _DTYPE,
        "--range LOW,HIGH   The values at the two ends of a picture's colours.",
        "--bgr       The three channels of a picture are blue, green and red.",
        _SIZE,
        _REDACT,
        "A .dot takes the FILTERS of `viz graph`: --op, --name, --around and --depth.",
    ),
    "find": ("EXPR TEXT", "Print the path of every field that holds TEXT.", "model conv1_w"),
    "messages": (
        "[TYPE] [--threads] [--json]",
        "Count the live messages by type, or list those of TYPE.",
        "shop.Order",
        "--threads   List the top-level messages that each thread holds or points to.",
        _JSON,
    ),
    "decode": (
        "EXPR [TYPE] [--size N] [--json] [--redact]",
        "Parse bytes as a message of TYPE, or by field number without one.",
        "envelope.payload shop.Order",
        _SIZE,
        "--json      Print protobuf's JSON mapping.",
        _REDACT,
    ),
    "diff": (
        "EXPR OTHER [--fields] [--shape 2,3] [--dtype T] [--slice S] [--json]",
        "Compare two messages, tensors or graphs.",
        "request /tmp/request.binpb",
        "OTHER is another EXPR, or a file such as `viz save` writes.",
        "--fields    Compare a tensor or a graph that is a message field by field.",
        _SHAPE,
        _DTYPE,
        _SLICE,
        _JSON,
    ),
    "watch": ("EXPR", "Stop the program when a field changes.", "request.customer.name"),
    "tensor": (
        "EXPR [--shape 2,3] [--dtype T] [--slice S] [--indexed]",
        "Print a tensor's type, shape, arrangement and values.",
        "weights --slice 0, :, 2:4",
        _SHAPE,
        _DTYPE,
        _SLICE,
        "--indexed   Print each value on a line of its own, with its index.",
    ),
    "stats": (
        "EXPR [--bad] [--shape 2,3] [--dtype T] [--slice S] [--json]",
        "Print the range, mean, NaNs and infinities of every tensor.",
        "model",
        "--bad       List only the tensors that have a NaN or an infinity, or that cannot be read.",
        _SHAPE,
        _DTYPE,
        _SLICE,
        _JSON,
    ),
    "graph": (
        "EXPR [--summary] [--brief] [--op TYPE] [--name TEXT] [--around NAME] [--depth N]",
        "List a graph's operations in execution order.",
        "model --around conv1_out",
        "--summary       Count the operations by operator.",
        "--brief         Give each operation one line.",
        *_FILTERS,
    ),
    "trace": (
        "[--until nan] [--save DIR] | off",
        "Print each operation's outputs as the program makes them.",
        "--until nan",
        "--until nan   Stop at the first NaN or infinity, and give that operation's inputs and outputs as EXPRs.",
        "--save DIR    Write each output to DIR, as .npy.",
    ),
    "memory": ("EXPR", "Print an interpreter's tensor table, arenas and totals.", "interpreter"),
    "as": ("TYPE ADDRESS", "Show a bare address or a void* as TYPE.", "shop.Order 0x7ffd5c40"),
    "redact": (
        "[on|off|NAME...]",
        "Hide fields from print, backtraces and panes.",
        "password shop.Card.number",
        "Fields with the option debug_redact are hidden from the start.",
        "NAME is a field of any message, or the full name of one field.",
    ),
    "limit": ("[NAME [VALUE]]", "List the limits on depth and size, or change one.", "print-bytes 50000"),
    "status": ("", "Say what is loaded, and whether it matches this program.", ""),
    "help": ("[COMMAND]", "List the commands, or describe one.", "save"),
}

EXPRESSIONS = (
    "EXPR is a debugger expression, an address or TYPE@ADDRESS, optionally continued by a path through the children:",
    'model.graph.initializer[3], req.tags["eu"], shop.Order@0x7ffd5c40.items[0].',
    "For text, json, decode, find and stats, a path may choose several elements: order.items[*].sku, order.items[-3:].",
)


def usage(name: str) -> str:
    return f"viz {name} {SUBCOMMANDS[name][0]}".rstrip()


def description(name: str) -> str:
    """What the debugger's own `help` shows too. The first line stands for the command in a list."""
    arguments, purpose, example, *details = SUBCOMMANDS[name]
    lines = [purpose, f"Usage: {usage(name)}", f"Example: viz {name} {example}".rstrip(), *details]
    return "\n".join([*lines, *(EXPRESSIONS if "EXPR" in arguments else ())])
