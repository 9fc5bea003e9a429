"""Routes across maps, against the same maps laid side by side in one level."""

import itertools
import math
import random

import numpy as np
import pytest
import shapely

import trinav

from .scenes import at, bridge, level, street

SIDE, STRIDE = 12, 16 * 16


class Twins:
    """An atlas, and one world in which map `n` lies `n * STRIDE` to the right."""

    def __init__(self, rng, count):
        self.rng, self.count = rng, count
        self.blocked = [
            np.array([[rng.random() < 0.2 for _ in range(SIDE)] for _ in range(SIDE)]) for _ in range(count)
        ]
        wide = np.hstack([np.pad(each, ((0, 0), (0, 4)), constant_values=True) for each in self.blocked])
        self.world = trinav.World(trinav.Level.from_array(wide, 16))
        self.atlas = trinav.Atlas(
            {str(n): trinav.Level.from_array(each, 16) for n, each in enumerate(self.blocked)}
        )
        self.links, self.things = [], []
        for _ in range(2 * count):
            self.add_link()

    def place(self):
        n = self.rng.randrange(self.count)
        y, x = self.rng.choice(np.argwhere(~self.blocked[n]).tolist())
        return (str(n), at(x, y)), at(x + 16 * n, y)

    def add_link(self):
        (a, flat_a), (b, flat_b), options = (
            self.place(),
            self.place(),
            (self.rng.choice([0, 50]), self.rng.random() < 0.7),
        )
        self.links.append(
            (self.atlas.add_link(a, b, *options), self.world.add_link(flat_a, flat_b, *options))
        )

    def edit(self):
        rng, ((name, (x, y)), (flat_x, _)) = self.rng, self.place()
        size = min(48, SIDE * 16 + 8 - x), 16
        both = (self.atlas[name], (x - 8, y - 8, *size)), (self.world, (flat_x - 8, y - 8, *size))
        match rng.randrange(7):
            case 0:
                self.things.append([world.add_obstacle(shape) for world, shape in both])
            case 1:
                door = f"door {len(self.world.doors)} {rng.random()}"
                self.things.append([world.add_door(shape, door) for world, shape in both])
            case 2:
                self.things.append([world.add_terrain(shape, 4, "mud") for world, shape in both])
            case 3:
                self.add_link()
            case 4:
                is_on = rng.random() < 0.3
                for link in rng.choice(self.links):
                    link.enabled = is_on
            case _ if self.things:
                for thing in self.things.pop(rng.randrange(len(self.things))):
                    thing.remove()


@pytest.mark.parametrize("seed", [0, *[pytest.param(seed, marks=pytest.mark.heavy) for seed in range(1, 20)]])
def test_routes_cost_what_paths_do_with_the_maps_side_by_side(seed):
    rng = random.Random(seed)
    twins, found = Twins(rng, rng.randint(2, 6)), 0
    for _ in range(40):
        twins.edit()
        (start, flat_start), (goal, flat_goal) = twins.place(), twins.place()
        options = {"radius": rng.choice([0, 6]), "opens": rng.random() < 0.3}
        if twins.world.terrain and rng.random() < 0.5:
            options["terrain"] = {"mud": rng.choice([0.5, None])}
        route = twins.atlas.find_route(start, goal, **options)
        path = twins.world.find_path(flat_start, flat_goal, **options)
        assert (route is None) == (path is None)
        if route is not None:
            found += 1
            assert route.cost == pytest.approx(path.cost, rel=0.02 if twins.world.terrain else 1e-6, abs=1e-3)
            assert (route.legs[0][0], route.legs[-1][0]) == (start[0], goal[0])
    assert found > 5


def test_a_route_leaves_a_map_and_comes_back_where_that_is_shorter():
    atlas = trinav.Atlas({"town": level(*["......#....."] * 8), "cellar": level()})
    atlas.add_link(("town", at(5, 1)), ("cellar", at(1, 1)), cost=10)
    atlas.add_link(("cellar", at(4, 1)), ("town", at(7, 1)), two_way=False)
    route = atlas.find_route(("town", at(1, 1)), ("town", at(9, 1)))
    assert [(name, path.length) for name, path in route.legs] == [("town", 64), ("cellar", 48), ("town", 32)]
    assert (route.cost, route.length) == (154, 144)
    assert atlas.find_route(("town", at(9, 1)), ("town", at(1, 1))) is None
    assert atlas.find_route(("town", at(1, 1)), ("town", at(9, 1)), links=False) is None


def test_a_route_builds_no_mesh_for_a_map_that_lies_off_its_way():
    atlas = street(6)
    assert len(atlas.find_route(("2", at(1, 1)), ("3", at(2, 2)), 6).legs) == 2
    assert [name for name in atlas if atlas._maps.zones[name].pathfinders.meshes()] == ["2", "3"]


def test_an_exit_in_a_wall_is_reached_unless_a_door_is_shut_on_it():
    atlas = trinav.Atlas({"hut": level("####", "#..#", "#..#", "####"), "yard": level()})
    atlas.add_link(("hut", at(2, 0)), ("yard", at(3, 3)))
    ends = ("hut", at(2, 2)), ("yard", at(3, 3))
    assert atlas.find_route(*ends, 6).cost == pytest.approx(18, abs=0.01)
    door = atlas["hut"].add_door((32, 0, 16, 16), "front")
    assert atlas.find_route(*ends, 6) is None
    assert atlas.find_route(*ends, 6, opens=["front"]) is not None
    door.open()
    assert atlas.find_route(*ends, 6) is not None


def test_routes_follow_maps_that_are_added_replaced_and_removed():
    atlas, ends = street(3), (("0", at(1, 4)), ("2", at(10, 4)))
    assert atlas.find_route(*ends).cost == 160 + 176 + 160
    atlas["1"].replace_level(level(*["......#....."] * 8))
    assert atlas.find_route(*ends) is None
    atlas.remove("1")
    assert (list(atlas), atlas.links, atlas.find_route(*ends)) == (["0", "2"], (), None)
    atlas.add("tunnel", level())
    atlas.add_link(("0", at(1, 4)), ("tunnel", at(0, 0)))
    atlas.add_link(("tunnel", at(1, 0)), ("2", at(10, 4)))
    assert atlas.find_route(*ends).cost == 16


@pytest.mark.parametrize("radius", [0, 6, 14])
def test_paths_over_ramps_are_within_a_hundredth_of_the_shortest(radius):
    atlas, rng = bridge(), random.Random(radius)
    # A way over the deck is a way in this one level, in which the deck is floor and the road is not.
    floor = shapely.union_all(
        [shapely.box(0, 0, 224, 480), shapely.box(416, 0, 640, 480), shapely.box(160, 176, 480, 304)]
    )
    flat = trinav.NavMesh(trinav.Level(floor), radius)
    for _ in range(12):
        start, goal = (
            (rng.uniform(20, 100), rng.uniform(150, 330)),
            (rng.uniform(540, 620), rng.uniform(150, 330)),
        )
        route = atlas.find_route(("ground", start), ("ground", goal), radius)
        assert [name for name, _ in route.legs] == ["ground", "deck", "ground"]
        assert -1e-6 <= route.cost / flat.find_path(start, goal).cost - 1 < 0.01
        assert all(math.dist(a[-1], b[0]) < 0.01 for (_, a), (_, b) in itertools.pairwise(route.legs))


def test_bad_input_is_refused_and_changes_nothing():
    atlas, lone = street(2), trinav.World(level())
    agent = atlas["0"].add_agent(at(1, 1))
    for call, error, cause in [
        (lambda: atlas["inn"], KeyError, "no map 'inn'; its maps are: 0, 1"),
        (lambda: atlas.add("0", level()), ValueError, "already"),
        (lambda: atlas.add_link(("0", at(1, 1)), ("inn", at(1, 1))), ValueError, "no map 'inn'"),
        (lambda: atlas.add_link(at(1, 1), ("1", at(1, 1))), TypeError, "a map's name and a point"),
        (lambda: atlas.add_ramp("0", "1", (900, 0, 9, 9)), ValueError, "both '0' and '1' have floor"),
        (lambda: atlas.find_route(("0", at(1, 1)), ("1", at(1, 1)), opens=["gate"]), ValueError, "no door"),
        (lambda: agent.go_to(("inn", at(1, 1))), ValueError, "no map 'inn'"),
        (lambda: agent.patrol([at(1, 1), ("inn", at(1, 1))]), ValueError, "no map 'inn'"),
        (lambda: setattr(agent, "place", ("inn", at(1, 1))), ValueError, "no map 'inn'"),
        (lambda: lone.add_agent(at(1, 1)).go_to(("0", at(1, 1))), ValueError, "in no atlas"),
        (lambda: setattr(lone.add_agent(at(1, 1)), "place", ("0", at(1, 1))), AttributeError, "its position"),
        (lambda: atlas["0"].update(0.1), ValueError, "atlas.update"),
        (lambda: atlas["0"].save(), ValueError, "atlas.save"),
        (lambda: trinav.Atlas([level()]), TypeError, "map names to levels"),
        (lambda: trinav.Atlas.load({"0": level()}, atlas.save()), ValueError, "map '1', which is not among"),
        (lambda: trinav.Atlas.load(atlas, lone.save()), ValueError, "World.load"),
        (lambda: trinav.World.load(level(), atlas.save()), ValueError, "Atlas.load"),
    ]:
        with pytest.raises(error, match=cause):
            call()
    assert (len(atlas), len(atlas.links), agent.order, agent.place) == (2, 1, None, ("0", at(1, 1)))
