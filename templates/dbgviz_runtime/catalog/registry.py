"""The generated files that are loaded into one debugger, and which of them shows a type."""

from __future__ import annotations

from .generated_file import GeneratedFile

TYPE_CHECKING = False  # Importing `typing` would be most of the cost of loading a file.
if TYPE_CHECKING:
    from typing import Any, Callable, Protocol

    from ..target.memory import Target
    from ..target.modules import Modules
    from .types import Catalog, Type

    class MatchChecker(Protocol):
        """What the catalog asks of verification, which lies above it."""

        def fitting(self, type_: Type, address: int | None) -> Type: ...

        def is_mismatched(self, type_: Type) -> bool: ...

        def require_platform(self, type_: Type, vptr: int) -> None: ...

        def modules(self, catalog: Catalog) -> Modules: ...

        def reconsider(self, type_: Type) -> None: ...


class Registry:
    """`bridges/assembly.py` makes one, and hands it the functions that lead to higher layers."""

    def __init__(
        self,
        get_target: Callable[[], Target],
        renew_verifier: Callable[[Any], MatchChecker | None],
        get_tensor_display: Callable[[], Any],
    ) -> None:
        self.get_target = get_target
        self.get_tensor_display = get_tensor_display
        self.files: list[GeneratedFile] = []
        self.debugger_names: dict[str, str] = {}  # How the debugger spells each type that it has asked about.
        self.warned: set[Catalog] = set()
        self._found: dict[str, list[Type]] = {}
        self._renew_verifier = renew_verifier
        self._verifier: MatchChecker | None = None
        self._may_have_changed = True

    def load(self, index_text: str, types_text: str) -> GeneratedFile:
        """Puts a file first, so that it wins over older ones. Loading it again only moves it there."""
        same = [file for file in self.files if file.texts == (index_text, types_text)]
        newest = same[0] if same else GeneratedFile(self, index_text, types_text)
        self.put_first(newest)
        return newest

    def put_first(self, file: GeneratedFile) -> None:
        self.unload(file)
        self.files.insert(0, file)

    def unload(self, file: GeneratedFile) -> None:
        self.files[:] = [each for each in self.files if each is not file]
        self.forget_names()

    def find(self, name: str) -> Type | None:
        """The type that shows what a debugger calls `name`: the newest, unless only an older one fits the program.

        Given an object, `Type.fitting` may know better.
        """
        found = self._found.get(name)
        if found is None:
            found = self._found[name] = self.find_all(name)
            for type_ in found:
                self.debugger_names[type_.name] = name
                if self._verifier is not None:
                    self._verifier.reconsider(type_)
        if not found:
            return None
        verifier = self.verifier() if len(found) > 1 else None
        if verifier is not None:
            return next((type_ for type_ in found if not verifier.is_mismatched(type_)), found[0])
        return found[0]

    def find_all(self, name: str) -> list[Type]:
        return list(filter(None, (each.find(name) for each in self.files if each.enabled)))

    def find_container(self, name: str) -> Type | None:
        """A standard container that commands can look into, though the debugger's own printer shows it."""
        return next(filter(None, (each.find(name, is_container=True) for each in self.files if each.enabled)), None)

    def find_message(self, schema_name: str) -> Type | None:
        files = (file for file in self.files if file.enabled and schema_name in file.index.messages)
        return next((file.catalog.message_type(schema_name) for file in files), None)

    def verifier(self) -> MatchChecker | None:
        """What is known of the program as it is now loaded. It is None without a debugger to ask."""
        if self._may_have_changed:
            self._may_have_changed = False
            self._verifier = self._renew_verifier(self._verifier)
        return self._verifier

    def forget_names(self) -> None:
        self._found.clear()
        self._verifier, self._may_have_changed = None, True

    def forget_memory(self) -> None:
        self._may_have_changed = True
        for file in self.files:
            file.forget_memory()
