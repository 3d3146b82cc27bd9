"""viz graph EXPR [--summary | --brief] [--op TYPE] [--name TEXT] [--around NAME] [--depth N]"""

from __future__ import annotations

from typing import Iterator, Mapping

from ..base.formatting import escaped
from ..base.report_text import counted
from ..catalog.role_keys import GraphRole
from ..graphs import choosing
from ..graphs.choosing import Centre
from ..graphs.graph import Graph, Operation, Reading
from ..graphs.text_report import around_lines, chosen_lines, graph_lines, wiring_notes
from ..roles.item_reader import ItemReaders
from ..tree.nodes import Node
from ..tree.records import Record
from .shell.locating import locate
from .shell.session import CommandError, Session, UsageError, advice, views_note
from .shell.stop_names import stop_names
from .shell.words import take_options

_FILTERS = {"--around": True, "--depth": True, "--op": True, "--name": True}
_LARGE = 200  # Operations.
_OFFERED = 5


def run(session: Session, arguments: str) -> None:
    expression, options = take_options(arguments, {"--summary": False, "--brief": False, **_FILTERS})
    if "--summary" in options and "--brief" in options:
        raise UsageError("give either --summary or --brief")
    graph = graph_of(session, locate(session, expression), expression)
    centres = _centres(graph, expression, options["--around"]) if [*options] == ["--around"] else []
    if centres and centres[0].operation is None:
        session.write_lines(around_lines(centres))
    else:
        session.write_lines(_lines(graph, chosen_operations(graph, expression, options), options))
    if "--around" in options:
        session.write_lines(wiring_notes(graph, options["--around"]))


def _lines(graph: Graph, chosen: set[Operation] | None, options: Mapping[str, str]) -> Iterator[str]:
    from ..graphs import overview

    if "--summary" in options:
        yield from overview.summary_lines(graph) if chosen is None else overview.histogram_lines([*chosen])
    elif chosen is not None:
        yield from chosen_lines(graph, chosen, overview.one_line if "--brief" in options else None)
    elif "--brief" in options:
        yield from overview.brief_lines(graph)
    else:
        yield from graph_lines(graph)
        count = sum(len(each.operations) for each in graph.with_nested())
        if count > _LARGE:
            yield f"That is {count} operations. For less, add --summary, --brief, --op, --name or --around."


def chosen_operations(top: Graph, expression: str, options: Mapping[str, str]) -> set[Operation] | None:
    """Those that pass every filter. It is None without one."""
    depth = options.get("--depth", "1")
    if not depth.isdecimal() or ("--depth" in options and "--around" not in options):
        raise UsageError("--depth takes a number of steps, and goes with --around")
    if _FILTERS.keys().isdisjoint(options):
        return None
    every = {operation: graph for graph in top.with_nested() for operation in graph.operations}
    chosen = set(every)
    if "--around" in options:
        centres = _centres(top, expression, options["--around"])
        chosen = {each for centre in centres for each in choosing.within(centre, int(depth))}
    wanted = [each.strip() for each in options["--op"].split(",")] if "--op" in options else []
    if wanted and not any(choosing.is_of_operator(each, wanted) for each in every):
        known = sorted(set(map(choosing.operator_name, every)))
        raise CommandError(f"{expression} has no {' or '.join(wanted)}{advice(wanted[0], known, 'operators')}")
    chosen = {each for each in chosen if not wanted or choosing.is_of_operator(each, wanted)}
    if "--name" in options:
        patterns = _spellings(options["--name"])
        chosen = {each for each in chosen if any(choosing.is_named(every[each], each, one) for one in patterns)}
    if not chosen:
        given = " ".join(f"{name} {options[name]}" for name in _FILTERS if name in options)
        raise CommandError(f"no operation of {expression} fits {given}")
    return chosen


def _spellings(typed: str) -> list[str]:
    """A name may be typed as it is, or with the escapes that a listing shows."""
    return list(dict.fromkeys([typed, escaped(typed.encode("utf-8", "surrogateescape"))]))


def _centres(graph: Graph, expression: str, typed: str) -> list[Centre]:
    """Part of a name is enough if only one name has it."""
    for name in _spellings(stop_names.in_graph.get(typed, typed)):
        centres = choosing.centres_called(graph, name)
        if centres:
            return centres
    names = dict.fromkeys(choosing.all_names(graph))
    having = [name for name in names if any(each in name for each in _spellings(typed))]
    ending = [name for name in having if name.endswith(typed)]
    if len(having) == 1 or len(ending) == 1:
        return choosing.centres_called(graph, (ending or having)[0])
    if having:
        offered = ", ".join(having[:_OFFERED]) + ", ..." * (len(having) > _OFFERED)
        raise CommandError(f"{typed} is part of {counted(len(having), 'name')} in {expression}: {offered}")
    problem = "".join(f"; {each}" for each in wiring_notes(graph, typed))
    raise CommandError(f"{expression} has no value or operation named {typed}{problem or advice(typed, names)}")


def is_onnx_graph(node: Node) -> bool:
    """By its schema, so that it needs no view."""
    fields = {} if node.message is None else {each.number: each.name for each in node.message.fields}
    return (fields.get(1), fields.get(7)) == ("ir_version", "graph") or (fields.get(1), fields.get(5)) == (
        "node",
        "initializer",
    )


def graph_of(session: Session, node: Node, expression: str) -> Graph:
    if not node.has_role(GraphRole.ROLE):
        raise CommandError(f"{expression} is not a graph; a view's `graph` role makes a class one{views_note(node)}")
    records = [each for each in [node, *node.ancestors()] if isinstance(each, Record)]
    source, *surroundings = map(ItemReaders().object_of, records)
    with session.progress("Reading operations") as advance:
        graph = Graph(source, Reading(session.check_interrupt, advance))
    graph.surroundings = surroundings
    return graph
