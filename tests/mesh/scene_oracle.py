"""Random worlds with obstacles, doors and terrain, and what shapely says of their floors."""

import math
import random

import shapely

import trinav
from trinav.mesh.query.sampling import Snapshot
from trinav.scene.query_filter import as_filter

from ..oracle import polygon_level, random_shape

TERRAINS = [("lava", None), ("water", None), ("bridge", 1), ("mud", 3)]
DOORS = ["red", "green", "blue", "gold"]


class EditedWorld:
    """A world, and the plain shapes of all that lies on it."""

    def __init__(self, seed, walls=4):
        self.rng, self.whole = random.Random(seed), seed % 2
        self.world = trinav.World(polygon_level(seed, walls))
        self.obstacles, self.terrain, self.doors = {}, {}, {}

    def shape(self):
        return max(shapely.get_parts(random_shape(self.rng, whole=self.whole)), key=lambda part: part.area)

    def add_obstacle(self):
        shape = self.shape()
        self.obstacles[self.world.add_obstacle(shape)] = shape

    def add_terrain(self, name, cost):
        shape = self.shape()
        self.terrain[self.world.add_terrain(shape, cost, name)] = shape, name, cost

    def add_door(self, name):
        shape = self.shape()
        self.doors[self.world.add_door(shape, name)] = shape

    def edit(self):
        """Adds or removes an obstacle or terrain, or swings a door."""
        rng, things = self.rng, self.rng.choice([self.obstacles, self.terrain, self.terrain, self.doors])
        if things is self.doors and things:
            door = rng.choice(list(things))
            door.close() if door.is_open else door.open()
        elif things and rng.random() < 0.45:
            thing = rng.choice(list(things))
            del things[thing]
            thing.remove()
        elif things is self.obstacles:
            self.add_obstacle()
        else:
            self.add_terrain(*rng.choice(TERRAINS))

    def solids(self, opens=()):
        doors = [shape for door, shape in self.doors.items() if not (door.is_open or door.name in opens)]
        return [*self.obstacles.values(), *doors]

    def forbidden(self, terrain=None, without=()):
        """The forbidden terrain that shows, if there were none with the names in `without`."""
        area = shapely.Polygon()
        for shape, name, cost in self.terrain.values():
            if (terrain or {}).get(name, cost) is not None:
                area = area.difference(shape)
            elif name not in without:
                area = area.union(shape)
        return area.buffer(-1e-6, join_style="mitre").buffer(1e-6, join_style="mitre")

    def floor(self, terrain=None, opens=()):
        closed = shapely.union_all([self.forbidden(terrain), *self.solids(opens)])
        return self.world.level.walkable.difference(closed)


def floor_for_box(floor, width, height):
    """Where the centre of a box can be: the floor, less all that the box covers as it slides along the edge."""
    corners = [(x * width / 2, y * height / 2) for x in (-1, 1) for y in (-1, 1)]
    swept = [
        shapely.MultiPoint([(x + u, y + v) for x, y in edge for u, v in corners]).convex_hull
        for ring in shapely.get_rings(shapely.get_parts(floor))
        for edge in zip(ring.coords, ring.coords[1:], strict=False)
        if math.dist(*edge)
    ]
    return floor.difference(shapely.union_all(swept))


def filter_of(mesh, terrain=None, opens=()):
    return as_filter(mesh._contexts.usual_filter, terrain, True, opens)


def outline_of(mesh, terrain=None, opens=()):
    """As `mesh.outline`, under a filter."""
    return Snapshot(mesh._contexts.context(filter_of(mesh, terrain, opens), False).filtered).outline
