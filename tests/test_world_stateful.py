"""Does anything to a World in any order, and checks what must always hold."""

import math

import numpy as np
import shapely
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, initialize, invariant, rule

import trinav

WALLS = [(95, 0, 10, 60), (95, 90, 10, 60), [(30, 100), (60, 90), (50, 130)], (150, 40, 1, 70)]
points = st.tuples(st.integers(-20, 220), st.integers(-20, 170))
offsets = st.tuples(st.floats(-300, 300), st.floats(-300, 300))
rects = st.tuples(st.integers(-10, 200), st.integers(-10, 150), st.integers(1, 50), st.integers(1, 50))
OPTIONS = {
    "radius": st.sampled_from([0, 2.5, 5.5, 6]),
    "speed": st.sampled_from([0, 40, 120, 5000]),
    "method": st.sampled_from(["exact", "funnel", "centroid", "grid"]),
    "avoidance": st.booleans(),
    "pinned": st.booleans(),
    "links": st.booleans(),
    "wait_at_links": st.booleans(),
    "terrain": st.sampled_from([None, {"mud": None}, {"mud": 0.5}]),
    "acceleration": st.sampled_from([None, 300]),
    "turn_rate": st.sampled_from([None, 360]),
}
changes = st.one_of([st.tuples(st.just(name), values) for name, values in OPTIONS.items()])


class WorldMachine(RuleBasedStateMachine):
    agents = Bundle("agents")
    obstacles = Bundle("obstacles")

    @initialize(budget=st.sampled_from([30, 100_000]), plain=st.booleans())
    def begin(self, budget, plain):
        self.link = trinav.Link((20, 20), (180, 130), cost=10)
        mud = trinav.Terrain((110, 20, 30, 60), 1 if plain else 4, "mud")
        level = trinav.Level.from_polygons((0, 0, 200, 150), WALLS, [mud], [] if plain else [self.link])
        self.world = trinav.World(level, budget_steps=budget)
        self.present = []
        self.owed = {}  # for each agent under `go_to`, the events that it may still report

    @rule(target=agents, point=points, goal=points, options=st.fixed_dictionaries({}, optional=OPTIONS))
    def add_agent(self, point, goal, options):
        self.present.append(self.world.add_agent(point, cell_size=10, **options))
        self.go_to(self.present[-1], goal, 0)
        return self.present[-1]

    @rule(agent=agents, goal=points, within=st.sampled_from([0, 0, 25]))
    def go_to(self, agent, goal, within):
        if not agent.removed:
            agent.go_to(goal, within)
            self.owed[agent] = {"arrived", "unreachable", "stuck"}

    @rule(agent=agents, target_agent=agents)
    def follow(self, agent, target_agent):
        if not agent.removed and agent is not target_agent:
            agent.follow(target_agent)
            self.owed.pop(agent, None)

    @rule(agent=agents, order=st.sampled_from(["push", "steer"]), offset=offsets)
    def shove(self, agent, order, offset):
        if not agent.removed:
            getattr(agent, order)(offset)

    @rule(agent=agents, point=points)
    def teleport(self, agent, point):
        if not agent.removed:
            agent.position = point

    @rule(agent=agents, order=st.sampled_from(["stop", "cross", "remove"]))
    def command(self, agent, order):
        getattr(agent, order)()
        if order != "cross":
            self.owed[agent] = set()

    @rule(agent=agents, change=changes)
    def change(self, agent, change):
        setattr(agent, *change)

    @rule(target=obstacles, rect=rects)
    def add_obstacle(self, rect):
        return self.world.add_obstacle(rect)

    @rule(obstacle=obstacles, rect=st.none() | rects)
    def move_or_remove(self, obstacle, rect):
        obstacle.remove() if rect is None or obstacle.removed else obstacle.move_to(rect)

    @rule(rect=rects)
    def add_floor(self, rect):
        self.world.add_floor(rect)

    @rule()
    def switch_link(self):
        self.link.enabled = not self.link.enabled

    @rule(dt=st.sampled_from([0, 1e-300, 1 / 240, 1 / 60, 0.1]), frames=st.sampled_from([1, 10]))
    def update(self, dt, frames):
        world = self.world
        floor = shapely.union_all([world.level.walkable, *world.floors])
        floor = floor.difference(shapely.union_all([each.shape for each in world.obstacles]))
        for _ in range(frames):
            for event in world.update(dt):
                assert not event.agent.removed
                if event.kind != "link" and event.agent in self.owed:
                    self.owed[event.agent].remove(event.kind)
                if event.kind == "arrived" and event.agent in self.owed:
                    self.owed[event.agent].clear()
            for agent in world.agents:
                if agent.state != "crossing":
                    centre = shapely.Point(agent.position)
                    assert floor.distance(centre) < 1e-3
                    assert floor.boundary.distance(centre) > 0.998 * agent.radius - 1e-3

    @invariant()
    def all_is_finite_and_in_order(self):
        agents = self.world.agents
        assert agents == tuple(agent for agent in self.present if not agent.removed)
        assert self.world.positions.tolist() == [list(agent.position) for agent in agents]
        assert np.isfinite(self.world.velocities).all()
        assert all(math.isfinite(agent.remaining + agent.heading) for agent in agents)
        assert self.world.scheduler.pending <= len(agents)

    def teardown(self):
        """Left alone, and with nobody in the way, every walk comes to an end."""
        if not hasattr(self, "world"):
            return
        self.world.scheduler.budget_steps = 100_000
        walkers = [agent for agent in self.world.agents if agent in self.owed]
        for agent in self.world.agents:
            agent.avoidance, agent.speed, agent.wait_at_links = False, 300, False
            agent.cross()
        for _ in range(15):
            self.update(0.1, 10)
            if all(agent.state in ("idle", "steered") for agent in walkers):
                return
        raise AssertionError(f"still under way: {walkers}")


TestWorld = WorldMachine.TestCase
TestWorld.settings = settings(max_examples=60 if trinav.COMPILED else 6, stateful_step_count=40)
