"""Times saving and loading: `python -m benchmarks.saving`.

Each agent is on its way to a random point. Making a world is `World`, the edits, `add_agent` and `go_to`.
"""

import copy
import json

import numpy as np

import trinav

from .timing import print_table, seconds

TILE, RADIUS, DT = 16, 6, 1 / 60


def row(agents: int, obstacles: int) -> list[object]:
    """The best of five runs of each job, on a map of 128 × 128 tiles."""
    rng = np.random.default_rng(0)
    level = trinav.Level.from_array(np.kron(rng.random((32, 32)) < 0.2, np.ones((4, 4), bool)), TILE)
    mesh = trinav.NavMesh(level, RADIUS)
    crates = [(*mesh.random_point(rng), 8, 8) for _ in range(obstacles)]
    trips = [(mesh.random_point(rng), mesh.random_point(rng)) for _ in range(agents)]

    def make() -> trinav.World:
        world = trinav.World(level, radii=[RADIUS])
        for crate in crates:
            world.add_obstacle(crate)
        for start, goal in trips:
            world.add_agent(start, RADIUS).go_to(goal)
        return world

    world = make()
    for _ in range(60):
        world.update(DT)
    state = world.save()
    jobs = [world.save, lambda: trinav.World.load(level, state), make, lambda: copy.deepcopy(world)]
    return [agents, obstacles, *[seconds(job, 5) * 1e3 for job in jobs], len(json.dumps(state)) / 1e3]


if __name__ == "__main__":
    print_table(
        ["Agents", "Obstacles", "Save, ms", "Load, ms", "Make, ms", "deepcopy, ms", "JSON, kB"],
        (row(*size) for size in [(10, 0), (1000, 0), (1000, 200)]),
    )
