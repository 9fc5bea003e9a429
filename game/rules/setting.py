"""Setting: a level as the game reads it, with who starts where and how large they are."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import shapely

import trinav

Point = tuple[float, float]
#: A point, or a map's name and a point in it.
Goal = Point | tuple[str, Point]

#: The game's lengths are in pixels of its own art, where a tile is 16 wide and the thief's radius is this.
RADIUS = 5
HEIST_ROLES = ("gem", "exit", "guard", "brute")


@dataclass(frozen=True)
class Setting:
    """A level, the player's radius on it, and the scheduler's budget. It may be one map of an atlas."""

    level: trinav.Level
    radius: float
    budget_steps: int | None = None
    #: As it was loaded. Each play has its own copy.
    atlas: trinav.Atlas | None = None
    name: str | None = None
    _others: dict[str | None, "Setting"] = field(default_factory=dict, repr=False, compare=False)

    @property
    def names(self) -> list[str | None]:
        """Those of all the maps. A map on its own has the name None."""
        return [*self.atlas] if self.atlas else [None]

    def of(self, name: str | None) -> "Setting":
        """That of another map of the atlas."""
        if self.atlas is None or name is None or name == self.name:
            return self
        if name not in self._others:
            self._others[name] = replace(self, level=self.atlas[name].level, name=name)
        return self._others[name]

    @cached_property
    def exits(self) -> list[tuple[Point, trinav.Place]]:
        """Where each way to another map starts, and where it leads."""
        links = self.atlas.links if self.atlas else ()
        ends = [pair for link in links for pair in [(link.a, link.b), (link.b, link.a)][: 1 + link.two_way]]
        return [(near.point, far) for near, far in ends if near.map == self.name]

    @cached_property
    def storeys(self) -> list[str | None]:
        """The maps that are in the same file as this one, from the lowest up."""
        report = self.level.report
        if self.name is None or not report.storeys:
            return [self.name]
        file = (
            self.name if report.storey == report.storeys[0] else self.name.removesuffix(f":{report.storey}")
        )
        return [file, *(f"{file}:{storey}" for storey in report.storeys[1:])]

    @cached_property
    def size(self) -> float:
        """The map's pixels to a pixel of art. Speeds, distances and sprites all grow with it."""
        return max(self.radius, usual_radius(self.level) / 2) / RADIUS

    @cached_property
    def is_heist(self) -> bool:
        """Whether the map has a player, and something for them to take, reach or dodge."""
        return bool(self.find("player")) and any(self.of(name).find(*HEIST_ROLES) for name in self.names)

    @property
    def start(self) -> Point | None:
        """Where the map puts the player."""
        things = [
            *self.find("player", "start"),
            *self.level.objects.named("player"),
            *self.level.objects.named("start"),
        ]
        return things[0].position if things else None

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
    """An object's class, or failing that its name. An exit to another map has no role."""
    if "map" in thing.properties:
        return ""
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
