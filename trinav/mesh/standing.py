"""Standing: moves an end that is too close to a wall to the nearest place where the body fits."""

from __future__ import annotations

from ..points import Point
from .corridors import CorridorSearch
from .ground import Ground
from .ripple import Ripple
from .route import Route
from .spot import Spot

FAR = float("inf")


class Standing:
    """Knows the ground twice: shrunk by the radius, and bare, as a point would walk it."""

    def __init__(self, ground: Ground, bare: Ground, radius_steps: float) -> None:
        self.ground = ground
        self._radius = radius_steps
        #: Scratch for any one call that is over before the next begins.
        self.ripple = Ripple(ground)
        self._bare_ripple = Ripple(bare)
        self._bare_spot = Spot(bare, self._bare_ripple)
        self._bare_goal = Spot(bare, self._bare_ripple)
        self._corridors = CorridorSearch(bare)
        self._route = Route()

    def stand(self, spot: Spot, point: Point) -> bool:
        """Puts the spot at the point, or beside it on the same side of the wall. Says if there is such a place."""
        if spot.put(point):
            return True
        if self._radius <= 0.0:
            return False
        if self.ground.mesh.kind[spot.triangle] == 0:
            # A body that stands less than its radius away covers the point, so no wall is between them.
            spot.start_ripple(self.ripple, True)
            if self.ripple.spread_to_floor(self._radius) >= 0:
                spot.put_nearest_on(self.ripple.edge, self.ripple)
                return True
        return self._bare_spot.put(point) and self._walk_out(spot)

    def stand_anywhere(self, spot: Spot, point: Point) -> bool:
        """As `stand`, but failing that it takes the nearest place, whatever lies between."""
        if self.stand(spot, point):
            return True
        spot.start_ripple(self.ripple, True)
        if self.ripple.spread_to_floor(FAR) < 0:
            return False
        spot.put_nearest_on(self.ripple.edge, self.ripple)
        return True

    def places(self, spot: Spot, points: list[Point], start: Spot | None) -> list[Point]:
        """Where each point stands, leaving out those that cannot, and those that are not joined to a start."""
        places = []
        for point in points:
            if self.stand(spot, point) and (start is None or spot.is_joined_to(start)):
                places.append(spot.point)
        return places

    def _walk_out(self, spot: Spot) -> bool:
        """Leads the bare spot out of a place that is too narrow, corner by corner, until it sees room to stand."""
        for _ in range(64):
            if not self._stand_farther(spot):
                return False
            if not (self._bare_goal.put(spot.point) and self._bare_goal.is_joined_to(self._bare_spot)):
                break
            self._corridors.begin(self._bare_spot, self._bare_goal, False)
            self._corridors.advance(0x7FFFFFFF)
            self._route.begin(self._bare_ripple.mesh, self._bare_spot)
            self._corridors.add_turns(self._route)
            if self._route.count == 1:
                break
            self._bare_spot.put(self._bare_ripple.ground.beside(self._route.vertices[1]))
            if spot.put(self._bare_spot.point):
                break
        else:
            return self._stand_farther(spot)
        return True

    def _stand_farther(self, spot: Spot) -> bool:
        """Grows a disc until it holds a place to stand that the point is joined to inside the disc."""
        bare = self._bare_ripple
        self._bare_spot.start_ripple(bare, False)
        spot.start_ripple(self.ripple, True)
        reach = bare.farthest(self._bare_spot.triangle)
        behind_walls: dict[int, int] = {}  # for a bare triangle, the edge of the nearest place in it
        while True:
            found = self.ripple.spread_to_floor(reach if bare.is_spent() else FAR) >= 0
            triangle = bare.spread(self.ripple.distance if found else FAR)
            while triangle >= 0:
                if triangle in behind_walls:
                    spot.put_nearest_on(behind_walls[triangle], self.ripple)
                    return True
                reach = max(reach, bare.farthest(triangle))
                triangle = bare.spread(self.ripple.distance if found else FAR)
            if not found:
                return False
            edge = self.ripple.edge
            share = self.ripple.share_of(edge)
            x = self.ground.mesh.pixel_along(edge, share, 0)
            y = self.ground.mesh.pixel_along(edge, share, 1)
            triangle = bare.mesh.locate_pixel(x, y)
            if bare.has_reached(triangle):
                spot.put_nearest_on(self.ripple.edge, self.ripple)
                return True
            behind_walls.setdefault(triangle, edge)
