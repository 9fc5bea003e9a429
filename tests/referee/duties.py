"""Rules 3 and 4. Each order is a duty, which knows the events that it may give and when it has been done."""

import math
from types import SimpleNamespace

import numpy as np
import shapely

from .game import Foul, Name
from .ground import HAIR, as_shape
from .passing import can_get_past, is_in_crowd_at

#: In seconds: how soon an agent sets off.
_PROMPT = 1.0


class Duty:
    """A subclass takes the arguments of its call, and has a method for each event that it may give."""

    #: Whether an order that is queued behind it waits.
    has_an_end = False
    #: Whether it may begin again by itself, once it has ended, for as long as the game keeps giving it.
    may_be_due_again = False
    is_interruption = was_stuck = False
    #: The body that it goes to or keeps away from.
    target = None

    def __init__(self, referee, body, key, *args, **options):
        self.referee, self.ground, self.body, self.key = referee, referee.ground, body, key
        self.told, self.has_reported = set(), False
        #: When it began, or began its present leg, by when the body must have moved, and from where.
        self.since = self._due = self._start = None
        self.given_in = referee.frame
        self.take(*args, **options)

    def take(self, *args, **options):
        pass

    def begins(self, agent, is_repeated):
        """Whether it takes the place of the present order, when it interrupts or is given again."""
        return True

    def begin(self, pause=0):
        self.since, self._due = self.referee.now, self.referee.now + pause + _PROMPT
        self._start = self.body.at

    def foul(self, rule, kind):
        return Foul(rule, f"{self.kind}: {kind}", f"{self.body}, with {self.key}.")

    def hear(self, event):
        if not hasattr(self, event):
            raise self.foul(4, f'"{event}" is none of its events')
        if event in self.told:
            raise self.foul(4, f'"{event}" came twice')
        self.told.add(event)
        self.has_reported, self.was_stuck = True, event == "stuck" or (self.was_stuck and event != "arrived")
        self._due = math.inf
        getattr(self, event)()

    def watch(self):
        """Is called after each frame."""
        body, now = self.body, self.referee.now
        # With its target gone, it ends. If it has given that event before, it does so without a word.
        if self.target and self.target.is_removed and self.has_reported:
            order = self.referee.agent(body).order
            if not (order and self.is_order(order)):
                body.orders.end()
        if now > self._due:
            self._due = math.inf
            is_free = body.hindered_at < now - 0.7 * _PROMPT and body.can_move and not body.cover
            if is_free and body.at == self._start and self.is_owed():
                raise self.foul(3, "it did not set off within a second")

    def is_owed(self):
        """Whether the body is surely not where it should be, and surely has a way there."""
        return False

    def comes_to_rest(self, seen=()):
        return False

    def check_outcome(self):
        """Is called when everybody rests."""


class Bound(Duty):
    """A duty that leads to a `goal`: a point or a shape. It is there when it is `within` that distance."""

    within = 0

    def points(self):
        """Reaching any of these would do."""
        goal, cells = self.goal, self.ground.cells_of(self.body)
        if isinstance(goal, tuple):
            return np.array([goal])
        inside = shapely.contains_xy(goal, *cells.centres.T)
        if (inside & self.ground.open_cells(self.body)).any():
            return cells.centres[inside]
        if self.ground.free(self.body).intersection(goal).area > 0:
            return cells.centres[:0]
        return cells.centres[shapely.dwithin(goal, shapely.points(cells.centres), 0.5 * cells.pitch)]

    def is_there(self, slack=0):
        body, goal = self.body, self.goal
        slack += self.within + body.way.precision(body)
        if body.hindered_at == self.referee.now:  # it may have been jostled since
            slack += self.referee.stride(body)
        is_point = isinstance(goal, tuple)
        gap = math.dist(body.at, goal) if is_point else goal.distance(shapely.points(body.at))
        if gap <= slack:
            # The distance is on foot, unless there is no way.
            is_plain = not is_point or body.cover or self.ground.met(body, goal, goal)
            length = slack + body.way.leeway(body)
            if is_plain or self.ground.may_walk(body, body.at, goal, length) or not self.has_way():
                return True
        elif gap <= slack + body.way.leeway(body) and not (is_point and self._is_clear(goal)):
            return True
        return is_in_crowd_at(body, goal, slack, self.referee.bodies_and_guests())

    def _is_clear(self, point):
        regions = self.body.way.sure_regions(self.ground, self.body), self.ground.sure_areas(self.body)
        return all(each.labels(np.array([point])) for each in regions)

    def has_way(self):
        goal = self.goal
        if isinstance(goal, tuple) and not self._is_clear(goal):
            return False
        return not self.body.cover and self.ground.must_reach(self.body, self.points())

    def is_owed(self):
        return not self.is_there() and self.has_way()

    def check_arrival(self, is_passing=False):
        """One that has a further goal may turn to that a little early, and goes on in the same frame."""
        body = self.body
        slack = 3 * max(body.radius, 1) + 2 * self.referee.stride(body) if is_passing else 0
        if not (body.has_jumped and is_passing) and not self.is_there(slack):
            raise self.foul(4, '"arrived" is false')

    def unreachable(self):
        if self.referee.knows_all_edits and self.has_way():
            raise self.foul(4, '"unreachable" is false')

    def stuck(self):
        body, now = self.body, self.referee.now
        if now - self.since < body.way.patience - 0.2 and not self.referee.has_reloaded:
            raise self.foul(4, '"stuck" came too soon')
        if body.hindered_at < now - 2 * body.way.patience and not body.cover:
            raise self.foul(4, '"stuck" came with nothing in the way')
        is_sure = isinstance(self.goal, tuple) and self.referee.knows_all_edits
        if is_sure and not self.ground.may_reach(body, self.goal, self.within):
            raise self.foul(4, '"stuck" came with no path')

    def comes_to_rest(self, seen=()):
        return True

    def check_outcome(self):
        body = self.body
        if not body.can_move:
            return
        if not self.was_stuck and not self._is_queueing():
            if self.is_owed():
                raise self.foul(3, 'it has a way, and is neither there nor "stuck"')
            if not self.told and not body.cover and self.must_report():
                raise self.foul(3, "it rests, and has reported nothing")
        elif self.is_owed() and can_get_past(
            self.ground, body, self.points(), self.referee.bodies_and_guests()
        ):
            raise self.foul(3, "it could get past the others, and does not")

    def must_report(self):
        return True

    def _is_queueing(self):
        """Waiting behind others who have the same goal is not being stuck."""
        others = [each for each in self.referee.bodies_and_guests() if self.body.touches(each)]
        return any(getattr(each.last_duty, "goal", None) == self.goal for each in others)


class GoTo(Bound):
    kind = "go_to"
    has_an_end = True

    def take(self, goal, stopping_distance=0):
        self.within, self._patch = stopping_distance, None
        if isinstance(goal, Name):
            self._patch = self.ground.patches[goal]
        else:
            self._goal = goal if isinstance(goal, shapely.Geometry) or len(goal) == 2 else as_shape(goal)

    @property
    def goal(self):
        return self._patch.shape if self._patch else self._goal

    def arrived(self):
        self.check_arrival(len(self.body.orders.duties) > 1 and not self.is_interruption)
        self.body.orders.end()

    def unreachable(self):
        super().unreachable()
        orders, agent = self.body.orders, self.referee.agent(self.body)
        # One that waits for room under something keeps all its orders.
        waits = self.body.cover and agent.state == "waiting" and len(agent.queue) == len(orders.duties) - 1
        if (self.is_interruption or len(orders.duties) > 1) and not waits:
            orders.end()


class Patrol(Bound):
    kind = "patrol"

    def take(self, points, pause=0):
        self._points, self._pause = list(points), pause

    @property
    def goal(self):
        return self._points[0]

    def arrived(self):
        self.check_arrival(not self._pause)
        self._go_on(self._pause)

    def unreachable(self):
        super().unreachable()
        self._go_on(self._pause + _PROMPT)

    def begin(self, pause=0):
        super().begin(max(pause, self._pause))  # it may go on with a rest that was interrupted

    def _go_on(self, pause):
        self._points.append(self._points.pop(0))
        self.told.clear()
        self.begin(pause)

    def comes_to_rest(self, seen=()):
        return False


class Follow(Bound):
    kind = "follow"

    def take(self, target, stopping_distance=0, keep_away=0, in_sight=False, give_up=None):
        self.target = self.referee.named[target]
        self._distance, self._keep_away, self._in_sight = stopping_distance, keep_away, in_sight
        self._give_up, self.may_be_due_again = give_up, give_up is not None
        self._near_at = self.referee.now  # when it was last near enough to go on

    def begins(self, agent, is_repeated):
        if self._give_up is None:
            return True
        return _has_begun(self, agent, may=not self._is_far(), must=not is_repeated and self._is_near())

    def is_order(self, order):
        return order.kind == self.kind and (order.target.data, order.give_up) == (
            self.target.name,
            self._give_up,
        )

    def _is_far(self):
        gap = math.dist(self.body.at, self.goal) - self.body.way.leeway(self.body)
        return gap > max(self._give_up, self.within) and not (
            self.ground.arcs(self.body) or self.ground.ramps
        )

    def _is_near(self):
        """A path by cells may be half as long again as the straight line, and one round terrain is longer still."""
        body, ground = self.body, self.ground
        is_short = 1.5 * math.dist(body.at, self.goal) + 3 * body.pitch < self._give_up
        is_plain = not (ground.patches or ground.links or body.cover or self.target.has_jumped)
        return (
            is_short
            and is_plain
            and ground.inside_walls(body.pitch).covers(shapely.LineString([body.at, self.goal]))
        )

    def lost(self):
        if self._give_up is None or (not self.target.is_removed and self._is_near()):
            raise self.foul(4, '"lost" is false')
        self.body.orders.end()

    @property
    def goal(self):
        return self.target.at

    @property
    def within(self):
        body, target = self.body, self.target
        strides = self.referee.stride(body) + self.referee.stride(target)
        cells = 2 * (body.way.precision(body) + target.way.precision(target))
        return max(self._distance, 1.1 * (body.radius + target.radius)) + strides + cells

    def is_there(self, slack=0):
        is_archer = self._keep_away or self._in_sight  # its range is as the crow flies
        return (is_archer and math.dist(self.body.at, self.goal) <= self.within) or super().is_there(slack)

    def watch(self):
        super().watch()
        if self._give_up is None or not self.body.can_move or not self._is_far():
            self._near_at = self.referee.now
        elif self.referee.now > max(self._near_at, self.since) + 0.8 * _PROMPT:
            raise self.foul(4, '"lost" did not come')
        farthest = max(self._distance, 1.1 * (self.body.radius + self.target.radius))
        if not self._keep_away <= math.dist(self.body.at, self.goal) <= farthest:
            self.told.discard("arrived")

    def arrived(self):
        self.told -= {"unreachable", "stuck"}
        if not self.target.has_jumped:
            self.check_arrival()
        is_calm = max(self.body.hindered_at, self.target.moved_at) < self.referee.now - self.referee.dt
        if is_calm and not self._has_shot():
            raise self.foul(4, '"arrived" came out of range or out of sight')

    def _has_shot(self):
        body, stride = self.body, self.referee.stride(self.body)
        if math.dist(body.at, self.goal) < self._keep_away - stride - HAIR:
            return False
        return (
            not self._in_sight
            or self.ground.sees(body.at, self.goal)
            or self.ground.sees(body.was, self.goal)
        )

    def unreachable(self):
        self.told.discard("arrived")
        if self.target.is_removed:
            self.body.orders.end()
            return
        is_cornered = self._keep_away and self.is_there()
        # Its target may have come out of forbidden ground later in the frame.
        if not (self.target.has_jumped or is_cornered) and self._is_clear(self.target.was):
            super().unreachable()

    def hear(self, event):
        if self.target.is_removed:
            self.told.discard("unreachable")
        super().hear(event)

    def is_owed(self):
        return not self.target.is_removed and super().is_owed()

    def must_report(self):
        return not self.has_reported

    def comes_to_rest(self, seen=()):
        return _target_rests(self, seen)


class Flee(Duty):
    kind = "flee"
    may_be_due_again = True

    def take(self, threat, distance):
        self.target = self.referee.named[threat] if isinstance(threat, Name) else None
        self._point, self._distance = threat, distance

    def begins(self, agent, is_repeated):
        slack, present = 2 * self.body.way.precision(self.body), self.body.orders.present
        # A threat that moves in every frame is one order.
        if isinstance(present, Flee) and present.is_interruption and self.given_in - present.given_in <= 1:
            slack = math.inf
        return _has_begun(
            self, agent, may=self._lack() > -slack, must=self._lack() > slack and not is_repeated
        )

    def is_order(self, order):
        threat = getattr(order, "threat", None)
        threat = (
            self.ground.map.on_plane(threat) if isinstance(threat, tuple) else getattr(threat, "data", None)
        )
        return threat == self._point and order.distance == self._distance

    @property
    def _threat(self):
        return self.target.at if self.target else self._point

    def _lack(self):
        return self._distance - math.dist(self.body.at, self._threat)

    def watch(self):
        super().watch()
        if self._lack() > 0:
            self.told.discard("arrived")

    def arrived(self):
        body, target = self.body, self.target
        self.told -= {"unreachable", "stuck"}
        slack = self.referee.stride(body) + body.way.precision(body)
        if target:
            slack += math.inf if target.is_removed or target.has_jumped else self.referee.stride(target)
        if self._lack() > slack and not body.has_jumped:
            raise self.foul(4, '"arrived" is false')
        if not target or target.is_removed or self.is_interruption:
            body.orders.end()

    def unreachable(self):
        self.told.discard("arrived")
        is_calm = not self.target or self.target.moved_at < self.referee.now - _PROMPT
        if is_calm and self.body.hindered_at < self.referee.now - _PROMPT and self.is_owed():
            raise self.foul(4, '"unreachable" is false')

    def stuck(self):
        if self.body.hindered_at < self.referee.now - 2 * self.body.way.patience and not self.body.cover:
            raise self.foul(4, '"stuck" came with nothing in the way')

    def is_owed(self):
        """It need not pass the threat or anybody else, nor come nearer to the threat."""
        body, cells, part = self.body, self.ground.cells_of(self.body), self.ground.map.part
        if self._lack() <= body.way.precision(body) or body.cover or (self.target and self.target.is_removed):
            return False
        shunned = SimpleNamespace(
            at=self._threat, radius=max(self._distance - self._lack() - cells.pitch, cells.pitch)
        )
        others = [shunned, *filter(body.heeds, self.referee.bodies_and_guests())]
        far = cells.centres[cells.distances(self._threat) > self._distance + cells.pitch]
        return self.ground.must_reach(body, far, others, may_take=lambda a, b: part(a) == part(b))

    def comes_to_rest(self, seen=()):
        return not self.target or _target_rests(self, seen)

    def check_outcome(self):
        if self.body.can_move and self.is_owed():
            raise self.foul(3, "it has a way out, and does not take it")
        if self.body.can_move and not self.body.cover and not self.has_reported:
            raise self.foul(3, "it rests, and has reported nothing")


class Wander(Duty):
    kind = "wander"

    def take(self, home, distance, pause=1):
        self._home, self._distance, self._is_home = home, distance, False

    def begin(self, pause=0):
        super().begin()
        self._is_home = False

    def watch(self):
        """Once it is in its circle, only others and edits may take it out."""
        body = self.body
        gap = math.dist(body.at, self._home) - self._distance
        if body.hindered_at > self.referee.now - 2 * _PROMPT or body.has_jumped:
            self._is_home = False
        elif gap > body.way.leeway(body) and self._is_home:
            raise self.foul(3, "it left its circle")
        elif gap <= 0 and body.at == body.was:
            self._is_home = True


class Steer(Duty):
    kind = "steer"


def _has_begun(duty, agent, may, must):
    """Between `must` and `may`, it is for the agent to say whether an order has a reason to begin."""
    others = [each for each in duty.body.orders.duties if duty.is_interruption and not each.is_interruption]
    has_begun = agent.order is not None and duty.is_order(agent.order) and len(agent.queue) == len(others)
    if (has_begun and not may) or (must and not has_begun):
        raise duty.foul(3, f"it {'began with no reason' if has_begun else 'did not begin'}")
    return has_begun


def _target_rests(duty, seen):
    """Those who follow and flee each other in a ring need never rest."""
    theirs = duty.target.orders.present
    return duty not in seen and (not theirs or theirs.comes_to_rest((*seen, duty)))


DUTIES = {duty.kind: duty for duty in (GoTo, Patrol, Follow, Flee, Wander, Steer)}
