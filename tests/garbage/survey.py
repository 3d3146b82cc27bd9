"""Finds small healthy objects in a real program, and the words that each action reads of them."""

import random
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import SimpleNamespace
from unittest.mock import patch

from dbgviz_runtime.catalog.views import View
from dbgviz_runtime.target.memory import PAGE_SIZE
from garbage.actions import ACCESSORS, COMMANDS, FAILED, PREVIEW, PRINT, Bench, counting_calls
from garbage.snapshot import Snapshot
from runtime.fakes import expanded

WORD = 4
_CHILDREN = 40
_LARGE = 100_000  # Calls to print it. Its parts are specimens too, and get the other actions.
_FOR_LARGE = ("text {it}", "graph {it}", "memory {it}")
_VARIETY_OF_MESSAGES = 8  # Those without a view are all one kind, but a varied one.


@dataclass
class Trace:
    words: list
    calls: int


@dataclass
class Specimen:
    type_name: str
    address: int
    size: int
    traces: dict = field(default_factory=dict)  # By the actions that apply.
    views: set = field(default_factory=set)  # The origins of those that it runs.
    header: set = field(default_factory=set)  # The words that all its children depend on.
    fields: dict = field(default_factory=dict)  # By name: the healthy text, and the words behind it.


class Survey(Bench):
    """Stands between the runtime and a debugger's target, and keeps a snapshot of what passes."""

    def __init__(self, texts, target):
        self.snapshot = Snapshot(texts)
        self._target = target
        self._words = set()
        self._views = set()
        self._objects = {}
        super().__init__(texts, self)
        # Every object that is opened is put to the verifier first.
        self.registry.verifier = lambda: SimpleNamespace(fitting=self._note_object)

    def read(self, address, size):
        if size == PAGE_SIZE:
            return None  # So the runtime asks for just the bytes that it needs.
        self.snapshot.copy_pages(self._target, address, size)
        self._words.update(range(address - address % WORD, address + size, WORD))
        return self.snapshot.read(address, size)

    def symbol_at(self, address):
        if address not in self.snapshot.symbols:
            self.snapshot.symbols[address] = self._target.symbol_at(address)
        return self.snapshot.symbols[address]

    def _note_object(self, type_, address):
        if address is not None:
            self._objects[type_.name, address] = None
        return type_

    def specimens_under(self, roots, each_view):
        """The roots, and a few objects of each view from among all that they lead to."""
        specimens = [self.specimen(*root) for root in roots]
        kinds = {}
        for name, address in self._objects:
            spec = self.catalog.type(name).spec
            kinds.setdefault(spec.get("view", {}).get("origin", "message" in spec), []).append((name, address))
        for kind, objects in kinds.items():
            random.Random(0).shuffle(objects)
            one_of_each_type = dict(objects).items()
            chosen = [each for each in dict.fromkeys([*one_of_each_type, *objects]) if each not in roots]
            specimens += (
                self.specimen(*each) for each in chosen[: each_view * (_VARIETY_OF_MESSAGES if kind is True else 1)]
            )
        return specimens

    def specimen(self, type_name, address):
        found = Specimen(type_name, address, max(self.catalog.type(type_name).size, WORD))
        with self._watching_views(found.views):
            for action in (PRINT, PREVIEW, ACCESSORS, *COMMANDS):
                if PRINT in found.traces and found.traces[PRINT].calls > _LARGE and action not in _FOR_LARGE:
                    continue
                with self._watching_words() as words, counting_calls() as calls:
                    output = self.perform(action, type_name, address)
                assert "internal error" not in output, output
                if FAILED not in output and words and not output.startswith("There is no tensor"):
                    found.traces[action] = Trace(sorted(words), calls())
            self._survey_fields(found)
        return found

    def _survey_fields(self, specimen):
        with self._watching_words() as specimen.header:
            node = self.open(specimen.type_name, specimen.address)
            is_message = node.type is not None and node.type.message is not None
            if not is_message:
                node.child_count()  # Only a message's children each answer for their own presence.
        for index in range(min(node.child_count(), _CHILDREN)):
            with self._watching_words() as words:
                child = node.child(index)
                text = expanded(child)
            if child.name.isidentifier() or not is_message:  # Extensions and unknown fields are read with the message.
                specimen.fields[child.name] = text if node.is_list() else f"{child.name} = {text}", words

    @contextmanager
    def _watching_words(self):
        self._words = set()
        yield self._words
        self._words = set()

    @contextmanager
    def _watching_views(self, used):
        self._views = used
        survey = self

        class WatchedView(View):
            def __getattribute__(self, name):
                if name in ("validate", "groups", "entries", "text"):
                    survey._views.add(self.spec.get("origin"))
                return super().__getattribute__(name)

        with patch("dbgviz_runtime.catalog.types.View", WatchedView):
            yield
