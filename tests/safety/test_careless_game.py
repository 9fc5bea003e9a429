"""Does anything to a World in any order, spoils whatever it is given, and checks what must always hold.

TRINAV_GAMES sets how many games are played.
"""

import contextlib
import json
import math
import os

import numpy as np
import pytest
import shapely
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, initialize, invariant, multiple, rule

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
    "team": st.sampled_from([None, "red"]),
    "layer": st.sampled_from([0, 0, 1]),
    "mass": st.sampled_from([1e-6, 1, 50]),
    "opens": st.sampled_from([(), True]),
    "turn_rate": st.sampled_from([None, 360]),
}
changes = st.one_of([st.tuples(st.just(name), values) for name, values in OPTIONS.items()])


def spoil(thing, depth=2):
    """Empties or overwrites a value, and tries to set each of its fields."""
    if isinstance(thing, trinav.Agent | trinav.Link) or thing is None:
        return
    if isinstance(thing, list | tuple) and depth:
        for item in thing[:3]:
            spoil(item, depth - 1)
    if isinstance(thing, list | dict):
        thing.clear()
    elif isinstance(thing, np.ndarray):
        with contextlib.suppress(ValueError):
            thing.fill(1)
    elif type(thing).__module__.startswith("trinav") and depth:
        for name in dir(thing):
            with contextlib.suppress(AttributeError, ValueError):  # a read-only field, or a lost corridor
                if not name.startswith("_") and not callable(value := getattr(thing, name)):
                    spoil(value, depth - 1)
                    setattr(thing, name, None)
        repr(thing)


class GameError(Exception):
    pass


@contextlib.contextmanager
def unless_there_is_no_room():
    try:
        yield
    except ValueError as error:
        if "no place where" not in str(error):
            raise


class WorldMachine(RuleBasedStateMachine):
    agents = Bundle("agents")
    obstacles = Bundle("obstacles")

    @initialize(budget=st.sampled_from([30, 100_000]), plain=st.booleans())
    def begin(self, budget, plain):
        self.link = trinav.Link((20, 20), (180, 130), cost=10)
        mud = trinav.Terrain((110, 20, 30, 60), 1 if plain else 4, "mud")
        level = trinav.Level.from_polygons((0, 0, 200, 150), WALLS, [mud], [] if plain else [self.link])
        self.world = trinav.World(level, budget_steps=budget)
        self.door = self.world.add_door((95, 60, 10, 30))
        self.door.open()
        self.present, self.groups = [], 0
        self.requests, self.heard, self.events_are_late = [], [], False
        self.owed = {}  # for each agent under `go_to`, the events that it may still report

    @rule(target=agents, point=points, goal=points, options=st.fixed_dictionaries({}, optional=OPTIONS))
    def add_agent(self, point, goal, options):
        try:
            self.present.append(self.world.add_agent(point, cell_size=10, **options))
        except ValueError:
            assert (
                self.world.navmesh(options.get("radius", 6)).nearest(
                    point, terrain=options.get("terrain"), opens=options.get("opens", ())
                )
                is None
            )
            return multiple()
        self.go_to(self.present[-1], goal, 0)
        return self.present[-1]

    @rule(agent=agents, goal=points | rects | obstacles, within=st.sampled_from([0, 0, 25]))
    def go_to(self, agent, goal, within):
        if not agent.removed:
            agent.go_to(goal, within)
            self.owed[agent] = {"arrived", "unreachable", "stuck"}

    @rule(agent=agents, target_agent=agents)
    def follow(self, agent, target_agent):
        if not agent.removed and agent is not target_agent:
            agent.follow(target_agent)
            self.owed.pop(agent, None)

    @rule(
        agent=agents,
        other=agents,
        point=points,
        distance=st.sampled_from([0, 1, 40, 1e6]),
        which=st.integers(0, 5),
    )
    def give_another_order(self, agent, other, point, distance, which):
        if not agent.removed and agent is not other:
            [
                lambda: agent.go_to(point, queue=True),
                lambda: agent.patrol([point, other.position], distance / 40),
                lambda: agent.wander(point, distance, 0),
                lambda: agent.flee(point, distance),
                lambda: agent.flee(other, distance),
                lambda: agent.follow(other, 2 * distance, keep_away=distance, in_sight=True),
            ][which]()
            self.owed.pop(agent, None)

    @rule(
        goal=points | rects, formation=st.sampled_from(["keep", "line", "box", "loose"]), queue=st.booleans()
    )
    def move_group(self, goal, formation, queue):
        self.groups += 1
        self.world.move_group(self.world.agents, goal, formation, queue)
        for agent in self.world.agents:
            self.owed.pop(agent, None)

    @rule(agent=agents, order=st.sampled_from(["push", "steer"]), offset=offsets)
    def shove(self, agent, order, offset):
        if not agent.removed:
            getattr(agent, order)(offset)

    @rule(agent=agents, point=points)
    def teleport(self, agent, point):
        if not agent.removed:
            with unless_there_is_no_room():
                agent.position = point

    @rule(agent=agents, order=st.sampled_from(["stop", "cross", "remove"]))
    def command(self, agent, order):
        getattr(agent, order)()
        if order != "cross":
            self.owed[agent] = set()

    @rule(agent=agents, change=changes)
    def change(self, agent, change):
        with unless_there_is_no_room():
            setattr(agent, *change)

    @rule(agent=agents)
    def read(self, agent):
        world = self.world
        for thing in agent.path, agent.waypoints, agent.queue, world.agents_near(agent.position, 50):
            spoil(thing)
        for thing in world.positions, world.radii, world.navmesh().triangles, world.grid(0, 10).open:
            spoil(thing)

    @rule(
        start=points, goal=points, radius=OPTIONS["radius"], terrain=OPTIONS["terrain"], partial=st.booleans()
    )
    def query(self, start, goal, radius, terrain, partial):
        for finder in self.world.navmesh(radius), self.world.grid(radius, 10):
            path = finder.find_path(start, goal, partial, terrain=terrain)
            before = path and (path[0], path[-1], path.cost)
            search = finder.search(start, goal, partial, terrain=terrain, record=True)
            while not search.done:
                search.advance(50)
                spoil(search.explored())
            spoil(search)
            spoil(path)
            again = finder.find_path(start, goal, partial, terrain=terrain)
            # Of two paths that cost the same, a grid may give either.
            assert (again and (again[0], again[-1], pytest.approx(again.cost))) == before
        spoil(self.world.navmesh(radius).find_paths([start, goal], goal, partial))

    @rule(start=points, goal=points, on_grid=st.booleans(), fails=st.booleans(), twins=st.integers(1, 2))
    def request(self, start, goal, on_grid, fails, twins):
        def on_done(request):
            self.heard.append(request)
            spoil(request)
            if fails:
                raise GameError

        finder = self.world.grid(0, 10) if on_grid else self.world.navmesh()
        for _ in range(twins):
            self.requests.append(self.world.scheduler.request(finder, start, goal, on_done=on_done))
            spoil(self.requests[-1])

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
    def toggle_door(self):
        self.door.toggle()

    @rule(rect=rects, cost=st.sampled_from([0.5, 3]))
    def add_terrain(self, rect, cost):
        self.world.add_terrain(rect, cost)

    @rule(walls=st.sampled_from([WALLS, WALLS[:2], [*WALLS, (40, 30, 30, 30)]]))
    def replace_level(self, walls):
        old = self.world.level
        self.world.replace_level(trinav.Level.from_polygons((0, 0, 200, 150), walls, old.terrain, old.links))

    @rule()
    def save_and_load(self):
        state = self.world.save()
        text = json.dumps(state, allow_nan=False)
        spoil(list(state.values()))
        other = trinav.World.load(self.world.level, json.loads(text))
        assert [agent.id for agent in other.agents] == [agent.id for agent in self.world.agents]
        for _ in range(3):
            other.update(1 / 30)
        assert np.isfinite(other.positions).all()

    @rule()
    def switch_link(self):
        self.link.enabled = not self.link.enabled

    @rule(dt=st.sampled_from([0, 1e-300, 1 / 240, 1 / 60, 0.1]), frames=st.sampled_from([1, 10]))
    def update(self, dt, frames):
        world = self.world
        floor = shapely.union_all([world.level.walkable, *world.floors])
        floor = floor.difference(shapely.union_all([each.shape for each in world.obstacles]))
        for _ in range(frames):
            try:
                events = world.update(dt)
            except GameError:
                self.events_are_late = True
                continue
            if self.events_are_late:  # they may be of orders that have been replaced since
                events, self.events_are_late = [], False
            for event in events:
                assert not event.agent.removed
                if event.kind not in ("link", "door") and event.agent in self.owed:
                    self.owed[event.agent].remove(event.kind)
                if event.kind == "arrived" and event.agent in self.owed:
                    self.owed[event.agent].clear()
            for agent in world.agents:
                has_room = world.navmesh(agent.radius).nearest(
                    agent.position, terrain=agent.terrain, opens=agent.opens
                )
                centre = shapely.Point(agent.position)
                if agent.state != "crossing" and has_room:
                    assert floor.distance(centre) < 1e-3
                    assert floor.boundary.distance(centre) > 0.998 * agent.radius - 1e-3

    @invariant()
    def all_is_finite_and_in_order(self):
        agents = self.world.agents
        assert agents == tuple(agent for agent in self.present if not agent.removed)
        assert self.world.positions.tolist() == [list(agent.position) for agent in agents]
        assert np.isfinite(self.world.velocities).all()
        assert all(math.isfinite(agent.remaining + agent.heading) and agent.facing(8) for agent in agents)
        assert self.world.scheduler.pending <= len(agents) + len(self.requests) + self.groups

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
            is_over = all(agent.state in ("idle", "steered") for agent in walkers)
            if is_over and len(self.heard) >= len(self.requests):
                assert sorted(map(id, self.heard)) == sorted(map(id, self.requests))
                return
        raise AssertionError(f"still under way: {walkers}")


TestWorld = WorldMachine.TestCase
TestWorld.settings = settings(
    max_examples=int(os.environ.get("TRINAV_GAMES", 60 if trinav.COMPILED else 6)), stateful_step_count=40
)
