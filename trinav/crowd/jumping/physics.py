"""Physics: moves a body by a gamepad's buttons, exactly along its arcs. Or it is told where a game has moved it."""

from __future__ import annotations

from ...ledges.graph import Graph
from ...ledges.kinds import Matter
from ...ledges.parts import Ledge
from ..body.body import Body
from .states import Footing

SOLID, HAZARD, PLATFORM, RUNG = Matter.SOLID, Matter.HAZARD, Matter.PLATFORM, Matter.RUNG
GROUND, LADDER, AIR = Footing.GROUND, Footing.LADDER, Footing.AIR
NEVER = float("inf")
#: A game's body that stays at one height for this many seconds stands on something, even if that is not in the level.
_HELD_UP = 0.3


class Pad:
    """The buttons. `move` and `climb` are from -1 to 1, and up is -1."""

    def __init__(self) -> None:
        self.move = self.climb = 0.0
        self.jump = self.drop = False


class Physics:
    """On the ground, `ledge` is what it stands on. That is None on ground that is no ledge, as under a hazard."""

    def __init__(self, body: Body, graph: Graph) -> None:
        self.body, self.graph = body, graph
        self.space, self.physique = graph.space, graph.physique
        self.footing: int = AIR
        self.ledge: Ledge | None = None
        self.air_jumps = self.physique.air_jumps
        #: How far from a ledge a game's body may be and still stand on it: it may keep to whole pixels.
        self.slack = min(1.0, 0.25 * self.physique.half_width) + self.physique.lip
        #: While this is so, hazards do not stop it, so that it can get out.
        self.is_in_hazard = False
        #: Whether it has caught a ladder in the air in this frame, if only to jump off it again.
        self.has_caught_ladder = False
        #: Whether a game's physics moves it.
        self.is_observed = False
        #: For how long that has kept it at one height, and how far beside a ladder it has let it hang.
        self._still_time = self._grip = self._last_speed = 0.0
        #: Whether it is still at a ladder that it has held, so that its game may count it as climbing.
        self.has_climbed = False
        self.is_jump_held = self._can_cut = False

    def settle(self) -> None:
        """Finds what holds it up, after it was put somewhere or the level has changed."""
        body, epsilon = self.body, 4.0 * self.physique.epsilon
        ledge = self.space.ledge_at(body.x, body.y, epsilon, False)
        is_on = ledge is not None and ledge.left_brink < body.x < ledge.right_brink and body.velocity_y >= 0.0
        if is_on and ledge is not None and abs(self._surface(ledge, body.x) - body.y) <= epsilon:
            self._land(ledge)
        elif self.footing != LADDER or self.rung() is None:
            self.footing, self.ledge = AIR, None

    def observe(self, pad: Pad, fell: float, dt: float) -> None:
        """Works out the footing of a body that the game has moved, and down by `fell`, under those buttons."""
        body, physique = self.body, self.physique
        speed, sinking = body.velocity_y, 2.5 * physique.gravity * dt
        ledge = self.space.ledge_at(body.x, body.y, self.slack, False)
        if ledge is None and self.footing == GROUND:  # many games stand the middle of the feet on a slope
            ledge = self.space.ledge_at(body.x, body.y, 1.25 * physique.half_width, False)
            ledge = ledge if ledge is not None and ledge.slope != 0.0 else None
        if ledge is not None:
            uphill = (
                1.25 * body.speed if ledge.slope != 0.0 and self.footing == GROUND and not pad.jump else 0.0
            )
            is_falling = speed > (0.0 if self.footing == AIR else sinking + uphill) and fell != 0.0
            is_beside = not ledge.left_brink < body.x < ledge.right_brink
            is_under = ledge.slope == 0.0 and body.y > ledge.y + 0.4 * self.slack
            is_passing = self.footing == AIR and speed > 0.0 and (is_beside or is_under)
            if speed < -uphill or (is_falling and body.y != ledge.y) or is_passing:
                ledge = None
        is_still = fell == 0.0 and speed == 0.0
        self._still_time = self._still_time + dt if fell == 0.0 else 0.0
        is_held_up = self._still_time > _HELD_UP
        self._grip = physique.half_width if is_still and self.footing == LADDER else 0.0
        if (
            ledge is not None
            and pad.drop
            and ledge.matter == PLATFORM
            and self.footing == AIR
            and speed != 0.0
        ):
            ledge = None
        gained, self._last_speed = speed - self._last_speed, speed
        is_pulled = 0.2 * sinking < gained < 0.6 * sinking  # by gravity
        if self.footing == LADDER:
            holds_on = (
                not is_pulled or abs(speed - pad.climb * physique.climb_speed) <= 0.05 * physique.climb_speed
            )
        else:
            holds_on = speed * pad.climb > 0.0 and not is_pulled
        holds_on = is_still or (holds_on and not pad.jump and abs(speed) <= 1.25 * physique.climb_speed)
        # Level with a ledge, it stands. A little lower, it still hangs on the ladder.
        is_below = ledge is None or (
            ledge.slope == 0.0 and body.y > ledge.y + physique.epsilon and self.footing != GROUND
        )
        if holds_on and is_below and self.rung() is not None:
            self._hold()
        elif ledge is not None or (is_still and (self.footing == GROUND or is_held_up) and not pad.jump):
            self._land(ledge)
        else:
            self.footing, self.ledge = AIR, None
        is_at_foot = self.footing == GROUND and ledge is not None and ledge.ladder == 0
        self.has_climbed = self.footing == LADDER or (
            self.has_climbed and is_at_foot and self.rung() is not None
        )

    def rung(self) -> Ledge | None:
        return self.space.ledge_at(self.body.x, self.body.y, self._grip, True)

    def step(self, pad: Pad, dt: float) -> None:
        """Sideways first, and then up or down. So a step must end where the nearest walls change, or be short."""
        body, physique = self.body, self.physique
        is_pressed, self.is_jump_held = pad.jump and not self.is_jump_held, pad.jump
        if is_pressed and physique.jump_speed > 0.0 and (self.footing != AIR or self.air_jumps > 0):
            self._can_cut = self.footing != AIR
            self.air_jumps -= self.footing == AIR
            self._leave(-physique.jump_speed)
        elif pad.drop and (
            self.footing == LADDER or (self.ledge is not None and self.ledge.matter == PLATFORM)
        ):
            self._leave(0.0)
        elif pad.climb != 0.0 and not pad.drop and self.footing != LADDER and self.rung() is not None:
            self._hold()
        if self._can_cut and not pad.jump:
            self._can_cut = False
            if self.footing == AIR and body.velocity_y < 0.0:
                body.velocity_y *= physique.jump_cut
        if dt <= 0.0:
            return
        x, was_grounded = body.x, self.ledge is not None
        change = body.acceleration * dt
        self.move_by(min(max(pad.move * body.speed, body.velocity_x - change), body.velocity_x + change) * dt)
        body.velocity_x = (body.x - x) / dt
        if self.footing == LADDER:
            self._climb(pad.climb * physique.climb_speed, dt)
        elif not was_grounded:
            self._fly(dt, pad.drop)

    def move_by(self, run: float) -> None:
        """Sideways: along the ground, or until a wall or a hazard."""
        if run == 0.0:
            return
        if self.ledge is None:
            self._slide(self.body.x + run)
        else:
            self._walk(self.ledge, self.body.x + run)

    def lift_by(self, rise: float) -> None:
        """Up or down, until something stops it."""
        if rise != 0.0:
            self._leave(0.0)
            self._sink(self.body.y + rise, False)

    def _walk(self, first: Ledge, x: float) -> None:
        body, side = self.body, 1 if x > self.body.x else -1
        ledge = self.graph.toward(first, x) if (x > first.right if side > 0 else x < first.left) else first
        self.ledge = ledge
        end, brink = (ledge.right, ledge.right_brink) if side > 0 else (ledge.left, ledge.left_brink)
        is_off = side * (x - brink) >= -self.physique.epsilon
        if abs(brink) == NEVER and side * (x - end) > 0.0:
            x = end if side * (end - body.x) > 0.0 else body.x
        body.x = brink if is_off else x
        if ledge is not first or ledge.slope != 0.0 or body.y != ledge.y:
            body.y = self._surface(ledge, body.x)
        if is_off:
            self._leave(0.0)
            self._slide(x)

    def floor_toward(self, ledge: Ledge, x: float, inset: float) -> float:
        """As near to an x as one walks from a ledge, but no nearer than `inset` to the floor's end."""
        last = ledge if ledge.matter == RUNG else self.graph.toward(ledge, x)
        left, right = last.left, last.right
        if x > right - inset:
            right = (last if ledge.matter == RUNG else self.graph.toward(last, x + inset)).right
        if x < left + inset:
            left = (last if ledge.matter == RUNG else self.graph.toward(last, x - inset)).left
        inset = min(inset, 0.5 * (right - left))
        return min(max(x, left + inset), right - inset)

    def floor_end(self, ledge: Ledge, side: float) -> float:
        """Where its floor ends within a second's run, on the left for -1. It does not at a wall, which is safe."""
        far = (ledge.right if side > 0.0 else ledge.left) + side * self.body.speed
        last = ledge if ledge.matter == RUNG else self.graph.toward(ledge, far)
        end = last.nearest(far)
        return side * NEVER if self.is_solid(end + side * self.physique.lip, last.y) else end

    def is_solid(self, x: float, y: float) -> bool:
        """Whether a place is in the box of a solid block, and not just on its top."""
        for index in range(self.space.look(x, y, x, y)):
            block = self.space.found[index]
            if block.matter == SOLID and block.top + self.physique.epsilon < y:
                return True
        return False

    def _surface(self, ledge: Ledge, x: float) -> float:
        """Where two slopes cross, the higher one bears it."""
        space, y, epsilon = self.space, ledge.y_at(x), self.physique.epsilon
        highest = y - self.physique.stair - self.physique.lip
        for index in range(space.look(x, highest, x, y)):
            block = space.found[index]
            is_over = block.matter == SOLID and block.left + epsilon < x < block.right - epsilon
            if is_over and block.top_at(x) >= highest:
                y = min(y, block.top_at(x))
        return y

    def _slide(self, x: float) -> None:
        self.body.x = self.reach(self.body.x, self.body.y, x, SOLID if self.is_in_hazard else HAZARD)

    def reach(self, start: float, y: float, x: float, hardest: int) -> float:
        """How far a body gets toward an x at one height. Blocks stop it, of that matter and those before it."""
        space, epsilon = self.space, 2.0 * self.physique.epsilon
        for index in range(space.look(min(x, start), y, max(x, start), y)):
            block = space.found[index]
            if block.matter <= hardest and block.top + epsilon < y < block.bottom - epsilon:
                left, right = block.left_at(y), block.right_at(y)
                # Rounding is larger along a gentle slope.
                near = epsilon + (epsilon / abs(block.slope) if block.slope != 0.0 else 0.0)
                if x > start and left >= start - near:
                    x = max(min(x, left), start)
                elif x < start and right <= start + near:
                    x = min(max(x, right), start)
        return x

    def _fly(self, dt: float, drops: bool) -> None:
        body, physique = self.body, self.physique
        if body.velocity_y < 0.0:
            rising = min(-body.velocity_y / physique.gravity, dt)
            start, speed = body.y, body.velocity_y
            body.velocity_y = min(speed + physique.gravity * rising, 0.0)
            if not self._sink(start + 0.5 * (speed + body.velocity_y) * rising, drops):
                body.velocity_y = 0.0
            dt -= rising
        if dt > 0.0:
            speed = min(body.velocity_y, physique.max_fall_speed)
            since = speed / physique.gravity
            body.velocity_y = min(speed + physique.gravity * dt, physique.max_fall_speed)
            self.footing = AIR
            self._sink(body.y + physique.fall_depth(since + dt) - physique.fall_depth(since), drops)
            if self.footing == GROUND and self.ledge is None:
                self._slip(dt)

    def _sink(self, y: float, drops: bool) -> bool:
        """Moves up or down to a height. Says False if something stops it."""
        body, space, epsilon = self.body, self.space, self.physique.epsilon
        x, is_down = body.x, y > body.y
        stop = None
        for index in range(space.look(x, min(y, body.y) - epsilon, x, max(y, body.y) + epsilon)):
            block = space.found[index]
            if not block.left + epsilon < x < block.right - epsilon:
                continue
            if is_down and (block.matter == SOLID or (block.matter == PLATFORM and not drops)):
                if body.y - 4.0 * epsilon <= block.top_at(x) <= y + epsilon:
                    y, stop = block.top_at(x), block
            elif (
                not is_down
                and block.matter == SOLID
                and y - epsilon <= block.bottom_at(x) <= body.y + 4.0 * epsilon
            ):
                y, stop = block.bottom_at(x), block
        body.y = y
        if stop is not None and is_down:
            self._land(space.ledge_at(x, y, 4.0 * epsilon, False))
        return stop is None

    def _slip(self, dt: float) -> None:
        """Slides down a slope that is too steep."""
        body, space, epsilon = self.body, self.space, 4.0 * self.physique.epsilon
        slope = 0.0
        for index in range(space.look(body.x, body.y - epsilon, body.x, body.y + epsilon)):
            block = space.found[index]
            if block.matter == SOLID and abs(block.top_at(body.x) - body.y) <= epsilon and block.top < body.y:
                slope = (
                    block.slope if block.floor_right - block.floor_left < block.right - block.left else 0.0
                )
        if slope != 0.0:
            x, spare = body.x, max(body.speed - abs(body.velocity_x), 0.0) * dt
            self._slide(x + (spare if slope > 0.0 else -spare))
            if body.x != x or body.velocity_x != 0.0:
                self.footing, body.velocity_y = (
                    AIR,
                    min(abs(slope) * body.speed, self.physique.max_fall_speed),
                )

    def _climb(self, speed: float, dt: float) -> None:
        body, space, physique = self.body, self.space, self.physique
        x, start = body.x, body.y
        reach = abs(speed) * dt + physique.rung_gap
        highest, lowest = NEVER, -NEVER
        for index in range(
            space.look(x - physique.epsilon, start - reach, x + physique.epsilon, start + reach)
        ):
            block = space.found[index]
            if block.matter == RUNG and len(block.ledges) > 0:
                highest, lowest = min(highest, block.top), max(lowest, block.top)
        if highest == NEVER:
            self._leave(0.0)
        elif speed != 0.0:
            self._sink(min(max(start + speed * dt, min(highest, start)), max(lowest, start)), True)
        body.velocity_y = 0.0 if self.footing == GROUND else (body.y - start) / dt
        if body.velocity_y == 0.0:
            self.settle()

    def _land(self, ledge: Ledge | None) -> None:
        self.footing, self.ledge, self.air_jumps = GROUND, ledge, self.physique.air_jumps
        self.body.velocity_y = 0.0
        self.is_in_hazard = ledge is None

    def _hold(self) -> None:
        self.has_caught_ladder |= self.footing == AIR
        self.footing, self.ledge, self.air_jumps = LADDER, None, self.physique.air_jumps

    def _leave(self, velocity: float) -> None:
        self.footing, self.ledge, self.body.velocity_y = AIR, None, velocity
