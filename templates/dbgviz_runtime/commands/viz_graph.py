"""viz graph EXPR [--around NAME]"""

from __future__ import annotations

from itertools import chain

from ..base.formatting import escaped
from ..catalog.role_keys import GraphRole
from ..graphs.graph import Graph, Reading
from ..graphs.text_report import around_lines, graph_lines
from ..roles.item_reader import ItemReaders
from ..tree.nodes import Node
from ..tree.records import Record
from .shell.locating import locate
from .shell.session import CommandError, Session, views_note
from .shell.words import take_options


def run(session: Session, arguments: str) -> None:
    expression, options = take_options(arguments, {"--around": True})
    graph = graph_of(session, locate(session, expression), expression)
    if "--around" not in options:
        session.write_lines(graph_lines(graph))
        return
    # A name may be typed as it is, or with the escapes that a listing shows.
    typed = options["--around"]
    for name in dict.fromkeys([typed, escaped(typed.encode("utf-8", "surrogateescape"))]):
        lines = around_lines(graph, name)
        first = next(lines, None)
        if first is not None:
            session.write_lines(chain([first], lines))
            return
    raise CommandError(f"{expression} has no value named {typed}")


def graph_of(session: Session, node: Node, expression: str) -> Graph:
    if not isinstance(node, Record) or not node.has_role(GraphRole.ROLE):
        raise CommandError(f"{expression} is not a graph; a view's `graph` role makes a class one{views_note(node)}")
    records = [each for each in [node, *node.ancestors()] if isinstance(each, Record)]
    source, *surroundings = map(ItemReaders().object_of, records)
    with session.progress("Reading operations") as advance:
        graph = Graph(source, Reading(session.check_interrupt, advance))
    graph.surroundings = surroundings
    return graph
