"""The parts of a generated game. Each function adds some calls to a `Draft`."""

import math
from dataclasses import replace

import shapely

from .game import WORLD, Call, Moving, Name
from .maps import TILE


def block(draft, spot=None, most=3):
    """The shape of some whole cells, of which one has that centre."""
    (x, y), rng, cells = spot or draft.spot(), draft.rng, draft.map.cells
    if draft.map.kind == "hexagons":
        cell = cells.at((x, y))
        beside = cells.beside[cell]
        chosen = [cell, *rng.sample(beside, min(rng.randrange(most), len(beside)))]
        return [(int(u), int(v)) for u, v in shapely.union_all(cells.outlines[chosen]).exterior.coords[:-1]]
    width, height = rng.randint(1, most), rng.randint(1, most)
    return (
        x - 8 - TILE * rng.randrange(width),
        y - 8 - TILE * rng.randrange(height),
        TILE * width,
        TILE * height,
    )


def _crate(draft, spot=None):
    """A shape that may or may not keep to the cells."""
    (x, y), rng = spot or draft.spot(), draft.rng
    if rng.random() < 0.5:
        return block(draft, (x, y))
    return (x - rng.randint(2, 20), y - rng.randint(2, 20), rng.randint(3, 45), rng.randint(3, 45))


def _time(draft):
    return draft.rng.uniform(0, draft.end)


def _agent(draft):
    return draft.rng.choice(list(draft.agents))


def _busy_spot(draft):
    """Where somebody starts or is sent."""
    calls = [call for call in draft.calls if call.method in ("add_agent", "go_to")]
    return draft.rng.choice([call.args[0] for call in calls if call.args[0] in draft.spots])


def _goal(draft):
    """Mostly the centre of a cell. It may also be any point, a shape, or where another is sent."""
    rng, draw = draft.rng, draft.rng.random()
    if draw < 0.15:
        return (rng.randint(-10, draft.map.box[2] + 10), rng.randint(-10, draft.map.box[3] + 10))
    if draw < 0.25:
        doors = [call.result for call in draft.calls if call.method == "add_door"]
        return rng.choice([block(draft), *doors[:1]])
    return _busy_spot(draft) if draw < 0.4 else draft.spot()


def link(draft):
    return (*draft.rng.sample(draft.spots, 2), draft.rng.choice([0, 10, 60]), draft.rng.random() < 0.7)


# Each order gives its method, its arguments and its options.


def _go_to(draft, agent):
    return "go_to", (_goal(draft), *draft.rng.choice([(), (), (), (30,)])), {}


def _follow(draft, agent):
    if (target := _agent(draft)) == agent:
        return _go_to(draft, agent)
    if draft.rng.random() < 0.3:
        return "follow", (target, 90), draft.rng.choice([{"keep_away": 40}, {"in_sight": True}])
    return "follow", (target, draft.rng.choice([0, 0, 40])), {}


def _chase(draft, agent):
    method, args, options = _follow(draft, agent)
    return method, args, options | ({"give_up": draft.rng.choice([100, 200])} if method == "follow" else {})


def _patrol(draft, agent):
    return "patrol", (draft.rng.sample(draft.spots, draft.rng.randint(2, 3)), draft.rng.choice([0, 0.3])), {}


def _wander(draft, agent):
    return "wander", (_busy_spot(draft), draft.rng.choice([30, 70]), 0.3), {}


def _flee(draft, agent):
    threat = _agent(draft)
    is_point = threat == agent or draft.rng.random() < 0.5
    return "flee", (_busy_spot(draft) if is_point else threat, draft.rng.choice([50, 100])), {}


def _steer(draft, agent):
    angle, speed = draft.rng.uniform(0, math.tau), 42  # lower than any agent's speed
    return "steer", ((round(speed * math.cos(angle)), round(speed * math.sin(angle))),), {}


_ORDERS = [*[_go_to] * 8, _follow, _follow, _chase, _patrol, _wander, _flee, _flee, _steer]


def _order(draft, agent, when, choices=_ORDERS, **how):
    method, args, options = draft.rng.choice(choices)(draft, agent)
    draft.call(when, agent, method, *args, **options, **how)
    return method, args, options


def _once(draft, agent, start, end):
    _order(draft, agent, start)


def _in_every_frame(draft, agent, start, end):
    _order(draft, agent, draft.frames(start, end))


def _dragged(draft, agent, start, end):
    """The goal moves, as a mouse does."""
    frames = draft.frames(start, end)
    draft.call(frames, agent, "go_to", _moving(draft, draft.spot(), frames))


def _queued(draft, agent, start, end):
    _order(draft, agent, start, [_go_to])
    for choices in [[_go_to], _ORDERS][draft.rng.randrange(2) :]:
        _order(draft, agent, start, choices, queue=True)


def _interrupted(draft, agent, start, end):
    _order(draft, agent, start, [_go_to, _go_to, _patrol, _wander])
    for _ in range(draft.rng.randint(1, 2)):
        _order(draft, agent, draft.rng.uniform(start, end), [_go_to, _go_to, _flee, _chase], interrupt=True)


def _on_guard(draft, agent, start, end):
    """One line of each frame says whom to chase or to keep away from."""
    _order(draft, agent, start, [_go_to, _patrol, _wander])
    _order(draft, agent, draft.frames(start, end), [_chase, _chase, _flee], interrupt=True)


def _in_answer(draft, agent, start, end):
    method, args, options = _order(draft, agent, start, [_go_to, _go_to, _flee])
    how = {"answers": (agent, draft.rng.choice(["arrived", "arrived", "unreachable", "link", "stuck"]))}
    if draft.rng.random() < 0.3:
        draft.call(draft.frames(start, end)[3:], agent, method, *args, **options, **how)
    else:
        _order(draft, agent, draft.frames(start, end), **how)


_HABITS = [*[_once] * 4, *[_in_every_frame] * 2, _dragged, _queued, _in_answer, _interrupted, _on_guard]


def give_orders(draft, start, end):
    """One round, in which most agents get an order, and some may get theirs as a group."""
    rng, agents = draft.rng, list(draft.agents)
    if len(agents) > 1 and rng.random() < 0.25:
        squad = rng.sample(agents, rng.randint(2, len(agents)))
        agents = [each for each in agents if each not in squad]
        when = rng.choice([start, start, draft.frames(start, end)])
        draft.call(
            when, WORLD, "move_group", squad, _goal(draft), rng.choice(["keep", "line", "box", "loose"])
        )
    for agent in agents:
        if rng.random() < 0.8:
            rng.choice(_HABITS)(draft, agent, start + rng.choice([0, rng.uniform(0, 0.3)]), end)


def errands(draft, agent, spots, target):
    """Orders whose events do not depend on how long the agent takes."""
    rng = draft.rng
    for _ in range(rng.randint(1, 3)):
        goal = rng.choice([draft.spot(), draft.spot(), rng.choice(spots), block(draft, most=1)])
        draft.call(0, agent, "go_to", goal, queue=True)
    draw = rng.random()
    if draw < 0.3:
        draft.call(0, agent, "follow", target, rng.choice([0, 40]), queue=True)
    elif draw < 0.45:
        draft.call(0, agent, "patrol", rng.sample(draft.spots, 3), 0.1, queue=True)
        draft.call(8, agent, "stop")


def end_routines(draft):
    """Stops most of those who were given an order with no end, so that all can come to rest."""
    for agent in draft.agents:
        methods = {call.method for call in draft.calls if call.subject == agent}
        if methods & {"patrol", "wander", "steer"} and draft.rng.random() < 0.95:
            draft.call(draft.end + 0.1, agent, "stop")


def remove_some(draft):
    """Removes an agent and an edit, each after the last call that names it."""
    for kinds, chance in (
        (["add_agent"], 0.2),
        (["add_obstacle", "add_terrain", "add_link", "add_door", "add_ramp"], 0.5),
    ):
        names = [call.result for call in draft.calls if call.method in kinds]
        if names and draft.rng.random() < chance:
            name = draft.rng.choice(names)
            last = max(call.frames[-1] for call in draft.calls if name in call.names)
            frame = max(last + 1, draft.frames(1.5 * _time(draft))[0])
            if frame <= draft.frames(2 * draft.end)[0]:
                draft.call(range(frame, frame + 1), name, "remove")


def doors(draft):
    for name in "gate", "vault":
        spot = draft.rng.choice(draft.map.spots("+") or draft.spots)
        door = draft.add(0, "door", block(draft, spot, 1), name)
        for method in draft.rng.choice([[], ["open"], ["open", "close"], ["close"]]):
            draft.call(_time(draft), door, method)


def _moving(draft, start, frames):
    end = draft.spot(start)
    step = [round((b - a) / len(frames) / 2, 2) for a, b in zip(start, end, strict=False)]
    return Moving(start, tuple(step), frames[0])


def _buildings(draft):
    for _ in range(draft.rng.randint(1, 3)):
        draft.add(_time(draft), "obstacle", _crate(draft, draft.rng.choice([None, _busy_spot(draft)])))


def _cart(draft):
    (x, y), start = _busy_spot(draft), _time(draft)
    shape = (x - 40, y - 12, draft.rng.choice([16, 30]), draft.rng.choice([16, 30]))
    frames = draft.frames(start, start + 1)
    draft.call(frames, draft.add(start, "obstacle", shape), "move_to", _moving(draft, shape, frames))


def _fire(draft):
    start = _time(draft)
    fire = draft.add(start, "terrain", block(draft, spot := _busy_spot(draft)), None, "fire")
    if draft.rng.random() < 0.3:
        draft.call(start + 0.5, fire, "move_to", block(draft, draft.spot(spot)))


def _road_or_swamp(draft):
    draft.add(_time(draft), "terrain", block(draft, most=4), draft.rng.choice([0.5, 3, 20]), "paving")


def _portal(draft):
    start = draft.rng.choice([0, _time(draft)])
    portal = draft.add(start, "link", *link(draft))
    for delay, value in [(0.6, False), (1.2, True)][: draft.rng.randrange(3)]:
        draft.call(start + delay, portal, "enabled=", value)


def _breach(draft):
    if walls := draft.map.spots("#"):
        draft.add(_time(draft), "floor", block(draft, draft.rng.choice(walls), 1))


def _level_change(draft):
    make = draft.map.with_another_part if draft.map.kind == "atlas" else draft.make_map
    level = replace(make(draft.rng), terrain=draft.map.terrain)
    draft.call(_time(draft), WORLD, "replace_level", level)


def _save(draft):
    busy = draft.rng.choice([call.frames[0] for call in draft.calls])
    when = draft.rng.choice([range(busy, busy + 1), 1.3 * _time(draft)])
    draft.call(when, None, "reload", Name("globals()"), draft.rng.choice(["json", "deepcopy", "pickle"]))


def _teleport(draft):
    draft.call(_time(draft), _agent(draft), "position=", draft.rng.choice([draft.spot(), _busy_spot(draft)]))


def _push(draft):
    agent = _agent(draft)
    draft.call(_time(draft), agent, "push", (draft.rng.randint(-40, 40), draft.rng.randint(-40, 40)))


def own_bodies(draft):
    """Pushes that take time, and perhaps a player that the game moves, and that others follow or flee from."""
    rng = draft.rng
    for agent in rng.choices(list(draft.agents), k=3):
        offset = (rng.randint(-50, 50), rng.randint(-50, 50))
        draft.call(_time(draft), agent, "push", offset, rng.choice([0.05, 0.3]))
    if rng.random() < 0.6:
        name, spot, start = Name("player"), draft.spot(), _time(draft)
        options = {"data": str(name), "team": rng.choice([None, "red"])}
        draft.calls.append(Call(draft.frames(0), None, "track", (WORLD, spot), options, name))
        frames = draft.frames(start, draft.end)
        draft.call(frames, name, "player.position=", _moving(draft, spot, frames))
        for agent in rng.choices(list(draft.agents), k=2):
            method, distance = rng.choice([("follow", 0), ("follow", 40), ("flee", 60)])
            draft.call(_time(draft), agent, method, name, distance)


def _new_option(draft):
    name, value = draft.rng.choice(
        [("speed", 70), ("team", "red"), ("pinned", True), ("radius", 4), ("layer", 1)]
    )
    draft.call(_time(draft), _agent(draft), f"{name}=", value)


def _pause(draft):
    agent, start = _agent(draft), _time(draft)
    draft.call(start, agent, "pause")
    if draft.rng.random() < 0.8:
        draft.call(start + draft.rng.uniform(0, 2), agent, "resume")


def _halt(draft):
    draft.call(_time(draft), _agent(draft), "stop")


HAPPENINGS = [
    *[_buildings, _buildings, _cart, _fire, _road_or_swamp, _portal, _portal, _breach, _level_change],
    *[_save, _save, _save, _teleport, _push, _new_option, _pause, _halt],
]
