"""Plays one game, keeps the records in step with its calls, and has each rule checked. Rules 5 to 7 are here."""

import itertools
import math
import traceback
from collections import defaultdict
from dataclasses import replace

import shapely

import trinav

from . import motion, stage
from .body import Body
from .duties import DUTIES
from .game import WORLD, Foul
from .ground import Ground

#: In seconds. After the last call, all must be at rest within the first, and the game ends when they have been
#: for the second. One that owes an event gets the third to send it: a walk of 200 radii, at the lowest speed.
_LONGEST, _STILL, _LONGEST_WAIT = 90, 2, 35
#: A body that moves less than this many pixels in a frame is at rest.
_REST = 1e-6
#: The pairs that are near each other are listed anew once somebody has gone this many pixels.
_PAIR_STRIDE = 24


def opening(game):
    return f"world = trinav.World({game.map!r}, budget_steps=8000)"


def with_method(game, method):
    calls = [
        replace(call, options=call.options | {"method": method}) if call.method == "add_agent" else call
        for call in game.calls
    ]
    return replace(game, calls=tuple(calls), other_methods=())


def judge(game):
    """Plays a game under each of its methods. Gives the first foul or None, and the referee who saw it."""
    first = Referee(game)
    if foul := first.play():
        return foul, first
    for method in game.other_methods:
        second = Referee(with_method(game, method))
        if foul := second.play():
            return foul, second
        for name in first.named:
            if first.outcomes[name] != second.outcomes[name]:
                details = f'{name} gives {first.outcomes[name]}, and {second.outcomes[name]} with "{method}".'
                foul = Foul(7, "two ways of moving give different events", details)
                foul.frame = first.frame
                return foul, first
    return None, first


class Referee:
    def __init__(self, game):
        self.game, self.ground = game, Ground(game.map)
        self.bodies, self.named = [], {}
        self.frame, self.now, self.dt = 0, 0.0, 0.0
        self.has_reloaded = False
        #: By the agent's name: its events, less those that depend on the way that it took; and where it has been.
        self.outcomes, self.trails = defaultdict(list), defaultdict(list)
        self._names = {"trinav": trinav, **stage.FUNCTIONS}
        self._calls = [(call, compile(call.source, "<game>", "exec")) for call in game.calls]
        self._pairs, self._pair_stride = [], math.inf
        self._stirred_at = 0.0

    @property
    def world(self):
        return self._names[WORLD]

    def stride(self, body):
        return body.speed * self.dt

    def play(self):
        """Gives the first foul, or None."""
        try:
            exec(opening(self.game), self._names)
            self._play()
        except _RefusedError:
            pass
        except Foul as foul:
            foul.frame = self.frame
            return foul
        return None

    def _play(self):
        due, answers = defaultdict(list), [each for each in self._calls if each[0].answers]
        for call, code in self._calls:
            for frame in () if call.answers else call.frames:
                due[frame].append((call, code))
        last = max([call.frames[-1] for call in self.game.calls if call.method != "cross"], default=0)
        ended_at = 0.0
        for self.frame, self.dt in enumerate(itertools.cycle(self.game.frame_times)):  # noqa: B020
            self._names["frame"] = self.frame
            for call, code in due.get(self.frame, ()):
                self._make(call, code)
            for event in self._update():
                for call, code in answers:
                    if call.answers == (event.agent.data, event.kind) and self.frame in call.frames:
                        answers = [each for each in answers if each[0] is not call]
                        self._make(call, code, self.frame + 1)
            if self.frame <= last:
                ended_at = self._stirred_at = self.now
            elif self._is_over(ended_at):
                return

    def _make(self, call, code, frame=None):
        """Makes a call, and notes what it should have done."""
        args, body = call.args_at(self.frame), self.named.get(call.subject)
        try:
            exec(code, self._names)
        except Exception as error:
            if isinstance(error, ValueError) and self._may_refuse(call, body, args):
                raise _RefusedError from error
            raise _raised(6 if call.method == "reload" else 3, call.method, error) from error
        frame = self.frame if frame is None else frame
        if call.method in DUTIES:
            self._give(body, call.method, args, call.options, frame)
        elif call.method == "move_group":
            self._move_group(args, call.options, frame)
        elif call.method == "add_agent":
            self._add_agent(call.result, call.options)
        elif call.method == "reload":
            self._reload()
        elif body:
            self._tell(body, call.method, args)
        else:
            getattr(self.ground, call.method.rstrip("="))(call.result or call.subject, *args)
            for each in self.bodies if call.method == "replace_level" else ():
                self._put(each)

    def _may_refuse(self, call, body, args):
        """There may be no room where a game wants a body."""
        if call.method == "add_agent":
            body = Body(call.result, args[0], self.game.map.cells.pitch, call.options)
        elif call.method != "position=":
            return False
        return body.way.sure_regions(self.ground, body).label(args[0]) is None

    def _give(self, body, kind, args, options, frame, key=None):
        options = dict(options)
        how = {name: options.pop(name) for name in ("queue", "interrupt") if name in options}
        duty = DUTIES[kind](self, body, key or (kind, repr(args), repr(options)), *args, **options)
        body.orders.give(duty, self._names[body.name], frame, self.now, **how)
        self._follow_orders(body, 3)

    def _move_group(self, args, options, frame):
        """Each member's place is for trinav to choose."""
        for name in args[0]:
            agent = self._names[name]
            order = agent.queue[-1] if options.get("queue") and agent.queue else agent.order
            goal = order.goal if isinstance(getattr(order, "goal", None), tuple) else args[1]
            self._give(self.named[name], "go_to", [goal], options, frame, ("move_group", repr(args)))

    def _follow_orders(self, body, rule):
        body.orders.compare(self._names[body.name], rule)
        body.note_duty()

    def _add_agent(self, name, options):
        body = self.named[name] = Body(name, None, self.game.map.cells.pitch, options)
        self.bodies.append(body)
        self._put(body)

    def _put(self, body):
        body.at = self._names[body.name].position
        body.moved_at, self._pair_stride = self.now + self.dt, math.inf
        motion.check_place(self.ground, body)

    def _tell(self, body, method, args):
        """Notes a call on an agent that is not an order."""
        if method == "cross" and not body.crossing:
            return
        self._pair_stride, body.hindered_at = math.inf, self.now + self.dt
        if method in ("stop", "remove"):
            body.orders.stop()
            body.is_removed = method == "remove"
            self.bodies = [each for each in self.bodies if not each.is_removed]
        elif method in ("pause", "resume"):
            body.paused_at, body.last_duty = self.now if method == "pause" else None, None
            self._follow_orders(body, 3)
        elif method in ("push", "cross"):
            motion.note_cover(self.ground, body, self.ground.landed)
            body.was, body.at = body.at, self._names[body.name].position
            if method == "push":
                motion.check_move(self.ground, body, math.hypot(*args[0]))
            elif min(math.dist(body.at, end) for end in body.crossing) > motion.link_slack(body):
                raise Foul(2, "a body came out of a link somewhere else", f"{body}.")
            body.crossing = body.crossing if method == "push" else None
            body.orders.note_put()
            self._put(body)
        else:
            body.set(**{} if method == "position=" else {method[:-1]: args[0]})
            if method == "position=":
                body.orders.note_put()
            self._put(body)

    def _reload(self):
        """The next update is judged from where the bodies were before the save."""
        self.has_reloaded = self.ground.has_changed = True
        if [agent.data for agent in self.world.agents] != [body.name for body in self.bodies]:
            raise Foul(6, "a save lost an agent")
        for body in self.bodies:
            body.orders.compare(self._names[body.name], 6)

    def _update(self):
        ground, bodies = self.ground, self.bodies
        self.now += self.dt
        for body in bodies:
            body.orders.begin_frame(self.frame)
        for body in bodies if ground.has_changed else ():
            body.hindered_at = self.now
            if ground.landed or body.cover:
                motion.note_cover(ground, body, ground.landed)
        try:
            events = self.world.update(self.dt)
        except Exception as error:
            raise _raised(3, "update", error) from error
        for body, (x, y) in zip(bodies, self.world.positions.tolist(), strict=True):
            body.was, body.at = body.at, (x, y)
        self._check_motion(events)
        for event in events:
            self._hear(self.named[event.agent.data], event.kind)
        for body in {self.named[event.agent.data] for event in events}:
            self._follow_orders(body, 4)
        for body in bodies:
            if body.orders.duties:
                body.note_duty()
                body.orders.present.watch()
            body.has_jumped = False
        ground.landed.clear()
        ground.has_changed = False
        return events

    def _check_motion(self, events):
        arcs, farthest = defaultdict(list), 0.0
        for event in events:
            body = self.named[event.agent.data]
            if event.kind == "door":
                self._open_door(body, event.door.name)
            elif event.kind == "link":
                arcs[body].append(self._take_link(body, event.link, arcs[body]))
        for body in self.bodies:
            if (
                body.crossing and self._names[body.name].state != "crossing"
            ):  # an order has taken it off its link
                body.crossing, body.has_jumped = None, True
            if body.at != body.was:
                has_halted = body.is_paused and self.now - self.dt >= body.paused_at + body.way.halting_time(
                    body
                )
                stride = 0 if has_halted and not body.cover else self.stride(body)
                motion.check_move(self.ground, body, stride, () if body.wait_at_links else arcs.get(body, ()))
                self.trails[body.name].append(body.at)
                if body.opens:
                    self._check_doors(body)
                if (length := math.dist(body.was, body.at)) > _REST:
                    body.moved_at = self._stirred_at = self.now
                    farthest = max(farthest, length)
        self._pair_stride += farthest
        if self._pair_stride > _PAIR_STRIDE:
            self._pairs, self._pair_stride = motion.close_pairs(self.bodies, _PAIR_STRIDE + farthest), 0.0
        motion.check_gaps(self._pairs, self.now)

    def _open_door(self, body, title):
        name, door = next(each for each in self.ground.patches.items() if each[1].title == title)
        reach = 2 * body.way.leeway(body) + self.stride(body)
        is_near = any(shapely.dwithin(door.shape, shapely.points(at), reach) for at in (body.was, body.at))
        if door.is_open or not body.has_key(title) or not is_near:
            raise Foul(4, '"door" is false', f"{body} reports {title}.")
        self.ground.open(name)

    def _check_doors(self, body):
        for name, door in self.ground.patches.items():
            is_shut = door.kind == "door" and not door.is_open and body.has_key(door.title)
            if is_shut and not body.has_jumped:
                was_in, is_in = [shapely.contains_xy(door.shape, *at) for at in (body.was, body.at)]
                if is_in and not was_in:
                    raise Foul(4, '"door" did not come', f"{body} is in {name}.")

    def _take_link(self, body, link, taken):
        """Gives the ends of a link that a body reports, in the order in which it takes them."""
        start = taken[-1][1] if taken else body.was
        arcs = [arc for arc in self.ground.arcs(body) if set(arc) == {link.a, link.b}]
        arc = min(arcs, key=lambda arc: math.dist(start, arc[0]), default=None)
        reach = math.inf if body.cover else self.stride(body) + 2 * body.way.leeway(body)
        if not arc or body.crossing or math.dist(start, arc[0]) > reach:
            raise Foul(4, '"link" is false', f"{body} reports the one from {link.a} to {link.b}.")
        if body.wait_at_links:
            body.crossing, self._pair_stride = arc, math.inf
        return arc

    def _hear(self, body, kind):
        self._stirred_at = self.now
        if kind in ("link", "door"):
            return
        self.outcomes[body.name].append(kind)
        if not (duty := body.orders.present):
            raise Foul(4, f'"{kind}" came with no order', f"{body}.")
        if body.is_paused:
            raise Foul(4, f'"{kind}" came in a pause', f"{body}.")
        body.note_duty()
        duty.hear(kind)

    def _is_over(self, ended_at):
        """Is asked after each frame, once no call is left."""
        still = self.now - self._stirred_at
        if int(self.now) == int(self.now - self.dt):
            return False
        duties = [body.orders.present for body in self.bodies if body.orders.present]
        if not all(duty.comes_to_rest() for duty in duties):
            return self.now > ended_at + _STILL
        if still < _STILL:
            if self.now > ended_at + _LONGEST:
                restless = [str(body) for body in self.bodies if body.moved_at > self.now - _STILL]
                raise Foul(5, "they do not come to rest", f"{restless} still move.")
            return False
        try:
            for duty in duties:
                duty.check_outcome()
            for body in self.bodies:
                motion.check_way_out(self.ground, body, self.bodies)
        except Foul:
            if still > _LONGEST_WAIT:
                raise
            return False
        return True


class _RefusedError(Exception):
    """A call was rightly refused, so the game cannot go on."""


def _raised(rule, call, error):
    return Foul(
        rule, f"{call} raised {type(error).__name__}", "".join(traceback.format_exception(error, limit=-2))
    )
