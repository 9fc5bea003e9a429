"""Whatever trinav gives a game is a copy, is read-only, or is safe to change."""

import copy
import pickle

import pytest

import trinav

from ..crowd.scenes import room, run
from ..processes import ROOT

WALL = [(200, 0, 10, 250)]
START, GOAL = (40, 40), (360, 40)


@pytest.mark.parametrize("method", ["exact", "funnel", "grid"])
def test_a_game_may_pop_the_points_of_an_agent_s_path(method):
    world = room(obstacles=WALL)
    agent = world.add_agent(START, method=method)
    agent.go_to(GOAL)
    world.update(0.1)
    path = agent.path
    before = repr(path), path.turns, path.point_at(50), path.length
    popped = []
    while agent.path.points:
        popped.append(agent.path.points.pop(0))
    assert popped[-1] == GOAL
    assert (len(path), list(path), bool(path)) == (0, [], False)
    assert (repr(path), path.turns, path.point_at(50), path.length) == before
    agent.go_to((360, 41))
    assert run(world, 9).events == {"arrived": {agent: 1}}


def test_the_corridor_and_the_copies_of_a_path_outlast_changes_to_its_points():
    path = room(obstacles=WALL).find_path(START, GOAL)
    corridor = path.corridor
    path.points[:] = [None, "rubbish"]
    assert path.corridor == corridor
    for other in copy.copy(path), copy.deepcopy(path), pickle.loads(pickle.dumps(path)):
        assert other.points == [None, "rubbish"]
        assert other.points is not path.points
        assert other.point_at(1e9) == GOAL


def test_identical_requests_each_get_points_of_their_own():
    world, seen = room(obstacles=WALL), []

    def walk(request):
        seen.append(list(request.path))
        request.path.points.clear()

    for _ in range(3):
        world.scheduler.request(world.navmesh(), START, GOAL, on_done=walk)
    world.update(0)
    assert seen == [[START, (200, 250), (210, 250), GOAL]] * 3


def public_objects():
    level = trinav.load_map(ROOT / "assets/vault.tmx")
    world = trinav.World(level, budget_steps=10**6)
    mesh, start = world.navmesh(), level.objects["player"].position
    agent = world.add_agent(start)
    agent.go_to(start)
    return [
        *(
            level,
            level.terrain[0],
            level.links[0],
            level.objects[0],
            level.doors[0],
            level.report,
            world,
            agent,
        ),
        *(*world.update(1), world.add_obstacle((0, 0, 4, 4)), *world.doors.values(), mesh, world.grid()),
        *(mesh.find_path(start, start), mesh.search(start, start), world.grid().search(start, start)),
        *(world.scheduler, world.scheduler.request(mesh, start, start)),
    ]


SETTABLE = {
    "Agent": {
        *("position", "heading", "data", "radius", "speed", "method", "cell_size", "avoidance", "pinned"),
        *("acceleration", "turn_rate", "priority", "terrain", "links", "wait_at_links"),
        *("team", "mass", "layer", "opens", "diagonal", "size", "jumping"),
    },
    "Link": {"enabled"},
    "Scheduler": {"budget_ms", "budget_steps"},
}


def test_every_public_field_is_read_only_but_for_those_that_are_meant_to_be_set():
    for thing in public_objects():
        settable = set()
        for name in dir(thing):
            if not name.startswith("_") and not callable(value := getattr(thing, name)):
                try:
                    setattr(thing, name, value)
                    settable.add(name)
                except AttributeError:
                    with pytest.raises(AttributeError):
                        delattr(thing, name)
        assert settable == SETTABLE.get(type(thing).__name__, set()), thing


def test_a_game_may_add_fields_of_its_own_but_not_doors():
    world = room(links=[trinav.Link(START, GOAL)])
    world.level.links[0].sound = world.level.music = "whoosh"
    assert world.level.links[0].sound == world.level.music == "whoosh"
    with pytest.raises(TypeError):
        world.doors["gate"] = None


def test_a_new_priority_applies_to_the_search_that_an_agent_waits_for():
    world = room(obstacles=WALL)
    world.scheduler.budget_steps = 1
    agents = [world.add_agent((40, 20 + 20 * n)) for n in range(5)]
    for agent in agents:
        agent.go_to((360, agent.position[1]))
    agents[-1].priority = 1
    while all(agent.state == "waiting" for agent in agents):
        world.update(0)
    assert [agent.state for agent in agents] == ["waiting"] * 4 + ["moving"]


@pytest.mark.parametrize("kind", [trinav.NavMesh, trinav.Grid])
def test_a_subclass_that_forgets_to_build_its_base_gets_an_error(kind):
    class Forgetful(kind):
        def __init__(self):
            pass

    for call in "find_path", "search":
        with pytest.raises((TypeError, AttributeError)):
            getattr(Forgetful(), call)(START, GOAL).advance(100)


def test_a_path_cannot_be_made_by_hand():
    with pytest.raises(TypeError, match="find_path"):
        trinav.Path([START, GOAL])


def test_a_heuristic_that_edits_the_world_gets_an_error_and_the_grid_stays_usable():
    world = room(obstacles=WALL)
    crate, grid = world.add_obstacle((0, 280, 5, 5)), world.grid(0, 20)
    before = grid.find_path(START, GOAL).length
    with pytest.raises(RuntimeError, match="heuristic must not edit"):
        grid.find_path(START, GOAL, heuristic=lambda a, b: crate.remove() or 0)
    assert grid.find_path(START, GOAL).length == before
