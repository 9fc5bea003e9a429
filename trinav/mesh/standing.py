"""Standing: moves a point that is too near a wall to the nearest place where the body fits."""

from __future__ import annotations

from .. import query_filter
from ..points import Point
from .ground import Ground
from .ray import Ray
from .ripple import Ripple
from .spot import Spot

PLAIN = query_filter.PLAIN


class Standing:
    """`ground` is shrunk by the radius, and `bare` is not."""

    def __init__(self, ground: Ground, bare: Ground, radius: float) -> None:
        self.ground = ground
        self.bare = bare
        self._radius = radius * self.ground.mesh.scale
        #: Scratch for any one call that is over before the next begins.
        self.ripple = Ripple(ground)
        self._bare_spot = Spot(bare, Ripple(bare))
        self._bare_ray = Ray(bare)

    def stand(self, spot: Spot, point: Point) -> bool:
        """Puts the spot at the point, or in sight of it and no more than two radii away. Says if it could."""
        if spot.put(point):
            return True
        if self._radius <= 0.0:
            return False
        is_forbidden = self.ground.mesh.kind[spot.triangle] >= PLAIN
        spot.start_ripple(self.ripple, True)
        while not is_forbidden and self.ripple.spread_to_floor(2.001 * self._radius) >= 0:
            spot.put_nearest_on(self.ripple.edge, self.ripple)
            # A body that stands less than its radius away covers the point, so no wall is between them.
            if self.ripple.distance <= self._radius:
                return True
            if not self._bare_spot.put(point):
                break
            if self._bare_ray.shoot(self._bare_spot, spot.x, spot.y) >= 0:
                return True
        return False

    def places(self, spot: Spot, points: list[Point], start: Spot | None) -> list[Point]:
        """Where each point stands, leaving out those that cannot, and those that are not joined to a start."""
        places = []
        for point in points:
            if self.stand(spot, point) and (start is None or spot.is_joined_to(start)):
                places.append(spot.point)
        return places
