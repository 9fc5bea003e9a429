"""Sweep: finds every flight from a ledge, however it is steered.

The height of a flight depends only on the time, and steering only moves it sideways. So all the places where a body
can be at one moment are a few ranges of x, called branches. They widen at its speed, and each block that the flight
passes splits them or holds them in. What meets a floor lands, and what meets a ceiling falls as a flight of its own.
"""

from __future__ import annotations

from typing import Any

from .._core.heap import Heap
from .kinds import Button, Matter
from .parts import Block, Ledge, Transit, new_transit
from .space import Space

SOLID, HAZARD, PLATFORM, RUNG = Matter.SOLID, Matter.HAZARD, Matter.PLATFORM, Matter.RUNG
KEEP, PRESS, RELEASE = Button.KEEP, Button.PRESS, Button.RELEASE
NEVER = float("inf")

#: The heights of the short jumps that are tried, as shares of a whole one.
_HOPS = (0.15, 0.3, 0.45, 0.6, 0.78)
#: How far below a peak a jump in the air is tried, in jump heights: for bodies with one, two, three and more of them.
_AIR_JUMP_DEPTHS = ((0.0, 0.25, 0.6, 1.0, 1.5, 2.2, 3.2), (0.0, 0.4, 1.0, 2.0), (0.0, 1.0), (0.0,))

#: A careful flight is clear of a block this many seconds before it comes level with it, waits this long after it is
#: past one that held it in, and leaves this many times as much height unused. That is for a body that is steered once
#: a frame, and takes time to gather speed.
_EARLY, _LATE, _CAREFUL_HEIGHT = 0.05, 0.06, 1.5


class Branch:
    """At the time `seconds`, the body can be anywhere from `left` to `right`, if it started in the range `start`."""

    left: float
    right: float
    seconds: float
    start_left: float
    start_right: float
    wall_left: float
    wall_right: float
    #: The stages so far, as `course_of` reads them, if the sweep keeps notes.
    note: Any


class Flight:
    """Branches that are on one arc, from a height and a time on."""

    def __init__(self, y: float, seconds: float, velocity: float, air_jumps: int) -> None:
        self.y, self.seconds, self.velocity, self.air_jumps = y, seconds, velocity, air_jumps
        self.branches: list[Branch] = []
        #: By how much lower and sooner it peaks under a game's physics that jumps less well.
        self.spare_height = self.spare_time = 0.0
        self.can_cut = False


class Sweep:
    """Scratch memory for one graph. A flight has a leg up and a leg down; a depth grows along the leg."""

    def __init__(self, space: Space) -> None:
        self._space, self._physique = space, space.physique
        self._depths = _AIR_JUMP_DEPTHS[min(max(self._physique.air_jumps, 1), len(_AIR_JUMP_DEPTHS)) - 1]
        #: Counts the sweeps, the legs, and the steps of work.
        self.count = self._legs = self.work = 0
        #: Twice a block's place in `_met` for where the leg comes level with it, and one more for where it is past.
        self._events = Heap()
        self._met: list[Block] = []
        self._level: list[Block] = []
        self._branches: list[Branch] = []
        self._flights: list[Flight] = []
        self._targets: list[Ledge] = []
        self._source = -1
        self._ladder = self._gait = 0
        self._keeps_notes = False
        #: Whether the flights that are launched are careful ones. All others are tight.
        self.is_careful = False
        self._flight = Flight(0.0, 0.0, 0.0, 0)
        self._bumped: Flight | None = None
        self._sign = self._depth = self._known = self._peak_y = self._peak_time = self._start_y = 0.0
        self._limit = self._through = self._below = 0.0
        #: The box that the latest sweep has looked at.
        self.left = self.top = self.right = self.bottom = 0.0

    def begin(self, source: int, ladder: int, keeps_notes: bool) -> None:
        """For the ledge with that number. A body does not catch the ladder again that it has left."""
        self.count += 1
        self._source, self._ladder, self._keeps_notes = source, ladder, keeps_notes
        self._targets = []
        self.left = self.top = NEVER
        self.right = self.bottom = -NEVER

    def launch(self, gait: int, left: float, right: float, flight: Flight, below: float) -> None:
        """Follows a flight from a range of x, and all that come of it. It lands on no platform above `below`."""
        branch = Branch.__new__(Branch)
        branch.left = branch.start_left = left
        branch.right = branch.start_right = right
        branch.seconds, branch.note = 0.0, None
        flight.branches.append(branch)
        self._gait, self._start_y, self._below = gait, flight.y, below
        self._flights = [flight]
        while self._flights:
            self._fly(self._flights.pop())

    def jump_from(self, y: float, seconds: float, air_jumps: int) -> Flight:
        physique = self._physique
        flight = Flight(y, seconds, -physique.jump_speed, air_jumps)
        flight.spare_height, flight.spare_time = physique.spare_height, physique.spare_time
        flight.spare_height *= _CAREFUL_HEIGHT if self.is_careful else 1.0
        flight.can_cut = physique.jump_cut < 1.0 and air_jumps == physique.air_jumps
        return flight

    def finish(self) -> list[Transit]:
        """The flights that were found. With notes, the `detail` of each is its last note."""
        transits: list[Transit] = []
        for ledge in self._targets:
            transits.extend(ledge.landings)
            ledge.landings.clear()
        return transits

    def _fly(self, flight: Flight) -> None:
        physique = self._physique
        self._flight, self._branches, self._bumped = flight, flight.branches, None
        height = flight.velocity * flight.velocity / (2.0 * physique.gravity)
        self._peak_y = flight.y - height
        self._peak_time = flight.seconds - flight.velocity / physique.gravity
        self._limit = self._peak_y + flight.spare_height
        self._through = -NEVER
        if flight.velocity < 0.0:
            self._begin_leg(-1.0, flight.y)
            for share in _HOPS if flight.can_cut else ():
                self._cut(share, height)
            self._run(-self._peak_y)
            self._end_stages(self._peak_y, KEEP)
        self._begin_leg(1.0, self._peak_y if flight.velocity < 0.0 else flight.y)
        lowest = min(self._space.pit, self._start_y + physique.max_drop + physique.lip)
        for share in self._depths if flight.air_jumps and physique.jump_speed > 0.0 else ():
            # Not at the very start of a fall, where the game may still count the body as standing.
            y = max(self._peak_y + share * physique.jump_height, self._depth)
            if y < lowest and self._time_at(y) > 0.0:
                self._run(y)
                again = self.jump_from(y, self._time_at(y), flight.air_jumps - 1)
                again.spare_height += flight.spare_height
                again.spare_time += flight.spare_time
                self._fork(again, PRESS)
        self._run(lowest)

    def _cut(self, share: float, height: float) -> None:
        """Lets go of the button where that makes the jump that share of its height."""
        physique, flight = self._physique, self._flight
        kept = physique.jump_cut * physique.jump_cut
        rest = height * (1.0 - share) / (1.0 - kept)
        if rest < 0.95 * height:
            y = self._peak_y + rest
            self._run(-y)
            velocity = -physique.jump_cut * physique.gravity * physique.rise_time(rest)
            hop = Flight(y, self._time_at(y), velocity, flight.air_jumps)
            hop.spare_height, hop.spare_time = share * flight.spare_height, share * flight.spare_time
            self._fork(hop, RELEASE)

    def _fork(self, flight: Flight, button: int) -> None:
        for branch in self._branches:
            self._widen(branch, flight.seconds)
            copy = self._part(branch, branch.left, branch.right)
            self._note(copy, flight.y, button, copy.wall_left, copy.wall_right)
            flight.branches.append(copy)
        if flight.branches:
            self._flights.append(flight)

    def _end_stages(self, y: float, button: int) -> None:
        for branch in self._branches:
            self._widen(branch, self._time_at(y))
            self._note(branch, y, button, branch.wall_left, branch.wall_right)

    def _begin_leg(self, sign: float, y: float) -> None:
        self._legs += 1
        self._sign = sign
        self._depth = self._known = sign * y
        self._events.size = 0
        self._met.clear()
        self._level.clear()
        for branch in self._branches:
            branch.wall_left, branch.wall_right = -NEVER, NEVER

    def _time_at(self, y: float) -> float:
        if self._sign < 0.0:
            return self._peak_time - self._physique.rise_time(y - self._peak_y)
        return self._peak_time + self._physique.fall_time(y - self._peak_y)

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
        stretch = max(space.side, 0.25 * abs(y - self._peak_y))
        next_y = max(y + sign * stretch, self._peak_y - epsilon)
        self._known = max(sign * next_y, self._depth + epsilon)
        now, then = self._time_at(y), self._time_at(next_y)
        left, right = NEVER, -NEVER
        for branch in self._branches:
            self._widen(branch, now)
            left, right = min(left, branch.left), max(right, branch.right)
        # A body that is steered at its full speed gets ahead of the plan.
        spread = physique.speed * then - physique.air_speed * now + physique.clearance
        spread += physique.speed * (_EARLY + _LATE) if self.is_careful else 0.0
        left, right = left - spread, right + spread
        top, bottom = min(y, next_y) - epsilon, max(y, next_y) + epsilon
        self.left, self.right = min(self.left, left), max(self.right, right)
        self.top, self.bottom = min(self.top, top), max(self.bottom, bottom)
        self.work += 1
        for index in range(space.look(left, top, right, bottom)):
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
                self._events.push(depth - epsilon, 2 * len(self._met))
                self._met.append(block)
            return
        if block.matter == PLATFORM:
            if is_too_high and block.bottom > self._peak_y:
                self._through = max(self._through, block.bottom)
            if self._sign < 0.0 or is_too_high or block.top < max(self._below, self._depth - epsilon):
                return
        # A block whose top the body may fail to clear counts as having none.
        top = -NEVER if is_too_high else block.top
        near = top if self._sign > 0.0 else -block.bottom
        far = block.bottom if self._sign > 0.0 else -top
        if far <= self._depth + epsilon:
            return
        event = 2 * len(self._met)
        self._met.append(block)
        self._events.push(far - epsilon, event + 1)
        if near < self._depth - epsilon:
            self._meet(block, False)
        else:
            # Of those at one height, a floor comes first.
            self._events.push(near - (0.5 * epsilon if len(block.ledges) > 0 else 0.0), event)

    def _meet(self, block: Block, is_head_on: bool) -> None:
        """The flight comes level with a block."""
        epsilon, branches = self._physique.epsilon, self._branches
        y = (block.top if self._sign > 0.0 else block.bottom) if is_head_on else self._sign * self._depth
        seconds = self._time_at(y)
        if block.matter != RUNG:
            self._level.append(block)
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
        for index in range(len(level)):
            if level[index] is block:
                level[index] = level[len(level) - 1]
                level.pop()
                break
        y = block.bottom if self._sign > 0.0 else block.top
        for branch in self._branches:
            if (
                abs(branch.wall_left - block.right) <= epsilon
                or abs(branch.wall_right - block.left) <= epsilon
            ):
                self._widen(branch, self._time_at(y))
                self._note(branch, y, KEEP, branch.wall_left, branch.wall_right)
                gap = min(abs(branch.left - block.right), abs(branch.right - block.left))
                if self.is_careful and gap < self._physique.air_speed * (
                    self._time_at(y) + _LATE - branch.seconds
                ):
                    self._widen(branch, self._time_at(y) + _EARLY)
                    branch.seconds = self._time_at(y) + _LATE
                left, right = -NEVER, NEVER
                for other in level:
                    if other.right <= branch.left + epsilon:
                        left = max(left, other.right)
                    else:
                        right = min(right, other.left)
                branch.wall_left, branch.wall_right = min(left, branch.left), max(right, branch.right)

    def _hit(self, branch: Branch, block: Block, y: float) -> None:
        if self._sign > 0.0 or block.matter == RUNG:
            for ledge in block.ledges:
                if (
                    ledge.walked_in != self.count
                    and ledge.left <= branch.right
                    and ledge.right >= branch.left
                ):
                    self._land(branch, ledge)
        elif block.matter == SOLID:
            bumped, flight = self._bumped, self._flight
            if bumped is None or bumped.y != y:
                bumped = self._bumped = Flight(y, self._time_at(y), 0.0, flight.air_jumps)
                bumped.spare_height = max(self._limit - y, 0.0)
                self._flights.append(bumped)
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
        seconds = whole = self._time_at(ledge.y)
        if whole < 1e-6 and self._source >= 0:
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
        transit = new_transit(self._gait, self._source, ledge.number, whole, reach)
        transit.end_left, transit.end_right = left, right
        transit.start_left = max(branch.start_left, left - reach)
        transit.start_right = min(branch.start_right, right + reach)
        transit.is_tight = not self.is_careful
        if ledge.landed_in != self.count:
            ledge.landed_in = self.count
            ledge.landings.clear()
            self._targets.append(ledge)
        landings = ledge.landings
        self.work += 1
        for other in landings:
            if other.beats(transit, physique.speed):
                return
        for index in range(len(landings) - 1, -1, -1):
            if transit.beats(landings[index], physique.speed):
                del landings[index]
        landings.append(transit)
        if self._keeps_notes:
            end = self._part(branch, left, right)
            self._note(end, ledge.y, KEEP, end.wall_left, end.wall_right)
            self._note(end, ledge.y, KEEP, max(end.wall_left, ledge.left), min(end.wall_right, ledge.right))
            transit.detail = end.note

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
            seconds = min(seconds, max(self._time_at(self._sign * self._depth) - _EARLY, 0.0))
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
        if self._keeps_notes:
            is_rising = self._sign < 0.0
            branch.note = (
                branch.note,
                self._time_at(y),
                y,
                button,
                left,
                right,
                self._through,
                is_rising,
                self._peak_y,
            )
