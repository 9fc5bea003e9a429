"""Failures: the moves that one jumper has given up, and those that it is about to."""

from __future__ import annotations

from ...ledges.graph import Graph
from ...ledges.kinds import Gait, Matter
from ...ledges.parts import Transit
from .states import Skill

#: A move is given up once it has failed this often in a row.
_MOST_FAILURES = 3
#: A body lacks a skill once its game has ignored the button this often, and has never obeyed it.
_MOST_REFUSALS = 2


class Failures:
    """A *doubt* is a move that is tried only if there is no other way. It is then *dared*."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        #: `avoided` are those that searches leave out.
        self.avoided: frozenset[Transit] = frozenset()
        self.dared = self._doubts = self.avoided
        self._counts: dict[Transit, int] = {}
        #: By skill. It is -1 for one that the body has shown.
        self._refusals: dict[int, int] = {}

    def lacks(self, skill: int) -> bool:
        return self._refusals.get(skill, 0) >= _MOST_REFUSALS

    def note_skill(self, skill: int) -> None:
        self._refusals[skill] = -1

    def note_success(self, transit: Transit) -> None:
        self._counts.pop(transit, None)

    def note_failure(self, transit: Transit) -> None:
        self._counts[transit] = self._counts.get(transit, 0) + 1
        if self._counts[transit] >= _MOST_FAILURES:
            self.avoided |= {transit}

    def note_refusal(self, skill: int) -> None:
        if self._refusals.get(skill, 0) >= 0:
            self._refusals[skill] = self._refusals.get(skill, 0) + 1
        if self.lacks(skill):
            moves = [each for ledge in self._graph.ledges if ledge is not None for each in ledge.departures]
            lost = {each for each in moves if self._needs(each, skill)}
            self.avoided, self._doubts = self.avoided | lost, self._doubts - lost

    def note_doubt(self, transit: Transit) -> None:
        self._doubts |= {transit} - self.dared - self.avoided
        self.avoided |= {transit}

    def dare(self) -> bool:
        """Takes the doubts back into the searches, and says whether there were any."""
        doubts, self._doubts = self._doubts, frozenset()
        self.avoided, self.dared = self.avoided - doubts, self.dared | doubts
        return len(doubts) > 0

    def reconsider(self) -> bool:
        """Takes back the dared moves that it gave up without trying them, and says whether there were any."""
        untried = (self.dared & self.avoided).difference(self._counts)
        self.avoided -= untried
        return len(untried) > 0

    def forgive(self) -> None:
        """Tries all moves again. It gives up a skill at once, if that is refused once more."""
        self.avoided = self.dared = self._doubts = frozenset()
        self._counts.clear()

    def _needs(self, transit: Transit, skill: int) -> bool:
        source, target = self._graph.ledges[transit.source], self._graph.ledges[transit.target]
        if skill in (Skill.CLIMB, Skill.CATCH):
            return target.matter == Matter.RUNG and (skill == Skill.CLIMB or transit.gait >= Gait.JUMP)
        if source.matter == Matter.RUNG:
            return skill == Skill.LEAP and transit.gait == Gait.JUMP
        return (skill, transit.gait) in ((Skill.JUMP, Gait.JUMP), (Skill.DROP, Gait.DROP))
