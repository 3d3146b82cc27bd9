"""Reads the same facts out of PrintInterpreterState's text and out of ours, one dictionary for each subgraph."""

import re

_KINDS = {"Arena (Normal)": "arena", "Arena (Persistent)": "persistent arena", "Dyanmic Tensors": "dynamic"}
_LISTS = {"Input": "in", "Output": "out", "Intermediate": "mid", "Temporary": "tmp"}
_TOTALS = {"inputs": "in", "outputs": "out", "intermediates": "mid", "temporaries": "tmp"}
_NAME_WIDTH = 25


def numbers(text):
    """Of a list such as `[0-3,7]`. The dump writes an empty one as `(null)`."""
    runs = re.findall(r"(-?\d+)(?:-(\d+))?", text)
    return [number for first, last in runs for number in range(int(first), int(last or first) + 1)]


def dumped_subgraphs(dump):
    return re.findall(r"-Subgraph-\d+ has .*?dump has completed", dump, re.S)


def our_subgraphs(reply):
    return re.findall(r"^  subgraph \d+ \"\w*\"\n((?:    .*\n)*)", reply + "\n", re.M)


def dumped_tensors(text):
    """Types and pools are cut short at their start, so only their last nine letters count."""
    rows = re.findall(r"^Tensor +(\d+) (.{25}) (\S+) +(\S+) +(\d+) +/ \S+ (\S+) \[(-?\d+), (-?\d+)\)", text, re.M)
    return [
        (int(number), name.rstrip(), _end(kind), _end(pool), int(size), numbers(shape), int(start), int(end))
        for number, name, kind, pool, size, shape, start, end in rows
    ]


def our_tensors(text):
    rows = re.findall(r'^ +(\d+)  (?:"(.*)"|-) +(\w+) +(\w+) +(\d+)  (\S+) +(?:\[(\d+), (\d+)\)|-)', text, re.M)
    return [
        (int(number), _cut(name), _end(kind), _end(pool), int(size), numbers(shape), int(start or -1), int(end or -1))
        for number, name, kind, pool, size, shape, start, end in rows
    ]


def _end(word):
    return re.sub(r"^(kTfLite|\.\.\.i?te)", "", word).replace("undefined", "NoType").lower()[-9:]


def _cut(name):
    return (name if len(name) <= _NAME_WIDTH else name[: _NAME_WIDTH - 3] + "...") or "(nil)"


def dumped_ends(text):
    return [(numbers(listed), int(size)) for listed, size in re.findall(r"^\d+ \w+puts: (\S+) -> (\d+)B", text, re.M)]


def our_ends(text):
    return [(numbers(listed), int(size)) for listed, size in re.findall(r"^ +\w+puts: (\S+), (\d+) bytes", text, re.M)]


def dumped_arenas(text):
    """By pool: bounds, size, largest tensor and its size, and chain. The dump prints the upper bound first."""
    pattern = (
        r"kTfLite(\w+) Info: \nTensor (\d+) has the max size (\d+).*\n.*\[(\w+), (\w+)\), taking (\d+).*\n.*\n(.*)"
    )
    return {
        pool: (start, end, size, largest, largest_size, re.findall(r"\d+", chain))
        for pool, largest, largest_size, end, start, size, chain in re.findall(pattern, text)
    }


def our_arenas(text):
    pattern = r"arena (\w+): \[(\w+), (\w+)\), (\d+) bytes\n +largest: #(\d+), (\d+) bytes\n +chain: (.*),"
    return {pool: (*facts, re.findall(r"\d+", chain)) for pool, *facts, chain in re.findall(pattern, text)}


def dumped_lifetimes(text, steps):
    """The dump ends an endless life at the highest number of a node, which may be no step."""
    rows = re.findall(r"^tensor (\d+): life_span: node \[(\d+), (\d+)\]", text, re.M)
    return {int(number): list(range(int(first), min(int(last) + 1, steps))) for number, first, last in rows}


def our_lifetimes(text):
    return {int(number): numbers(steps) for number, steps in re.findall(r"^ +(\d+)  .*\) +([\d-]+)$", text, re.M)}


def dumped_nodes(text):
    """By number: the operator, the node that took it over, and each list of tensors with its bytes."""
    pattern = (
        r"^Node +(\d+) Operator (?:Builtin Code +\d+|Custom Name) (\w+) (?:\(delegated by node (\d+))?.*\n((?:  .*\n)*)"
    )
    return {
        int(number): (
            operator,
            numbers(delegate),
            {
                _LISTS[kind]: (numbers(listed), None if delegate else int(size))  # The dump says 0 for those.
                for kind, listed, size in re.findall(r"(\w+) Tensors:(\S+) -> (\d+)B", lists)
            },
        )
        for number, operator, delegate, lists in re.findall(pattern, text, re.M)
    }


def our_nodes(text):
    found = {}
    for _, number, operator, notes, body in re.findall(r"^( +)\[(\d+)\] (\w+)(.*)\n((?:\1  .*\n)*)", text, re.M):
        delegate = numbers("".join(re.findall(r"replaced by (\S+)", notes)))
        lists = {}
        for name, size in re.findall(r"(\w+) (\d+)", body.partition("bytes:")[2]):
            tensors = re.findall(rf"{_TOTALS[name]} +\d+ = (?:#(\d+)|\(omitted\))", body)
            lists[_TOTALS[name]] = ([int(each or -1) for each in tensors], None if delegate else int(size))
        found[int(number)] = (operator, delegate, lists)
    return found


def dumped_shares(dump):
    rows = re.findall(r"^Subgraph#(\d+) +(\D+?) +(\d+) \((.*)\)", dump, re.M)
    return [(index, _KINDS[kind], size, share) for index, kind, size, share in rows]


def our_shares(reply):
    rows = re.findall(r'^  subgraph (\d+) "\w*" +(\D+?) +(\d+) +(\S+%)', reply, re.M)
    return [row for row in rows if row[1] != "resources"]
