"""Flights: chooses the arcs that the sweep follows.

A plain jump or fall has one arc. Letting go of the button, or pressing it again in the air, gives another for each
moment. Of those, a few are tried at fixed heights for their length, and others are aimed: to peak just over a floor,
which is the quickest way onto it and the last chance of it, or just under a ceiling, which gets farthest under that.
"""

from __future__ import annotations

from .kinds import Button, Gait, Matter
from .parts import Block, Ledge
from .space import Space
from .sweep import Flight, Sweep, new_flight

RUNG, JUMP, FALL = Matter.RUNG, Gait.JUMP, Gait.FALL
PRESS, RELEASE = Button.PRESS, Button.RELEASE
NEVER = float("inf")

#: The fixed heights of short jumps, as shares of a whole one.
_HOPS = (0.0, 0.2, 0.35, 0.5, 0.65, 0.8)
#: The fixed depths below a peak of jumps in the air, in jump heights: for bodies with one, two, three and more of them.
#: Each multiplies the work, so a flight that is a detour itself takes the next row, and aims none.
_AIR_JUMP_DEPTHS = ((0.0, 0.25, 0.6, 1.0, 1.5, 2.2, 3.2), (0.0, 0.4, 1.0, 2.0), (0.0, 1.0), (0.0,))
#: A careful flight leaves this many times as much height unused. A tight short jump that is aimed at a floor leaves
#: this share of it, as the button is held until the body is high enough.
_CAREFUL_HEIGHT, _AIMED_HEIGHT = 1.5, 0.1
#: In seconds: the least time between two changes of the button. It is twice that in a careful flight.
_HOLD = 1.0 / 60.0
#: Of `Transit.forks`. Heights share them.
_BITS = 31

#: The height at which the button changes, what it does, the height to which the new arc is followed (infinity unless it
#: is aimed at a floor), and the range of x in which that is of use.
Fork = tuple[float, int, float, float, float]


class Flights:
    """Its methods leave what they find in the sweep's landings."""

    def __init__(self, sweep: Sweep, space: Space) -> None:
        self._sweep, self._space, self._physique = sweep, space, space.physique
        self.limit(-1, NEVER, 0.0)

    def limit(self, forks: int, y: float, aside: float) -> None:
        """It is to follow only what may have those `forks` and end at that height. -1 and infinity allow all.

        It looks farther by `aside` for what to aim at, as it would if it were launched from that much more of a ledge.
        """
        physique = self._physique
        self._forks, self._deepest = forks, y + physique.air_jumps * physique.jump_height + physique.lip
        self._aside = aside

    def jump(self, ledge: Ledge, left: float, right: float) -> None:
        flight = self._jump_from(ledge.y, 0.0, self._physique.air_jumps, self._lowest(ledge.y))
        flight.spare_height += max(ledge.y_at(ledge.left), ledge.y_at(ledge.right)) - ledge.y
        self._sweep.launch(JUMP, left, right, flight, -NEVER)
        self._fly_all(self._physique.jump_cut < 1.0 and self._forks != 0)

    def fall(
        self, gait: int, left: float, right: float, y: float, velocity: float, air_jumps: int, below: float
    ) -> None:
        """It lands on no platform above `below`."""
        self._sweep.launch(gait, left, right, new_flight(y, 0.0, velocity, air_jumps, self._lowest(y)), below)
        self._fly_all(False)

    def fall_off(self, left: float, right: float, y: float) -> None:
        """From two brinks, which may be one."""
        flight = new_flight(y, 0.0, 0.0, self._physique.air_jumps, self._lowest(y))
        self._sweep.launch(FALL, left, left, flight, -NEVER)
        if right != left:
            self._sweep.launch(FALL, right, right, flight, -NEVER)
        self._fly_all(False)

    def _lowest(self, y: float) -> float:
        return min(self._space.pit, self._deepest, y + self._physique.max_drop + self._physique.lip)

    def _spare(self) -> float:
        return self._physique.spare_height * (_CAREFUL_HEIGHT if self._sweep.is_careful else 1.0)

    def _jump_from(self, y: float, seconds: float, air_jumps: int, lowest: float) -> Flight:
        flight = new_flight(y, seconds, -self._physique.jump_speed, air_jumps, lowest)
        flight.spare_height, flight.spare_time = self._spare(), self._physique.spare_time
        return flight

    def _fly_all(self, can_cut: bool) -> None:
        """Only the first can be cut short."""
        sweep = self._sweep
        while len(sweep.waiting) > 0:
            flight = sweep.waiting.pop()
            can_press = flight.air_jumps > 0 and self._physique.jump_speed > 0.0 and self._forks != 0
            sweep.take_up(flight)
            if flight.velocity < 0.0:
                if can_cut or (can_press and flight.detours == 0):
                    self._rise(flight, can_cut, can_press)
                sweep.turn()
            if can_press:
                self._descend(flight)
            sweep.go_to(flight.lowest)
            can_cut = False

    def _rise(self, flight: Flight, can_cut: bool, can_press: bool) -> None:
        sweep, physique, peak = self._sweep, self._physique, self._sweep.peak_y
        rise_time = -flight.velocity / physique.gravity
        held = max(rise_time - _HOLD * (1 + sweep.is_careful), 0.0)
        soonest = peak + 0.5 * physique.gravity * held * held
        forks: list[Fork] = []
        if can_cut:
            kept = physique.jump_cut * physique.jump_cut
            spare = self._spare() * (1.0 if sweep.is_careful else _AIMED_HEIGHT) + physique.lip
            aims = self._aims(peak, flight.y, sweep.time_at(peak), spare, False)
            aims += [(flight.y - share * (flight.y - peak), NEVER, -NEVER, NEVER) for share in _HOPS]
            for top, lowest, left, right in aims:
                forks.append((min(peak + (top - peak) / (1.0 - kept), soonest), RELEASE, lowest, left, right))
        if can_press:
            height, seconds = (
                physique.jump_height,
                sweep.time_at(peak) + physique.rise_time(physique.jump_height),
            )
            aims = self._aims(
                peak - height, peak + flight.spare_height, seconds, self._spare() + physique.lip, False
            )
            for top, lowest, left, right in aims:
                forks.append((min(top + height, soonest), PRESS, lowest, left, right))
        for y, button, lowest, left, right in sorted(set(forks), reverse=True):
            if y > peak + physique.lip and sweep.go_to(y):
                self._fork(flight, y, button, lowest, left, right)

    def _descend(self, flight: Flight) -> None:
        """Goes down a jump's height at a time, and presses the button on the way."""
        sweep, physique, height = self._sweep, self._physique, self._physique.jump_height
        peak, spare = sweep.peak_y, self._spare() + physique.lip
        y = peak if flight.velocity < 0.0 else flight.y
        row = min(max(physique.air_jumps, 1) + flight.detours, len(_AIR_JUMP_DEPTHS)) - 1
        fixed = [max(peak + share * height, y) for share in _AIR_JUMP_DEPTHS[row]]
        is_aimed = not sweep.is_careful and flight.air_jumps == 1 and flight.detours == 0
        while y < flight.lowest and (is_aimed or y <= fixed[len(fixed) - 1]) and sweep.go_to(y):
            end = y + max(height, self._space.side)
            forks = [(each, PRESS, NEVER, -NEVER, NEVER) for each in fixed if y <= each < end]
            if is_aimed:
                seconds = sweep.time_at(end) + physique.rise_time(height)
                for top, lowest, left, right in self._aims(y - height, end - height, seconds, spare, True):
                    forks.append((top + height, PRESS, lowest, left, right))
            for at, button, lowest, left, right in sorted(set(forks)):
                # Not at the very start of a fall, where the game may still count the body as standing.
                if at < flight.lowest and sweep.time_at(at) > 0.0 and sweep.go_to(at):
                    self._fork(flight, at, button, lowest, left, right)
            y = end

    def _aims(
        self, high: float, low: float, seconds: float, spare: float, is_last_chance: bool
    ) -> list[tuple[float, float, float, float]]:
        """The peaks between two heights that are worth aiming at, each with the last three numbers of a `Fork`.

        A last chance is only for the floors on which nothing has landed yet.
        """
        sweep, physique = self._sweep, self._physique
        reach = 2.0 * physique.speed * physique.rise_time(physique.jump_height)
        aims: dict[tuple[float, float], tuple[float, float]] = {}
        for index in range(
            sweep.look(high - physique.lip, low + spare, seconds + self._aside / physique.speed)
        ):
            block = self._space.found[index]
            if block.is_ceiling and not is_last_chance:
                aim = block.bottom + physique.lip, NEVER
            elif self._is_aimed_at(block, is_last_chance):
                aim = block.top - spare, block.top + physique.lip
            else:
                continue
            if high <= aim[0] < low:
                left, right = aims.get(aim, (NEVER, -NEVER))
                aims[aim] = min(left, block.left - reach), max(right, block.right + reach)
        return [aim + ends for aim, ends in aims.items()]

    def _is_aimed_at(self, block: Block, is_last_chance: bool) -> bool:
        count = self._sweep.landings.count
        for ledge in block.ledges if block.matter != RUNG and block.slope == 0.0 else ():
            if ledge.walked_in != count and not (is_last_chance and ledge.landed_in == count):
                return True
        return False

    def _fork(self, flight: Flight, y: float, button: int, lowest: float, left: float, right: float) -> None:
        sweep, physique = self._sweep, self._physique
        place = int(abs(y) / physique.lip)
        bit = 1 << place % _BITS
        if not self._forks & bit:
            return
        is_aimed = lowest < NEVER
        air_jumps = 0 if is_aimed else flight.air_jumps - (button == PRESS)
        fork = self._jump_from(y, sweep.time_at(y), air_jumps, min(lowest, flight.lowest))
        fork.detours, fork.forks = flight.detours + (y != sweep.peak_y), flight.forks | bit
        if button == RELEASE:
            rest = y - sweep.peak_y
            fork.velocity = -physique.jump_cut * physique.gravity * physique.rise_time(rest)
            share = 1.0 - rest * (1.0 - physique.jump_cut * physique.jump_cut) / physique.jump_height
            share = _AIMED_HEIGHT if is_aimed and not sweep.is_careful else share
            fork.spare_height = share * (self._spare() if is_aimed else flight.spare_height)
            fork.spare_time = share * flight.spare_time
        else:
            # The body may fall short of the height at which it is to press.
            fork.spare_height += max(sweep.peak_y + flight.spare_height - y, 0.0)
            fork.spare_time += flight.spare_time
        sweep.fork(fork, button, left, right)
