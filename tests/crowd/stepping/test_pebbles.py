"""Pebble motion on a tree, against a search of all arrangements."""

import random

import pytest

from trinav._core.job import finish
from trinav.crowd.stepping import pebbles


def tree(chance, count):
    neighbours = [[] for _ in range(count)]
    for node in range(1, count):
        parent = node - 1 if chance.random() < 0.6 else chance.randrange(node)
        neighbours[node].append(parent)
        neighbours[parent].append(node)
    return neighbours


def is_solvable(neighbours, starts, goals):
    found, seen = [tuple(starts)], {tuple(starts)}
    for places in found:
        for pebble, node in enumerate(places):
            for other in set(neighbours[node]).difference(places):
                moved = (*places[:pebble], other, *places[pebble + 1 :])
                if moved not in seen:
                    seen.add(moved)
                    found.append(moved)
    return tuple(goals) in seen


def replay(neighbours, solution, chance):
    """Makes the moves in any order that the visitors allow, and gives where all end."""
    ways, visitors = [way[::-1] for way in solution.ways], [each[::-1] for each in solution.visitors]
    while ready := [
        pebble for pebble, way in enumerate(ways) if len(way) > 1 and visitors[way[-2]][-1] == pebble
    ]:
        way = ways[chance.choice(ready)]
        assert way[-2] in neighbours[way[-1]]
        visitors[way.pop()].pop()
        assert len({each[-1] for each in ways}) == len(ways)
    return ways


@pytest.mark.heavy
def test_it_solves_nearly_all_that_can_be_solved_with_moves_that_can_be_made():
    chance, solvable, solved = random.Random(0), 0, 0
    for _ in range(120):
        neighbours = tree(chance, 12)
        starts, goals = chance.sample(range(12), 3), chance.sample(range(12), 3)
        solution = finish(pebbles.solve(neighbours, starts, [], goals))
        solvable += is_solvable(neighbours, starts, goals)
        if solution is not None:
            solved += 1
            assert replay(neighbours, solution, chance) == [[goal] for goal in goals]
    assert solved >= 0.99 * solvable > 100


def test_a_pebble_that_is_in_nobodys_way_does_not_move():
    neighbours = [[1], [0, 2, 4], [1, 3], [2], [1, 5], [4, 6], [5]]
    assert finish(pebbles.solve(neighbours, [0, 5], [], [3, 5])).ways == [[0, 1, 2, 3], [5]]
