"""Sweep: follows one arc through the blocks, however it is steered.

The height of a flight depends only on the time, and steering only moves it sideways. So all the places where a body
can be at one moment are a few ranges of x, called branches. They widen at its speed, and each block that the flight
passes splits them or holds them in. What meets a floor lands, and what meets a ceiling falls as a flight of its own.
"""

from __future__ import annotations

from typing import Any

from .._core.heap import Heap
from .kinds import Button, Matter
from .landings import Landings
from .parts import Block, Ledge
from .space import Space

SOLID, PLATFORM, RUNG = Matter.SOLID, Matter.PLATFORM, Matter.RUNG
KEEP = Button.KEEP
NEVER = float("inf")

#: A careful flight is clear of a block this many seconds before it comes level with it, and waits this long after it is
#: past one that held it in. That is for a body that is steered once a frame, and takes time to gather speed.
_EARLY, _LATE = 0.05, 0.06


class Branch:
    """At the time `seconds`, the body can be anywhere from `left` to `right`, if it started in the range `start`."""

    left: float
    right: float
    seconds: float
    start_left: float
    start_right: float
    wall_left: float
    wall_right: float
    #: Where its latest note is among the sweep's.
    note: int


class Flight:
    """Branches that are on one arc, from a height and a time on."""

    y: float
    seconds: float
    velocity: float
    air_jumps: int
    branches: list[Branch]
    #: By how much lower and sooner it peaks under a game's physics that jumps less well.
    spare_height: float
    spare_time: float
    #: It is followed no lower than this.
    lowest: float
    #: How often the button was changed on the way to it, other than at a peak.
    detours: int
    #: As in a `Transit`.
    forks: int


def new_flight(y: float, seconds: float, velocity: float, air_jumps: int, lowest: float) -> Flight:
    """It has no branches yet, and nothing to spare."""
    flight = Flight.__new__(Flight)
    flight.y, flight.seconds, flight.velocity, flight.air_jumps = y, seconds, velocity, air_jumps
    flight.branches, flight.lowest, flight.detours, flight.forks = [], lowest, 0, 0
    flight.spare_height = flight.spare_time = 0.0
    return flight


class Sweep:
    """Scratch memory for one graph. A flight has a leg up and a leg down; a depth grows along the leg."""

    def __init__(self, space: Space) -> None:
        self._space, self._physique = space, space.physique
        self.landings = Landings(space.physique.speed)
        #: Counts the legs, and the steps of work.
        self._legs = self.work = 0
        #: Twice a block's place in `_met` for where the leg comes level with it, and one more for where it is past.
        self._events = Heap()
        self._met: list[Block] = []
        #: Those that it is level with. Only the front of each list counts, as emptying one would give up its memory.
        self._level: list[Block] = []
        self._met_count = self._level_count = 0
        self._branches: list[Branch] = []
        #: The flights that are yet to be followed.
        self.waiting: list[Flight] = []
        #: None, and then the stages as `course_of` reads them. Empty if it keeps no notes.
        self._notes: list[Any] = []
        self._ladder = 0
        #: Whether the flights that are launched are careful ones. All others are tight.
        self.is_careful = False
        self._flight = new_flight(0.0, 0.0, 0.0, 0, 0.0)
        self._bumped: Flight | None = None
        self._sign = self._depth = self._known = self.peak_y = self._peak_time = 0.0
        self._limit = self._through = self._below = 0.0
        #: The box that the latest sweep has looked at.
        self.left = self.top = self.right = self.bottom = 0.0

    def begin(self, source: int, ladder: int, keeps_notes: bool) -> None:
        """For the ledge with that number. A body does not catch the ladder again that it has left."""
        self.landings.begin(source)
        self._ladder, self._notes = ladder, [None] if keeps_notes else []
        self.left = self.top = NEVER
        self.right = self.bottom = -NEVER

    def launch(self, gait: int, left: float, right: float, flight: Flight, below: float) -> None:
        """Adds a range of x to a flight, which alone is then `waiting`. It lands on no platform above `below`."""
        branch = Branch.__new__(Branch)
        branch.left = branch.start_left = left
        branch.right = branch.start_right = right
        branch.seconds, branch.note = 0.0, 0
        flight.branches.append(branch)
        self.landings.gait, self.landings.is_tight, self._below = gait, not self.is_careful, below
        self.waiting = [flight]

    def take_up(self, flight: Flight) -> None:
        """Begins a flight's first leg."""
        gravity = self._physique.gravity
        self._flight, self._branches, self._bumped = flight, flight.branches, None
        self.peak_y = flight.y - flight.velocity * flight.velocity / (2.0 * gravity)
        self._peak_time = flight.seconds - flight.velocity / gravity
        self._limit, self._through = self.peak_y + flight.spare_height, -NEVER
        self._begin_leg(-1.0 if flight.velocity < 0.0 else 1.0, flight.y)

    def go_to(self, y: float) -> bool:
        """Follows the leg to a height. Says whether any branch is left."""
        self._run(self._sign * y)
        return len(self._branches) > 0

    def turn(self) -> None:
        """Follows the leg up to its end, and begins the leg down."""
        self._run(-self.peak_y)
        for branch in self._branches:
            self._widen(branch, self._peak_time)
            self._note(branch, self.peak_y, KEEP, branch.wall_left, branch.wall_right)
        self._begin_leg(1.0, self.peak_y)

    def fork(self, flight: Flight, button: int, left: float, right: float) -> None:
        """What is between two x at the height to which it has gone also goes on as another flight."""
        for branch in self._branches:
            self._widen(branch, flight.seconds)
            if branch.left <= right and branch.right >= left:
                copy = self._part(branch, max(branch.left, left), min(branch.right, right))
                self._note(copy, flight.y, button, copy.wall_left, copy.wall_right)
                flight.branches.append(copy)
        if len(flight.branches) > 0:
            self.waiting.append(flight)

    def look(self, top: float, bottom: float, seconds: float) -> int:
        """As `Space.look`, for what the branches can get to between two heights by a time."""
        physique, now = self._physique, self.time_at(self._sign * self._depth)
        left, right = NEVER, -NEVER
        for branch in self._branches:
            self._widen(branch, now)
            left, right = min(left, branch.left), max(right, branch.right)
        # A body that is steered at its full speed gets ahead of the plan.
        spread = physique.speed * seconds - physique.air_speed * now + physique.clearance
        spread += physique.speed * (_EARLY + _LATE) if self.is_careful else 0.0
        self.take_in(left - spread, top, right + spread, bottom)
        self.work += 1
        return self._space.look(left - spread, top, right + spread, bottom)

    def take_in(self, left: float, top: float, right: float, bottom: float) -> None:
        """Counts a box as looked at."""
        self.left, self.right = min(self.left, left), max(self.right, right)
        self.top, self.bottom = min(self.top, top), max(self.bottom, bottom)

    def _begin_leg(self, sign: float, y: float) -> None:
        self._legs += 1
        self._sign = sign
        self._depth = self._known = sign * y
        self._events.size = 0
        self._met_count = self._level_count = 0
        for branch in self._branches:
            branch.wall_left, branch.wall_right = -NEVER, NEVER

    def time_at(self, y: float) -> float:
        if self._sign < 0.0:
            return self._peak_time - self._physique.rise_time(y - self.peak_y)
        return self._peak_time + self._physique.fall_time(y - self.peak_y)

    def _run(self, end: float) -> None:
        """Goes on to that depth."""
        events = self._events
        while len(self._branches) > 0:
            if self._known <= self._depth:
                self._look_ahead()
            stop = min(self._known, end)
            while events.size > 0 and events.keys[0] <= stop and len(self._branches) > 0:
                self._depth = max(events.keys[0], self._depth)
                event = events.pop()
                block = self._met[event >> 1]
                self.work += 1
                if event & 1:
                    self._pass(block)
                else:
                    self._meet(block, True)
            self._depth = max(stop, self._depth)
            if stop >= end:
                return

    def _look_ahead(self) -> None:
        """Lists the blocks that the branches may come near in the next stretch."""
        space, physique, sign = self._space, self._physique, self._sign
        epsilon, y = physique.epsilon, sign * self._depth
        stretch = max(1.5 * space.side, 0.25 * abs(y - self.peak_y))
        next_y = max(y + sign * stretch, self.peak_y - epsilon)
        self._known = max(sign * next_y, self._depth + epsilon)
        for index in range(
            self.look(min(y, next_y) - epsilon, max(y, next_y) + epsilon, self.time_at(next_y))
        ):
            block = space.found[index]
            if block.met_in != self._legs:
                block.met_in = self._legs
                self._expect(block)

    def _expect(self, block: Block) -> None:
        epsilon = self._physique.epsilon
        is_too_high = block.top < self._limit - epsilon
        if block.matter == RUNG:
            depth = self._sign * block.top
            if block.ladder != self._ladder and not is_too_high and depth > self._depth:
                self._events.push(depth - epsilon, self._enlist(block))
            return
        if block.matter == PLATFORM:
            if is_too_high and block.bottom > self.peak_y:
                self._through = max(self._through, block.bottom)
            if self._sign < 0.0 or is_too_high or block.top < max(self._below, self._depth - epsilon):
                return
        # A block whose top the body may fail to clear counts as having none.
        top = -NEVER if is_too_high else block.top
        near = top if self._sign > 0.0 else -block.bottom
        far = block.bottom if self._sign > 0.0 else -top
        if far <= self._depth + epsilon:
            return
        event = self._enlist(block)
        self._events.push(far - epsilon, event + 1)
        if near < self._depth - epsilon:
            self._meet(block, False)
        else:
            # Of those at one height, a floor comes first.
            self._events.push(near - (0.5 * epsilon if len(block.ledges) > 0 else 0.0), event)

    def _enlist(self, block: Block) -> int:
        """Gives its first event."""
        self._met_count = _put(self._met, self._met_count, block)
        return 2 * self._met_count - 2

    def _meet(self, block: Block, is_head_on: bool) -> None:
        """The flight comes level with a block."""
        epsilon, branches = self._physique.epsilon, self._branches
        y = (block.top if self._sign > 0.0 else block.bottom) if is_head_on else self._sign * self._depth
        seconds = self.time_at(y)
        if block.matter != RUNG:
            self._level_count = _put(self._level, self._level_count, block)
        has_split = False
        for index in range(len(branches) - 1, -1, -1):
            branch = branches[index]
            if block.right <= branch.wall_left or block.left >= branch.wall_right:
                continue
            self._widen(branch, seconds)
            is_hit = branch.right > block.left + epsilon and branch.left < block.right - epsilon
            if is_hit and is_head_on:
                self._hit(branch, block, y)
            if block.matter == RUNG:
                continue
            self._note(branch, y, KEEP, branch.wall_left, branch.wall_right)
            has_left, has_right = branch.left <= block.left + epsilon, branch.right >= block.right - epsilon
            has_split |= is_hit
            if has_left and has_right:
                other = self._part(branch, min(block.right, branch.right), branch.right)
                other.wall_left = other.left
                branches.append(other)
            if has_left:
                branch.wall_right = max(block.left, branch.left)
                self._narrow(branch, branch.left, min(branch.right, branch.wall_right))
            elif has_right:
                branch.wall_left = min(block.right, branch.right)
                self._narrow(branch, max(branch.left, branch.wall_left), branch.right)
            else:
                branches[index] = branches[len(branches) - 1]
                branches.pop()
        if has_split and len(branches) > 1:
            self._prune(seconds)

    def _pass(self, block: Block) -> None:
        """The flight is past a block, which may have held branches in."""
        level, epsilon = self._level, 2.0 * self._physique.epsilon
        for index in range(self._level_count):
            if level[index] is block:
                self._level_count -= 1
                level[index] = level[self._level_count]
                break
        y = block.bottom if self._sign > 0.0 else block.top
        for branch in self._branches:
            if (
                abs(branch.wall_left - block.right) <= epsilon
                or abs(branch.wall_right - block.left) <= epsilon
            ):
                self._widen(branch, self.time_at(y))
                self._note(branch, y, KEEP, branch.wall_left, branch.wall_right)
                gap = min(abs(branch.left - block.right), abs(branch.right - block.left))
                if self.is_careful and gap < self._physique.air_speed * (
                    self.time_at(y) + _LATE - branch.seconds
                ):
                    self._widen(branch, self.time_at(y) + _EARLY)
                    branch.seconds = self.time_at(y) + _LATE
                left, right = -NEVER, NEVER
                for index in range(self._level_count):
                    other = level[index]
                    if other.right <= branch.left + epsilon:
                        left = max(left, other.right)
                    else:
                        right = min(right, other.left)
                branch.wall_left, branch.wall_right = min(left, branch.left), max(right, branch.right)

    def _hit(self, branch: Branch, block: Block, y: float) -> None:
        if self._sign > 0.0 or block.matter == RUNG:
            for ledge in block.ledges:
                if (
                    ledge.walked_in != self.landings.count
                    and ledge.left <= branch.right
                    and ledge.right >= branch.left
                ):
                    self._land(branch, ledge)
        elif block.matter == SOLID:
            bumped, flight = self._bumped, self._flight
            if bumped is None or bumped.y != y:
                bumped = self._bumped = new_flight(y, self.time_at(y), 0.0, flight.air_jumps, flight.lowest)
                bumped.spare_height, bumped.detours = max(self._limit - y, 0.0), flight.detours
                bumped.forks = flight.forks
                self.waiting.append(bumped)
            # Not with the very corner of its head, which might miss.
            lip = self._physique.clearance if self.is_careful else self._physique.lip
            left, right = max(branch.left, block.left + lip), min(branch.right, block.right - lip)
            if left <= right:
                part = self._part(branch, left, right)
                self._note(part, y, KEEP, part.wall_left, part.wall_right)
                self._note(
                    part,
                    y,
                    KEEP,
                    max(part.wall_left, block.left + lip),
                    min(part.wall_right, block.right - lip),
                )
                if self.is_careful and (left > branch.left or right < branch.right):
                    part.seconds = max(part.seconds, bumped.seconds + _LATE)
                bumped.branches.append(part)

    def _land(self, branch: Branch, ledge: Ledge) -> None:
        physique, flight = self._physique, self._flight
        seconds = whole = self.time_at(ledge.y)
        if whole < 1e-6 and self.landings.source >= 0:
            return
        if self._sign > 0.0:
            seconds = self._peak_time - flight.spare_time + physique.fall_time(ledge.y - self._limit)
        reach = physique.air_speed * max(seconds, 0.0)
        inset = 0.0
        if self.is_careful:
            reach = max(reach - physique.air_speed * _EARLY, 0.0)
            inset = min(0.5 * physique.clearance, 0.5 * (ledge.right - ledge.left))
        left = max(branch.left, ledge.left + inset, branch.start_left - reach)
        right = min(branch.right, max(ledge.right - inset, ledge.left + inset), branch.start_right + reach)
        if left > right:
            return
        note = None
        if len(self._notes) > 0:
            end = self._part(branch, left, right)
            self._note(end, ledge.y, KEEP, end.wall_left, end.wall_right)
            self._note(end, ledge.y, KEEP, max(end.wall_left, ledge.left), min(end.wall_right, ledge.right))
            note = self._notes[end.note]
        transit = self.landings.make(ledge, whole, reach, note)
        transit.end_left, transit.end_right, transit.forks = left, right, flight.forks
        transit.start_left = max(branch.start_left, left - reach)
        transit.start_right = min(branch.start_right, right + reach)
        self.landings.offer(transit, ledge)
        self.work += 1

    def _prune(self, seconds: float) -> None:
        """Drops each branch that another holds."""
        branches = self._branches
        for branch in branches:
            self._widen(branch, seconds)
        for index in range(len(branches) - 1, -1, -1):
            branch = branches[index]
            for other in branches:
                if (
                    other.left <= branch.left
                    and other.right >= branch.right
                    and other.start_left <= branch.start_left
                    and other.start_right >= branch.start_right
                    and other is not branch
                ):
                    branches[index] = branches[len(branches) - 1]
                    branches.pop()
                    break

    def _widen(self, branch: Branch, seconds: float) -> None:
        seconds -= _EARLY if self.is_careful else 0.0
        if seconds > branch.seconds:
            stride = self._physique.air_speed * (seconds - branch.seconds)
            branch.left = max(branch.left - stride, branch.wall_left)
            branch.right = min(branch.right + stride, branch.wall_right)
            branch.seconds = seconds

    def _narrow(self, branch: Branch, left: float, right: float) -> None:
        seconds = branch.seconds
        if self.is_careful:  # it may be waiting, with its time set ahead
            seconds = min(seconds, max(self.time_at(self._sign * self._depth) - _EARLY, 0.0))
        reach = self._physique.air_speed * seconds
        branch.left, branch.right = left, right
        branch.start_left = min(max(branch.start_left, left - reach), branch.start_right)
        branch.start_right = max(min(branch.start_right, right + reach), branch.start_left)

    def _part(self, branch: Branch, left: float, right: float) -> Branch:
        part = Branch.__new__(Branch)
        part.seconds, part.note = branch.seconds, branch.note
        part.start_left, part.start_right = branch.start_left, branch.start_right
        part.wall_left, part.wall_right = branch.wall_left, branch.wall_right
        self._narrow(part, left, right)
        return part

    def _note(self, branch: Branch, y: float, button: int, left: float, right: float) -> None:
        """Ends a stage, which lay between those walls."""
        if len(self._notes) > 0:
            before, is_rising = self._notes[branch.note], self._sign < 0.0
            branch.note = len(self._notes)
            self._notes.append(
                (before, self.time_at(y), y, button, left, right, self._through, is_rising, self.peak_y)
            )


def _put(blocks: list[Block], count: int, block: Block) -> int:
    """After the first `count`. Gives the new count."""
    if count == len(blocks):
        blocks.append(block)
    blocks[count] = block
    return count + 1
