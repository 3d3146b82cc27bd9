"""The generated files that are loaded into one debugger, and which of them shows a type."""

from __future__ import annotations

from .generated_file import GeneratedFile

TYPE_CHECKING = False  # Importing `typing` would be most of the cost of loading a file.
if TYPE_CHECKING:
    from typing import Any, Callable, Collection, Iterator, Protocol

    from ..target.memory import Memory, Target
    from ..target.modules import Modules
    from .messages import Field
    from .types import Catalog, Type

    class MatchChecker(Protocol):
        """What the catalog asks of verification, which lies above it."""

        def fitting(self, type_: Type, address: int | None) -> Type: ...

        def is_mismatched(self, type_: Type) -> bool: ...

        def require_platform(self, type_: Type, vptr: int) -> None: ...

        def modules(self, catalog: Catalog) -> Modules: ...

        def reconsider(self, type_: Type) -> None: ...

        def warn_once(self, registry: Registry, cause: Catalog | str, text: str) -> None: ...

    class StoredLibraries(Protocol):
        """The stored catalogs of other libraries than protobuf."""

        @property
        def builds(self) -> Collection[object]:
            """The modules of the program that are some build of them."""

        @property
        def file(self) -> GeneratedFile | None: ...

        def find(self, name: str) -> Type | None: ...

        def why_not(self) -> str: ...

    class ProgramTypes(Protocol):
        """The types that are learned from the program itself, by a layer that lies above too."""

        @property
        def any_message(self) -> Type:
            """A base of every message."""

        @property
        def libraries(self) -> StoredLibraries: ...

        def find(self, name: str) -> Type | None: ...

        def find_message(self, schema_name: str) -> Type | None: ...

        def message_at(self, address: int) -> Type:
            """Raises Damage."""

        def extensions_of(self, schema_name: str) -> dict[int, Field]: ...

        def extension_at(self, record: int, like: Type) -> Field | None:
            """The extension that a record of protobuf's names, which it does if reflection has set it."""

        def string_type(self, name: str) -> Type | None:
            """`std::string` or a Cord, by a catalog's name for it."""

        def field_names(self) -> Iterator[str]: ...

        def may_have_secrets(self) -> bool: ...

        def has_upb(self) -> bool: ...


class Registry:
    """`bridges/assembly.py` makes one, and hands it the functions that lead to higher layers."""

    def __init__(
        self,
        get_target: Callable[[], Target],
        renew_verifier: Callable[[Registry, Any], Any],
        get_tensor_display: Callable[[], Any],
    ) -> None:
        self.get_target = get_target
        self.get_tensor_display = get_tensor_display
        self.files: list[GeneratedFile] = []
        self.stored: str | None = None  # The text of the stored catalogs. With None, the program supplies no type.
        self.stored_libraries = ""
        self.library_prefixes: tuple[str, ...] = ()  # How the names of those libraries' types start.
        self.foreign_names: set[str] = set()  # A bridge's note of the types that no file or program can supply.
        self.debugger_names: dict[str, str] = {}  # How the debugger spells each type that it has asked about.
        self.warned: set[Catalog | str] = set()
        self._found: dict[str, list[Type]] = {}
        self._renew_verifier = renew_verifier
        self._verifier: Any = None
        self._memories: dict[tuple[int, str], Memory] = {}
        self._may_have_changed = True

    def load_stored(self, text: str, libraries: str = "") -> None:
        self.stored = text or self.stored or ""
        if libraries:
            prefixes, _, self.stored_libraries = libraries.partition("\n")
            self.library_prefixes = tuple(prefixes.split())
        self.forget_names()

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

    def find(self, name: str, may_be_protobufs: Callable[[], bool] = lambda: True) -> Type | None:
        """The type that shows what a debugger calls `name`: a file's if one fits the program, and else the program's.

        Given an object, `Type.fitting` may know better. The function spares the program a search for other types.
        """
        found = self.find_generated(name)
        if name.startswith(self.library_prefixes):
            return self._find_in_library(name, found)
        if self.stored is None or (found is None and not may_be_protobufs()):
            if found is None:
                self.foreign_names.add(name)
            return found
        verifier, reader = self.verifier(), self.program_types()
        if verifier is None or reader is None or (found is not None and not verifier.is_mismatched(found)):
            return found
        learned = reader.find(name)
        return learned if found is None or (learned is not None and not learned.is_message_base) else found

    def _find_in_library(self, name: str, generated: Type | None) -> Type | None:
        verifier, reader = self.verifier(), self.program_types()
        if verifier is None or reader is None or (generated is not None and not verifier.is_mismatched(generated)):
            return generated
        return reader.libraries.find(name) or reader.find(name) or generated

    def find_generated(self, name: str) -> Type | None:
        """The newest, unless only an older one fits the program."""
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
        """A container or a string that commands can look into, though the debugger's own printer shows it."""
        found = next(filter(None, (each.find(name, is_container=True) for each in self.files if each.enabled)), None)
        return found or self._find_string(name)

    def _find_string(self, name: str) -> Type | None:
        from ..base.type_names import string_named

        own = string_named(name)
        if own is None:
            return None
        reader = self.program_types()
        generated = (each.catalog.type(own) for each in self.files if each.enabled and own in each.catalog.names)
        self.debugger_names[own] = name
        return (None if reader is None else reader.string_type(own)) or next(generated, None)

    def find_message(self, schema_name: str) -> Type | None:
        files = (file for file in self.files if file.enabled and schema_name in file.index.messages)
        found = next((file.catalog.message_type(schema_name) for file in files), None)
        reader = None if found is not None else self.program_types()
        return found if reader is None else reader.find_message(schema_name)

    def program_types(self) -> ProgramTypes | None:
        return None if self.stored is None else self.verifier()  # type: ignore[return-value]

    def memory(self, pointer_size: int, byte_order: str) -> Memory:
        if (pointer_size, byte_order) not in self._memories:
            from ..target.memory import Memory

            self._memories[pointer_size, byte_order] = Memory(self.get_target(), pointer_size, byte_order)
        return self._memories[pointer_size, byte_order]

    def any_memory(self) -> Memory:
        """For bytes, which every catalog reads alike."""
        reader = self.program_types()
        return self.files[0].catalog.memory if reader is None else reader.any_message.memory

    def verifier(self) -> MatchChecker | None:
        """What is known of the program as it is now loaded. It is None without a debugger to ask."""
        if self._may_have_changed:
            self._may_have_changed = False
            self._verifier = self._renew_verifier(self, self._verifier)
        verifier: MatchChecker | None = self._verifier
        return verifier

    def forget_names(self) -> None:
        self._found.clear()
        self.foreign_names.clear()
        self._verifier, self._may_have_changed = None, True

    def forget_memory(self) -> None:
        self._may_have_changed = True
        for memory in self._memories.values():
            memory.forget()
