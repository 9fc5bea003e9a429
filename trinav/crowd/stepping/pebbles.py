"""Pebble motion on a tree: single moves that take each of some pebbles to its own goal, one pebble to a node.

The tree is hung from a fork. Each pebble in turn, from the outermost goal inward, is brought to a leaf beyond its
goal, and that leaf is cut off. Meanwhile all the others are alike, and are only moved out of its way. In the end they
all come back up to their goals. (The leaves are the idea of Ardizzoni and others, 2023.) A move that is undone before
anybody else has used its node is dropped, so no pebble goes farther than it had to.
"""

from __future__ import annotations

from ..._core.job import Work

#: The forks from which the tree is hung before giving up, and the nodes that are looked at in one step of work.
_MOST_ROOTS, _NODES_A_STEP = 4, 2
_NOBODY = -1


class Solution:
    """It holds whatever the timing, so long as each node's visitors come in their order."""

    def __init__(self, starts: list[int], count: int, first_moves: list[tuple[int, int]]) -> None:
        #: For each pebble, its nodes from the start on. For each node, its visitors.
        self.ways = [[start] for start in starts]
        self.visitors: list[list[int]] = [[] for _ in range(count)]
        for pebble, start in enumerate(starts):
            self.visitors[start].append(pebble)
        #: For each node that pebbles start in, the one that is the last to leave it.
        self.stayers = {start: pebble for pebble, start in enumerate(starts)}
        for pebble, node in first_moves:
            self.ways[pebble].append(node)
            self.visitors[node].append(pebble)
        for pebble, way in enumerate(self.ways):
            if len(way) == 1:
                self.stayers[way[0]] = pebble
                self.visitors[way[0]].remove(pebble)
                self.visitors[way[0]].append(pebble)

    def move(self, pebble: int, node: int) -> None:
        way, visitors = self.ways[pebble], self.visitors[node]
        if len(way) > 1 and way[len(way) - 2] == node and visitors[len(visitors) - 1] == pebble:
            self.visitors[way.pop()].pop()
        else:
            way.append(node)
            visitors.append(pebble)


def way_to_hole(neighbours: list[list[int]], start: int, taken: set[int]) -> list[int]:
    """The nodes from one to the nearest that is not taken, of which there must be one."""
    before, found = {start: _NOBODY}, [start]
    for node in found:
        if node not in taken:
            break
        for other in neighbours[node]:
            if other not in before:
                before[other] = node
                found.append(other)
    return _traced(before, node)


def _traced(before: dict[int, int], node: int) -> list[int]:
    way = []
    while node != _NOBODY:
        way.append(node)
        node = before[node]
    return way[::-1]


def solve(
    neighbours: list[list[int]], starts: list[int], first_moves: list[tuple[int, int]], goals: list[int]
) -> Work[Solution | None]:
    """For a connected graph, of which it uses a spanning tree. It gives None if it finds no solution.

    Pebbles may share a node at the start, if they no longer do after `first_moves`, which are (pebble, node).
    """
    whole = Tree(neighbours)
    whole.hang(0)
    yield whole.take_work()
    for root in whole.central_forks()[:_MOST_ROOTS] or [0]:
        for is_thrifty in (True, False):
            puzzle = Puzzle(neighbours, root, Solution(starts, len(neighbours), first_moves))
            if (yield from puzzle.solve(goals, is_thrifty)):
                return puzzle.solution
    return None


class Tree:
    """A breadth-first tree over a graph, which can be hung from any node."""

    def __init__(self, neighbours: list[list[int]]) -> None:
        self.neighbours = neighbours
        count = len(neighbours)
        #: Its nodes, parents first; and by node, its parent, its depth, and the size of the branch that it heads.
        self.order: list[int] = []
        self.parents, self.depths, self.sizes = [_NOBODY] * count, [0] * count, [1] * count
        self.work = 0

    def hang(self, root: int) -> None:
        parents, depths, sizes = self.parents, self.depths, self.sizes
        self.order, seen = [root], [False] * len(parents)
        parents[root], depths[root], seen[root] = _NOBODY, 0, True
        for node in self.order:
            sizes[node] = 1
            for other in self.neighbours[node]:
                if not seen[other]:
                    parents[other], depths[other], seen[other] = node, depths[node] + 1, True
                    self.order.append(other)
        for node in self.order[:0:-1]:
            sizes[parents[node]] += sizes[node]
        self.work += len(self.order)

    def way_to(self, node: int) -> list[int]:
        """From the root, which is left out."""
        way = []
        while self.parents[node] != _NOBODY:
            way.append(node)
            node = self.parents[node]
        return way[::-1]

    def edges(self) -> list[list[int]]:
        """For each node, its neighbours in the tree."""
        edges: list[list[int]] = [[] for _ in self.parents]
        for node in self.order[1:]:
            edges[node].append(self.parents[node])
            edges[self.parents[node]].append(node)
        return edges

    def central_forks(self) -> list[int]:
        """The nodes with three branches or more, by the size of the third largest."""
        ranked, count = [], len(self.order)
        for node, others in enumerate(self.edges()):
            sizes = [
                count - self.sizes[node] if each == self.parents[node] else self.sizes[each]
                for each in others
            ]
            if len(sizes) > 2:
                sizes.sort(reverse=True)
                ranked.append((-sizes[2] * sizes[1], node))
        return [node for _, node in sorted(ranked)]

    def take_work(self) -> int:
        work, self.work = self.work, 0
        return 1 + work // _NODES_A_STEP


class Puzzle:
    """One attempt, from one root."""

    def __init__(self, neighbours: list[list[int]], root: int, solution: Solution) -> None:
        self.solution = solution
        self._rooted = Tree(neighbours)
        self._rooted.hang(root)
        #: What is left of the tree, hung from the pebble that is on its way, and from where that is bound.
        self._edges = self._rooted.edges()
        self._near, self._far = Tree(self._edges), Tree(self._edges)
        self._places = [way[-1] for way in solution.ways]
        self._pebbles = [_NOBODY] * len(neighbours)
        for pebble, start in enumerate(self._places):
            self._pebbles[start] = pebble
        #: By node: the empty nodes in the branch of `_near` that it heads.
        self._holes = [0] * len(neighbours)

    def solve(self, goals: list[int], is_thrifty: bool) -> Work[bool]:
        """One that `is_thrifty` takes the pebble with the fewest others in its way, among the outermost goals."""
        rooted, parked = self._rooted, []
        waiting = sorted(range(len(goals)), key=lambda pebble: -rooted.depths[goals[pebble]])
        while waiting:
            pebble = self._cheapest(waiting, goals) if is_thrifty else waiting[0]
            leaf = self._leaf_beyond(goals[pebble])
            if not (yield from self._deliver(pebble, leaf)):
                return False
            for other in self._edges[leaf]:
                self._edges[other].remove(leaf)
            waiting.remove(pebble)
            parked.append(pebble)
            yield rooted.take_work()
        for pebble in reversed(parked):
            while self._places[pebble] != goals[pebble]:
                self._move(pebble, rooted.parents[self._places[pebble]])
            yield self._near.take_work()
        return True

    def _cheapest(self, waiting: list[int], goals: list[int]) -> int:
        rooted = self._rooted
        # By node: the goals that are left in its branch, and the pebbles between it and the root.
        below, above = [0] * len(self._pebbles), [0] * len(self._pebbles)
        for pebble in waiting:
            below[goals[pebble]] += 1
        for node in rooted.order[:0:-1]:
            below[rooted.parents[node]] += below[node]
        for node in rooted.order[1:]:
            above[node] = above[rooted.parents[node]] + (self._pebbles[node] != _NOBODY)
        best, least = waiting[0], len(above) ** 2
        for pebble in waiting:
            if below[goals[pebble]] == 1:
                start, leaf = self._places[pebble], self._leaf_beyond(goals[pebble])
                cost = above[start] + above[leaf] - 2 * above[self._meeting(start, leaf)]
                if cost < least and (rooted.depths[leaf] > 1 or pebble == waiting[0]):
                    best, least = pebble, cost
        rooted.work += 3 * len(above)
        return best

    def _meeting(self, node: int, other: int) -> int:
        parents, depths = self._rooted.parents, self._rooted.depths
        while node != other:
            if depths[node] > depths[other]:
                node = parents[node]
            else:
                other = parents[other]
        return node

    def _leaf_beyond(self, node: int) -> int:
        """The farthest, which leaves the forks on the way for as long as can be."""
        branch, parents = [node], self._rooted.parents
        for each in branch:
            for other in self._edges[each]:
                if other != parents[each]:
                    branch.append(other)
        self._rooted.work += len(branch)
        return branch[len(branch) - 1]

    def _deliver(self, pebble: int, goal: int) -> Work[bool]:
        near = self._near
        self._far.hang(goal)
        while self._places[pebble] != goal:
            self._hang_from(self._places[pebble])
            slack = self._holes[near.way_to(goal)[0]] - near.depths[goal]
            stop, most = (goal, 0) if slack >= 0 else self._siding(slack)
            if stop == _NOBODY:
                return False
            way = near.way_to(stop)
            for _ in range(self._holes[stop] - (self._pebbles[stop] == _NOBODY) - most):
                self._fill_beyond(stop)
                yield near.take_work()
            kept = set(way)
            for node in way:
                if self._pebbles[node] != _NOBODY:
                    self._shift(self._nearest(node, near.order[0], kept, True))
                    yield near.take_work()
            for node in way:
                self._move(pebble, node)
            yield near.take_work() + self._far.take_work()
        return True

    def _hang_from(self, root: int) -> None:
        near, holes = self._near, self._holes
        near.hang(root)
        for node in near.order:
            holes[node] = self._pebbles[node] == _NOBODY
        for node in near.order[:0:-1]:
            holes[near.parents[node]] += holes[node]

    def _siding(self, slack: int) -> tuple[int, int]:
        """A node to step aside to, which leaves more holes ahead, and the most holes that may be left beyond it.

        A pebble can go straight to a node if there are as many holes on that side of it as the way has nodes. `slack`
        is by how many it has more than that for its goal, which is below zero.
        """
        near, far, holes = self._near, self._far, self._holes
        best, most, least = _NOBODY, 0, 0
        # By node: the first node on the way to it.
        firsts = list(range(len(holes)))
        for node in near.order[1:]:
            depth = near.depths[node]
            first = firsts[node] = node if depth == 1 else firsts[near.parents[node]]
            spare = holes[first] - depth
            if spare < 0 or far.parents[node] != near.parents[node]:
                continue
            fewest = max(spare - (near.sizes[first] - depth - near.sizes[node] + 1), 0)
            allowed = holes[near.order[0]] - far.depths[node]
            cost = depth + far.depths[node] + 2 * max(holes[node] - allowed, 0)
            gained = min(allowed - fewest, 0)
            if gained > slack or (gained == slack and cost < least):
                best, most, least, slack = node, max(allowed, fewest), cost, gained
        near.work += 2 * len(near.order)
        return best, most

    def _fill_beyond(self, node: int) -> None:
        """Moves the nearest other pebble that is not beyond a node to there."""
        parent = self._near.parents[node]
        inward = self._nearest(node, parent, {node}, True)
        if self._pebbles[node] == _NOBODY:
            inward = self._nearest(parent, node, set(), False)[::-1] + inward
        self._shift(inward)

    def _nearest(self, start: int, barred: int, kept: set[int], is_hole: bool) -> list[int]:
        """The way to the nearest hole that is not to be kept, or to the nearest pebble, past nobody's own node."""
        own = self._near.order[0]
        before, found = {start: _NOBODY}, [start]
        for node in found:
            if (self._pebbles[node] == _NOBODY) == is_hole and node not in kept:
                break
            for other in self._edges[node]:
                if other != barred and other != own and other not in before:
                    before[other] = node
                    found.append(other)
        self._near.work += len(found)
        return _traced(before, node)

    def _shift(self, way: list[int]) -> None:
        """Empties the first node of a way and fills the last, which is a hole. Each pebble moves up a place."""
        end = len(way) - 1
        for index in range(end - 1, -1, -1):
            pebble = self._pebbles[way[index]]
            if pebble != _NOBODY:
                for onward in range(index + 1, end + 1):
                    self._move(pebble, way[onward])
                end = index

    def _move(self, pebble: int, node: int) -> None:
        assert self._pebbles[node] == _NOBODY
        self._pebbles[self._places[pebble]] = _NOBODY
        self._pebbles[node], self._places[pebble] = pebble, node
        self.solution.move(pebble, node)
        self._near.work += 2
