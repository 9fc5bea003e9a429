"""A world with every kind of state that format 1 holds. The files beside this one hold it; never write them again."""

import math
import warnings
from pathlib import Path
from types import SimpleNamespace

import shapely

import trinav
from trinav.features import DoorPlan, Removable

DT = 1 / 30
DATA = {"hp": (3, math.inf), 7: [None, True, 0.5], "keys": {"red"}, "seen": frozenset([2])}


def keep():
    return trinav.load_map(Path(__file__).with_name("keep.tmx"), removable=["Rocks", "Trees"])


def yard():
    """The level that was played before the keep."""
    return trinav.Level(
        shapely.box(0, 0, 900, 320),
        links=[trinav.Link((700, 20), (800, 20), name="well")],
        doors=[
            DoorPlan(name, shapely.box(x, 100, x + 10, 140)) for name, x in [("barn", 700), ("shed", 800)]
        ],
        removables=[Removable(shapely.box(x, 200, x + 10, 210)) for x in (700, 800)],
    )


def game_objects():
    return {"hero": SimpleNamespace(position=(300, 300)), "side": object()}


def edit(world):
    world.obstacle_at((705, 205)).remove()
    world.obstacle_at((805, 205)).move_to((850, 200, 10, 10))
    world.doors["barn"].open()
    world.doors["shed"].remove()
    world.links[0].enabled = False
    world.replace_level(keep())

    world.obstacle_at((260, 20)).remove()
    world.obstacle_at((105, 5)).remove()
    world.obstacle_at((125, 5)).move_to((160, 0, 10, 10))
    world.add_obstacle((300, 60, 20, 20), blocks_sight=False)
    world.add_obstacle(shapely.box(60, 280, 90, 310) - shapely.box(70, 290, 80, 300))
    world.add_obstacle([(250, 200), (270, 220)])
    mud = world.add_terrain((250, 100, 50, 50), 3, "mud")
    world.add_terrain((280, 90, 30, 30), None, "lava")
    mud.move_to((255, 100, 50, 50))
    world.add_floor((195, 40, 20, 30))
    world.doors["gate 2"].open()
    world.doors["hatch"].remove()
    world.add_door((500, 300, 10, 20), "trap")
    world.links[1].enabled = False
    world.add_link((30, 200), (350, 280), 2000, False, "rope")


def give_orders(world, objects):
    def add(name, position, **options):
        return world.add_agent(position, data=name, **options)

    walker = add("walker", (30, 100), team=("red", 1), opens={"gate"}, mass=3, priority=2)
    walker.go_to((350, 250))
    walker.go_to((550, 250), 5, queue=True)
    follower = add("follower", (30, 130), terrain={"mud": None, "lava": 2}, acceleration=300, links=False)
    follower.follow(walker, 30)
    add("archer", (60, 180), layer="air").follow(walker, 80, keep_away=40, in_sight=True)
    add("fan", (380, 300), team=objects["side"], speed=20).follow(objects["hero"])
    add("hauler", (30, 160), method="grid", cell_size=10, turn_rate=360).go_to(world.obstacle_at((310, 70)))
    add("porter", (450, 300), speed=20).go_to(world.doors["trap"])
    add("camper", (30, 190), radius=4).go_to(shapely.box(330, 200, 350, 220))
    add("guard", (60, 40), avoidance=False).patrol([(60, 40), (120, 40), (120, 80)], 2)
    add("sheep", (100, 220)).wander((100, 220), 30)
    add("coward", (60, 120)).flee(walker, 50)
    add("deer", (150, 280)).flee((160, 280), 100)
    add("pilot", (580, 60)).steer((0, 5))
    add("prisoner", (450, 30), links=False).go_to((380, 60))
    add("climber", (370, 140), wait_at_links=True).go_to((520, 100))
    world.add_agent((20, 300), data=DATA, pinned=True)
    world.add_agent((20, 260), data=objects["hero"])
    squad = [add(f"soldier {n}", (130, 110 + 15 * n), speed=90 + 10 * n) for n in range(3)]
    world.move_group(squad, (340, 180), "line")
    world.move_group(squad, shapely.box(100, 160, 180, 200), queue=True)

    steps = {"method": "steps", "diagonal": False}
    add("knight", (460, 220), speed=40, **steps).go_to((580, 220))
    add("squire", (540, 180), **steps).go_to((540, 180))
    add("sentry", (500, 60), **steps).patrol([(500, 60), (540, 60)], 2)
    add("thief", (340, 140), wait_at_links=True, layer=1, **steps).go_to((500, 140))


def build(objects):
    world = trinav.World(yard(), budget_ms=3, radii=[6], budget_steps=20_000)
    edit(world)
    give_orders(world, objects)
    for _ in range(25):
        world.update(DT)
    return world


def game():
    """What a game might pickle: its world, and everything else that it can hold of one."""
    objects = game_objects()
    world = build(objects)
    world.add_agent((20, 230), data={"name": "mourner", "icon": SimpleNamespace()}).follow(
        SimpleNamespace(position=(40, 230))
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        world = trinav.World.load(world.level, world.save(objects), objects)
    gone = [
        world.add_agent((30, 60), 5, data="ghost", team="blue", terrain={"mud": 2}),
        world.add_agent((500, 260), method="steps", data="pawn"),
        world.add_obstacle((10, 10, 4, 6), blocks_sight=False),
        world.add_terrain((20, 10, 4, 6), None, "tar"),
        world.add_door((30, 10, 4, 6), "flap"),
        world.add_link((40, 10), (50, 10), 7, False, "vine"),
        world.obstacle_at((145, 5)),
    ]
    for thing in gone:
        thing.remove()
    world.score, world.agents[0].hp, world.obstacles[0].wood = 12, 3, 5
    world.add_agent((440, 140), data="scout").go_to((340, 140))
    events = [event for _ in range(8) for event in world.update(DT)]
    return {
        "agents": world.agents,
        "world": world,
        "edits": [*world.obstacles, *world.terrain, *world.doors.values(), *world.links],
        "orders": [agent.order for agent in world.agents],
        "events": events,
        "gone": gone,
        "objects": objects,
    }
