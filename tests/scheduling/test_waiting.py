"""Requests that wait are served at nearly the usual rate, and rightly, while edits keep coming."""

import itertools
import random

import numpy as np
import pytest
import shapely

from trinav import Level, Terrain, World

SIDE = 64


def blobs(rng, share):
    noise = rng.normal(size=(SIDE, SIDE))
    for axis in (0, 1) * 6:
        noise = noise + np.roll(noise, 1, axis)
    return noise > np.quantile(noise, 1 - share)


def country(seed=1):
    """A world with lakes, woods and roads, and the tile centres that are joined to its middle."""
    rng = np.random.default_rng(seed)
    blocked = blobs(rng, 0.2)
    terrain = [
        Terrain(Level.from_array(~blobs(rng, share), 16).walkable, cost)
        for cost, share in ((2, 0.3), (5, 0.1), (0.5, 0.07))
    ]
    world = World(Level.from_array(blocked, 16, terrain=terrain), radii=[0], budget_steps=4000)
    land = max(shapely.get_parts(world.level.walkable), key=lambda part: part.area)
    places = [(x, y) for x in range(8, 16 * SIDE, 16) for y in range(8, 16 * SIDE, 16)]
    places = [place for place in places if shapely.contains_xy(land, *place)]
    random.Random(seed).shuffle(places)
    return world, places


def stream(world, kind, places):
    """Makes three things, and gives a function that changes each of them for a frame."""
    boxes = [(x + 1, y + 1, 6, 6) for x, y in places[-3:]]
    things = [
        {
            "obstacle": world.add_obstacle,
            "terrain": world.add_terrain,
            "door": world.add_door,
            "link": lambda box: world.add_link(box[:2], (box[0] + 32, box[1]), 20),
            "floor": world.add_floor,
        }[kind](box)
        for box in boxes
    ]

    def edit(frame):
        for thing, (x, y, width, height) in zip(things, boxes, strict=True):
            if kind == "door":
                thing.toggle()
            elif kind == "link":
                thing.enabled = not thing.enabled
            elif kind == "floor":
                world.add_floor((x + frame, y, width, height))
            else:
                thing.move_to((x + frame, y, width, height))

    return edit


def serve(world, requests, edit, check=lambda request: None):
    """Gives the number of updates that it takes."""
    for frame in range(400):
        edit(frame)
        for request in world.scheduler.update():
            check(request)
        if all(request.done for request in requests):
            return frame + 1
    pytest.fail("the requests have not been served after 400 updates")


@pytest.mark.heavy
@pytest.mark.parametrize("kind", ["obstacle", "terrain", "door", "link", "floor"])
@pytest.mark.parametrize(
    ("finder", "method"), [("navmesh", "exact"), ("navmesh", "funnel"), ("grid", "jump"), ("grid", "astar")]
)
def test_a_stream_of_edits_leaves_most_of_the_budget_to_searches(kind, finder, method):
    def updates(is_edited):
        world, places = country()
        edit, built = stream(world, kind, places), getattr(world, finder)()
        while built.improve(100_000):
            pass
        pairs = zip(places[:300], places[300:600], strict=True)
        requests = [world.scheduler.request(built, *pair, method=method) for pair in pairs]
        return serve(world, requests, edit if is_edited else lambda frame: None)

    assert updates(True) <= 2 * updates(False) + 5


@pytest.mark.heavy
@pytest.mark.parametrize("method", ["exact", "funnel"])
@pytest.mark.parametrize("budget", [150, 4000])
def test_each_answer_in_a_stream_of_edits_can_be_walked_when_it_comes(method, budget):
    world, places = country(2)
    world.scheduler.budget_steps = budget
    edits = [
        stream(world, kind, places[: -3 * n - 1]) for n, kind in enumerate(["obstacle", "terrain", "link"])
    ]
    carts = [world.add_obstacle((0, 0, 1, 1)) for _ in range(3)]
    rng, count = random.Random(1), budget // 40

    def edit(frame):
        for each in edits:
            each(frame % 50)
        for cart in carts:
            cart.move_to((*(at + 1 for at in rng.choice(places[400:])), 14, 14))

    def check(request):
        walls = shapely.union_all([each.shape for each in world.obstacles])
        if request.path is None:
            assert world.find_path(request.start, request.goal) is None
            return
        free, points = world.level.walkable.difference(walls).buffer(1e-3), request.path.points
        assert (points[0], points[-1]) == (request.start, request.goal)
        for at, leg in enumerate(itertools.pairwise(points)):
            link = request.path.links.get(at)
            assert link.enabled if link else free.covers(shapely.LineString(leg))

    pairs = zip(places[:count], places[200:], strict=False)
    requests = [world.scheduler.request(world.navmesh(), *pair, method=method) for pair in pairs]
    serve(world, requests, edit, check)


@pytest.mark.heavy
@pytest.mark.parametrize("asked_in", [0, 7, 8])
def test_an_answer_in_a_stream_of_edits_takes_a_way_that_opened_before_it_was_asked_for(asked_in):
    world, places = country()
    mesh, move = world.navmesh(), stream(world, "obstacle", places)
    requests = [
        world.scheduler.request(mesh, *pair) for pair in zip(places[:150], places[150:], strict=False)
    ]
    late = []

    def edit(frame):
        move(frame)
        if frame == asked_in:
            world.add_floor((0, 500, 16 * SIDE, 24))
            world.add_terrain((0, 500, 16 * SIDE, 24), 0.5)
            pairs = zip(places[300:340], places[340:], strict=False)
            late.extend(world.scheduler.request(mesh, *pair) for pair in pairs)
            requests.extend(late)

    serve(world, requests, edit)
    terrain = [*world.level.terrain, Terrain((0, 500, 16 * SIDE, 24), 0.5)]
    fresh = World(Level(shapely.union_all([world.level.walkable, *world.floors]), terrain=terrain))
    ratios = [request.path.cost / fresh.find_path(request.start, request.goal).cost for request in late]
    assert max(ratios) < 1.03
