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
from ...scheduling.scheduler import steps_an_update
from ..body import transitions
from ..choice import Choice
from ..ground import Ground
from ..locomotion import GroupPlan
from .group_path import GroupPath
from .places import Site, building_at
from .router import Plan, Router

#: About how many steps it takes to find the places at a shape, or the outline of a building.
_SITE_WORK = 3000
#: The lines that a group may try in one frame, while it works out its members' routes.
_RAYS = 400
#: How often a member may be given a route from the group's path, after it has been jostled off one.
_TRIES = 8


class SiteBudget:
    """Finding sites is outside the scheduler. In each frame it gets about as much work as that does."""

    def __init__(self, ground: Ground) -> None:
        self._commons = ground.commons
        self._frame = self._spent = 0

    def spend(self) -> None:
        if self._frame != self._commons.clock.frame:
            self._frame, self._spent = self._commons.clock.frame, 0
        self._spent += _SITE_WORK

    @property
    def is_spent(self) -> bool:
        commons = self._commons
        return self._frame == commons.clock.frame and self._spent >= steps_an_update(commons.scheduler)


class StraightPlan(Plan):
    """The walk ends if its line is lost, since a path round whatever is in the way might lead anywhere."""

    def supplies_path(self, router: Router) -> bool:
        transitions.give_up(router.body)
        return True


class GoalPlan(Plan):
    """Leads to a point, or to the place at a shape that is nearest on foot. A point may lie in a building."""

    _site: Site | None = None
    _building: _Building | None = None

    def __init__(self, goal: Any, within: float, budget: SiteBudget) -> None:
        self.point = goal if isinstance(goal, tuple) else None
        self.within = within
        #: The goal's shape when it was last looked at.
        self.shape: BaseGeometry = getattr(goal, "shape", goal)
        self._goal, self._budget = goal, budget

    def has_moved(self) -> bool:
        """Whether the thing that it leads to lies elsewhere."""
        before, self.shape = self.shape, getattr(self._goal, "shape", self._goal)
        return self.shape is not before

    def supplies_path(self, router: Router) -> bool:
        """One that may need a new site waits for a later update, once this one has spent its budget on those."""
        return self._budget.is_spent and (self.point is None or router.body.mover.locate(-1, *self.point) < 0)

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
            self._budget.spend()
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
                self._budget.spend()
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

    def __init__(self, slot: Point, offset: Point, route: GroupRoute, budget: SiteBudget) -> None:
        super().__init__(slot, 0.0, budget)
        self.slot, self.offset = slot, offset
        self.has_joined = False
        self.tries = _TRIES
        self._route = route

    def supplies_path(self, router: Router) -> bool:
        return self._route.supply(router, self) or super().supplies_path(router)


class GroupRoute:
    """The one search of a group, which is made for its guide, and the routes that its members get from that."""

    def __init__(self, plan: GroupPlan) -> None:
        guide = plan.guide
        self._ground, self._offsets = guide.ground, plan.offsets
        self._mover, self._size, self._filter = guide.body.mover, guide.body.size, guide.new_filter()
        self._path: GroupPath | None = None
        self._version = -1  # of the scene that the path was found in
        self._frame = self._rays = 0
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

    def supply(self, router: Router, member: MemberPlan) -> bool:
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
        if self._frame != ground.commons.clock.frame:
            self._frame, self._rays = ground.commons.clock.frame, path.rays
        if path.rays - self._rays > _RAYS:
            return True
        member.tries -= 1
        route = path.route(mover, router.position, member.offset, member.slot)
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
