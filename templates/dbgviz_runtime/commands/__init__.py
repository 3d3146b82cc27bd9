"""The subcommands of `viz`. Each is the module `viz_NAME`, imported on first use, with `run(session, arguments)`."""

# Name: (arguments, what it does).
SUBCOMMANDS = {
    "text": ("EXPR", "Print a whole message in protobuf's text format."),
    "json": ("EXPR", "Print a whole message in protobuf's JSON mapping."),
    "save": ("EXPR FILE [--slice 0,:,:]", "Write a .pb, .bin, .onnx, .txtpb, .json, .npy, .png or .dot file."),
    "find": ("EXPR TEXT", "Print the path of every field that holds TEXT."),
    "tensor": ("EXPR [--slice 0,:,2:4] [--indexed]", "Print a tensor's type, shape, arrangement and values."),
    "stats": ("EXPR [--json]", "Print the range, mean, NaNs and infinities of every tensor in or under EXPR."),
    "graph": ("EXPR [--around NAME]", "List operations in execution order, or those around one value."),
    "memory": ("EXPR", "Print an interpreter's tensor table, arenas and totals."),
    "as": ("TYPE ADDRESS", "Show a bare address or a void* as TYPE."),
    "limit": ("[NAME [VALUE]]", "List the limits on depth and size, or change one."),
    "status": ("", "Say what is loaded, what it was generated from, and whether it matches this program."),
    "help": ("[COMMAND]", "List the commands, or describe one."),
}


def usage(name: str) -> str:
    return f"viz {name} {SUBCOMMANDS[name][0]}".rstrip()
