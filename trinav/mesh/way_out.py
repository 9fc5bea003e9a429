"""WayOut: finds the nearest place to stand that is not behind a wall, however far off it is."""

from __future__ import annotations

from collections.abc import Callable

from ..points import Point
from .corridors import CorridorSearch
from .ground import Ground
from .ripple import Ripple
from .route import Route
from .spot import Spot
from .standing import Standing

FAR = float("inf")


class WayOut:
    """`uncovered` gives the bare ground less its obstacles. It is None where there are never any."""

    def __init__(self, standing: Standing, uncovered: Callable[[], Ground] | None) -> None:
        self._standing = standing
        self._uncovered = uncovered
        self._on_floor = _SideSearch(standing.ground, standing.bare)
        self._under_obstacle: _SideSearch | None = None

    def stand_anywhere(self, spot: Spot, point: Point) -> bool:
        """As `Standing.stand`, but at any distance. Only a point inside a wall may come out on any side of it."""
        if self._standing.stand(spot, point):
            return True
        spot.put(point)
        if self._on_floor.start_at(point):
            return self._on_floor.find(spot)
        if self._under_obstacle is None and self._uncovered is not None:
            self._under_obstacle = _SideSearch(spot.ground, self._uncovered())
        if self._under_obstacle is not None and self._under_obstacle.start_at(point):
            return self._under_obstacle.find(spot)
        ripple = self._standing.ripple
        spot.start_ripple(ripple, True)
        if ripple.spread_to_floor(FAR) < 0:
            return False
        spot.put_nearest_on(ripple.edge, ripple)
        return True


class _SideSearch:
    """Places to stand are on `ground`. The walls that must not be crossed are those of `bare`."""

    def __init__(self, ground: Ground, bare: Ground) -> None:
        self.ground = ground
        self.ripple = Ripple(ground)
        self._bare_ripple = Ripple(bare)
        self._bare_spot = Spot(bare, self._bare_ripple)
        self._bare_goal = Spot(bare, self._bare_ripple)
        self._corridors = CorridorSearch(bare)
        self._route = Route()

    def start_at(self, point: Point) -> bool:
        """Says whether the point is on the bare floor. Only then may `find` be called."""
        return self._bare_spot.put(point)

    def find(self, spot: Spot) -> bool:
        """Moves a spot from the start, corner by corner, to a place to stand. Says whether there is one."""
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
