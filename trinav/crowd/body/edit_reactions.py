"""What one frame's edits of the world mean for a body. Only those that an edit can affect are made to search."""

from __future__ import annotations

from ..._core.buffers import Floats, as_floats, floats, ints
from ...geometry.parts import Bounds
from .body import Body
from .route import length
from .states import Condition, News, State, Trip
from .transitions import doubt_failure

HELD, UNREACHABLE, CROSSING, UNPLACED = State.HELD, State.UNREACHABLE, State.CROSSING, State.UNPLACED
SOUND, DOUBTFUL, CUT = Condition.SOUND, Condition.DOUBTFUL, Condition.CUT
TO_GOAL, OFF_FLOOR = Trip.TO_GOAL, News.OFF_FLOOR
NEVER = float("inf")

#: In sizes: how far from an edit's box the floor may change. It covers the rounding up of the radius, and corners.
_MARGIN = 2.0
#: In sizes: how much shorter a way through an opening may be than one to its box and on from there.
_OPENING_SLACK = 5.0
#: A blocked leg is halved this often to find where it is blocked.
_HALVINGS = 6


class Boxes:
    """The bounding boxes of some edits."""

    def __init__(self, boxes: list[Bounds]) -> None:
        self.count = len(boxes)
        self._sides: Floats = as_floats(boxes or [0.0])  # left, top, right and bottom of each

    def distance(self, box: int, x: float, y: float) -> float:
        run = max(self._sides[4 * box] - x, x - self._sides[4 * box + 2], 0.0)
        return length(run, max(self._sides[4 * box + 1] - y, y - self._sides[4 * box + 3], 0.0))

    def nearest(self, x: float, y: float) -> float:
        least = NEVER
        for box in range(self.count):
            least = min(least, self.distance(box, x, y))
        return least

    def meet(self, x: float, y: float, end_x: float, end_y: float, margin: float) -> bool:
        """Whether a straight line comes within about `margin` of any."""
        run = end_x - x
        rise = end_y - y
        for box in range(self.count):
            half_x = 0.5 * (self._sides[4 * box + 2] - self._sides[4 * box])
            half_y = 0.5 * (self._sides[4 * box + 3] - self._sides[4 * box + 1])
            off_x = self._sides[4 * box] + half_x - x - 0.5 * run
            off_y = self._sides[4 * box + 1] + half_y - y - 0.5 * rise
            half_x += margin
            half_y += margin
            if (
                abs(off_x) <= half_x + 0.5 * abs(run)
                and abs(off_y) <= half_y + 0.5 * abs(rise)
                and abs(off_x * rise - off_y * run) <= half_x * abs(rise) + half_y * abs(run)
            ):
                return True
        return False


class Changes:
    """`closed` may now block, `repriced` costs something else, and `opened` may offer a cheaper way.

    Each of `shortcuts` is a link that costs less than the distance between its ends: ax, ay, bx, by and the cost.
    """

    def __init__(
        self,
        closed: list[Bounds],
        repriced: list[Bounds],
        opened: list[Bounds],
        shortcuts: list[tuple[float, ...]],
    ) -> None:
        self._closed = Boxes(closed)
        self._repriced = Boxes(repriced)
        self._opened = Boxes(opened)
        self._ends = 2 * len(shortcuts) if opened else 0
        self._links: Floats = as_floats(shortcuts or [0.0])
        #: For each end of a shortcut, a lower bound on the cost of taking it and going on to an opening.
        self._via: Floats = floats(self._ends + 1, NEVER)
        self._measure_shortcuts()

    def tell(self, body: Body) -> None:
        """Marks the body's route, and has it report if it has lost its footing."""
        if body.state >= UNPLACED:
            return
        margin = _MARGIN * body.size + 1.0
        steering, route = body.steering, body.route
        if self._closed.count:
            if self._closed.nearest(steering.clear_x, steering.clear_y) <= margin + steering.clearance:
                steering.clearance = 0.0
            if body.state != CROSSING and self._closed.meet(body.x, body.y, body.x, body.y, margin):
                body.triangle = body.mover.locate(body.triangle, body.x, body.y)
                if body.triangle < 0:
                    body.news |= OFF_FLOOR
            check_route(body, self._closed, margin)
        if body.state == UNREACHABLE:
            if self._opened.count:
                doubt_failure(body)
        elif (
            route.active
            and route.trip == TO_GOAL
            and route.condition == SOUND
            and (self._crosses_new_ground(body) or (self._opened.count and self._may_gain(body)))
        ):
            route.worsen(DOUBTFUL)
        if self._opened.count and body.is_standing():
            body.progress.blocked = 0.0  # a pile may have room to spread now
        if body.state == HELD and self._opened.count:
            body.goal.forget_setbacks()
            if body.progress.detour_at < NEVER:
                body.progress.detour_at = 0.0

    def _crosses_new_ground(self, body: Body) -> bool:
        route = body.route
        x, y = body.x, body.y
        for index in range(route.next, route.last + 1 if self._repriced.count else 0):
            if self._repriced.meet(x, y, route.x(index), route.y(index), 0.0):
                return True
            x, y = route.x(index), route.y(index)
        return False

    def _may_gain(self, body: Body) -> bool:
        """Whether a way through an opening could cost less than what is left of the route."""
        route, filtered = body.route, body.mover.filtered
        if not route.complete:
            return True
        rate = min(filtered.least_weight, 1.0)
        cost = body.remaining()
        if filtered.weighted or route.next <= route.last_link:
            cost = max(cost * rate, route.cost - rate * (route.left(0) - cost))
        x, y = route.x(route.last), route.y(route.last)
        is_beside_goal = body.goal.target is None and (x != body.goal.x or y != body.goal.y)
        if is_beside_goal and self._opened.nearest(body.goal.x, body.goal.y) <= _MARGIN * body.size:
            return True  # what kept it from the very point may have gone
        to_box = from_box = NEVER
        for end in range(self._ends if body.takes_links else 0):
            end_x, end_y = self._end_x(end), self._end_y(end)
            to_box = min(to_box, length(end_x - body.x, end_y - body.y) + self._via[end])
            from_box = min(from_box, length(end_x - x, end_y - y) + self._via[end])
        if to_box == NEVER and cost <= 1.000001 * rate * length(x - body.x, y - body.y):
            return False
        for box in range(self._opened.count):
            way = min(to_box, self._opened.distance(box, body.x, body.y))
            way += min(from_box, self._opened.distance(box, x, y))
            if rate * (way - _OPENING_SLACK * body.size) < cost:
                return True
        return False

    def _measure_shortcuts(self) -> None:
        """Dijkstra's search from the openings over the links' ends, as the crow flies and with all links two-way."""
        done = ints(self._ends + 1)
        for end in range(self._ends):
            onward = self._opened.nearest(self._end_x(end ^ 1), self._end_y(end ^ 1))
            self._via[end] = self._links[5 * (end >> 1) + 4] + onward
        for _ in range(self._ends):
            best = self._ends
            for end in range(self._ends):
                if not done[end] and self._via[end] <= self._via[best]:
                    best = end
            done[best] = 1
            for end in range(self._ends):
                onward = length(
                    self._end_x(end ^ 1) - self._end_x(best), self._end_y(end ^ 1) - self._end_y(best)
                )
                self._via[end] = min(
                    self._via[end], self._links[5 * (end >> 1) + 4] + onward + self._via[best]
                )

    def _end_x(self, end: int) -> float:
        return self._links[5 * (end >> 1) + 2 * (end & 1)]

    def _end_y(self, end: int) -> float:
        return self._links[5 * (end >> 1) + 2 * (end & 1) + 1]


def check_route(body: Body, boxes: Boxes | None, margin: float) -> None:
    """Cuts the route short where it is first blocked. With boxes, only the legs near them are looked at."""
    route = body.route
    x, y = body.x, body.y
    for index in range(route.next, route.last + 1):
        end_x, end_y = route.x(index), route.y(index)
        if index > route.next and route.is_link(index - 1):
            if not route.links[index - 1].enabled or body.mover.locate(-1, end_x, end_y) < 0:
                _cut(body, index - 1, x, y)
                return
        elif (boxes is None or boxes.meet(x, y, end_x, end_y, margin)) and body.mover.cost(
            -1, x, y, end_x, end_y
        ) == NEVER:
            share = _clear_share(body, x, y, end_x - x, end_y - y)
            _cut(body, index, x + share * (end_x - x), y + share * (end_y - y))
            return
        x, y = end_x, end_y


def _cut(body: Body, index: int, x: float, y: float) -> None:
    """Lets the body walk on as far as a point, while it waits for a new path."""
    before = body.remaining()
    body.route.end_at(index, x, y)
    body.route.final = False
    body.route.worsen(CUT)
    body.route.version += 1
    body.goal.forget_setbacks()
    body.progress.best += body.remaining() - before


def _clear_share(body: Body, x: float, y: float, run: float, rise: float) -> float:
    """Roughly how much of a blocked line is clear."""
    clear, blocked = 0.0, 1.0
    for _ in range(_HALVINGS):
        share = 0.5 * (clear + blocked)
        if body.mover.cost(-1, x, y, x + share * run, y + share * rise) < NEVER:
            clear = share
        else:
            blocked = share
    return clear
