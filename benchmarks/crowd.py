"""Times a frame of a crowd beside pyrvo (RVO2): `python -m benchmarks.crowd`.

trinav's frame is `world.update` and `world.positions`, with searches, path following, walls and events.
pyrvo's is a step, with the Python loop that sets each wanted velocity and gets each position. It is given no
walls, and its wanted velocities are worked out off the clock. Both start each frame from trinav's crowd.
"""

import argparse
import gc
import math
import time
from collections.abc import Iterator

import numpy as np
import pyrvo

import trinav

from . import maps
from .timing import print_table

RADIUS, SPEED, DT = 6, 120, 1 / 60
#: pyrvo looks as far, and as far ahead, as trinav does, at the usual ten neighbours at most.
SIGHT, NEIGHBOURS, HORIZON = 6.5 * RADIUS, 10, 3 * RADIUS / SPEED
TILE = 32


def crowd(count: int, kind: str, spacing: float) -> trinav.World:
    """Agents that are `spacing` radii apart on average, each on its way to a random place."""
    side = math.ceil(spacing * RADIUS * math.sqrt(count) / TILE)
    blocked = np.zeros((side, side), bool) if kind == "open" else maps.KINDS[kind](side, 0)
    world = trinav.World(trinav.Level.from_array(blocked, TILE), radii=[RADIUS], budget_steps=10**9)
    mesh, rng = world.navmesh(RADIUS), np.random.default_rng(0)
    for _ in range(count):
        world.add_agent(mesh.random_point(rng), RADIUS, SPEED).go_to(mesh.random_point(rng))
    for _ in range(30):
        world.update(DT)
    return world


def field(width: int, height: int) -> trinav.World:
    """Open ground, with the usual budget."""
    return trinav.World(trinav.Level.from_polygons((0, 0, width, height)), radii=[RADIUS])


def horde() -> trinav.World:
    """A thousand close in from all sides on a player, who walks slowly."""
    world, rng = field(3000, 3000), np.random.default_rng(0)
    player = world.add_agent((1500, 1500), RADIUS, SPEED, team="player")
    player.steer((20, 0))
    for angle, distance in rng.uniform((0, 200), (math.tau, 900), (1000, 2)).tolist():
        place = (1500 + distance * math.cos(angle), 1500 + distance * math.sin(angle))
        world.add_agent(place, RADIUS, SPEED).follow(player)
    return world


def armies() -> trinav.World:
    """Two teams of 500, each sent as a group to where the other stands."""
    world = field(2000, 1000)
    for team, x in enumerate((600, 1400)):
        places = [(x + 18 * (n // 25 - 9.5), 500 + 18 * (n % 25 - 12)) for n in range(500)]
        world.move_group(
            [world.add_agent(place, RADIUS, SPEED, team=team) for place in places], (2000 - x, 500)
        )
    return world


def herd() -> trinav.World:
    """A thousand in a forest: half wander, and half keep away from ten wolves that roam it."""
    world = trinav.World(trinav.Level.from_array(maps.KINDS["forest"](48, 0), TILE), radii=[RADIUS])
    mesh, rng = world.navmesh(RADIUS), np.random.default_rng(0)
    wolves = [world.add_agent(mesh.random_point(rng), RADIUS, SPEED) for _ in range(10)]
    for wolf in wolves:
        wolf.patrol([mesh.random_point(rng) for _ in range(8)])
    for n in range(1000):
        sheep = world.add_agent(mesh.random_point(rng), RADIUS, SPEED)
        sheep.wander(sheep.position, 100) if n % 2 else sheep.flee(wolves[n // 2 % 10], 200)
    return world


def frame_ms(world: trinav.World, frames: int, keeps_walking: bool = True) -> tuple[float, float, float]:
    """The mean and the worst ms of a frame for trinav, and the mean for pyrvo."""
    mesh, rng = world.navmesh(RADIUS), np.random.default_rng(1)
    peer = pyrvo.RVOSimulator(DT, SIGHT, NEIGHBOURS, HORIZON, HORIZON, RADIUS, SPEED)
    numbers = [peer.add_agent(position) for position in world.positions.tolist()]
    ours, theirs = [], 0.0
    gc.collect()
    gc.disable()  # or the garbage that this loop makes for pyrvo would be collected on trinav's clock
    for _ in range(frames):
        started = time.process_time()
        events = world.update(DT)
        positions = world.positions
        ours.append(time.process_time() - started)
        for event in events if keeps_walking else ():
            event.agent.go_to(mesh.random_point(rng))
        wanted = [tuple(velocity) for velocity in world.velocities.tolist()]
        for number, position in zip(numbers, positions.tolist(), strict=True):
            peer.set_agent_position(number, position)
        started = time.process_time()
        for number, velocity in zip(numbers, wanted, strict=True):
            peer.set_agent_pref_velocity(number, velocity)
        peer.do_step()
        [peer.get_agent_position(number) for number in numbers]
        theirs += time.process_time() - started
    gc.enable()
    return 1000 * sum(ours) / frames, 1000 * max(ours), 1000 * theirs / frames


def rows(counts: list[int], frames: int) -> Iterator[list[object]]:
    """A row for each size of crowd on each kind of ground, and for the first 15 s of each scene."""
    for count in counts:
        for kind, spacing in [("open", 8), ("open", 4), ("forest", 8), ("rooms", 8)]:
            ours, worst, theirs = frame_ms(crowd(count, kind, spacing), frames)
            yield [f"{count:,}", f"{kind}, {spacing} radii apart", ours, worst, theirs, theirs / ours]
    for name, scene in (
        ("a horde on one target", horde),
        ("two armies that meet", armies),
        ("wander and flee", herd),
    ):
        ours, worst, theirs = frame_ms(scene(), 900, False)
        yield ["1,000", name, ours, worst, theirs, theirs / ours]


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--frames", type=int, default=120)
    options = parser.parse_args()
    print_table(
        ["Agents", "Scene", "trinav, ms", "Worst frame", "pyrvo, ms", "Times faster"],
        rows(options.agents, options.frames),
    )


if __name__ == "__main__":
    main()
