"""Agents whose bodies are moved by a game's ordinary collision code: x and then y, against Rects."""

import math
import random

import numpy as np
import pygame
import pytest

import trinav

TILE = 32
#: How a game adds a step to one side of its box.
STYLES = {
    "floats": lambda side, step: side + step,
    "+=": lambda side, step: int(side + step),
    "move_ip": lambda side, step: side + int(step),
    "round": lambda side, step: side + round(step),
}


class Hitbox:
    def __init__(self, centre, size, style, walls):
        self.size, self.add, self.walls = size, STYLES[style], walls
        self.halves = [side / 2 if style == "floats" else side // 2 for side in size]
        self.corner = [centre[axis] - self.halves[axis] for axis in (0, 1)]

    @property
    def centre(self):
        return tuple(self.corner[axis] + self.halves[axis] for axis in (0, 1))

    def move(self, velocity, dt):
        corner, size = self.corner, self.size
        for axis in 0, 1:
            corner[axis] = self.add(corner[axis], velocity[axis] * dt)
            for wall in self.walls:
                if all(wall[n] - size[n] < corner[n] < wall[n] + wall[n + 2] for n in (0, 1)):
                    corner[axis] = (
                        wall[axis] - size[axis] if velocity[axis] > 0 else wall[axis] + wall[axis + 2]
                    )


def failed_trips(walls, size, style, rate, count, /, speed=130, **body):
    """Trips from one side of a wall to the other, in a room of 9 by 9 tiles. Gives those that are late or miss."""
    rng, failed = random.Random(rate), []
    blocked = np.array(
        [[pygame.Rect(x * TILE, y * TILE, 1, 1).collidelist(walls) >= 0 for x in range(9)] for y in range(9)]
    )
    world = trinav.World(trinav.Level.from_array(blocked, TILE), budget_steps=20_000)
    world.add_agent((20, 20), **body).remove()
    trips = []
    for n in range(count):
        ends = [(rng.randint(20, 105), rng.randint(20, 268)), (rng.randint(183, 268), rng.randint(20, 268))]
        start, goal = [end if walls[0].w == TILE else end[::-1] for end in (ends if n % 2 else ends[::-1])]
        agent = world.add_agent(start, speed=speed, layer=n, **body)
        agent.go_to(goal)
        length = world.find_path(start, goal, **body).length
        trips.append((agent, Hitbox(start, size, style, walls), start, goal, 1.15 * length / speed + 0.4))
    for frame in range(math.ceil(rate * max(trip[-1] for trip in trips)) + 2):
        assert all(event.kind == "arrived" for event in world.update(1 / rate))
        for agent, box, start, goal, seconds in trips:
            box.move(agent.wanted_velocity, 1 / rate)
            agent.position = box.centre
            if frame == int(seconds * rate) and (agent.order or math.dist(box.centre, goal) > 1):
                failed.append((start, goal, box.centre))
    return failed


def walls_of(kind):
    walls = [(128, 0, 32, 192)] if kind == "corner" else [(128, 0, 32, 128), (128, 160, 32, 128)]
    return [pygame.Rect((y, x, h, w) if kind == "door across" else (x, y, w, h)) for x, y, w, h in walls]


@pytest.mark.heavy
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("kind", "rate"), [("corner", 30), ("corner", 144), ("door", 60), ("door across", 47)]
)
def test_forty_boxes_of_one_tile_get_past_a_wall(kind, rate, style):
    assert not failed_trips(walls_of(kind), (32, 32), style, rate, 40, size=(32, 32))


@pytest.mark.heavy
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("kind", ["corner", "door", "door across"])
@pytest.mark.parametrize(
    ("size", "body"), [((31, 27), {"size": (31, 27)}), ((32, 32), {"radius": 16}), ((32, 32), {"radius": 13})]
)
def test_odd_sizes_and_discs_work_themselves_free(size, body, kind, style):
    assert not failed_trips(walls_of(kind), size, style, 60, 8, **body)


def test_a_slow_rect_keeps_its_speed_in_each_direction():
    world = trinav.World(trinav.Level.from_polygons((0, 0, 400, 400)))
    for goal in (100, 200), (300, 200), (140, 120):
        rect = pygame.Rect(190, 190, 20, 20)
        agent = world.add_agent(rect.center, size=rect.size, speed=25)
        agent.go_to(goal)
        for _ in range(288):
            world.update(1 / 144)
            rect.move_ip(pygame.Vector2(agent.wanted_velocity) / 144)
            agent.position = rect.center
        assert math.dist(rect.center, goal) == pytest.approx(50, abs=1.5)
        agent.remove()


@pytest.mark.parametrize("seconds", [0, 0.2])
def test_a_push_moves_the_game_s_body_once(seconds):
    world = trinav.World(trinav.Level.from_polygons((0, 0, 400, 400)))
    box = Hitbox((50, 200), (20, 20), "move_ip", [])
    agent = world.add_agent(box.centre, size=box.size)
    for frame in range(30):
        world.update(1 / 60)
        box.move(agent.wanted_velocity, 1 / 60)
        agent.position = box.centre
        if frame == 5:
            agent.push((9, -4), seconds)
            box = Hitbox(agent.position, box.size, "move_ip", []) if not seconds else box
    assert box.centre == (59, 196)


def test_a_body_that_a_wall_of_the_game_alone_holds_up_is_stuck():
    world = trinav.World(trinav.Level.from_polygons((0, 0, 400, 400)))
    box, events = Hitbox((50, 200), (20, 20), "+=", [(100, 0, 20, 400)]), []
    agent = world.add_agent(box.centre, size=box.size)
    agent.go_to((300, 200))
    for _ in range(600):
        events += world.update(1 / 60)
        box.move(agent.wanted_velocity, 1 / 60)
        agent.position = box.centre
    assert ([event.kind for event in events], box.centre[0]) == (["stuck"], 90)
