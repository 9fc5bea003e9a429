"""What each call of a game should do. These functions keep the referee's records in step, after the call is made."""

import math

from . import motion
from .body import Body
from .duties import DUTIES
from .game import Foul


def note(referee, call, frame):
    """`frame` is the one whose update comes next."""
    args, body = call.args_at(referee.frame), referee.named.get(call.subject)
    if call.method in DUTIES:
        _give(referee, body, call.method, args, call.options, frame)
    elif call.method == "move_group":
        _move_group(referee, args, call.options, frame)
    elif call.method == "add_agent":
        _add_agent(referee, call.result, call.options)
    elif call.method == "track":
        _add_agent(referee, call.result, call.options | {"method": "tracked", "player_at": args[1]})
    elif call.method == "reload":
        _reload(referee)
    elif not body:
        getattr(referee.ground, call.method.rstrip("="))(call.result or call.subject, *args)
        for each in referee.bodies if call.method == "replace_level" else ():
            _put(referee, each)
            each.awaits_grid = each.method == "steps"
    elif call.method != "cross" or body.crossing:
        body.hindered_at = referee.now + referee.dt
        referee.disturb()
        if call.method in _ON_AGENTS:
            _ON_AGENTS[call.method](referee, body, *args)
        else:
            _brake(referee, body, args[0] if call.method == "speed=" else body.speed)
            body.set(**{call.method.rstrip("="): args[0]})
            _put(referee, body)


def may_refuse(referee, call):
    """There may be no room where a game wants a body."""
    if call.method == "add_agent":
        body = Body(call.result, None, referee.game.map.cells.pitch, call.options)
    elif call.method == "position=":
        body = referee.named[call.subject]
    else:
        return False
    body.at = call.args[0]
    is_taken = any(body.touches(each) for each in referee.bodies) and body.method == "steps"
    return is_taken or body.way.sure_regions(referee.ground, body).label(body.at) is None


def _give(referee, body, kind, args, options, frame, key=None):
    options, agent = dict(options), referee.agent(body)
    how = {name: options.pop(name) for name in ("queue", "interrupt") if name in options}
    duty = DUTIES[kind](referee, body, key or (kind, args, options), *args, **options)
    body.orders.give(duty, agent, frame, referee.now, **how)
    body.orders.compare(agent, 3)
    body.note_duty()


def _move_group(referee, args, options, frame):
    """Each member's place is for trinav to choose."""
    for body in map(referee.named.get, args[0]):
        place = getattr(referee.agent(body).order, "goal", None)
        goal = (isinstance(place, tuple) and referee.game.map.on_plane(place)) or args[1]
        _give(referee, body, "go_to", [goal], options, frame, ("move_group", sorted(args[0]), *args[1:]))


def _add_agent(referee, name, options):
    body = referee.named[name] = Body(name, None, referee.game.map.cells.pitch, options)
    referee.bodies.append(body)
    _put(referee, body)


def _reload(referee):
    """The next update is judged from where the bodies were before the save."""
    referee.has_reloaded = referee.ground.has_changed = True
    if [agent.data for agent in referee.world.agents] != [body.name for body in referee.bodies]:
        raise Foul(6, "a save lost an agent")
    for body in referee.bodies:
        body.orders.compare(referee.agent(body), 6)


def _put(referee, body):
    before, body.at, body.moved_at = body.at, referee.position(body), referee.now + referee.dt
    body.entries_due += bool(before) and referee.game.map.part(before) != referee.game.map.part(body.at)
    referee.disturb()
    if body.method != "tracked":
        motion.check_place(referee.ground, body)


def _brake(referee, body, speed):
    """One with a limit on its acceleration takes time to slow down, as if it were pushed on."""
    if body.acceleration and speed < body.speed:
        seconds = (body.speed - speed) / body.acceleration
        _push(referee, body, (0, 0), seconds)
        body.push_speed += body.speed - speed


def _teleport(referee, body, _=None):
    before = body.at
    _put(referee, body)
    body.orders.note_put(math.dist(before, body.at))


def _move_player(referee, body, point):
    body.player_at = point


def _push(referee, body, offset, seconds=0):
    if seconds:
        earlier = body.push_speed if body.pushed_until > referee.now else 0
        body.push_speed = earlier + body.way.push_length(body, offset) / seconds
        body.pushed_until = max(body.pushed_until, referee.now + seconds + body.way.push_delay)
        body.orders.note_put(math.hypot(*offset))
        return
    motion.note_cover(referee.ground, body, referee.ground.landed)
    body.was, body.at = body.at, referee.position(body)
    motion.check_move(referee.ground, body, body.way.push_length(body, offset))
    body.at = body.was
    _teleport(referee, body)


def _cross(referee, body):
    _put(referee, body)
    gap = min(math.dist(body.at, end) for end in body.crossing)
    if gap > motion.link_slack(referee.ground, body) and not body.cover:
        raise Foul(2, "a body came out of a link somewhere else", f"{body}.")
    body.crossing = None


def _stop(referee, body):
    body.orders.stop()


def _remove(referee, body):
    body.orders.stop()
    body.is_removed = True
    referee.bodies.remove(body)


def _pause(referee, body):
    body.paused_at = body.paused_at if body.is_paused else referee.now


def _resume(referee, body):
    body.paused_at = body.last_duty = None


_ON_AGENTS = {
    "position=": _teleport,
    "player.position=": _move_player,
    "push": _push,
    "cross": _cross,
    "stop": _stop,
    "remove": _remove,
    "pause": _pause,
    "resume": _resume,
}
