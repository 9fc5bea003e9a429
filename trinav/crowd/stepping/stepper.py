"""Stepper: the compiled half of an agent that steps. It holds a cell, and glides to the next one.

One that is several cells large holds them all, and goes by the number of the first.
"""

from __future__ import annotations

from typing import Any

from ..body.body import Body
from . import states
from .board import Board
from .cells import Cells
from .trip import Trip

NO_MOVE, BY_LINK = states.NO_MOVE, states.BY_LINK
IDLE, STEERED, GOING = states.Mode.IDLE, states.Mode.STEERED, states.Mode.GOING
AT_DOOR, JAMMED = states.News.AT_DOOR, states.News.JAMMED
NEVER = float("inf")
_HOLDER, _LEAVER = 0, 1
#: All steppers share it, which spares each step a read of memory. Nothing is ever added to a list of forced cells.
_NO_CELLS: list[int] = []
#: The share of a step by which one lags at a sharp turn. Then the two come no nearer than at a right angle.
_LAG = 0.6
#: The seconds that each plan which failed adds to the wait before it calls for another.
_BACK_OFF = 0.5
#: It calls for no more once this many plans have got it no nearer.
_MOST_PLANS = 8
#: How often one that goes back to its post pushes a follower that keeps coming back. An order comes before a post.
_MOST_OUSTINGS = 2
#: No more than this many turn back together. A ring of them has no end.
_LONGEST_FILE = 256


class Stepper:
    """`moving` lists all who are in the middle of a step, each after the one that it follows."""

    cells: Cells
    board: Board

    def __init__(self, body: Body, moving: list[Stepper]) -> None:
        self.body = body
        self.trip = Trip()
        self.guide = self.trip.guide
        self._moving = moving
        self.is_listed = False
        #: Its number on the board, or 0 while it is on none.
        self.number = 0
        self.cell = -1
        #: It has no room to stand. It holds its cell if nobody else does.
        self.is_buried = True
        #: During a step: the cell that it comes from, the direction, and how much of the step is done.
        self.origin, self.direction, self.share = -1, NO_MOVE, 0.0
        #: In pixels: the middle of its cell, and the step that leads there.
        self.end_x = self.end_y = self.run = self.rise = 0.0
        self.length = 1.0
        #: The far end of the link at which it waits, which it holds too.
        self.exit = -1
        #: The cells that it must step through whatever its goal, the last first: out of fire, or where it is pushed.
        self.forced: list[int] = []
        #: The speed of a push, or 0.
        self.push_speed = 0.0
        #: The jam that it is in, and the cells that the plan for that takes it through, the last first.
        self.jam: Any = None
        self.script: list[int] = []
        #: The time before which it calls for no such plan.
        self.jam_at = 0.0
        #: The first cell of the lane at which it queues, and the tick in which it last did.
        self.lane, self.queued = -1, -2
        #: The walker that it makes way for, when it last had to, and when it gives up on that or may begin again.
        self.yields_to: Body | None = None
        self.yielded_at = self.yield_ends = 0.0
        #: Until when it presses on against walkers; when one last barred its step, and since when they have.
        self.presses_until = self.barred_at = self.barred_since = -NEVER
        #: Where a walker stood that it has pressed on in vain, and how often it has.
        self.cornered_x = self.cornered_y = 0.0
        self.failed_presses = 0
        #: It takes no step of its own, not even out of fire.
        self.is_paused = False
        #: A walker has halted it in its latest step.
        self.was_halted = False
        self.news = 0
        #: The two cells of the latest step that needed a key.
        self.door_step = (-1, -1)
        #: The lower rank chooses first. The rest is the scratch memory of a tick.
        self.rank = self.spare = self.checked_at = 0.0
        self.chosen = self.finished = 0
        self.wanted = -1
        #: It could not take the step that it wished for in the last tick.
        self.is_waiting = False
        #: It is in the way of a stepper of another map.
        self.is_asked_aside = False
        #: It has moved since its body was last told how.
        self.is_stirred = False

    # Who is where.

    def holder(self, cell: int) -> Stepper | None:
        member: Stepper | None = self.board.members[self.board.marks[2 * cell] if self.board.is_shared else 0]
        return member

    def leaver(self, cell: int) -> Stepper | None:
        member: Stepper | None = self.board.members[
            self.board.marks[2 * cell + 1] if self.board.is_shared else 0
        ]
        return member

    def part(self, cell: int, index: int) -> int:
        """One of the `parts` cells that it takes when it stands in a cell."""
        return cell if self.parts == 1 else cell + self._footprint.items[index]

    def other_in(self, cell: int) -> Stepper | None:
        """Somebody who holds a cell that it would take there."""
        for index in range(self.parts if self.board.is_shared else 0):
            number = self.board.marks[2 * self.part(cell, index)]
            if number != 0 and number != self.number:
                member: Stepper = self.board.members[number]
                return member
        return None

    def has_room(self, cells: Cells, board: Board, cell: int) -> bool:
        """Whether nobody else is in a cell of any board, or on the way in or out."""
        return self._is_unmarked(cells, board, cell, True)

    def is_unheld(self, cells: Cells, board: Board, cell: int) -> bool:
        """The same, but somebody may be on the way out."""
        return self._is_unmarked(cells, board, cell, False)

    def _is_unmarked(self, cells: Cells, board: Board, cell: int, is_strict: bool) -> bool:
        for index in range(cells.footprint.size if board.is_shared else 0):
            part = cell + cells.footprint.items[index]
            if not 0 <= part < cells.count or (is_strict and part in board.bookings):
                return False
            for slot in range(2 * part, 2 * part + 1 + is_strict):
                if board.marks[slot] and board.members[board.marks[slot]] is not self:
                    return False
        return True

    def overlap(self, cell: int, other: Stepper, other_cell: int) -> int:
        """How many cells the two would share if they stood there."""
        count = 0
        for index in range(self.parts):
            for other_index in range(other.parts):
                count += self.part(cell, index) == other.part(other_cell, other_index)
        return count

    def is_booked(self, cell: int) -> bool:
        """Whether the plan for a jam has somebody else enter a cell next."""
        for index in range(self.parts if self.board.bookings else 0):
            part = self.part(cell, index)
            visitors = self.board.bookings.get(part)
            if visitors is not None and self not in (visitors[len(visitors) - 1], self.holder(part)):
                return True
        return False

    def would_cross(self, direction: int) -> bool:
        """Whether somebody is on the other diagonal of the square that a step would cross."""
        if direction % 2 == 0 or not self.board.is_shared:
            return False
        for index in range(self.parts):
            left = 2 * (self.part(self.cell, index) + self.cells.offsets[direction - 1])
            right = 2 * (self.part(self.cell, index) + self.cells.offsets[(direction + 1) & 7])
            if self._steps_between(left, right) or self._steps_between(right, left):
                return True
        return False

    def _steps_between(self, start: int, end: int) -> bool:
        number = self.board.marks[start + _LEAVER]
        return number != 0 and number != self.number and number == self.board.marks[end + _HOLDER]

    def _mark(self, cell: int, role: int, old: int, new: int) -> None:
        """Changes one number to another, in all the cells that it takes there."""
        for index in range(self.parts if self.board.is_shared else 0):
            slot = 2 * self.part(cell, index) + role
            if 0 <= slot < len(self.board.marks) and self.board.marks[slot] == old:
                self.board.marks[slot] = new

    # Coming and going.

    def stand(self, cells: Cells, board: Board, cell: int) -> None:
        """Puts it in the middle of a cell."""
        self.bury(cells, board, cell)
        self.is_buried = False
        self.body.x, self.body.y = self.body.was_x, self.body.was_y = self.end_x, self.end_y

    def bury(self, cells: Cells, board: Board, cell: int) -> None:
        """Leaves its body where it is. The cell may be -1."""
        self.lift()
        self.cells, self.layout, self.board, self.cell = cells, cells.layout, board, cell
        self._footprint, self.parts = cells.footprint, cells.footprint.size
        self.number = board.join(self)
        self.is_stirred = True
        if cell >= 0:
            self._mark(cell, _HOLDER, 0, self.number)
            self.end_x, self.end_y = cells.centre(cell)

    def lift(self) -> None:
        """Takes it off its board."""
        if self.jam is not None:
            self.jam.cancel()
        if self.number:
            for cell in (self.cell, self.origin, self.exit):
                if cell >= 0:
                    self._mark(cell, _HOLDER, self.number, 0)
                    self._mark(cell, _LEAVER, self.number, 0)
            self.board.leave(self.number)
        self.number, self.origin, self.exit, self.is_buried = 0, -1, -1, True
        self.forced, self.push_speed, self.yields_to = _NO_CELLS, 0.0, None

    def has_footing(self) -> bool:
        """Whether its cell, and any step or link that it is taking, are still open."""
        if self.is_buried or self.layout is not self.cells.layout or self.forced:
            return False
        if self.origin >= 0:
            return self.cells.allows(self.origin, self.direction)
        return self.cells.is_open(self.cell) and (self.exit < 0 or self.cells.is_open(self.exit))

    def centre(self, cell: int) -> tuple[float, float]:
        """Of a cell as it was numbered when the stepper was put on the board."""
        return self.layout.centre(cell)

    def tile(self, cell: int) -> tuple[int, int]:
        return self.layout.tile(cell)

    def present_cell(self) -> int:
        return self.origin if self.origin >= 0 and self.share < 0.5 else self.cell

    def anchor(self) -> int:
        """The cell in which its guide path starts."""
        return self.cell if self.exit < 0 else self.exit

    # Steps.

    def speed(self) -> float:
        return self.push_speed if self.push_speed > 0.0 else min(self.body.speed, self.body.pace)

    def fetch(self) -> float:
        """Reads early what its next step will, so that the cache misses of many steppers overlap."""
        marks = self.board.marks[2 * self.cell] if self.board.is_shared and self.cell >= 0 else 0
        return self.guide.cost(self.guide.head) + self.trip.least + self.body.x + self.body.heading_x + marks

    def step_time(self) -> float:
        return self.cells.pitch / self.speed() if self.speed() > 0.0 else NEVER

    def can_step(self) -> bool:
        return self.origin < 0 and self.exit < 0 and not self.is_held() and self.speed() > 0.0

    def is_held(self) -> bool:
        return self.is_buried or (self.is_paused and self.push_speed == 0.0)

    def begin_step(self, direction: int) -> None:
        """The cells that it enters must have no holder."""
        cells, body = self.cells, self.body
        self._set_out(self.cell, direction)
        self.cell += cells.offsets[direction]
        if self.parts > 1:
            self._mark(self.origin, _HOLDER, self.number, 0)
            self._mark(self.origin, _LEAVER, 0, self.number)
            self._mark(self.cell, _HOLDER, 0, self.number)
        elif self.board.is_shared:
            self.board.marks[2 * self.origin + _HOLDER] = 0
            self.board.marks[2 * self.origin + _LEAVER] = self.board.marks[2 * self.cell + _HOLDER] = (
                self.number
            )
        self.end_x += self.run
        self.end_y += self.rise
        if self.push_speed == 0.0:
            body.heading_x = body.facing_x = self.run / self.length
            body.heading_y = body.facing_y = self.rise / self.length
        if cells.has_keys:
            self.look_for_door()
        if self.forced and self.forced[len(self.forced) - 1] == self.cell:
            self.forced.pop()
        if self.jam is not None:
            self._follow_script()
        if not self.guide.step_on(direction):
            self.trip.note_step(cells, self.cell)

    def look_for_door(self) -> None:
        """Has news if it needs a key for its step, or to stand where it is."""
        if self.origin >= 0 and self.cells.needs_key(self.origin, self.direction):
            self.news, self.door_step = self.news | AT_DOOR, (self.origin, self.cell)
        elif self.origin < 0 and self.cells.is_locked(self.cell):
            self.news, self.door_step = self.news | AT_DOOR, (self.cell, self.cell)

    def _follow_script(self) -> None:
        if not self.script or self.script.pop() != self.cell:
            self.jam.cancel()
            return
        for index in range(self.parts):
            part = self.part(self.cell, index)
            if self.leaver(part) is not self:
                visitors = self.board.bookings[part]
                visitors.pop()
                if not visitors:
                    del self.board.bookings[part]
        if not self.script:
            self.leave_jam(0.0, False)

    def call_for_plan(self, now: float) -> bool:
        """Reports a jam, and says whether it could."""
        if (
            now < self.jam_at + self.trip.failed_plans * _BACK_OFF
            or self.jam is not None
            or not self.board.is_shared
        ):
            return False
        if self.trip.plans >= _MOST_PLANS:
            return False
        self.news |= JAMMED
        return True

    def leave_jam(self, jam_at: float, has_failed: bool) -> None:
        self.jam, self.script, self.jam_at = None, [], jam_at
        self.trip.swaps = 0
        self.trip.failed_plans += has_failed

    def resume_step(self, origin: int, share: float) -> None:
        """Puts one that stands that far into the step to its cell."""
        self._set_out(origin, self.cells.direction(origin, self.cell))
        self._mark(origin, _LEAVER, 0, self.number)
        self.set_share(share)
        self.body.was_x, self.body.was_y = self.body.x, self.body.y

    def _set_out(self, origin: int, direction: int) -> None:
        self.origin, self.direction, self.share = origin, direction, 0.0
        self.run, self.rise = self.cells.vectors[3 * direction], self.cells.vectors[3 * direction + 1]
        self.length = self.cells.vectors[3 * direction + 2]
        if not self.is_listed:
            self.is_listed = True
            self._moving.append(self)

    def set_share(self, share: float) -> None:
        self.share = share
        self.body.x = self.end_x - self.run * (1.0 - share)
        self.body.y = self.end_y - self.rise * (1.0 - share)
        self.is_stirred = True

    def end_step(self) -> None:
        self._mark(self.origin, _LEAVER, self.number, 0)
        self.origin = -1
        if not self.forced:
            self.push_speed = 0.0

    def most_share(self) -> float:
        """Nobody is farther into a cell than the one before it is out of it. At a sharp turn, it lags behind."""
        most = 2.0
        for index in range(self.parts if self.board.is_shared else 0):
            number = self.board.marks[2 * self.part(self.cell, index) + _LEAVER]
            if number != 0 and number != self.number:
                leader = self.board.members[number]
                lag = _LAG if self.cells.is_sharp(self.direction, leader.direction) else 0.0
                most = min(most, leader.share - lag)
        return most

    def come_to_rest(self) -> None:
        """Stands on the very middle of its cell, whatever rounding its steps have added up."""
        self.body.x, self.body.y = self.end_x, self.end_y = self.cells.centre(self.cell)

    def turn_back(self) -> bool:
        """Reverses its step, and those of the file right behind it, unless somebody is just ahead. Says if it did."""
        if self.most_share() <= 1.0:
            return False
        file = [self]
        for each in file:
            if each.origin < 0 or len(file) > _LONGEST_FILE or not each.cells.is_open(each.origin):
                return False
            if each.is_booked(each.origin):
                return False
            for index in range(each.parts):
                behind = each.holder(each.part(each.origin, index))
                if behind is not None and behind is not each and behind is not file[len(file) - 1]:
                    file.append(behind)
        file = list(dict.fromkeys(reversed(file)))
        for each in file:
            each.forced = []
            each.end_step()
        for each in file:
            share = each.share
            each.begin_step((each.direction + 4) & 7)
            each.set_share(1.0 - share)
        return True

    # Links.

    def hold_exit(self, cell: int) -> None:
        """Holds the far end too, which must have room."""
        self.exit = cell
        self._mark(cell, _HOLDER, 0, self.number)

    def leave_link(self, cell: int) -> None:
        """Stands at one of its two ends."""
        self._mark(self.cell, _HOLDER, self.number, 0)
        self._mark(self.exit, _HOLDER, self.number, 0)
        self._mark(cell, _HOLDER, 0, self.number)
        self.cell, self.exit = cell, -1
        self.come_to_rest()
        self.body.was_x, self.body.was_y = self.end_x, self.end_y

    # Making way.

    def wish(self) -> int:
        """The direction in which it wants to leave its cell."""
        if self.jam is not None:
            return (
                self.cells.direction(self.cell, self.script[len(self.script) - 1]) if self.script else NO_MOVE
            )
        if self.forced:
            return self.cells.direction(self.cell, self.forced[len(self.forced) - 1])
        return self.trip.wish()

    def stands_firm(self, pusher: Stepper) -> bool:
        """Whether it will not make way for another."""
        trip, body = self.trip, self.body
        if self.is_held() or self.exit >= 0 or body.speed == 0.0:
            return True
        if trip.mode == GOING or self.forced:
            return pusher.trip.target is body
        if trip.mode == STEERED or body.pinned or body.team != pusher.body.team or pusher.trip.target is body:
            return True
        if trip.target is not None and pusher.trip.has_post and pusher.trip.wasted >= _MOST_OUSTINGS:
            return True
        if pusher.trip.mode == IDLE or pusher.trip.has_range():
            return False
        if trip.has_post and self.cell == trip.end and self.overlap(self.cell, pusher, pusher.trip.end):
            return True
        return pusher.trip.is_end_taken and trip.is_rival_of(pusher.trip)
