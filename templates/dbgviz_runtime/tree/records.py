"""The node for anything with children: messages, records with a view, and arrays."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property, partial
from itertools import takewhile
from typing import Protocol, Sequence

from ..base import limits
from ..base.damage import CutShort, Cycle, Damage
from ..catalog import redaction
from ..catalog.child_groups import Elements
from ..catalog.expressions import PLAIN, Format, Value
from ..catalog.messages import ANY, DURATION, TIMESTAMP
from ..catalog.role_keys import Role, TensorRole
from ..catalog.types import Type
from ..catalog.views import choose
from ..catalog.wrappers import check_hops
from . import node_factory
from .child_sections import Damaged, Indexed, Named, Section, Walked, group_sections
from .message_sections import message_sections
from .nodes import Budget, Node, Notice
from .summaries import brief, listed

# What these mean takes a calendar or a parser, which is more than a view can say.
_TIMES = (TIMESTAMP, DURATION)


class TensorDisplay(Protocol):
    """How a record with the `tensor` role is shown. Tensors lie above the tree, so the registry supplies it."""

    def heading(self, record: Record) -> str: ...

    def values_section(self, record: Record) -> Section: ...

    def is_storage(self, record: Record, child: Node) -> bool:
        """Whether a child holds the same numbers that `values` shows."""


class Record(Node):
    type: Type
    address: int
    inlined_depth = 0
    is_of_declared_type = True

    def __init__(
        self, type_: Type, address: int, parent: Node | None, format_: Format, view_damage: Damage | None = None
    ) -> None:
        self.type = type_
        self.message = type_.message
        self.address = address
        self.parent = parent
        self.view = type_.view if view_damage is None else None
        self.is_sorted = self.view is not None and self.view.sorted
        self._view_damage = view_damage
        self._format = format_
        ancestors = self.ancestors()
        if len(ancestors) >= limits.settings.depth:
            raise CutShort(f"nested more than {limits.settings.depth} deep, at {address:#x}", "depth")
        # A summary may list the object's own elements, which is no cycle.
        if format_.name != "list" and any(node.address == address and node.type is type_ for node in ancestors):
            raise Cycle(self.title, address)

    @property
    def title(self) -> str:
        return self.type.name if self.type.message is None else self.type.message.name

    @cached_property
    def sections(self) -> list[Section]:
        if self._format.name == "list":
            return self._own_sections(self._format._replace(name="text"))
        sections = self._own_sections(self._format if self.type.message is None else PLAIN)
        if self.title == ANY and sections:
            from .parsed_nodes import PAYLOAD, payload_node

            sections.append(Named(PAYLOAD, partial(payload_node, self.type, self.address, self)))
        if self.view is not None and self.view.has_tensor_values:
            sections.append(self._tensor_display().values_section(self))
        return sections

    def open(self, value: Value, variables: tuple[int, ...], format_: Format = PLAIN) -> Node:
        """A child, from one of the view's expressions."""
        return node_factory.open_value(value, variables, self, format_)

    def open_at(self, type_: Type, address: int, format_: Format = PLAIN) -> Node:
        return node_factory.open_object(type_, address, self, format_)

    def inline(self, child: Node) -> list[Section]:
        """The sections of a child, to be shown as this record's own."""
        if not isinstance(child, Record):
            return [Damaged(child)] if isinstance(child, Notice) else []
        child.inlined_depth = self.inlined_depth + 1
        check_hops(child.inlined_depth)
        child.is_sorted |= self.is_sorted
        return child.sections

    def _own_sections(self, format_: Format) -> list[Section]:
        held = self.type.target
        if held is not None:
            return [Indexed(self.type.length, lambda i: self.open_at(held, self.address + i * held.size, format_))]
        found = [] if self.type.message is None else message_sections(self.type.message, self)
        for group in self.view.groups if self.view is not None else ():
            found += group_sections(group, self, format_)
        return found

    def _tensor_display(self) -> TensorDisplay:
        display: TensorDisplay = self.type.catalog.registry.get_tensor_display()
        return display

    def summary(self, budget: Budget) -> str:
        budget.depth += 1
        text = self._summary(budget) if budget.depth <= limits.SUMMARY_DEPTH else "..."
        budget.depth -= 1
        return text

    def _summary(self, budget: Budget) -> str:
        if self._view_damage is not None:
            return f"{self.title} {self._view_damage}"
        if self._format.name == "list":
            return listed(self, budget, self._format.separator, sum(section.count for section in self.sections))
        if self.message is not None and self._hides_a_field():
            return self.title  # A view's summary might quote it.
        try:
            case = choose(self.view.summary, self.address) if self.view is not None else None
            if case is None and self.title in (ANY, *_TIMES):
                from .parsed_nodes import well_known_summary

                return well_known_summary(self.type, self.address)
            if case is None and self.has_role(TensorRole.ROLE):
                return self._tensor_display().heading(self)
        except Damage as damage:
            return str(damage)
        if case is not None:
            return self.render(case.parts or (), budget)
        if self.type.message is not None:
            return self.title
        if self.sole_damage is not None:
            return self.sole_damage.summary(budget)
        sizes = [section.element_count for section in self.sections if section.element_count is not None]
        if sizes:
            return f"size={sum(sizes)}"
        return "" if self.child_count() else "size=0" if self._may_hold_elements() else "{}"

    def _hides_a_field(self) -> bool:
        assert self.message is not None
        fields = self.message.fields if redaction.settings.names else self.message.secret_fields
        return any(redaction.is_hidden(self.message, field) for field in fields)

    def render(self, parts: Sequence[str | Value], budget: Budget) -> str:
        pieces = []
        for part in parts:
            if isinstance(part, str):
                pieces.append(part)
            elif budget.spend():
                node = self.open(part, (self.address,))
                pieces.append(node.summary(budget) if part.format.name in ("list", "text") else brief(node, budget))
            else:
                pieces.append("...")
        return "".join(pieces)

    def child_count(self) -> int:
        return 0 if self.sole_damage is not None else sum(section.count for section in self.sections)

    def child(self, index: int) -> Node:
        position = index
        for section in self.sections:
            if 0 <= position < section.count:
                child = section.child(position)
                child.name = child.name or f"[{index - self._named_before(section)}]"
                return self._as_own(child)
            position -= section.count
        raise IndexError(index)

    def child_named(self, name: str) -> Node | None:
        only = self.sections[0] if len(self.sections) == 1 else None
        if isinstance(only, Walked) and only.is_large_table:
            with suppress(Damage):
                found = only.look_up(name)
                return None if found is None else self._as_own(found)
        return super().child_named(name)

    def _as_own(self, child: Node) -> Node:
        if self.place is not None and self.message is None:
            child.element_of = self.place.field
        return child

    def child_index(self, name: str) -> int | None:
        start = 0
        for section in self.sections:
            found = section.find(name, start - self._named_before(section))
            if found is not None:
                return start + found
            start += section.count
        return None

    def is_list(self) -> bool:
        return all(section.is_positional for section in self.sections)

    def elements(self) -> range:
        is_member = [section.element_count is None for section in self.sections]
        before, after = (len(list(takewhile(bool, each))) for each in (is_member, is_member[::-1]))
        return range(before, self.child_count() - after)

    def is_summarised(self) -> bool:
        if self.title in _TIMES or self.has_role(TensorRole.ROLE):
            return True
        has_elements = any(section.element_count is not None for section in self.sections)
        return self.view is not None and bool(self.view.summary) and (self.type.message is not None or not has_elements)

    def is_summary_implied(self, summary: str) -> bool:
        return self.is_of_declared_type if summary == self.title else super().is_summary_implied(summary)

    def is_storage(self, child: Node) -> bool:
        return self.view is not None and self.view.has_tensor_values and self._tensor_display().is_storage(self, child)

    def has_role(self, role: Role) -> bool:
        return self.view is not None and role in self.view.roles

    @cached_property
    def sole_damage(self) -> Notice | None:
        """Damage that is all there is to show, and so takes the place of the summary."""
        if self.type.message is not None or (self.view is not None and self.view.summary):
            return None
        only = self.sections[0] if len(self.sections) == 1 else None
        return only.notice if isinstance(only, Damaged) else None

    def _may_hold_elements(self) -> bool:
        return self.view is not None and any(isinstance(group, Elements) for group in self.view.groups)

    def _named_before(self, section: Section) -> int:
        before = self.sections[: self.sections.index(section)]
        return sum(other.count for other in before if not other.is_positional)
