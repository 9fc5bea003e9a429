"""Walkers whose body is an upright box."""

import json
import pickle
import random

import pytest
import shapely

import trinav

from .scenes import kinds, maze, play, room


def body_of(agent, margin=0.01):
    (x, y), (width, height) = agent.position, agent.size
    return shapely.box(
        x - width / 2 + margin, y - height / 2 + margin, x + width / 2 - margin, y + height / 2 - margin
    )


def test_a_size_and_a_radius_replace_each_other():
    agent = room().add_agent((50, 50), size=[24, 12])
    assert (agent.size, agent.radius) == ((24, 12), 12)
    agent.radius = 12
    assert (agent.size, agent.radius) == (None, 12)
    agent.size = (10, 30)
    assert (agent.size, agent.radius) == ((10, 30), 15)
    agent.size = None
    assert (agent.size, agent.radius) == (None, 15)


def test_a_bad_size_is_refused_and_changes_nothing():
    world = room()
    with pytest.raises(TypeError, match="not both"):
        world.add_agent((50, 50), radius=9, size=(24, 12))
    agent = world.add_agent((50, 50), radius=9)
    for size, error, words in [
        (5, TypeError, "pair"),
        ((0, 5), ValueError, "above 0"),
        ((500, 5), ValueError, "fits"),
    ]:
        with pytest.raises(error, match=words):
            agent.size = size
    assert (agent.size, agent.radius, world.agents) == (None, 9, (agent,))


def test_a_size_is_saved_and_pickled():
    world = room()
    world.add_agent((50, 50), size=(24, 10))
    state = json.loads(json.dumps(world.save()))
    for copy in trinav.World.load(world.level, state), pickle.loads(pickle.dumps(world)):
        assert (copy.agents[0].size, copy.agents[0].radius) == ((24, 10), 12)
    del state["agents"][0]["options"]["size"]
    assert trinav.World.load(world.level, state).agents[0].size is None


@pytest.mark.heavy
@pytest.mark.parametrize("method", ["exact", "funnel"])
def test_boxes_that_are_jostled_pushed_and_built_on_overlap_no_wall(method):
    rng = random.Random(2)
    world = room(
        obstacles=[[(150, 60), (230, 110), (190, 200)], (280, 0, 12, 170), [(40, 200), (120, 230), (60, 250)]]
    )

    def point():
        return (rng.uniform(0, 400), rng.uniform(0, 300))

    boxes = [
        world.add_agent(point(), size=rng.choice([(24, 8), (9, 21), (16, 16)]), method=method)
        for _ in range(30)
    ]
    for frame in range(400):
        if frame % 100 == 0:
            world.move_group(boxes, point(), "box")
            world.add_obstacle(shapely.Point(point()).buffer(14, quad_segs=1))
        rng.choice(boxes).push((rng.uniform(-40, 40), rng.uniform(-40, 40)), rng.choice([0, 0.1]))
        world.update(1 / 60)
        floor = world.level.walkable - shapely.union_all([each.shape for each in world.obstacles])
        assert shapely.covers(floor, [body_of(box) for box in boxes]).all()


@pytest.mark.heavy
@pytest.mark.parametrize("count", [1, 6])
def test_boxes_of_one_tile_walk_corridors_of_one_tile(count):
    world, places = maze(6, 1)
    boxes = [world.add_agent(places.pop(), size=(16, 16)) for _ in range(count)]
    goals = places[:count]
    for box, goal in zip(boxes, goals, strict=True):
        box.go_to(goal)
    assert kinds(world, 60).count("arrived") == count


@pytest.mark.parametrize("goal", [(200, 100, 60, 60), [(230, 100), (270, 140), (230, 180), (190, 140)]])
@pytest.mark.parametrize("start", [(30, 30), (230, 280), (380, 130)])
def test_a_box_ends_against_a_goal_that_is_solid(goal, start):
    world = room()
    rock, box = world.add_obstacle(goal), world.add_agent(start, size=(30, 10))
    box.go_to(rock)
    assert kinds(world, 3) == ["arrived"]
    assert 0 < body_of(box).distance(rock.shape) < 1


@pytest.mark.parametrize(("size", "is_opened"), [((40, 6), False), ((6, 23), True)])
def test_a_box_opens_a_door_only_if_it_would_overlap_it(size, is_opened):
    world = room()
    door, box = world.add_door((200, 111, 10, 40)), world.add_agent((50, 100), size=size, opens=True)
    box.go_to((350, 100))
    for _ in range(180):
        world.update(1 / 60)
        assert door.is_open or not body_of(box).intersects(door.shape)
    assert (door.is_open, box.position) == (is_opened, (350, 100))


def test_a_box_catches_one_in_a_corner_and_does_not_reach_through_a_wall():
    world = room(obstacles=[(200, 100, 200, 2)])
    box = world.add_agent((100, 50), size=(40, 40))
    box.follow(world.add_agent((399, 1), radius=0))
    assert kinds(world, 4) == ["arrived"]
    box.size, box.position = (40, 6), (300, 95)
    box.follow(world.add_agent((300, 105), radius=0), 20)
    play(world, 4)
    assert box.position[1] > 102


def test_a_box_leaves_the_path_of_a_group_where_only_the_others_fit():
    world = room(obstacles=[(190, 0, 20, 145), (190, 155, 20, 100)])
    boxes = [world.add_agent((50, 150), size=(30, 6)), world.add_agent((80, 150), size=(20, 20))]
    world.move_group(boxes, (320, 150))
    for _ in range(360):
        world.update(1 / 60)
        assert world.level.walkable.covers(body_of(boxes[1]))
    assert boxes[1].position[0] > 300


def test_each_box_of_a_group_gets_a_place_that_it_fits():
    world = room()
    boxes = [
        world.add_agent((50 + 40 * n, 200), size=size)
        for n, size in enumerate([(30, 6), (6, 28), None, (6, 28)])
    ]
    world.move_group(boxes, (200, 4))
    assert kinds(world, 5) == ["arrived"] * 4
