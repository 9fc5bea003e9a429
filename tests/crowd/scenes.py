"""Crowd scenes, and a runner that measures what happens in them. Lengths are given in body radii."""

import math
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np
import shapely

import trinav


def world_of(boundary, obstacles=(), **features):
    return trinav.World(trinav.Level.from_polygons(boundary, obstacles, **features), budget_steps=20_000)


def room(width=400, height=300, obstacles=(), **features):
    return world_of((0, 0, width, height), obstacles, **features)


def block(world, x, y, side=6, step=18, **options):
    """A square of agents, centred on a point."""
    offsets = [step * (n - (side - 1) / 2) for n in range(side)]
    return [world.add_agent((x + across, y + down), **options) for down in offsets for across in offsets]


def play(world, seconds, dt=1 / 60):
    """The events of that much play."""
    return [event for _ in range(round(seconds / dt)) for event in world.update(dt)]


def kinds(world, seconds):
    return [event.kind for event in play(world, seconds)]


def maze(side, seed):
    """A world of corridors one tile wide with no loops, and the centres of its open tiles, shuffled."""
    rng, blocked, trail = random.Random(seed), np.ones((2 * side + 1,) * 2, bool), [(1, 1)]
    blocked[1, 1] = False
    while trail:
        x, y = trail[-1]
        ways = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        if ways := [(u, v) for u, v in ways if 0 < u < 2 * side and 0 < v < 2 * side and blocked[v, u]]:
            u, v = rng.choice(ways)
            blocked[v, u] = blocked[(y + v) // 2, (x + u) // 2] = False
            trail.append((u, v))
        else:
            trail.pop()
    places = [(16.0 * x + 8, 16.0 * y + 8) for y, x in np.argwhere(~blocked).tolist()]
    rng.shuffle(places)
    return trinav.World(trinav.Level.from_array(blocked, 16), budget_steps=8000), places


@dataclass
class Run:
    """What was seen in a run."""

    seconds: float = 0.0
    events: defaultdict = field(default_factory=lambda: defaultdict(Counter))
    #: The least distance between two centres, over the sum of their radii.
    closest: float = math.inf
    #: The least distance from a centre to a wall, over the radius.
    clearance: float = math.inf
    tracks: list = field(default_factory=list)

    def count(self, kind):
        return sum(self.events[kind].values())


def run(world, seconds, dt=1 / 60, until_idle=True, each_frame=None):
    """`dt` may be a function that gives each frame's time."""
    seen = Run(tracks=[world.positions])
    while seen.seconds < seconds:
        step = dt() if callable(dt) else dt
        if each_frame:
            each_frame(seen.seconds)
        events = world.update(step)
        for event in events:
            seen.events[event.kind][event.agent] += 1
        seen.seconds += step
        seen.tracks.append(world.positions)
        if until_idle and (events or len(seen.tracks) == 2) and all(a.state == "idle" for a in world.agents):
            break
    tracks, radii = np.array(seen.tracks), world.radii
    first, second = np.triu_indices(len(radii), 1)
    if len(first):
        places = tracks[..., 0] + 1j * tracks[..., 1]
        seen.closest = (np.abs(places[:, first] - places[:, second]) / (radii[first] + radii[second])).min()
    blocked = [each.shape for each in world.obstacles]
    floor = shapely.union_all([world.level.walkable, *world.floors]).difference(shapely.union_all(blocked))
    gaps = shapely.distance(floor.boundary, shapely.points(tracks[1:]))
    inside = shapely.intersects_xy(floor, tracks[1:, :, 0], tracks[1:, :, 1])
    seen.clearance = (np.where(inside, gaps, -gaps) / radii).min()
    return seen


@dataclass
class Stage:
    """Builds a scene at some scale and angle, with some spread of sizes and speeds."""

    radius: float = 6
    speed: float = 120
    seed: int = 0
    angle: float = 0
    spread: float = 0
    method: str = "exact"

    def __post_init__(self):
        self.rng = random.Random(self.seed)

    def point(self, x, y):
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return (self.radius * (x * cos - y * sin), self.radius * (x * sin + y * cos))

    def world(self, *boxes):
        """The floor is the union of boxes, each (left, top, right, bottom)."""
        floor = shapely.union_all([shapely.box(*box) for box in boxes]).simplify(0)
        return world_of(shapely.transform(floor, lambda points: np.array([self.point(*p) for p in points])))

    def send(self, world, starts, goals):
        for start, goal in zip(starts, goals, strict=True):
            radius = self.radius * (1 - self.spread * self.rng.random())
            speed = self.speed * (1 - self.spread * self.rng.random())
            world.add_agent(self.point(*start), radius, speed, self.method).go_to(self.point(*goal))
        return world

    def block(self, count, x, rows, step):
        """Places in columns that start at `x`. Any seed but 0 shakes them and shuffles them."""
        places = [(x + step * (n // rows), abs(step) * (n % rows - (rows - 1) / 2)) for n in range(count)]
        if self.seed:
            shake = (abs(step) - 2) / 2
            places = [tuple(v + self.rng.uniform(-shake, shake) for v in place) for place in places]
            self.rng.shuffle(places)
        return places

    def ring(self, count=48, spacing=4):
        size = count * spacing / math.tau
        turns = [math.tau * n / count for n in range(count)]
        starts = [(size * math.cos(turn), size * math.sin(turn)) for turn in turns]
        world = self.world((-size - 8, -size - 8, size + 8, size + 8))
        return self.send(world, starts, [(-x, -y) for x, y in starts])

    def two_rooms(self, bodies_wide, length):
        half = length / 2
        return self.world(
            (-half - 45, -20, -half, 20), (half, -20, half + 45, 20), (-half, -bodies_wide, half, bodies_wide)
        )

    def door(self, count=30, bodies_wide=2.5, length=2, one_goal=False):
        goals = [(25, 0)] * count if one_goal else self.block(count, length / 2 + 12, 6, 3)
        starts = self.block(count, -length / 2 - 8, 6, -3)
        return self.send(self.two_rooms(bodies_wide, length), starts, goals)

    def passage(self, count=30, bodies_wide=4, length=40):
        """Two groups swap rooms."""
        west, east = (self.block(count, way * (length / 2 + 8), 6, way * 3) for way in (-1, 1))
        return self.send(self.two_rooms(bodies_wide, length), west + east, east + west)

    def corridor(self, count=30, bodies_wide=4, step=2.5, one_goal=False):
        """Two groups swap ends, and never leave the corridor."""
        rows = int(2 * bodies_wide / step)
        far = 20 + step * count / rows
        west, east = (self.block(count, way * 15, rows, way * step) for way in (-1, 1))
        goals = [(far - 5, 0)] * count + [(5 - far, 0)] * count if one_goal else east + west
        return self.send(self.world((-far, -bodies_wide, far, bodies_wide)), west + east, goals)

    def gathering(self, count=30, goal=(10, 0)):
        return self.send(self.world((-45, -20, 30, 20)), self.block(count, -15, 6, -3), [goal] * count)
