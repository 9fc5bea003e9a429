"""A grid takes up every kind of edit, late and together."""

import itertools
import math

import numpy as np
import pytest
import shapely

import trinav

from .orientations import ORIENTATIONS, load
from .reference import Reference, finish, pick, random_level, random_shape

FILTERS = [{}, {"opens": {"red"}}, {"terrain": {"water": 2, "mud": None}, "opens": True, "links": False}]


class Editor:
    """Edits a world at random, and knows by itself what the world then is."""

    def __init__(self, rng, level):
        self.rng, self.world = rng, trinav.World(level)
        self.things, self.links = [], []
        self.unit = np.array(level.size) / 24
        self.doors = {name: self.world.add_door(self.shape(), name) for name in ("red", "blue")}
        for name in ("mud", "water"):
            self.world.add_terrain(self.shape(), 1, name).remove()

    def shape(self):
        if self.rng.random() < 0.4:
            grid = self.world.grid()
            return shapely.Polygon(grid.corners(self.rng.integers(0, grid.open.shape[::-1])))
        return shapely.transform(random_shape(self.rng), lambda points: points * self.unit)

    def edit(self):
        rng, world, kind = self.rng, self.world, self.rng.integers(10)
        if kind < 2:
            self.things.append(world.add_obstacle(self.shape()))
        elif kind < 4:
            name, cost = pick(
                rng, [("mud", 3), ("mud", rng.uniform(1, 5)), ("road", 0.4), ("water", None)], 1
            )[0]
            self.things.append(world.add_terrain(self.shape(), cost, name))
        elif kind == 4:
            world.add_floor(self.shape())
        elif kind == 5:
            a, b = rng.uniform(0, 24, (2, 2)) * self.unit
            self.links.append(world.add_link(a, b, rng.choice([0, 2, 30]), rng.random() < 0.5))
        elif kind == 6 and self.links:
            link = self.links[rng.integers(len(self.links))]
            link.enabled = not link.enabled
            if rng.random() < 0.3:
                link.remove()
                self.links.remove(link)
        elif kind == 7:
            door = self.doors[rng.choice(["red", "blue"])]
            door.close() if door.is_open else door.open()
        elif self.things and kind == 8:
            self.things.pop(rng.integers(len(self.things))).remove()
        elif self.things:
            self.things[rng.integers(len(self.things))].move_to(self.shape())

    def fresh_level(self, opens=(), **_):
        """A level that has for its own all that the edits have made."""
        world = self.world
        doors = [
            door for name, door in self.doors.items() if not (door.is_open or opens is True or name in opens)
        ]
        floor = shapely.union_all([world.level.walkable, *world.floors])
        floor -= shapely.union_all([each.shape for each in (*world.obstacles, *doors)])
        terrain = [
            trinav.Terrain(patch.shape, *world._zone.scene.kinds[patch.kind - 3][::-1])
            for patch in world._zone.scene.terrain
        ]
        terrain[:0] = [trinav.Terrain((-1e3, -1e3, 1, 1), 1, name) for name in ("mud", "water")]
        links = [trinav.Link(each.a, each.b, each.cost, each.two_way) for each in self.links if each.enabled]
        level = trinav.Level(
            floor, bounds=world.level.bounds, tile_size=world.level.tile_size, terrain=terrain, links=links
        )
        level._tiling = world.level._tiling
        return level


@pytest.mark.parametrize("seed", range(27))
def test_after_edits_of_every_kind_a_grid_equals_a_new_one(tmp_path, seed):
    rng = np.random.default_rng(seed)
    name = list(ORIENTATIONS)[seed % 9]
    is_tiled = seed % 27 < 18
    level = load(tmp_path, name, rng.random((13, 14)) < 0.2) if is_tiled else random_level(rng)
    editor = Editor(rng, level)
    size = None if is_tiled else 1
    grid = editor.world.grid(rng.choice([0, 0.3, 0.8]) * (12 if is_tiled else 1), size, seed % 4 > 0)
    for _ in range(2):
        for _ in range(20):
            editor.edit()
            if rng.random() < 0.5:
                grid.find_path(*rng.uniform(0, 24, (2, 2)) * editor.unit, **FILTERS[rng.integers(3)])
        for options in FILTERS:
            fresh_level = editor.fresh_level(**options)
            fresh = trinav.Grid(fresh_level, size, grid.radius, grid.diagonal)
            same = {key: value for key, value in options.items() if key != "opens"}
            if not options and not editor.world.terrain:
                assert (grid.open == Reference(grid, fresh_level.walkable).open).all()
            for ends in rng.uniform(0, 24, (8, 2, 2)) * editor.unit:
                assert grid.reachable(ends[0], math.inf, **options) == pytest.approx(
                    fresh.reachable(ends[0], math.inf, **same), abs=1e-3
                )
                path, other = (
                    grid.find_path(*ends, **options),
                    fresh.find_path(*ends, method="dijkstra", **same),
                )
                assert (path is None) == (other is None)
                assert path is None or path.cost == pytest.approx(other.cost, rel=0.2)
                centres = [
                    grid.nearest(end, **{k: v for k, v in options.items() if k != "links"}) for end in ends
                ]
                if None not in centres and (other := fresh.find_path(*centres, method="dijkstra", **same)):
                    assert grid.find_path(*centres, **options).cost == pytest.approx(other.cost, abs=1e-3)


@pytest.mark.parametrize("name", ORIENTATIONS)
def test_digging_tile_by_tile_leaves_no_seam(tmp_path, name):
    blocked = np.ones((9, 9), bool)
    blocked[4, 4] = False
    world = trinav.World(load(tmp_path, name, blocked, scale=0.7))
    grid = world.grid()
    for y, x in np.random.default_rng(0).permutation(np.argwhere(blocked)):
        world.add_floor(grid.corners((x, y)))
        blocked[y, x] = False
        assert (grid.open == ~blocked).all()
    assert len(grid.find_path(grid.center((2, 2)), grid.center((6, 7)), smooth=True)) == 2


def test_a_closed_door_is_a_wall_to_those_without_its_key():
    world = trinav.World(trinav.Level.from_array(np.zeros((1, 9))))
    grid, ends = world.grid(), ((0.5, 0.5), (8.5, 0.5))
    assert grid.find_path(*ends, opens=True).length == 8
    world.add_door((2, 0, 1, 1), "red")
    blue = world.add_door((5, 0, 1, 1), "blue")
    lengths = [
        grid.find_path(*ends, opens=keys, partial=True).length for keys in ((), {"blue"}, {"red"}, True)
    ]
    assert lengths == [1, 1, 4, 8]
    blue.remove()
    assert grid.find_path(*ends, opens={"red"}).length == 8


def test_a_grid_that_nobody_uses_does_no_work_and_catches_up_later():
    world = trinav.World(trinav.Level.from_array(np.zeros((8, 8))))
    grid, crate = world.grid(), world.add_obstacle((0, 0, 1, 1))
    for move in range(1500):
        crate.move_to((move % 7, 3, 1, 1))
    assert grid._context.usual.filtered.walls.count == 4
    assert np.argwhere(~grid.open).tolist() == [[3, 1499 % 7]]


@pytest.mark.parametrize("shape", [(20, 20, 2, 2), [(2, 2), (38, 38)]])
def test_an_edit_costs_the_same_on_a_large_map(shape):
    def steps(side):
        world = trinav.World(trinav.Level.from_array(np.zeros((side, side))))
        grid = world.grid()
        world.add_obstacle(shape)
        return grid.search((1.5, 5.5), (1.5, 6.5)).advance(10**9)

    assert steps(600 if trinav.COMPILED else 130) == steps(100) < 1000


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("method", ["jump", "astar", "dijkstra"])
def test_a_search_ends_within_its_budget_while_obstacles_move_on_its_route(method, smooth):
    rng = np.random.default_rng(1)
    blocked = rng.random((40, 60)) < 0.1
    blocked[:, :2] = blocked[:, -2:] = False
    world = trinav.World(trinav.Level.from_array(blocked))
    grid, ends = world.grid(), ((0.5, 20.5), (59.5, 20.5))
    route = grid.find_path(*ends, method=method).cells[4:-4]
    carts = [world.add_obstacle((0, 0, 1, 1)) for _ in range(2)]
    search = grid.search(*ends, method=method, smooth=smooth)
    for frame in range(400):
        for number, cart in enumerate(carts):
            cart.move_to((*route[(frame + 20 * number) % len(route)], 1, 1))
        grid.contains((0, 0))
        assert search.advance(40 if method == "jump" else 150) < 400
        if search.done:
            break
    assert search.restarts == 2
    assert search.path.cost < 1.25 * grid.find_path(*ends).cost
    floor = world.level.walkable - shapely.union_all([cart.shape for cart in carts])
    assert floor.covers(shapely.LineString(search.path.points))


@pytest.mark.parametrize("seed", range(12))
def test_a_search_that_carries_on_through_any_edits_gives_a_path_that_holds(seed):
    rng = np.random.default_rng(seed)
    editor = Editor(rng, random_level(rng))
    grid = editor.world.grid(0, 1)
    for ends in rng.uniform(0, 24, (5, 2, 2)):
        search = grid.search(*ends, partial=True, method=["jump", "dijkstra"][seed % 2], smooth=seed % 3 == 0)
        for _ in range(8):
            if not search.done:
                editor.edit()
                search.advance(12)
        path, now = finish(search, 30), grid.find_path(*ends, partial=True)
        assert (path is None) == (now is None)
        if path is not None:
            assert (path.complete, path.points[-1]) == (now.complete, now.points[-1])
            assert all(link.enabled for link in path.links.values())
            assert all(grid.contains(grid.center(cell)) for cell in path.cells)
            jumps = [b not in grid.neighbors(a) for a, b in itertools.pairwise(path.cells)]
            assert sum(jumps) <= len(path.links)
