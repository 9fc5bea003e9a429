"""Makes a game from a seed: a map, a cast, a few rounds of orders, and things that happen meanwhile."""

import random
import statistics
from dataclasses import replace
from itertools import pairwise

from . import atlases, maps, plans
from .game import WORLD, Call, Game, Name

_WALKING = ["exact", "exact", "exact", "funnel", "centroid", "grid"]
_NARROW = ("maze", "lanes", "atlas")
_WITHOUT_FEATURES = ("hexagons", "atlas")
#: Each agent may get these options. The first value is the chance of that, in a game that uses the option.
_OPTIONS = {
    "speed": (0.7, [60, 90, 160, 200]),
    "radius": (0.5, [0, 3, 4, 5.5]),
    "team": (0.4, ["red", "blue"]),
    "pinned": (0.25, [True]),
    "layer": (0.3, [1]),
    "mass": (0.4, [0.3, 5]),
    "avoidance": (0.2, [False]),
    "opens": (0.5, [True, ["gate"], ["gate", "vault"]]),
    "terrain": (0.4, [{"water": 1}, {"mud": None}, {"mud": 1, "water": 2}]),
    "links": (0.3, [False]),
    "wait_at_links": (0.3, [True]),
}
_BOXES = [(12, 6), (5, 11), (10, 10), (16, 16)]
#: The boxes of steppers. Only the first fits a corridor.
_TILES = [(12, 8), (32, 32), (32, 32), (28, 16), (16, 32), (48, 32)]
_WALKERS_OPTIONS = {"acceleration": (0.3, [300, 900]), "turn_rate": (0.3, [360, 720])}


class Draft:
    """A game in the making. Times are in seconds."""

    def __init__(self, seed, make_map=None):
        self.seed, self.rng = seed, random.Random(seed)
        rng = self.rng
        self.make_map = make_map or (atlases.atlas if seed % 5 == 4 else rng.choice(maps.KINDS))
        self.map = self.make_map(rng)
        self.spots = self.map.spots()
        self.frame_times = (1 / rng.choice([10, 20, 30, 30, 60, 60, 60, 144]),)
        if rng.random() < 0.25:
            self.frame_times = tuple(rng.choice([0.004, 0.016, 0.017, 0.033, 0.05, 0.2]) for _ in range(7))
        self._dt = statistics.fmean(self.frame_times)
        self.calls, self.agents, self.things = [], {}, []
        #: When the last call is made.
        self.end = 0.0

    def frames(self, start, end=None):
        first = round(start / self._dt)
        return range(first, first + 1 if end is None else max(round(end / self._dt), first + 4))

    def call(self, when, subject, method, *args, answers=None, **options):
        """`when` is a time, or a range of frames."""
        frames = when if isinstance(when, range) else self.frames(when)
        self.calls.append(Call(frames, subject, method, args, options, None, answers))

    def add(self, when, kind, *args, **options):
        """Has the world make something, and gives its name."""
        name = Name(f"{kind}{len(self.calls)}")
        options = {"data": str(name), **options} if kind == "agent" else options
        self.calls.append(Call(self.frames(when), WORLD, f"add_{kind}", args, options, name))
        return name

    def spot(self, near=None):
        """The centre of a cell. In an atlas it is in any map, or in that of a point."""
        part = self.map.part
        return self.rng.choice(
            [each for each in self.spots if part(each) == part(near)] if near else self.spots
        )

    def game(self, other_methods=()):
        calls = sorted(self.calls, key=lambda call: call.frames[0])
        return Game(self.seed, self.map, self.frame_times, tuple(calls), other_methods)


def generate(seed, make_map=None):
    """`make_map(rng)` gives a mixed game its map, in place of one of the small kinds."""
    draft = Draft(seed, make_map)
    return _scene_for_each_way(draft) if seed % 8 == 7 and not make_map else _mixed_game(draft)


def _mixed_game(draft):
    rng = draft.rng
    rounds = [0.0]
    for _ in range(rng.randint(1, 3)):
        rounds.append(rounds[-1] + rng.uniform(0.7, 3))
    draft.end = rounds[-1]
    _join_maps(draft)
    _furnish_level(draft)
    _add_cast(draft)
    for start, end in pairwise(rounds):
        plans.give_orders(draft, start, end)
    for plan in rng.sample(plans.HAPPENINGS, rng.choice([0, 1, 2, 3, 5])):
        plan(draft)
    if draft.seed % 3 == 1:
        plans.own_bodies(draft)
    plans.end_routines(draft)
    plans.remove_some(draft)
    return draft.game()


def _join_maps(draft):
    if draft.map.kind == "atlas":
        if draft.map.ramp:
            draft.add(0, "ramp", draft.map.ramp)
        for _ in range(draft.rng.randint(not draft.map.ramp, 3)):
            draft.add(0, "link", *plans.link(draft))


def _furnish_level(draft):
    """Gives the level terrain and links of its own. On hexagons and in an atlas they are added to the world."""
    rng = draft.rng
    if rng.random() < 0.35:
        terrain = [(plans.block(draft), 4, "mud"), (plans.block(draft), None, "water")]
        draft.things.append("terrain")
        if draft.map.kind in _WITHOUT_FEATURES:
            for each in terrain:
                draft.add(0, "terrain", *each)
        else:
            draft.map = replace(draft.map, terrain=tuple(terrain))
    if rng.random() < 0.2 and draft.map.kind not in _WITHOUT_FEATURES:
        draft.map = replace(draft.map, links=(plans.link(draft),))
    if rng.random() < 0.35:
        draft.things.append("opens")
        plans.doors(draft)


def _add_cast(draft):
    rng, kind = draft.rng, draft.map.kind
    methods = rng.choice(
        [_WALKING, _WALKING, ["exact"], ["steps"], ["steps"], ["steps", "steps", *_WALKING[2:]]]
    )
    used = {name for name in _OPTIONS | _WALKERS_OPTIONS if rng.random() < 0.3} - {"terrain", "opens"}
    used |= set(draft.things)
    count = rng.choice([1, 2, 3, 4, 5] if kind in _NARROW else [1, 2, 3, 4, 6, 8, 14])
    for spot in rng.sample(draft.spots, count):
        options = {"method": (method := rng.choice(methods))}
        for name, (chance, values) in (_OPTIONS | ({} if method == "steps" else _WALKERS_OPTIONS)).items():
            if name in used and rng.random() < chance:
                options[name] = rng.choice(values)
        if "radius" in options and method == "exact" and kind not in _NARROW and rng.random() < 0.3:
            options["radius"] = 10
        if method == "steps" and options.get("radius") == 0:
            del options["radius"]
        if draft.seed % 3 == 1 and method != "steps" and "radius" not in options and rng.random() < 0.6:
            options["size"] = rng.choice(_BOXES[: None if method == "exact" else -1])
        if draft.seed % 3 == 2 and method == "steps" and kind != "hexagons" and rng.random() < 0.5:
            options.pop("radius", None)
            options["size"] = rng.choice(_TILES[: 1 if kind in ("maze", "lanes") else None])
        options |= _cell_options(draft, method)
        draft.agents[name := draft.add(0, "agent", spot, **options)] = options
        if options.get("wait_at_links"):
            draft.call(range(0, draft.frames(200)[0], draft.frames(0.4)[0]), name, "cross")


def _cell_options(draft, method):
    options = {"cell_size": maps.TILE} if draft.map.kind == "slanted" else {}
    if draft.rng.random() < 0.2:
        options["diagonal"] = False
    return options if method in ("grid", "steps") else {}


def _scene_for_each_way(draft):
    """Nothing in it depends on timing, or on a gap that is less than a cell: agents are alone, and edits come first."""
    rng = draft.rng
    while draft.map.kind == "slanted":
        draft.map = rng.choice(maps.KINDS)(rng)
    draft.spots, draft.end = draft.map.spots(), 0.1
    _join_maps(draft)
    taken = rng.sample(draft.spots, 12)
    for spot in taken[:3]:
        draft.add(0, "obstacle", plans.block(draft, spot, 1))
    draft.add(0, "door", plans.block(draft, taken[3], 1), "gate")
    draft.add(0, "terrain", plans.block(draft, taken[4], 1), rng.choice([None, 4]), "water")
    draft.add(0, "link", taken[5], taken[6], 10, True)
    opens = rng.choice([(), True])
    target = draft.add(0, "agent", taken[-1], layer="apart")
    for layer, spot in enumerate(taken[7 : rng.randint(8, 10)]):
        agent = draft.add(0, "agent", spot, method="exact", layer=layer, opens=opens)
        plans.errands(draft, agent, taken, target)
    return draft.game(("steps", rng.choice(_WALKING[3:])))
