"""The subcommands of `viz`. Each is the module `viz_NAME`, imported on first use, with `run(session, arguments)`."""

_REDACT = "--redact    Leave out the fields that `viz redact` hides."
_SIZE = "--size N    Take N bytes from a pointer or an address."
_JSON = "--json      Print a list that programs can read."
_SLICE = "--slice S   Choose a part of a tensor, as numpy does."

# Name: (arguments, what it does, an example of its arguments, then a line for each option or detail).
SUBCOMMANDS = {
    "text": ("EXPR [--redact]", "Print a whole message in protobuf's text format.", "request.items[0]", _REDACT),
    "json": ("EXPR [--redact]", "Print a message or a field in protobuf's JSON mapping.", "request.items", _REDACT),
    "save": (
        "EXPR FILE [--slice S] [--size N] [--redact]",
        "Write a message, bytes, a tensor or a graph to a file.",
        "request /tmp/request.binpb",
        "A message goes to .binpb, .pb, .bin, .onnx, .txtpb, .textproto or .json.",
        "A tensor goes to .npy or .png, and a graph to .dot. Bytes go to any other file, as they are.",
        _SLICE,
        _SIZE,
        _REDACT,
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
        "EXPR OTHER [--json]",
        "List the fields in which two messages differ.",
        "request /tmp/request.binpb",
        "OTHER is another EXPR, or a file such as `viz save` writes.",
        _JSON,
    ),
    "watch": ("EXPR", "Stop the program when a field changes.", "request.customer.name"),
    "tensor": (
        "EXPR [--slice S] [--indexed]",
        "Print a tensor's type, shape, arrangement and values.",
        "weights --slice 0, :, 2:4",
        _SLICE,
        "--indexed   Print each value on a line of its own, with its index.",
    ),
    "stats": (
        "EXPR [--json]",
        "Print the range, mean, NaNs and infinities of every tensor.",
        "model",
        _JSON,
    ),
    "graph": (
        "EXPR [--around NAME]",
        "List a graph's operations in execution order.",
        "model --around conv1_out",
        "--around NAME   List only the operations that make or use this value.",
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
