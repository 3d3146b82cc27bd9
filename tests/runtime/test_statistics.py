"""Statistics across many pieces against numpy, and the progress of long work."""

import os
import pty
from types import SimpleNamespace

import numpy as np
import pytest

from dbgviz_runtime.commands.shell import session
from dbgviz_runtime.tensors.element_types import ELEMENT_TYPES
from dbgviz_runtime.tensors.statistics import Statistics


@pytest.mark.parametrize("numpy", [None, np], ids=["plain", "numpy"])
@pytest.mark.parametrize("name", ["float16", "float32", "float64"])
def test_an_extreme_is_found_in_any_piece(name, numpy):
    random = np.random.default_rng(1)
    for _ in range(150):
        centre, spread = random.choice([0, 1, -1, 2, -300]), 10.0 ** random.integers(-6, 3)
        array = random.normal(centre, spread, 2400).astype(name)
        array[random.integers(array.size, size=random.integers(3))] = random.choice([np.nan, np.inf, -np.inf])
        found = Statistics()
        for piece in np.split(array, 8):
            found.add_piece(ELEMENT_TYPES[name], piece.tobytes(), numpy)
        finite = array[np.isfinite(array)]
        assert (found.low, found.high) == (finite.min(), finite.max())
        assert found.mean == pytest.approx(finite.mean(dtype="f8"), rel=1e-9)
        for tally, places in ((found.nan, np.isnan(array)), (found.inf, np.isinf(array))):
            assert (tally.count, tally.first) == (places.sum(), places.argmax() if places.any() else None)


def test_progress_is_drawn_late_on_the_terminal_alone_and_erased_by_an_interrupt(monkeypatch):
    screen, terminal = pty.openpty()
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(session.Session, "terminal", terminal)
    monkeypatch.setattr(session, "time", clock)
    interrupts = iter([False, False, True])

    def check_interrupt():
        if next(interrupts):
            raise KeyboardInterrupt

    stand_in = SimpleNamespace(registry=None, evaluate=None, write=pytest.fail, check_interrupt=check_interrupt)

    def work():
        with session.Session(stand_in).progress("Reading", 4) as advance:
            advance(1)
            clock.monotonic = lambda: 5
            advance(1)
            advance(1)

    with pytest.raises(KeyboardInterrupt):
        work()
    os.close(terminal)
    expected = b"\rReading: 50% (Ctrl-C stops)\x1b[K\r\x1b[K"
    with open(screen, "rb") as drawn:
        assert drawn.read(len(expected)) == expected
