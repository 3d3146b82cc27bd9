"""A script or a front end may keep a child while the program runs. Its node is then found again from the variable."""

from __future__ import annotations

from ...base.damage import Unavailable
from ...tree.nodes import Node, Notice
from ...tree.paging import Paged
from ...tree.preview import Row
from .children import FLAT_ELEMENTS, Shown, shown_by_variable
from .program import focused


def bring_up_to_date(shown: Shown) -> None:
    outdated: list[Shown] = []
    each: Shown | None = shown
    while each is not None and each.stop != focused.stop and not isinstance(each.node, Row):  # A saved copy stays.
        outdated.append(each)
        each = each.above
    for each in reversed(outdated):
        node = _as_it_is_now(each) or Notice(Unavailable("this child is no longer there"))
        node.name = each.node.name
        each.node, each.part, each.stop = node, None, focused.stop


def _as_it_is_now(shown: Shown) -> Node | None:
    if shown.above is None:
        variable = None if shown.variable is None else shown_by_variable(shown.variable)
        return None if variable is None else variable.node
    owner, name = shown.above.node, shown.node.name
    if shown.position is None:
        return owner
    rows = Paged(owner, FLAT_ELEMENTS)
    in_place = rows.row(shown.position) if shown.position < rows.count else None
    return in_place if in_place is not None and in_place.name == name else owner.child_named(name)
