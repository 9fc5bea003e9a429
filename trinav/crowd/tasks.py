"""Tasks: each carries out one order, by giving its body goals. These are the ones with a single goal."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..path import Path
from ..scheduling.request import SearchOptions
from . import replanning, transitions
from .body import Body
from .choice import Choice
from .orders import Follow, GoTo, Steer
from .pilot import Pilot
from .places import Site, building_at
from .services import Mark
from .states import Condition, State

#: About how many steps it takes to find the places at a shape, or the outline of a building.
_SITE_WORK = 3000


class Task:
    """Its methods are called only while it is its pilot's task, and the body is on a mesh."""

    def __init__(self, pilot: Pilot, order: Any) -> None:
        self.pilot = pilot
        self.body = pilot.body
        self.order = order

    @property
    def is_current(self) -> bool:
        return self.pilot.task is self and self.body.state != State.UNPLACED

    def start(self) -> None:
        """Begins, or begins again after the body has been without a mesh."""
        raise NotImplementedError

    def supplies_path(self) -> bool:
        """Says whether it sees to the path that the body needs, so that no search is to be made."""
        return False

    def search_options(self) -> SearchOptions | None:
        """How to search for that path, if not in the usual way."""
        return None

    def found(self, path: Path, goal: Point) -> tuple[Point, bool]:
        """Hears of the path that a search for a goal gave. Gives the goal that it is for, and whether it gets there."""
        return goal, path.complete

    def ended(self, has_arrived: bool) -> bool:
        """Hears that the walk has ended, and says whether the game is to be told."""
        return True

    def stuck(self) -> bool:
        """Hears that the body gets nowhere, and says whether the game is to be told."""
        return True

    def forget_floor(self) -> None:
        """Lets go of what it has worked out on a mesh that is no longer in use."""

    def _choose(self, choice: Choice) -> SearchOptions:
        finder: Any = choice
        return SearchOptions(finder, {})


class SteerTask(Task):
    """Moves at the velocity that the game gives."""

    order: Steer

    def start(self) -> None:
        if self.body.state != State.STEERED:
            self.pilot.halt()
            transitions.steer(self.body)
        self.body.steer_x, self.body.steer_y = self.order.velocity


class FollowTask(Task):
    """The compiled stages do the following. `subject` is the target's body, or holds a stand-in for it."""

    order: Follow

    def __init__(self, pilot: Pilot, order: Any, subject: Body | Mark) -> None:
        super().__init__(pilot, order)
        self._subject = subject
        self.target = subject.body if isinstance(subject, Mark) else subject

    def start(self) -> None:
        self._chase(self.order.stopping_distance)

    def ended(self, has_arrived: bool) -> bool:
        if self.target.state == State.REMOVED:
            self.pilot.take_next()
        return True

    def _chase(self, within: float) -> None:
        self.pilot.set_off(within)
        self.body.goal.target = self.target
        replanning.allow_for_bodies(self.body, self.target)
        self.pilot.aim_at((self.target.x, self.target.y))


class GoToTask(Task):
    """Walks to a point, or to the place at a shape that is nearest on foot."""

    order: GoTo
    _site: Site | None = None
    _building_found: _Building | None = None
    _is_building = False  # the goal is a point that the site holds, so the site is as near as one can get

    def start(self) -> None:
        pilot, goal = self.pilot, self.order.goal
        if isinstance(goal, tuple):
            pilot.set_off(self.order.stopping_distance)
            pilot.aim_at(goal)
        else:
            if not isinstance(goal, BaseGeometry):
                pilot.services.bound_for_obstacles.add(self)
            pilot.cancel()
            pilot.set_off()
            self.body.goal.x, self.body.goal.y = self._shape().centroid.coords[0]
            transitions.lose_goal(self.body)
            pilot.renew_request()
        self.body.goal.is_waypoint = bool(pilot.queue)

    def move_goal(self, order: GoTo) -> bool:
        """Goes on with the same walk to another point, and says so, if both goals are points on the floor."""
        is_point = (
            isinstance(order.goal, tuple)
            and self.body.goal.shape is None
            and isinstance(self.order.goal, tuple)
        )
        if not is_point or not self.is_current:
            return False
        self.order = order
        if (
            self.body.state == State.HELD
            and math.dist(order.goal, self.body.route.points_from(0)[-1]) > self.body.size
        ):
            transitions.resume(self.body)
        self.body.goal.within = order.stopping_distance
        self.pilot.aim_at(order.goal, True)
        return True

    def shape_moved(self) -> None:
        """Hears that the obstacle that it is bound for lies elsewhere."""
        if self.body.state in (State.WALKING, State.HELD):
            self.body.route.worsen(Condition.STALE)

    def supplies_path(self) -> bool:
        """One that may need a new site waits for a later update, once this one has spent its budget on those."""
        services, goal = self.pilot.services, self.order.goal
        if services.site_work < services.scheduler._steps_an_update():
            return False
        return not isinstance(goal, tuple) or self.body.mover.locate(-1, *goal) < 0

    def search_options(self) -> SearchOptions | None:
        self._is_building = isinstance(self.order.goal, tuple)
        site = self._site = self._building() if self._is_building else self._site_of(self._shape())
        goal = self.body.goal
        if site is None:
            if goal.shape is not None:
                goal.shape, goal.places, goal.within = None, None, self.order.stopping_distance
                goal.x, goal.y = self.order.goal
            return None
        goal.shape, goal.places, goal.within = site.shape, site.places, 0.0
        # A link may bring any place near, so then all that are tried must be searched.
        has_shortcuts = self.body.takes_links and self.pilot.services.has_shortcuts
        rate = 1e-6 if has_shortcuts else min(self.body.mover.filtered.least_weight, 1.0)
        return self._choose(Choice(self.pilot.search_options, partial(site.bounds, rate), site.judge))

    def found(self, path: Path, goal: Point) -> tuple[Point, bool]:
        site = self._site
        if site is None or self.body.goal.shape is None:
            return goal, path.complete
        is_there = path.complete and site.has_room and not self._is_building
        self.body.goal.x, self.body.goal.y = goal = (
            path._found[-1] if is_there else site.shape.centroid.coords[0]
        )
        return goal, is_there

    def ended(self, has_arrived: bool) -> bool:
        pilot = self.pilot
        if pilot.queue:
            pilot.take_next()
        elif has_arrived:
            pilot.task = None
        return True

    def forget_floor(self) -> None:
        self._site = self._building_found = None

    def _shape(self) -> BaseGeometry:
        goal = self.order.goal
        return goal if isinstance(goal, BaseGeometry) else goal.shape

    def _site_of(self, shape: BaseGeometry, radius: float | None = None) -> Site:
        body, services = self.body, self.pilot.services
        within = 0.0 if self._is_building else self.order.stopping_distance
        radius = self.pilot.mesh.radius if radius is None else radius
        shape = services.shared.setdefault((BaseGeometry, shape.wkb), shape)
        key = (id(shape), id(body.mover), radius, body.size, within, services.scene.version)
        site: Site | None = services.shared.get(key)
        if site is None:
            site = services.shared[key] = Site(shape, body.mover, radius, body.size, within)
            services.site_work += _SITE_WORK
        return site

    def _building(self) -> Site | None:
        body, pilot, point = self.body, self.pilot, self.order.goal
        if body.mover.locate(-1, *point) >= 0:
            return None
        within = self.order.stopping_distance
        key = (point, id(body.mover), body.size, within, pilot.services.scene.version)
        self._building_found = found = pilot.services.shared.setdefault(key, _Building())
        if not found.is_known:
            found.is_known = True
            outside = pilot.mesh.nearest(point, **pilot.ground)
            if outside is not None and math.dist(point, outside) > max(1.1 * pilot.mesh.radius, within):
                pilot.services.site_work += _SITE_WORK
                outline = building_at(body.mover, point, outside, body.size)
                found.site = None if outline is None else self._site_of(outline, 0.0)
        site: Site | None = found.site
        return site


class _Building:
    """What was found round a point, so that a whole crowd that is sent there looks only once."""

    is_known = False
    site: Site | None = None
