"""What a game lets go of is freed at once, with no help from the garbage collector."""

import copy
import gc
import pickle
import weakref
from types import SimpleNamespace

import numpy as np
import pytest

import trinav
from trinav.crowd.body.body import Body
from trinav.mesh.data.filtered_mesh import FilteredMesh
from trinav.mesh.query.move_along_surface import SurfaceMover

WALL = (190, 0, 20, 150)


@pytest.fixture(autouse=True)
def without_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def level():
    return trinav.Level.from_polygons((0, 0, 400, 200), [WALL], [trinav.Terrain((0, 0, 40, 40), 2, "mud")])


def busy_world():
    """It has each kind of edit and of order, and searches that wait."""
    world = trinav.World(level(), radii=[6], budget_steps=10**6)
    crate = world.add_obstacle((300, 20, 20, 20))
    world.add_door((190, 150, 20, 50), "gate")
    world.add_terrain((100, 100, 30, 30))
    agents = [world.add_agent((30 + 14 * n, 170), opens=True) for n in range(9)]
    agents[0].go_to(crate)
    agents[1].follow(agents[0])
    agents[2].flee(agents[1], 100)
    agents[3].patrol([(20, 20), (380, 20)])
    agents[4].wander((100, 100), 50)
    world.move_group(agents[5:7], (350, 100))
    world.add_agent((100, 50), method="steps", cell_size=20).go_to((20, 100))
    for _ in range(20):
        world.update(0.05)
    world.move_group(agents[7:], (350, 150))
    agents[0].go_to((20, 20), queue=True)
    return world


def count(kind):
    return sum(type(each) is kind for each in gc.get_objects())


@pytest.mark.parametrize(
    "remake",
    [lambda world: world, copy.deepcopy, lambda world: trinav.World.load(world.level, world.save())],
    ids=["made", "copied", "loaded"],
)
def test_a_dropped_world_is_freed_with_its_meshes_agents_and_edits(remake):
    bodies = count(Body)
    first = busy_world()
    world = remake(first)
    del first
    parts = [world, world.navmesh(6), world.scheduler, world._zone.scene, *world.agents, *world.obstacles]
    references = [weakref.ref(part) for part in parts]
    del world, parts
    assert [reference() for reference in references] == [None] * len(references)
    assert count(Body) == bodies


def test_sprites_that_hold_their_agents_do_not_keep_the_mesh():
    movers = count(SurfaceMover)
    world = busy_world()
    for agent in world.agents:
        agent.data = SimpleNamespace(agent=agent)
    mesh, agents = weakref.ref(world.navmesh(6)), world.agents
    del world
    agents[0].remove()
    assert mesh() is None
    assert count(SurfaceMover) == movers


@pytest.mark.parametrize("number", [3, -1])
def test_an_agent_can_be_read_after_its_world_is_gone(number):
    def reading(agent):
        path = agent.path and (agent.path.points, agent.path.cost)
        return agent.state, agent.order, agent.position, agent.velocity, agent.waypoints, agent.cell, path

    world = busy_world()
    agent = world.agents[number]
    before = reading(agent)
    del world
    assert (reading(agent), agent.removed) == (before, False)
    assert pickle.loads(pickle.dumps(agent)).position == agent.position


def test_the_agents_of_a_dropped_world_take_no_orders():
    agent = busy_world().agents[0]
    for use in (
        lambda: agent.go_to((20, 20)),
        lambda: agent.wander((50, 50), 30),
        lambda: agent.push((3, 3)),
        lambda: setattr(agent, "position", (3, 3)),
    ):
        with pytest.raises(ValueError, match="world is gone"):
            use()
    agent.stop()
    agent.remove()
    assert agent.state == "removed"


def test_an_obstacle_and_a_door_outlast_their_world():
    world = busy_world()
    crate, gate, mesh = world.obstacles[0], world.doors["gate"], world.navmesh(6)
    del world
    gate.remove()
    assert gate.removed
    assert not crate.removed
    assert not mesh.contains((310, 30))
    crate.remove()
    assert mesh.contains((310, 30))


def test_play_leaves_nothing_for_the_collector():
    world = busy_world()
    for turn in range(4):
        world.add_obstacle((50, 50, 10, 10)).remove()
        world.move_group(world.agents[5:8], (350 - 300 * (turn % 2), 100))
        world.add_agent((100, 180)).remove()
        for _ in range(20):
            world.update(0.05)
    assert gc.collect() == 0


def test_a_crowd_keeps_no_mesh_of_an_earlier_level():
    world = trinav.World(level(), budget_steps=10**6)
    world.add_agent((100, 100), pinned=True)
    world.add_agent((50, 100)).go_to((150, 100))
    for _ in range(30):
        world.update(0.05)
    old = weakref.ref(world.agents[0]._body.mover)
    world.replace_level(level())
    assert old() is None


@pytest.mark.parametrize("frames", [0, 3, 130])
def test_a_mesh_is_freed_while_it_is_still_being_prepared(frames):
    rocks = np.random.default_rng(1).random((60, 60)) < 0.2
    floors = count(FilteredMesh)
    world = trinav.World(trinav.Level.from_array(rocks, 16), budget_steps=500)
    world.add_agent((480, 480)).go_to((30, 30))
    world.add_obstacle((100, 100, 30, 30))
    for _ in range(2):
        world.replace_level(trinav.Level.from_array(rocks.T, 16))
        for _ in range(frames):
            world.update(0.02)
    del world
    assert count(FilteredMesh) == floors
