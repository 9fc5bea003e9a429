"""Times the worst call of a game that has begun, on large maps: `python -m benchmarks.frames [--only SCENE ...]`.

Each scene runs in a process of its own, with the default budget and the garbage collector on.
"""

import argparse
import gc
import random
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar
from unittest import mock

import numpy as np

import trinav

from . import maps
from .terrain import TILE, centre, noise, trips
from .timing import figure, print_table, seconds
from .wide.site import Site

RADIUS, DT = 6, 1 / 60
#: The options of six kinds of agent.
KINDS: list[dict[str, Any]] = [
    {},
    {"method": "funnel"},
    {"method": "grid"},
    {"radius": 4},
    {"terrain": {"swamp": 1}},
    {"radius": 4, "terrain": {"forest": 1, "swamp": 10}},
]
_Result = TypeVar("_Result")


class Collections:
    """The times of Python's full garbage collections, in ms. Any call may set one off, so they count apart."""

    def __init__(self) -> None:
        self.times: list[float] = []
        self._started = 0.0

    def __call__(self, phase: str, details: dict[str, int]) -> None:
        if phase == "start":
            self._started = time.process_time()
        elif details["generation"] == 2:
            self.times.append(1000 * (time.process_time() - self._started))


COLLECTIONS = Collections()


class Clock:
    """Keeps the time of the slowest call that went through it, and of the slowest collection in one."""

    def __init__(self) -> None:
        self.worst_ms = self.collection_ms = 0.0

    def __call__(self, call: Callable[..., _Result], *arguments: Any, **options: Any) -> _Result:
        count, started = len(COLLECTIONS.times), time.process_time()
        result = call(*arguments, **options)
        taken, collecting = 1000 * (time.process_time() - started), sum(COLLECTIONS.times[count:])
        self.worst_ms = max(self.worst_ms, taken - collecting)
        self.collection_ms = max(self.collection_ms, collecting)
        return result


def patches(size: int, width: float, share: float, seed: int) -> maps.Blocked:
    """That share of the tiles, in blots of about that width."""
    heights = noise(size, width, seed)
    return np.asarray(heights > np.quantile(heights, 1 - share))


def lakeland(size: int) -> tuple[trinav.Level, maps.Blocked]:
    """Lakes, with small woods, swamps and paved places on nearly half of the land."""
    blocked = patches(size, 2.5, 0.28, 4)
    kinds = [("forest", 2, 0.3), ("swamp", 5, 0.12), ("road", 0.5, 0.07)]
    terrain = [
        trinav.Terrain(trinav.Level.from_array(~patches(size, 2, share, seed), TILE).walkable, cost, name)
        for seed, (name, cost, share) in enumerate(kinds)
    ]
    return trinav.Level.from_array(blocked, TILE, terrain=terrain), blocked


def begun(level: trinav.Level, radii: list[float]) -> trinav.World:
    """A world that has had its first update."""
    world = trinav.World(level, radii=radii)
    world.update(DT)
    return world


def orders(clock: Clock, size: int, count: int, kinds: list[dict[str, Any]]) -> str:
    """All are sent across the map in one frame."""
    level, blocked = lakeland(size)
    world = begun(level, [kind.get("radius", RADIUS) for kind in kinds])
    off_road = trips(blocked | patches(size, 2, 0.07, 2), count)
    for number, (start, goal) in enumerate(off_road):
        agent = clock(world.add_agent, start, **{"radius": RADIUS, **kinds[number % len(kinds)]})
        clock(agent.go_to, goal)
    return setting_off(clock, world)


def setting_off(clock: Clock, world: trinav.World) -> str:
    """Plays for fifteen seconds."""
    standing, frames, most = list(world.agents), 0, 0
    for frame in range(900):
        clock(world.update, DT)
        frames += bool(standing)
        standing = [agent for agent in standing if agent.state == "waiting"]
        if not standing and frame % 30 == 0:
            most = max(most, sum(agent.state == "waiting" for agent in world.agents))
    if standing:
        return f"{len(standing)} stand after 15 s"
    return f"all have set off in {frames * DT:.1f} s" + (f"; later, up to {most} wait" if most else "")


def other_costs(clock: Clock, size: int) -> str:
    """A way of about twenty tiles is asked for with each of two sets of costs."""
    level, blocked = lakeland(size)
    world, start = begun(level, [RADIUS]), trips(blocked, 1)[0][0]
    goal = world.navmesh(RADIUS).random_point(random.Random(1), near=start, within=20 * TILE)
    times = []
    for terrain in {"swamp": 1}, {"swamp": None}:
        own = Clock()
        clock(own, world.find_path, start, goal, RADIUS, terrain=terrain)
        times.append(own.worst_ms)
    return f"{times[0]:.3g} ms, and {figure(times[1])} with one forbidden"


def new_levels(clock: Clock) -> str:
    """Fifty agents walk, and the level is replaced twice a second."""
    rng = np.random.default_rng(0)
    levels = [trinav.Level.from_array(rng.random((96, 96)) < 0.06, TILE) for _ in range(11)]
    world, updating = begun(levels.pop(), [RADIUS]), Clock()
    for start, goal in rng.integers(96, size=(50, 2, 2)).tolist():
        world.add_agent(centre(start), RADIUS).go_to(centre(goal))
    for level in levels:
        for _ in range(30):
            updating(world.update, DT)
        clock(world.replace_level, level)
    return f"an update takes up to {updating.worst_ms:.2g} ms"


def first_tower(clock: Clock, size: int) -> str:
    """The first `would_block` on farmland of hexagons, and one more."""
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), "hexagons", size, "plain", 7, 0)
    world, again = begun(site.level, [RADIUS]), Clock()
    for timer, (start, goal), (place, _) in zip((clock, again), site.pairs, site.pairs[2:], strict=False):
        timer(world.would_block, (*place, TILE, TILE), start, goal, RADIUS)
    return f"the next takes {again.worst_ms:.3g} ms"


def own_keys(clock: Clock) -> str:
    """A hundred agents set off, each with the key to another door."""
    level, blocked = lakeland(300)
    world, pairs = trinav.World(level, radii=[RADIUS]), trips(blocked, 200)
    doors = [world.add_door((*place, 8, 8)) for place, _ in pairs[100:]]
    world.update(DT)
    for door, (start, goal) in zip(doors, pairs, strict=False):
        clock(clock(world.add_agent, start, RADIUS, opens=[door.name]).go_to, goal)
    return setting_off(clock, world)


def building(clock: Clock) -> str:
    """It is on the loading screen, so no call counts."""
    levels = [trinav.Level.from_array(maps.cave(size), TILE) for size in (128, 405)]
    ratios = []
    for radius in 0, RADIUS:
        small, large = (seconds(partial(trinav.NavMesh, level, radius)) for level in levels)
        ratios.append(large / small)
    return f"{ratios[0]:.0f} times as long, and {ratios[1]:.0f} with a radius"


def mixed(clock: Clock, make: Callable[[int], maps.Blocked], size: int) -> str:
    """For 15 s, 200 agents get orders of every kind, while crates, mud, fires, doors and floor come and go."""
    rng, blocked = random.Random(1), make(size)
    mud = trinav.Terrain(trinav.Level.from_array(~patches(size, 4, 0.1, 0), TILE).walkable, 3, "mud")
    world = begun(trinav.Level.from_array(blocked, TILE, terrain=[mud]), [RADIUS])
    places, things = [start for start, _ in trips(blocked, 1000)], []
    agents = [clock(world.add_agent, place, RADIUS) for place in places[:200]]
    for agent in agents:
        clock(agent.go_to, rng.choice(places))
    worst: dict[str, Clock] = defaultdict(Clock)
    for frame in range(900):
        agent, other = rng.sample(agents, 2)
        place, box = rng.choice(places), (*rng.choice([other.position, *places[:3]]), 40, 24)
        calls = [
            (agent.go_to, place),
            (agent.go_to, (*place, 32, 32)),
            (agent.follow, other),
            (agent.flee, other, 300),
            (agent.wander, agent.position, 200),
            (world.move_group, rng.sample(agents, 10), place),
            (world.line_of_sight, agent.position, place),
            (world.add_obstacle, box),
            (world.add_terrain, box, 3, "mud"),
            (world.add_terrain, box, None, "fire"),
            (world.add_door, box),
            (world.add_floor, box),
            (things[len(things) // 2].remove,) if things else (agent.stop,),
        ]
        for call, *arguments in [rng.choice(calls)] * (frame % 5 == 0) + [(world.update, DT)]:
            if (
                hasattr(result := clock(worst[call.__name__], call, *arguments), "remove")
                and call != world.update
            ):
                things.append(result)
    name = max(worst, key=lambda name: worst[name].worst_ms)
    return f"the worst is `{name}`"


SCENES: dict[str, tuple[str, Callable[[Clock], str]]] = {
    "level": ("`replace_level`, 96 × 96 with 6% trees", new_levels),
    "kinds": ("600 agents of six kinds, 500 × 500", partial(orders, size=500, count=600, kinds=KINDS)),
    "crowd": ("2,000 agents, 950 × 950", partial(orders, size=950, count=2000, kinds=[{}])),
    "keys": ("100 agents with a key each, 300 × 300", own_keys),
    "bans": (
        "100 agents that may not enter roads, 500 × 500",
        partial(orders, size=500, count=100, kinds=[{"terrain": {"road": None}}]),
    ),
    "costs": ("The first query with other costs, 300 × 300", partial(other_costs, size=300)),
    "large-costs": ("The same, 950 × 950", partial(other_costs, size=950)),
    "tower": ("The first `would_block`, 700 × 700 hexagons", partial(first_tower, size=700)),
    "mine": ("Mixed play in a mine, 500 × 500", partial(mixed, make=maps.mine, size=500)),
    "fields": ("Mixed play on farmland, 500 × 500", partial(mixed, make=maps.fields, size=500)),
    "building": ("Building a cave, at ten times the area", building),
}


def peak_megabytes() -> float | None:
    """Of this process, where the system tells."""
    if sys.platform == "win32":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def row(key: str) -> list[object]:
    """Plays one scene."""
    name, play = SCENES[key]
    clock = Clock()
    gc.callbacks.append(COLLECTIONS)
    with mock.patch("time.perf_counter", time.process_time):  # so other programs take none of the budget
        remark = play(clock)
    return [name, clock.worst_ms or None, clock.collection_ms or None, peak_megabytes(), remark]


def rows(keys: list[str]) -> Iterator[list[object]]:
    """A row for each scene."""
    for key in keys:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            yield process.submit(row, key).result()


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SCENES, default=list(SCENES), metavar="SCENE")
    print_table(
        ["Scene", "Worst call, ms", "Full collection, ms", "Peak MB", "Also"], rows(parser.parse_args().only)
    )


if __name__ == "__main__":
    main()
