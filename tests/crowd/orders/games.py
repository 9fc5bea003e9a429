"""A game on tiles of 16 px, in which one way of moving is the default."""

import json
import math

import trinav

DT = 1 / 30


def at(x, y):
    return (16.0 * x + 8, 16.0 * y + 8)


class Game:
    """With no rows, the map is a meadow of 50 by 30."""

    def __init__(self, options, *rows, **features):
        blocked = [[mark == "#" for mark in row] for row in rows or ["." * 50] * 30]
        self.world = trinav.World(trinav.Level.from_array(blocked, 16, **features), budget_steps=20_000)
        self.options = options
        self.trails = {}

    def add(self, x, y, **options):
        return self.world.add_agent(at(x, y), **self.options | options)

    def play(self, seconds, agent=None, each_frame=None):
        """Gives the kinds of the events, of one agent or of all. `trails` has where each went meanwhile."""
        kinds, self.trails = [], {each: [each.position] for each in self.world.agents}
        for _ in range(round(seconds / DT)):
            if each_frame:
                each_frame()
            kinds += [event.kind for event in self.world.update(DT) if agent in (None, event.agent)]
            for each, trail in self.trails.items():
                trail.append(each.position)
        return kinds

    def walked(self, agent):
        trail = self.trails[agent]
        return sum(map(math.dist, trail, trail[1:]))

    def closest(self, a, b):
        return min(map(math.dist, self.trails[a], self.trails[b]))

    def reload(self, *agents):
        """Goes on in a world that is loaded from a save. Gives the same agents there."""
        self.world = trinav.World.load(
            self.world.level, json.loads(json.dumps(self.world.save(), allow_nan=False))
        )
        return [self.world.find(agent.id) for agent in agents]
