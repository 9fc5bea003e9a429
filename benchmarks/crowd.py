"""Times a frame of a crowd beside pyrvo (RVO2): `python -m benchmarks.crowd`.

trinav's frame is `world.update` and `world.positions`, with searches, path following, walls and events.
pyrvo's is a step, with the Python loop that sets each wanted velocity and gets each position. It is given no
walls, and its wanted velocities are worked out off the clock. Both start each frame from trinav's crowd.
"""

import argparse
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


def frame_ms(world: trinav.World, frames: int) -> tuple[float, float]:
    """The mean ms of a frame, for trinav and for pyrvo."""
    mesh, rng = world.navmesh(RADIUS), np.random.default_rng(1)
    peer = pyrvo.RVOSimulator(DT, SIGHT, NEIGHBOURS, HORIZON, HORIZON, RADIUS, SPEED)
    numbers = [peer.add_agent(position) for position in world.positions.tolist()]
    ours = theirs = 0.0
    for _ in range(frames):
        started = time.process_time()
        events = world.update(DT)
        positions = world.positions
        ours += time.process_time() - started
        for event in events:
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
    return 1000 * ours / frames, 1000 * theirs / frames


def rows(counts: list[int], frames: int) -> Iterator[list[object]]:
    """A row for each size of crowd on each kind of ground."""
    for count in counts:
        for kind, spacing in [("open", 8), ("open", 4), ("forest", 8), ("rooms", 8)]:
            ours, theirs = frame_ms(crowd(count, kind, spacing), frames)
            yield [f"{count:,}", f"{kind}, {spacing} radii apart", ours, theirs, theirs / ours]


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--frames", type=int, default=120)
    options = parser.parse_args()
    print_table(
        ["Agents", "Ground", "trinav, ms", "pyrvo, ms", "Times faster"], rows(options.agents, options.frames)
    )


if __name__ == "__main__":
    main()
