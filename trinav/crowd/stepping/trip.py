"""Trip: a stepper's goal, and how it stands with that. Times are those of `Traffic`."""

from __future__ import annotations

import math

from ...path import Path
from ..body.body import Body
from . import states
from .cells import Cells
from .guide import Guide

NO_MOVE = states.NO_MOVE
IDLE, STEERED, GOING = states.Mode.IDLE, states.Mode.STEERED, states.Mode.GOING
QUEUED, SETTLED = states.Mode.QUEUED, states.Mode.SETTLED
NEVER = float("inf")
_ROUNDING = 1e-9
#: A path that has been bent is searched for again once the bends add up to this many moves and this share of it.
_DRIFT, _DRIFT_SHARE = 6.0, 0.25


class Trip:
    """The guide path always starts in the stepper's cell. It ends in `end`, unless it `is_cut`."""

    def __init__(self) -> None:
        self.guide = Guide()
        self.start(IDLE, 0.0)

    def start(self, mode: int, now: float) -> None:
        """Forgets all about its last goal."""
        self.mode = mode
        self.guide.is_empty = True
        #: The goal is a point, which follows any `target`; or else the cells of an `area`, which `area_key` stands for.
        self.x = self.y = self.within = 0.0
        self.target: Body | None = None
        self.area: frozenset[int] | None = None
        self.area_key = 0
        #: With no goal: the target in whose range it has halted.
        self.kept_for: Body | None = None
        #: The cell that the point is in, and the one at which the latest path ended.
        self.goal_cell = self.end = -1
        self.is_complete = self.is_cut = self.is_end_taken = False
        #: Since its path was found, an edit may have made a better one possible.
        self.is_doubtful = False
        #: It settled in `end` itself, and goes back there after making way.
        self.has_post = False
        #: It wants a search; has one in the queue; and has its searches go round those who make no way.
        self.needs_path = mode == GOING
        self.is_asking = self.goes_round = False
        #: It may not ask for a search before `search_at`, nor look for a detour before `detour_at`.
        self.search_at = self.detour_at = now
        #: When it set off, the least cost that has remained, and when that was.
        self.began = self.gained_at = now
        self.least = NEVER
        #: When it last waited for its turn, which is not being stuck.
        self.excused_at = now
        #: The least cost that remained when it had to take a detour, and how many it has taken since.
        self.detour_cost, self.detours = NEVER, 0
        #: The cost of its first path.
        self.way = 0.0
        #: Where a follower was when it last found that it could rest.
        self.rested_in = -1
        #: The cost that has been added to the path since it was found.
        self.drift = 0.0
        #: How often it has made others move, or gone out of its way, since it last got nearer than ever.
        self.wasted = 0
        #: The steps that it has taken back in lanes.
        self.swaps = 0
        #: The plans for jams that have failed it, and those that it has followed since it last got nearer than ever.
        self.failed_plans = self.plans = 0
        #: As `least`, but no detour or plan raises it.
        self.record = NEVER
        #: The news that it has given, as bits.
        self.told = 0
        self.steering = NO_MOVE

    def has_range(self) -> bool:
        """Whether there are many cells in which its walk may end."""
        return self.within > 0.0 or self.area is not None

    def is_rival_of(self, other: Trip) -> bool:
        """Whether it rests at the goal that another has."""
        if self.kept_for is not None:
            return self.kept_for is other.target
        if self.mode < QUEUED or other.mode < GOING or self.target is not other.target:
            return False
        if other.is_complete and not self.is_complete:  # it only rests as near as it can get
            return False
        if self.target is not None:
            return True
        return self.area_key == other.area_key and (self.area_key != 0 or self.end == other.end)

    def wish(self) -> int:
        if self.mode == GOING or self.has_post:
            return self.guide.direction(self.guide.head)
        return self.steering

    def take_path(self, cells: Cells, path: Path, cell: int, is_complete: bool, now: float) -> None:
        """Takes the answer to a search. One that had got as near as it could sets off only if it can now get nearer."""
        guide = self.guide
        was_sound = not (guide.is_empty or self.is_cut)
        before, end = guide.cost(guide.head) if was_sound else 0.0, self.end
        if not guide.load(cells, path, cell):
            self.needs_path = True
            return
        self.end, self.drift = guide.cell(guide.last), 0.0
        self.is_cut = self.is_doubtful = False
        if self.mode == SETTLED and self.target is None:
            if self.is_complete and not is_complete:  # it was only going back to its post
                self.lose_path()
                return
            if self.end != end or is_complete != self.is_complete:
                self.resume(now)
            elif not self.has_post:
                guide.is_empty = True
        elif not was_sound:
            self.gained_at, self.record = now, NEVER
        self.is_complete, self.rested_in = is_complete, -1
        self.way = self.way or guide.cost(guide.head)
        if not was_sound or guide.cost(guide.head) > before:
            self.least = guide.cost(guide.head)

    def take_line(self, cells: Cells, cell: int, end: int) -> bool:
        """Takes the straight line to a cell as its path, if that is open."""
        if cells.walk(cell, end, False) == NEVER:
            return False
        self.guide.begin(cell)
        self.guide.lead_out(cells, self.guide.head)
        self.goal_cell = self.end = end
        self.is_complete, self.needs_path, self.is_cut = True, False, False
        self.least = self.guide.cost(self.guide.head)
        return True

    def take_post(self, cells: Cells, cell: int, post: int) -> None:
        """Goes back to a post from now on. One that still has a goal keeps that."""
        if self.is_bound():
            return
        self.mode, self.end, self.has_post, self.is_complete = SETTLED, post, True, True
        self.x, self.y = cells.centre(post)
        self.needs_path = not self.take_line(cells, cell, post)

    def lose_path(self) -> None:
        """Hears that the stepper has left its path for good."""
        self.guide.is_empty = True
        self.has_post = False
        if self.is_bound():
            self.needs_path, self.search_at = True, 0.0

    def is_bound(self) -> bool:
        """Whether it still has any use for a path."""
        return self.mode >= GOING and (
            self.mode != SETTLED or self.target is not None or not self.is_complete
        )

    def resume(self, now: float) -> None:
        self.mode, self.has_post = GOING, False
        self.began = self.gained_at = now
        self.least, self.record, self.wasted = NEVER, NEVER, 0

    def note_step(self, cells: Cells, cell: int) -> None:
        guide = self.guide
        if guide.is_empty:
            return
        before = guide.cost(guide.head)
        guide.start_from(cells, cell)
        if guide.is_empty:
            self.lose_path()
        elif guide.cost(guide.head) > before and self.mode == GOING:
            self._add_drift(cells, guide.cost(guide.head) - before)

    def aim_at(self, cells: Cells, x: float, y: float) -> bool:
        """Moves the goal's point, and bends the path to it. Says whether it is in another cell."""
        if x == self.x and y == self.y and self.goal_cell >= 0:
            return False
        self.x, self.y = x, y
        cell, guide = cells.at(x, y), self.guide
        if cell == self.goal_cell:
            return False
        self.goal_cell, self.detour_cost = cell, NEVER
        if guide.is_empty or self.is_cut or not self.is_complete:
            self.is_cut = self.needs_path = True
            return True
        before = guide.cost(guide.head)
        if not cells.is_open(cell):
            cell = cells.place_at((x, y))
        if cell >= 0 and guide.end_at(cells, cell):
            self.least += guide.cost(guide.head) - before
            self.record = self.least
            self._add_drift(cells, cells.span(self.end, cell))
            self.end = cell
        else:
            self.is_cut = self.needs_path = True
        return True

    def is_in_range(self, cells: Cells, cell: int) -> bool:
        """Whether its walk may end short of `end`, in the cell where its path starts."""
        if self.area is not None:
            return cell in self.area
        if self.within == 0.0 or self.is_cut:
            return False
        left = self.guide.length(self.guide.head)
        if left > self.within + _ROUNDING:
            return False
        if not self.is_complete:
            left += self._gap(cells, self.end)
        return max(left, self._gap(cells, cell)) <= self.within + _ROUNDING

    def _gap(self, cells: Cells, cell: int) -> float:
        x, y = cells.centre(cell)
        return math.sqrt((x - self.x) * (x - self.x) + (y - self.y) * (y - self.y))

    def _add_drift(self, cells: Cells, cost: float) -> None:
        guide = self.guide
        self.drift += cost
        left = guide.cost(guide.head)
        if self.drift > _DRIFT + _DRIFT_SHARE * left:
            self.drift = 0.0
            is_straight = left <= cells.span(guide.cell(guide.head), guide.cell(guide.last)) + _ROUNDING
            self.needs_path |= cells.has_shortcuts() or not is_straight
