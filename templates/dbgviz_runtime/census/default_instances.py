"""Tells the constants that protobuf makes for each type from the program's own messages."""

from __future__ import annotations

from bisect import bisect
from contextlib import suppress

from ..base.damage import Damage, or_damage
from ..target.modules import Module
from ..universal.layout_checks import check_default_instance
from ..verification.lite_messages import default_instance_symbol
from .classes import MessageClasses


class DefaultInstances:
    def __init__(self, classes: MessageClasses) -> None:
        self._classes = classes
        self._modules = sorted(classes.modules, key=lambda each: each.extent.start)
        self._starts = [each.extent.start for each in self._modules]
        self._known: dict[int, int] = {}  # The vtable of each, by its address.
        for table in classes.tables:
            with suppress(Damage):
                self._known.update(zip(table.default_instances(), table.vtables()))
        self._settled = set(self._known.values())

    def __contains__(self, address: int) -> bool:
        """Among those that `is_one` has been asked about, or that the program's tables list."""
        return address in self._known

    def module_at(self, address: int) -> Module | None:
        module = self._modules[bisect(self._starts, address) - 1]
        return module if address in module.extent else None

    def is_one(self, address: int, vptr: int) -> bool:
        if address not in self._known:
            module = self.module_at(address)
            if module is not None:
                is_default = self._is_one_in(module, address, vptr)
            else:
                type_ = self._classes.kind_at(address, vptr).type
                is_default = type_ is not None and address in type_.catalog.prototypes
            if not is_default:
                return False
            self._known[address] = vptr
            self._settled.add(vptr)
        return True

    def _is_one_in(self, module: Module, address: int, vptr: int) -> bool:
        """The loader may copy a library's into the executable, and then both have a symbol."""
        if any(address in each for each in (module.relocated, *module.constants)):
            return True
        classes = self._classes
        type_ = classes.kind_at(address, vptr).type
        if type_ is not None and isinstance(or_damage(check_default_instance, type_.message, address), Damage):
            return False
        symbol = default_instance_symbol(classes.name_of(vptr), module, (type_ or classes.base).catalog)
        if symbol is not None:
            return symbol.address == address
        # Without a table or a symbol, it is taken to be the first empty one in the module that defines the class.
        owner = self.module_at(vptr)
        homes = [] if owner is None else [owner, *classes.modules.origins_of_vtable(owner, vptr, lambda _: False)]
        return vptr not in self._settled and module in homes
