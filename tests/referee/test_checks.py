"""Each check of the referee can fail: it passes an honest world, and catches one that cheats."""

import contextlib
import io
from dataclasses import replace
from types import SimpleNamespace

import pytest

import trinav

from .__main__ import main
from .game import WORLD, Call, Game, Name
from .generate import generate
from .maps import Map
from .referee import Referee, judge
from .script import report, script

A, B, THING = Name("a"), Name("b"), Name("thing")
ROOMS = Map("rooms", ("......#......", "......#......", "......#......", ".............", "......#......"))
LANE = Map("maze", ("###.#########", ".............", "###.#########"))
WEST, EAST, DOORWAY = (24, 8), (184, 8), (96, 48, 16, 16)


def call(frame, subject, method, *args, **options):
    return Call(range(frame, frame + 1), subject, method, args, options)


def add(name, kind, *args, frame=0, **options):
    options = {"data": str(name), **options} if kind == "agent" else options
    return replace(call(frame, WORLD, f"add_{kind}", *args, **options), result=name)


def game(*calls, level=ROOMS, frame_time=1 / 30, other_methods=()):
    return Game(0, level, (frame_time,), calls, other_methods)


def walk(*calls, goal=EAST, **options):
    return game(add(A, "agent", WEST), call(0, A, "go_to", goal), *calls, **options)


SHUT = add(Name("gate"), "door", DOORWAY, "gate")
KEY_HOLDER = game(SHUT, add(A, "agent", WEST, opens=True), call(0, A, "go_to", EAST))
PORTAL = add(THING, "link", (40, 8), (168, 8), 0, True)
BLOCKED = walk(add(B, "agent", (104, 56), pinned=True))
MEETING = game(
    *[add(A, "agent", (56, 24)), add(B, "agent", (184, 24))],
    *[call(0, A, "go_to", (200, 24)), call(0, B, "go_to", (8, 24))],
    level=LANE,
)
SAVE = call(10, None, "reload", Name("globals()"), "json")


def at_frame(wanted, act):
    """A cheat that does something to the world after one update. What it gives is added to the events."""

    def cheat(update, world, dt, frame):
        events = update(world, dt)
        return events + ((act(world) or []) if frame == wanted else [])

    return cheat


def sends(kind, frame, **fields):
    return at_frame(frame, lambda world: [SimpleNamespace(kind=kind, agent=world.agents[0], **fields)])


def drops(kind):
    return lambda update, world, dt, frame: [event for event in update(world, dt) if event.kind != kind]


def sets(frame, **options):
    def act(world):
        for name, value in options.items():
            setattr(world.agents[0], name, value)

    return at_frame(frame, act)


def renames(old, new):
    def cheat(update, world, dt, frame):
        events = update(world, dt)
        return [SimpleNamespace(kind=new, agent=each.agent) if each.kind == old else each for each in events]

    return cheat


def fidgets(update, world, dt, frame):
    if world.agents[0].order is None:
        world.agents[0].position = (184, 8 + frame % 2)
    return update(world, dt)


def freezes(after, then=None):
    def cheat(update, world, dt, frame):
        if frame < after:
            return update(world, dt)
        is_due = then and frame == after + 60
        return [SimpleNamespace(kind=then, agent=agent) for agent in world.agents if is_due]

    return cheat


def favours_steps(update, world, dt, frame):
    """It lets one that steps arrive beside the wall that it was sent into."""
    if world.agents[0].method != "steps":
        return update(world, dt)
    if events := renames("unreachable", "arrived")(update, world, dt, frame):
        world.agents[0].stop()
    return events


def removes_thing(world):
    for thing in (*world.obstacles, *world.terrain, *world.doors.values()):
        thing.remove()


CHEATS = {
    "into a wall": (walk(), sets(0, radius=2), 1, "entered what is closed"),
    "through a door": (walk(SHUT), at_frame(0, removes_thing), 1, "entered what is closed"),
    "over fire": (
        walk(add(THING, "terrain", DOORWAY, None, "fire")),
        at_frame(0, removes_thing),
        1,
        "entered what is closed",
    ),
    "over a wall in a long frame": (
        game(add(A, "agent", (88, 8)), frame_time=0.3),
        sets(1, position=(120, 8)),
        1,
        "crossed what is closed",
    ),
    "lifted over a wall": (
        game(add(A, "agent", (88, 8)), add(THING, "obstacle", (64, 0, 32, 32), frame=3), SHUT),
        sets(3, position=(120, 8)),
        1,
        "crossed what is closed",
    ),
    "left under a building": (
        game(add(A, "agent", WEST), add(THING, "obstacle", (16, 0, 16, 16), frame=3)),
        lambda update, world, dt, frame: [],
        1,
        "stays in what is closed",
    ),
    "through a body": (BLOCKED, sets(0, avoidance=False), 1, "entered another"),
    "a little too fast": (walk(), sets(0, speed=121), 2, "too fast"),
    "a link with no event": (walk(PORTAL), drops("link"), 2, "too fast"),
    "never sets off": (walk(), freezes(0), 3, "did not set off"),
    "stops halfway": (walk(), freezes(10), 3, "neither there nor"),
    "stuck with no word": (BLOCKED, drops("stuck"), 3, "neither there nor"),
    "gives up beside a fork": (MEETING, freezes(12, "stuck"), 3, "could get past"),
    "forgets its order": (walk(), drops("arrived"), 3, "reported nothing"),
    "arrives early": (walk(), sends("arrived", 30), 4, '"arrived" is false'),
    "arrives twice": (walk(), sends("arrived", 70), 4, "came with no order"),
    "has a way": (walk(), sends("unreachable", 5), 4, '"unreachable" is false'),
    "unreachable twice": (walk(SHUT), sends("unreachable", 60), 4, "came twice"),
    "stuck in the open": (walk(), sends("stuck", 5), 4, '"stuck" came too soon'),
    "stuck with no path": (
        walk(SHUT, add(B, "agent", (72, 8)), call(0, A, "speed=", 40)),
        renames("unreachable", "stuck"),
        4,
        "with no path",
    ),
    "a door with no key": (
        walk(SHUT),
        sends("door", 20, door=SimpleNamespace(name="gate")),
        4,
        '"door" is false',
    ),
    "a door with no event": (KEY_HOLDER, drops("door"), 4, '"door" did not come'),
    "a link that is far off": (
        walk(PORTAL, goal=(8, 72)),
        sends("link", 15, link=SimpleNamespace(a=(40, 8), b=(168, 8))),
        4,
        '"link" is false',
    ),
    "flees too little": (
        game(add(A, "agent", WEST), call(0, A, "flee", (8, 8), 100)),
        sends("arrived", 5),
        4,
        'flee: "arrived" is false',
    ),
    "follows too little": (
        game(add(A, "agent", WEST), add(B, "agent", EAST), call(0, A, "follow", B)),
        sends("arrived", 20),
        4,
        'follow: "arrived" is false',
    ),
    "shoots through a wall": (
        game(add(A, "agent", WEST), add(B, "agent", EAST), call(0, A, "follow", B, 200, in_sight=True)),
        sends("arrived", 3),
        4,
        "out of sight",
    ),
    "gives up too soon": (
        game(add(A, "agent", (24, 24)), add(B, "agent", (72, 24)), call(0, A, "follow", B, give_up=200)),
        sends("lost", 2),
        4,
        '"lost" is false',
    ),
    "never gives up": (
        game(add(A, "agent", WEST), add(B, "agent", EAST), call(0, A, "follow", B, give_up=50)),
        freezes(0),
        4,
        '"lost" did not come',
    ),
    "wanders off": (
        game(add(A, "agent", WEST), call(0, A, "wander", WEST, 20), call(200, A, "stop")),
        at_frame(150, lambda world: world.agents[0].wander((70, 70), 5)),
        3,
        "left its circle",
    ),
    "moves in a pause": (
        walk(call(5, A, "pause")),
        at_frame(8, lambda world: world.agents[0].resume()),
        2,
        "too fast",
    ),
    "fidgets": (walk(), fidgets, 5, "do not come to rest"),
    "differs": (walk(goal=(104, 8), other_methods=("steps",)), favours_steps, 7, "different events"),
}


def cheat_with(monkeypatch, cheat):
    update, play, frames = trinav.World.update, Referee.play, [0]

    def cheating_update(world, dt):
        frames[0] += 1
        return cheat(update, world, dt, frames[0] - 1)

    def play_from_the_start(referee):
        frames[0] = 0
        return play(referee)

    monkeypatch.setattr(trinav.World, "update", cheating_update)
    monkeypatch.setattr(Referee, "play", play_from_the_start)


@pytest.mark.parametrize("name", CHEATS)
def test_a_cheat_is_caught(name, monkeypatch):
    scene, cheat, rule, words = CHEATS[name]
    assert judge(scene)[0] is None
    cheat_with(monkeypatch, cheat)
    foul, _ = judge(scene)
    assert foul.rule == rule
    assert words in foul.kind


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda state: state["agents"][0].update(orders=[]), "wrong orders"),
        (lambda state: state.update(agents=[]), "lost an agent"),
        (lambda state: state.update(format="damaged"), "reload raised"),
    ],
)
def test_a_bad_save_is_caught(damage, words, monkeypatch):
    assert judge(walk(SAVE))[0] is None
    save = trinav.World.save
    monkeypatch.setattr(trinav.World, "save", lambda *args: (state := save(*args), damage(state))[0])
    foul, _ = judge(walk(SAVE))
    assert foul.rule == 6
    assert words in foul.kind


def test_a_failing_game_is_cut_down_to_its_cause(monkeypatch):
    cheat_with(monkeypatch, drops("link"))
    text = report(walk(PORTAL, SHUT, add(B, "agent", (8, 72), mass=5), call(3, B, "wander", (8, 72), 30)))
    assert "Rule 2" in text
    assert [word for word in ("add_link", "go_to", "add_door", "wander", "mass") if word in text] == [
        "add_link",
        "go_to",
    ]


@pytest.mark.parametrize("seed", range(12 if trinav.COMPILED else 1))
def test_a_script_plays_the_game_that_the_referee_saw(seed):
    referee = Referee(generate(seed))
    assert referee.play() is None
    names = {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(script(generate(seed), referee.frame + 1), names)
    assert [each.position for each in names["world"].agents] == [
        each.position for each in referee.world.agents
    ]


def test_the_command_counts_the_games_that_pass(monkeypatch, capsys):
    monkeypatch.setattr(trinav.World, "update", None)
    assert main(["0", "2"]) == 1
    assert "0 of 2 games passed" in capsys.readouterr().out
