"""Plans: how a walker finds its paths to a point, to a shape, along a straight line, and in a group."""

from __future__ import annotations

import math
import weakref
from functools import partial
from itertools import pairwise
from typing import Any

from shapely.geometry.base import BaseGeometry

from ..._core.arguments import Point
from ...path import Path
from ...scene.body_outline import BodyOutline
from ...scheduling.request import Request, SearchOptions
from ...scheduling.scheduler import hurry
from ..body import transitions
from ..choice import Choice
from ..ground import Ground
from ..locomotion import GroupPlan
from .group_path import GroupPath
from .places import Site, building_at
from .router import Plan, Router

#: About how many steps it takes to find the places at a shape, or the outline of a building.
_SITE_WORK = 3000
#: The steps that it takes to ask for a path, and to try one line of a member's route.
_ASKING_WORK, _RAY_WORK = 40, 10
#: How often a member may be given a route from the group's path, after it has been jostled off one.
_TRIES = 8


class SlowPlans:
    """Finding a site, or a member's route, is too slow to do whenever a body asks. It is a chore of the scheduler."""

    def __init__(self, ground: Ground) -> None:
        self._scheduler = ground.commons.scheduler
        self._waiting: weakref.WeakKeyDictionary[Router, None] = weakref.WeakKeyDictionary()
        self._has_turn = False
        #: The steps that this turn has taken. Plans add theirs.
        self.used = 0

    def defers(self, router: Router) -> bool:
        """Says whether it must wait. It is then made to ask again in its turn."""
        if not self._has_turn:
            self._waiting[router] = None
            hurry(self._scheduler, self, self._advance)
        return not self._has_turn

    def _advance(self, steps: int) -> int:
        self._has_turn, self.used = True, 0
        try:
            while self._waiting and self.used < steps:
                router = next(iter(self._waiting))
                del self._waiting[router]
                self.used += _ASKING_WORK
                if router.walker.is_ready:
                    router.renew_request()
        finally:
            self._has_turn = False
        return self.used


class StraightPlan(Plan):
    """The walk ends if its line is lost, since a path round whatever is in the way might lead anywhere."""

    def supplies_path(self, router: Router) -> bool:
        transitions.give_up(router.body)
        return True


class GoalPlan(Plan):
    """Leads to a point, or to the place at a shape that is nearest on foot. A point may lie in a building."""

    _site: Site | None = None
    _building: _Building | None = None

    def __init__(self, goal: Any, within: float, slow_plans: SlowPlans) -> None:
        self.point = goal if isinstance(goal, tuple) else None
        self.within = within
        #: The goal's shape when it was last looked at.
        self.shape: BaseGeometry = getattr(goal, "shape", goal)
        self._goal, self._slow_plans = goal, slow_plans

    def has_moved(self) -> bool:
        """Whether the thing that it leads to lies elsewhere."""
        before, self.shape = self.shape, getattr(self._goal, "shape", self._goal)
        return self.shape is not before

    def supplies_path(self, router: Router) -> bool:
        """One that may need a new site waits for its turn."""
        needs_site = self.point is None or router.body.mover.locate(-1, *self.point) < 0
        return needs_site and self._slow_plans.defers(router)

    def search_options(self, router: Router) -> SearchOptions | None:
        body, point = router.body, self.point
        self.has_moved()
        if point is None:
            self._site = self._site_of(router, self.shape, _outline(router), self.within)
        else:
            self._site = self._building_at(router, point)
        goal, site = body.goal, self._site
        if site is None:
            if goal.shape is not None and point is not None:
                goal.shape, goal.places, goal.within = None, None, self.within
                goal.x, goal.y = point
            return None
        goal.shape, goal.places, goal.within = site.shape, site.places, 0.0
        # A link may bring any place near, so then all that are tried must be searched.
        has_shortcuts = body.takes_links and router.shortcuts.all()
        rate = 1e-6 if has_shortcuts else min(body.mover.filtered.least_weight, 1.0)
        return Choice(router.walker.search_options, partial(site.bounds, rate), site.judge).as_options()

    def found(self, router: Router, path: Path, goal: Point) -> tuple[Point, bool]:
        site, body = self._site, router.body
        if site is None or body.goal.shape is None:
            return goal, path.complete
        is_there = self.point is None and ((path.complete and site.has_room) or site.holds(path[-1]))
        body.goal.x, body.goal.y = goal = path[-1] if is_there else site.shape.centroid.coords[0]
        return goal, is_there

    def forget_floor(self) -> None:
        self._site = self._building = None

    def _site_of(self, router: Router, shape: BaseGeometry, outline: BodyOutline, within: float) -> Site:
        body, ground = router.body, router.walker.ground
        shape = ground.cache.setdefault((BaseGeometry, shape.wkb), shape)
        key = (id(shape), id(body.mover), outline, body.size, within, ground.scene.version)
        site: Site | None = ground.cache.get(key)
        if site is None:
            site = ground.cache[key] = Site(shape, body.mover, outline, body.size, within)
            self._slow_plans.used += _SITE_WORK
        return site

    def _building_at(self, router: Router, point: Point) -> Site | None:
        body, ground = router.body, router.walker.ground
        if body.mover.locate(-1, *point) >= 0:
            return None
        key = (point, id(body.mover), body.size, self.within, ground.scene.version)
        building: _Building = ground.cache.setdefault(key, _Building())
        self._building = building
        if not building.is_known:
            building.is_known = True
            outside = router.walker.nearest_place(point)
            reach = max(1.1 * _outline(router).outer_radius, self.within)
            if outside is not None and math.dist(point, outside) > reach:
                self._slow_plans.used += _SITE_WORK
                outline = building_at(body.mover, point, outside, body.size)
                building.site = (
                    None if outline is None else self._site_of(router, outline, BodyOutline(), 0.0)
                )
        return building.site


def _outline(router: Router) -> BodyOutline:
    """That of its mesh, which is rounded up."""
    return BodyOutline(router.mesh.radius, router.mesh.size)


class _Building:
    """What was found round a point, so that a whole crowd that is sent there looks only once."""

    is_known = False
    site: Site | None = None


class MemberPlan(GoalPlan):
    """Leads to a place in a formation, by the group's path where it can."""

    def __init__(self, slot: Point, offset: Point, route: GroupRoute, slow_plans: SlowPlans) -> None:
        super().__init__(slot, 0.0, slow_plans)
        self.slot, self.offset = slot, offset
        self.has_joined = False
        self.tries = _TRIES
        self._route = route

    def supplies_path(self, router: Router) -> bool:
        return self._route.supply(router, self, self._slow_plans) or super().supplies_path(router)


class GroupRoute:
    """The one search of a group, which is made for its guide, and the routes that its members get from that."""

    def __init__(self, plan: GroupPlan) -> None:
        guide = plan.guide
        self._ground, self._offsets = guide.ground, plan.offsets
        self._mover, self._size, self._filter = guide.body.mover, guide.body.size, guide.new_filter()
        self._path: GroupPath | None = None
        self._version = -1  # of the scene that the path was found in
        self._waiting: weakref.WeakKeyDictionary[Router, None] = weakref.WeakKeyDictionary()
        self._request: Request | None = guide.request(
            guide.search_options, plan.start, plan.goal, self, self._found
        )

    def forget_floor(self) -> None:
        """Leaves each member to search for itself."""
        if self._request is not None:
            self._request.cancel()
        self._path = self._request = None
        vars(self).pop("_mover", None)

    def supply(self, router: Router, member: MemberPlan, slow_plans: SlowPlans) -> bool:
        """Gives a member its route, or has it wait for that. Says False if it must search for itself."""
        path, ground, mover = self._path, self._ground, router.body.mover
        if self._request is not None and not self._request.cancelled:
            self._waiting[router] = None
            return True
        own = router.walker.new_filter()
        if (
            path is None
            or (own.key, own.links) != (self._filter.key, self._filter.links)
            or member.tries == 0
        ):
            return False
        if member.has_joined and self._version != ground.scene.version:
            return False
        if slow_plans.defers(router):
            return True
        member.tries -= 1
        rays = path.rays
        route = path.route(mover, router.position, member.offset, member.slot)
        slow_plans.used += _RAY_WORK * (path.rays - rays)
        if route is None:
            return False
        points, links = route
        costs = [
            links[leg].cost if leg in links else mover.cost(-1, *a, *b)
            for leg, (a, b) in enumerate(pairwise(points))
        ]
        if math.inf in costs:  # the guide's own way, where a box of another shape does not fit
            return False
        router.cancel()
        router.take_path(points, links, sum(costs), member.slot)
        if not member.has_joined:
            member.has_joined = True
            router.look_ahead()
        return True

    def _found(self, request: Request) -> None:
        if request is not self._request:
            return
        self._request = None
        if request.path is not None and request.path.complete:
            self._path = GroupPath(request.path, self._mover, self._offsets, self._size)
            self._version = self._ground.scene.version
        for router in list(self._waiting):
            router.renew_request()
        self._waiting.clear()
