"""Setting: a level as the game reads it, with who starts where and how large they are."""

import math
from dataclasses import dataclass
from functools import cached_property

import shapely

import trinav

Point = tuple[float, float]

#: The game's lengths are in pixels of its own art, where a tile is 16 wide and the thief's radius is this.
RADIUS = 5
HEIST_ROLES = ("gem", "exit", "guard", "brute")


@dataclass(frozen=True)
class Setting:
    """A level, the player's radius on it, and the scheduler's budget."""

    level: trinav.Level
    radius: float
    budget_steps: int | None = None

    @cached_property
    def size(self) -> float:
        """The map's pixels to a pixel of art. Speeds, distances and sprites all grow with it."""
        return max(self.radius, usual_radius(self.level) / 2) / RADIUS

    @cached_property
    def is_heist(self) -> bool:
        """Whether the map has a player, and something for them to take, reach or dodge."""
        return bool(self.find("player") and self.find(*HEIST_ROLES))

    def find(self, *roles: str) -> list[trinav.MapObject]:
        """The objects that play any of the roles."""
        return [thing for thing in self.level.objects if role_of(thing) in roles]

    def pace(self, point: Point) -> float:
        """How fast one walks at a point, where 1 is plain ground. Costs choose routes, but slow nobody."""
        underfoot = self._terrain.query(shapely.Point(point), "within")
        cost = self.level.terrain[max(underfoot)].cost if len(underfoot) else 1
        return pace_on(cost)

    @cached_property
    def _terrain(self) -> shapely.STRtree:
        return shapely.STRtree([terrain.shape for terrain in self.level.terrain])


def pace_on(cost: float) -> float:
    """How fast one walks on ground of a cost."""
    return min(max(math.pow(cost, -0.75), 0.2), 2.0)


def role_of(thing: trinav.MapObject) -> str:
    """An object's class, or failing that its name."""
    return (thing.class_name or thing.name).strip().lower()


def usual_radius(level: trinav.Level) -> float:
    """The radius of a body that suits the map's tiles, or a smaller one if the floor has no room for that."""
    radius = min(level.tile_size or (16, 16)) * RADIUS / 16
    grid = trinav.Grid(level)
    corners = grid.corners(grid.first_cell)
    if len(corners) == 6:  # A row of hexagons is no wider than their sides.
        side = min(map(math.dist, corners, corners[1:]))
        radius = min(radius, max(side * 7 / 16, radius / 2))
    # Twice the area over the perimeter is the width of a corridor.
    return float(min(radius, 0.8 * level.walkable.area / level.walkable.length))
