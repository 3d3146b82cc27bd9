"""Makes every call of the Python API, and prints what each gave as JSON."""

import json
import warnings
from pathlib import Path

import dbgviz


def described(made: dbgviz.Generated):
    paths = [made.printers, made.formatters, made.natvis]
    return {
        "files": [path.as_posix() for path in paths if path.is_file()],
        "messages": made.messages,
        "viewed_types": made.viewed_types,
    }


def raises_input_error(*inputs, **options):
    try:
        dbgviz.generate(*inputs, **options)
    except dbgviz.InputError:
        return True
    return False


def warns(*inputs, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        dbgviz.generate(*inputs, **options)
    return any(issubclass(warning.category, dbgviz.DbgvizWarning) for warning in caught)


options = dbgviz.Options(views=[Path("stack.toml")], flags=["-DSTACK_DEPTH=4"], natvis_stl="libc++")
schema_options = {"protoc": "protoc", "proto_paths": ["schemas", "imports"], "descriptor_sets": "ticket.set"}
results = {
    "positional": described(dbgviz.generate("stack.h", "positional", **options)),
    "keywords": described(dbgviz.generate(inputs=[Path("stack.h")], output=Path("keywords"), views="stack.toml")),
    "defaults": described(dbgviz.generate(build="commands", views="stack.toml")),
    "schema": described(dbgviz.generate("schemas/ticket.proto", "schema", **schema_options)),
    "check when current": dbgviz.check("stack.h", "positional", **options),
    "check when stale": bool(dbgviz.check(inputs="stack.h", output="positional", views="stack.toml")),
    "inspect": dbgviz.inspect("stack.h", type="Stack", **options),
    "inspect in a build": dbgviz.inspect(inputs=["stack.h"], type="Stack", build="commands", objects="deep.dir/"),
    "a missing input raises": raises_input_error("missing.h", "unwritten"),
    "an unused view warns": warns("stack.h", "warned", views=["stack.toml", "gauge.toml"]),
}
print(json.dumps(results))
