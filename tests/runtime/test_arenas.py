"""The arithmetic behind `viz memory`, against brute force."""

import random
import re
from itertools import combinations

import pytest

from dbgviz_runtime.arenas.arena import Arena
from dbgviz_runtime.arenas.lifetimes import busiest_steps
from dbgviz_runtime.arenas.owner import Allocation
from dbgviz_runtime.base import limits
from dbgviz_runtime.base.report_text import collapsed


def allocation(number, address, size):
    return Allocation(number, "", "", "pool", "", size, address, True, False)


def are_apart(tensors):
    return all(a.end <= b.address or b.end <= a.address for a, b in combinations(tensors, 2))


@pytest.mark.parametrize("seed", range(20))
def test_no_chain_covers_more(seed):
    chance = random.Random(seed)
    tensors = [allocation(number, 64 + chance.randrange(24), chance.randrange(1, 9)) for number in range(9)]
    subsets = (subset for count in range(10) for subset in combinations(tensors, count))
    chain = Arena(tensors).chain()
    assert are_apart(chain)
    assert chain == sorted(chain, key=lambda tensor: tensor.address)
    assert sum(each.size for each in chain) == max(sum(each.size for each in s) for s in subsets if are_apart(s))


@pytest.mark.parametrize("seed", range(20))
def test_no_step_is_busier_than_those_listed(seed):
    chance = random.Random(seed)
    tensors = [allocation(number, 64, chance.randrange(1, 99)) for number in range(12)]
    steps = {
        number: range(start, start + chance.randrange(1, 9))
        for number, start in enumerate(chance.choices(range(20), k=11))
    }
    live = [[tensor for tensor in tensors if step in steps.get(tensor.number, ())] for step in range(30)]
    changed = [step for step in range(30) if live[step] and live[step] != live[step - 1]]
    expected = sorted(changed, key=lambda step: -sum(tensor.size for tensor in live[step]))[: limits.BUSY_STEPS]
    assert busiest_steps(tensors, steps) == [(step, live[step]) for step in expected]


def test_the_map_is_to_scale_and_hides_no_tensor_silently():
    lines = list(Arena([allocation(0, 1024, 960), allocation(1, 1984, 64), allocation(2, 2047, 1)]).map_lines())
    assert lines == [f"|{'#' * 60}....| #0", f"|{'.' * 60}####| #1", f"|{'.' * 63}#| #2"]
    crowded = Arena([allocation(number, 8 + number, 1) for number in range(limits.MAP_ROWS + 5)])
    assert "5 tensors" in list(crowded.map_lines())[-1]


@pytest.mark.parametrize("seed", range(20))
def test_collapsed_runs_expand_to_the_same_numbers(seed):
    chance = random.Random(seed)
    numbers = [start + step for start in chance.choices(range(-2, 9), k=5) for step in range(chance.randrange(5))]
    runs = re.findall(r"(-?\d+)(?:-(\d+))?", collapsed(numbers))
    assert [n for first, last in runs for n in range(int(first), int(last or first) + 1)] == numbers


def test_runs_are_collapsed():
    assert collapsed([0, 1, 2, 3, 7, "?", 8, 9]) == "[0-3,7,?,8,9]"
