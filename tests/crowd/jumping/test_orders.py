"""Every order, edit and save, with jumpers that trinav's own physics moves."""

import copy
import gc
import itertools
import json
import math
import random
import weakref
from types import SimpleNamespace

import pytest
import shapely

import trinav
from tests.ledges.levels import SIZE, generate, level_of, stand, stands

JUMPING = trinav.Jumping()
YARD = [
    *["                                        "] * 7,
    "                            ####H####   ",
    "                                H       ",
    "                                H       ",
    "                                H       ",
    "                                H       ",
    "                                H       ",
    "                                H       ",
    "                                H       ",
    "      ======                    H       ",
    "                                H       ",
    "                   /##\\         H       ",
    "                  /####\\   ^    H       ",
    "#############   ########################",
]
LEFT, RIGHT, TOP, SHELF = stand(1, 19), stand(38, 19), stand(29, 7), stand(8, 15)


def yard(*places, rows=YARD, **options):
    world = trinav.World(level_of(rows), budget_steps=20_000)
    options = {"speed": 160, "size": SIZE, "jumping": JUMPING} | options
    return world, *[world.add_agent(place, **options) for place in places]


def play(world, seconds, dt=1 / 60, each=lambda: None):
    kinds = []
    for _ in range(round(seconds / dt)):
        each()
        kinds += [event.kind for event in world.update(dt)]
    return kinds


def closed(level):
    return shapely.union_all(
        [shapely.box(*level.bounds).difference(level.walkable), *[t.shape for t in level.terrain]]
    )


def box_of(agent):
    x, y = agent.position
    return shapely.box(x - 5.99, y - 12.99, x + 5.99, y + 12.99)


@pytest.mark.parametrize("dt", [1 / 144, 1 / 60, 1 / 30, 0.25])
def test_it_arrives_in_the_time_of_its_path_at_any_frame_rate(dt):
    world, enemy = yard(LEFT)
    enemy.go_to(TOP)
    seconds, actions, walls = (
        world.ledges(SIZE, 160, JUMPING).find_path(LEFT, TOP).cost,
        set(),
        closed(world.level),
    )
    for frame in itertools.count(1):
        before = enemy.position
        if events := world.update(dt):
            break
        actions.add(enemy.action)
        assert not walls.intersects(box_of(enemy))
        assert abs(enemy.position[0] - before[0]) <= 160 * dt + 1e-6
        assert frame * dt < seconds + 0.1 + dt
    assert ([event.kind for event in events], enemy.position) == (["arrived"], pytest.approx(TOP))
    assert dt > 0.1 or actions >= {"walk", "jump", "fall", "climb"}
    assert (play(world, 1), enemy.action, enemy.state, enemy.velocity) == ([], "stand", "idle", (0, 0))


@pytest.mark.parametrize("dt", [1 / 144, 1 / 60, 0.1])
def test_with_an_acceleration_it_gathers_speed_and_still_arrives(dt):
    world, enemy = yard(LEFT, acceleration=500)
    enemy.go_to(TOP)
    walls, events = closed(world.level), []
    for frame in range(round(10 / dt)):
        before = enemy.velocity[0]
        events += world.update(dt)
        assert not walls.intersects(box_of(enemy))
        # Only a wall stops it at once.
        assert abs(enemy.velocity[0]) <= abs(before) + 500 * dt + 1e-6, frame
    assert ([event.kind for event in events], enemy.velocity) == (["arrived"], (0, 0))
    assert math.dist(enemy.position, TOP) < 3


def test_one_that_climbs_down_onto_the_floor_in_the_middle_of_a_frame_stops():
    world, enemy = yard(stand(32, 19), acceleration=900)
    for climb, seconds, dt in (-100, 0.1, 0.01), (100, 0.3, 0.015):
        enemy.steer((0, climb))
        for _ in range(round(seconds / dt)):
            world.update(dt)
            assert enemy.action == "climb" or enemy.velocity == (0, 0)
    assert enemy.position == stand(32, 19)


def test_a_jump_is_the_parabola_of_its_numbers():
    world, enemy = yard(stand(8, 19))
    enemy.go_to(SHELF)
    for frame in range(1, 30):
        world.update(1 / 60)
        assert enemy.position[1] == pytest.approx(
            stand(8, 19)[1] - 570 * frame / 60 + 750 * (frame / 60) ** 2, abs=1e-3
        )


@pytest.mark.heavy
@pytest.mark.parametrize(
    "numbers", [{}, {"jump_cut": 0.4, "max_fall_speed": 400}, {"air_jumps": 1, "jump_speed": 400}]
)
def test_every_path_of_generated_levels_is_made(numbers):
    made = 0
    for seed in range(8):
        rows, chance = generate(seed, marks="#=H^/"), random.Random(seed)
        (world,), jumping = yard(rows=rows), trinav.Jumping(**numbers)
        walls = closed(world.level)
        shapely.prepare(walls)
        for start, goal in [chance.sample(stands(rows), 2) for _ in range(6)]:
            if path := world.ledges(SIZE, 160, jumping).find_path(start, goal):
                enemy = world.add_agent(path[0], speed=160, size=SIZE, jumping=jumping)
                enemy.go_to(goal)
                boxes = []
                kinds = play(world, path.cost + 0.3, 1 / 30, lambda: boxes.append(box_of(enemy)))  # noqa: B023
                assert (kinds, enemy.position) == (["arrived"], pytest.approx(path[-1])), (seed, start, goal)
                assert not shapely.intersects(walls, boxes).any()
                enemy.remove()
                made += 1
    assert made > 25


@pytest.mark.parametrize("run", [0, 90])
def test_it_catches_a_player_who_hops_and_runs(run):
    world, enemy = yard(LEFT)
    player, clock = SimpleNamespace(position=stand(29, 19)), itertools.count()

    def hop():
        now = next(clock) / 60
        air = now % 0.6
        player.position = (472 + abs((run * now + 140) % 280 - 140), RIGHT[1] - 450 * air + 750 * air * air)

    enemy.follow(player)
    assert set(play(world, 7, each=hop)) == {"arrived"}


def test_it_follows_a_player_up_a_ladder_and_gives_up_on_one_too_far():
    world, enemy = yard(RIGHT)
    player = SimpleNamespace(position=(520, 170))
    enemy.follow(player, give_up=600)
    assert play(world, 3) == ["arrived"]
    assert (math.dist(enemy.position, player.position) < 15, enemy.action) == (True, "climb")
    player.position = (8, 290)
    world.add_obstacle((200, 0, 8, 320))
    assert play(world, 2) == ["lost"]


def test_a_crowd_rests_on_spots_of_its_own():
    world, *crowd = yard(*[LEFT] * 6)
    for order in "stop", "go_to", "follow", "group":
        for enemy in crowd:
            if order == "go_to":
                enemy.go_to(stand(35, 19))
            elif order == "follow":
                enemy.follow(SimpleNamespace(position=SHELF))
        if order == "group":
            world.move_group(crowd, TOP)
        assert play(world, 8) == ([] if order == "stop" else ["arrived"] * 6), order
        xs = sorted(enemy.position[0] for enemy in crowd)
        assert min(b - a for a, b in itertools.pairwise(xs)) > 11.9, order
        assert not world.velocities.any()


def test_patrols_wandering_fleeing_and_archers():
    world, guard, stroller, coward, archer = yard(LEFT, stand(5, 19), stand(25, 19), LEFT)
    guard.patrol([SHELF, stand(17, 19)])
    stroller.wander(stand(5, 19), 60, pause=0.2)
    coward.flee(stand(25, 19), 150)
    archer.follow(SimpleNamespace(position=RIGHT), 160, keep_away=100, in_sight=True)
    xs, arrivals = [], []
    for _ in range(600):
        arrivals += [event.agent for event in world.update(1 / 60) if event.kind == "arrived"]
        xs.append(stroller.position[0])
    assert arrivals.count(guard) >= 6
    assert stand(5, 19)[0] - 60 <= min(xs) < max(xs) - 30 < stand(5, 19)[0] + 30
    assert math.dist(coward.position, stand(25, 19)) >= 150
    assert 100 <= math.dist(archer.position, RIGHT) <= 160
    assert (arrivals.count(coward), arrivals.count(archer)) == (1, 1)


@pytest.mark.parametrize("how", ["pause", "stop", "interrupt", "push", "slow push", "edit", "level", "speed"])
def test_whatever_happens_over_the_pit_it_lands_and_goes_on(how):
    world, enemy = yard(stand(12, 19))
    enemy.go_to(RIGHT)
    while enemy.position[0] < 225:
        world.update(1 / 60)
    {
        "pause": enemy.pause,
        "stop": enemy.stop,
        "interrupt": lambda: enemy.go_to(LEFT, interrupt=True),
        "push": lambda: enemy.push((-40, -10)),
        "slow push": lambda: enemy.push((-40, 0), 0.2),
        "edit": lambda: world.add_obstacle((270, 180, 8, 40)),
        "level": lambda: world.replace_level(level_of(YARD)),
        "speed": lambda: setattr(enemy, "speed", 140),
    }[how]()
    kinds = play(world, 1)
    if how in ("pause", "stop"):
        assert (kinds, enemy.action) == ([], "stand")
        enemy.resume() if how == "pause" else enemy.go_to(RIGHT)
    assert kinds + play(world, 7) == ["arrived"] * (1 + (how == "interrupt"))
    assert enemy.position == pytest.approx(RIGHT)


def test_it_goes_on_once_a_way_opens_and_falls_when_its_ground_goes():
    world, enemy = yard(LEFT, jumping=trinav.Jumping(jump_speed=0))
    enemy.go_to(stand(20, 17))
    assert play(world, 3) == ["unreachable"]
    bridge = world.add_platform((208, 304, 48, 4))
    assert play(world, 3) == ["arrived"]
    enemy.position = (232, 291)
    bridge.remove()
    enemy.go_to(LEFT)
    assert play(world, 2) == ["unreachable"]
    assert enemy.position[1] > 320
    enemy.position = stand(3, 19)
    assert play(world, 2) == ["arrived"]


def test_it_gets_out_of_an_obstacle_and_of_lava():
    world, enemy = yard(stand(5, 19))
    crate = world.add_obstacle((80, 280, 24, 24))
    world.update(1 / 60)
    assert not crate.shape.intersects(box_of(enemy))
    lava = world.add_terrain((enemy.position[0] - 8, 270, 16, 34), None)
    play(world, 2)
    assert not lava.shape.intersects(box_of(enemy))


def test_keys_links_and_shapes_as_goals():
    world, enemy = yard(LEFT, wait_at_links=True)
    door = world.add_door((64, 0, 8, 304), "gate")
    enemy.opens = {"gate"}
    world.add_link(stand(7, 19), (TOP[0], TOP[1] - 40))
    enemy.go_to(chest := world.add_obstacle((560, 96, 16, 16)))
    assert (play(world, 2), door.is_open, enemy.state) == (["door", "link"], True, "crossing")
    loaded = trinav.World.load(world.level, world.save())
    for each in world, loaded:
        each.agents[0].cross()
        assert play(each, 2) == ["arrived"]
        assert chest.shape.distance(box_of(each.agents[0])) < 1.5


def test_it_goes_hand_over_hand_along_a_wide_ladder():
    world, enemy = yard(LEFT, jumping=trinav.Jumping(jump_speed=0))
    world.add_ladder((190, 270, 84, 30))
    enemy.go_to(stand(17, 19))
    assert play(world, 2.5) == ["arrived"]


def test_it_crosses_from_a_ladder_to_a_rope_that_adjoins_it():
    world, enemy = yard(LEFT, jumping=trinav.Jumping(jump_speed=0))
    world.add_ladder((170, 180, 16, 124))
    world.add_ladder((186, 213, 100, 16))
    enemy.go_to(stand(17, 19))
    assert play(world, 4) == ["arrived"]


def test_it_walks_up_and_down_a_slanted_platform_over_the_pit():
    world, enemy = yard(LEFT, jumping=trinav.Jumping(jump_speed=0))
    world.add_platform([(170, 304), (270, 280)])
    for goal in (260, 100), LEFT:
        enemy.go_to(goal)
        assert (play(world, 3), enemy.position[0]) == (["arrived"], pytest.approx(goal[0]))


def test_it_gets_on_while_its_speed_falls_in_every_frame():
    world, enemy = yard(LEFT)
    enemy.go_to(RIGHT)
    assert play(world, 7, each=lambda: setattr(enemy, "speed", enemy.speed - 0.1)) == ["arrived"]


def test_steering_runs_jumps_and_drops():
    world, enemy = yard(stand(8, 19))
    for velocity, seconds, place in [
        ((0, -1), 0.1, None),
        ((0, 0), 1, SHELF),
        ((0, 1), 1, None),
        ((-999, 0), 0.5, (56, 291)),
    ]:
        enemy.steer(velocity)
        play(world, seconds)
        assert place is None or enemy.position == pytest.approx(place)
    assert enemy.facing(2) == "left"


@pytest.mark.heavy
def test_a_save_or_a_copy_of_any_frame_goes_on():
    world, enemy = yard(LEFT)
    enemy.go_to(TOP)
    while not play(world, 0.1):
        for twin in (
            trinav.World.load(world.level, json.loads(json.dumps(world.save()))),
            copy.deepcopy(world),
        ):
            assert (twin.agents[0].position, twin.agents[0].jumping) == (enemy.position, JUMPING)
            assert play(twin, 6, 0.05) == ["arrived"]
            assert twin.agents[0].position == pytest.approx(TOP)


def test_one_that_is_added_in_play_waits_for_its_ledges_and_a_bat_flies():
    (world,) = yard()
    bat = world.add_agent(LEFT)
    bat.go_to((320, 40))
    world.update(0)
    world.add_agent((24, 100), speed=160, size=SIZE, jumping=JUMPING).go_to(RIGHT)
    assert play(world, 7) == ["arrived"] * 2
    assert (bat.position, bat.controls) == ((320, 40), None)


def test_it_goes_from_map_to_map():
    atlas = trinav.Atlas({"a": level_of(YARD), "b": level_of(YARD)})
    atlas.add_link(("a", SHELF), ("b", RIGHT))
    enemy = atlas["a"].add_agent(LEFT, speed=160, size=SIZE, jumping=JUMPING)
    enemy.go_to(("b", TOP))
    assert play(atlas, 8)[-1] == "arrived"
    assert (enemy.map, enemy.position) == ("b", pytest.approx(TOP))


def test_bad_options_are_named_and_a_dropped_world_is_freed():
    world, enemy, other = yard(LEFT, RIGHT)
    with pytest.raises(TypeError, match="give its size"):
        world.add_agent(LEFT, jumping=JUMPING)
    with pytest.raises(TypeError, match="give its size"):
        enemy.radius = 4
    with pytest.raises(ValueError, match="same units"):
        enemy.size = (0.01, 0.01)
    with pytest.raises(ValueError, match="no turn_rate"):
        enemy.turn_rate = 90
    with pytest.raises(ValueError, match="'spikes' cannot cost it 3"):
        world.add_agent(LEFT, size=SIZE, jumping=JUMPING, terrain={"spikes": 3})
    assert (enemy.turn_rate, len(world.agents)) == (None, 2)
    with pytest.raises(ValueError, match="jumping cannot change"):
        enemy.jumping = None
    enemy.follow(other)
    assert play(world, 6) == ["arrived"]
    gc.disable()
    try:
        ledges = weakref.ref(world.ledges(SIZE, 160, JUMPING))
        del world
        assert (ledges(), enemy.action) == (None, "stand")
    finally:
        gc.enable()
