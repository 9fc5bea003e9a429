"""Shunting: the plan for a jam in which somebody takes several cells, and so is no pebble.

It is a greedy A* over the places of a few steppers together, one move at a time.
"""

from __future__ import annotations

import heapq
from collections.abc import Generator
from itertools import pairwise
from typing import TypeAlias

#: For each cell that a stepper can stand in: a bit for each cell that it then takes, and its moves, as (cell, length).
Floor: TypeAlias = dict[int, tuple[int, list[tuple[int, float]]]]

#: It gives up after this many states. Two in a corridor of 40 cells need about half as many.
_MOST_STATES = 6000
#: What the distance to the goals counts for, against the moves that have been made.
_GREED = 3.0
#: What trying a move counts for, in the scheduler's steps.
_TRY = 5


def solve(
    floors: list[Floor], starts: list[int], goals: dict[int, int], paths: int
) -> Generator[int, None, list[tuple[int, int, int]] | None]:
    """The moves, as (stepper, from, to), that take those who have goals there. It yields the steps that it uses.

    The others are drawn off the cells of `paths`, and out of the lanes if there is a room.
    """
    rests, lanes = [], paths
    for index in goals:
        for taken, moves in floors[index].values():
            lanes |= taken if len(moves) <= 2 else 0
    for index, floor in enumerate(floors):
        roomy, aside = ([cell for cell in floor if not floor[cell][0] & each] for each in (lanes, paths))
        rests.append(_distances(floor, [goals[index]] if index in goals else roomy or aside or list(floor)))
        yield _TRY * sum([len(moves) for _, moves in floor.values()])
        if starts[index] not in rests[-1]:  # an edit has come meanwhile
            return None
    first = tuple(starts)
    parents, queue = {first: first}, [(0.0, 0.0, first)]
    for _ in range(_MOST_STATES):
        if not queue:
            break
        _, cost, state = heapq.heappop(queue)
        if all(state[index] == goal for index, goal in goals.items()):
            return _moves_to(state, parents)
        left = sum([rest[cell] for rest, cell in zip(rests, state, strict=True)])
        taken = sum([floor[cell][0] for floor, cell in zip(floors, state, strict=True)])
        for index, cell in enumerate(state):
            floor, rest = floors[index], rests[index]
            own, moves = floor[cell]
            for other, length in moves:
                after = (*state[:index], other, *state[index + 1 :])
                if after not in parents and other in rest and not floor[other][0] & (taken ^ own):
                    parents[after] = state
                    estimate = _GREED * (left - rest[cell] + rest[other])
                    heapq.heappush(queue, (cost + length + estimate, cost + length, after))
            yield _TRY * len(moves)
    return None


def _distances(floor: Floor, goals: list[int]) -> dict[int, float]:
    distances: dict[int, float] = {}
    queue = [(0.0, cell) for cell in sorted(goals)]
    while queue:
        distance, cell = heapq.heappop(queue)
        if cell not in distances:
            distances[cell] = distance
            for other, length in floor[cell][1]:
                heapq.heappush(queue, (distance + length, other))
    return distances


def _moves_to(
    state: tuple[int, ...], parents: dict[tuple[int, ...], tuple[int, ...]]
) -> list[tuple[int, int, int]]:
    states = [state]
    while parents[states[-1]] != states[-1]:
        states.append(parents[states[-1]])
    return [
        (index, start, end)
        for before, after in pairwise(reversed(states))
        for index, (start, end) in enumerate(zip(before, after, strict=True))
        if start != end
    ]
