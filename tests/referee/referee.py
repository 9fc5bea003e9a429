"""Plays one game, and has each rule checked. Rules 5 and 7 are here."""

import copy
import itertools
import math
import traceback
from collections import defaultdict
from dataclasses import replace

import trinav

from . import calls, motion, passages, stage
from .game import WORLD, Foul
from .ground import Ground

#: In seconds. After the last call, all must be at rest within the first, and the game ends when they have been
#: for the second. One that owes an event gets the third to send it: a walk of 200 radii, at the lowest speed.
_LONGEST, _STILL, _LONGEST_WAIT = 90, 2, 35
#: The seconds within which an agent hears of an edit in another map.
_OTHER_MAPS = 1.5
#: A body that moves less than this many pixels in a frame is at rest.
_REST = 1e-6
#: The pairs that are near each other are listed anew once somebody has gone this many pixels.
_PAIR_STRIDE = 24


def opening(game):
    return f"world = {game.map.opening}"


def with_method(game, method):
    changed = [
        replace(call, options=call.options | {"method": method}) if call.method == "add_agent" else call
        for call in game.calls
    ]
    return replace(game, calls=tuple(changed), other_methods=())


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
            ones, others = first.outcomes[name], second.outcomes[name]
            is_cut_short = any((call.subject, call.method) == (name, "stop") for call in game.calls)
            count = min(len(ones), len(others)) if is_cut_short else None
            if ones[:count] != others[:count]:
                details = f'{name} gives {ones}, and {others} with "{method}".'
                foul = Foul(7, "two ways of moving give different events", details)
                foul.frame = first.frame
                return foul, first
    return None, first


class Referee:
    def __init__(self, game):
        self.game, self.ground = game, Ground(game.map)
        self.bodies, self.named = [], {}
        self.frame, self.now, self.dt = 0, 0.0, 0.0
        self.has_reloaded = self._is_door_to_come = False
        #: By the agent's name: its events, less those that depend on the way that it took; and where it has been.
        self.outcomes, self.trails = defaultdict(list), defaultdict(list)
        self._names = {"trinav": trinav, **stage.FUNCTIONS}
        self._calls = [(call, compile(game.map.source(call), "<game>", "exec")) for call in game.calls]
        self._pairs, self._pair_stride = [], math.inf
        self._stirred_at = self._edited_at = 0.0

    @property
    def world(self):
        return self._names[WORLD]

    def agent(self, body):
        return self._names[body.name]

    def position(self, body):
        return self.game.map.position(self.agent(body))

    def bodies_and_guests(self):
        """Those who are on a ramp are in its other map too."""
        guests = [copy.copy(body) for body in self.bodies if self.ground.across_ramp(body.at, 0)]
        for guest in guests:
            guest.at = guest.was = self.ground.across_ramp(guest.at, 0)
        return self.bodies + guests

    @property
    def knows_all_edits(self):
        """Whether each agent must by now have heard of each edit. A door may have opened after its event."""
        if self._is_door_to_come:
            return False
        return self.game.map.kind != "atlas" or self.now > self._edited_at + _OTHER_MAPS

    def disturb(self):
        """Hears that a body was moved or changed from outside."""
        self._pair_stride = math.inf

    def stride(self, body):
        return (body.speed + body.is_pushed * body.push_speed) * self.dt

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
                self._make(call, code, self.frame)
            for event in self._update():
                for call, code in answers:
                    if call.answers == (event.agent.data, event.kind) and self.frame in call.frames:
                        answers = [each for each in answers if each[0] is not call]
                        self._make(call, code, self.frame + 1)
            if self.frame <= last:
                ended_at = self._stirred_at = self.now
            elif self._is_over(ended_at):
                return

    def _make(self, call, code, frame):
        try:
            exec(code, self._names)
        except Exception as error:
            if isinstance(error, ValueError) and calls.may_refuse(self, call):
                raise _RefusedError from error
            raise _raised(6 if call.method == "reload" else 3, call.method, error) from error
        calls.note(self, call, frame)

    def _update(self):
        ground, bodies = self.ground, self.bodies
        self.now += self.dt
        for body in bodies:
            body.orders.begin_frame(self.frame)
            body.is_pushed = body.pushed_until > self.now - self.dt
            if body.is_pushed:
                body.hindered_at = self.now
        for body in bodies if ground.has_changed else ():
            body.hindered_at = self.now
            if ground.landed or body.cover:
                motion.note_cover(ground, body, ground.landed)
        try:
            events = self.world.update(self.dt)
        except Exception as error:
            raise _raised(3, "update", error) from error
        for body, position in zip(bodies, self.game.map.positions(self.world), strict=True):
            body.was, body.at = body.at, position
        self._check_motion(events)
        if ground.has_changed:
            self._edited_at = self.now
        for index, event in enumerate(events):
            self._is_door_to_come = any(later.kind == "door" for later in events[index:])
            self._hear(self.named[event.agent.data], event.kind)
        for body in {self.named[event.agent.data] for event in events}:
            body.orders.compare(self.agent(body), 4)
        for body in bodies:
            if body.orders.duties:
                body.note_duty()
                body.orders.present.watch()
            body.has_jumped = False
        ground.landed.clear()
        ground.has_changed = False
        return events

    def _check_motion(self, events):
        passed, farthest = defaultdict(list), 0.0
        for event in events:
            if event.kind in passages.KINDS:
                passed[self.named[event.agent.data]].append(event)
                self.disturb()
        arcs = {body: passages.arcs_of(self.ground, body, passed[body], self.stride(body)) for body in passed}
        for body in self.bodies:
            if body.entries_due:
                raise Foul(4, '"entered" did not come', f"{body}.")
            body.entries_due = 0
            if self.ground.ramps and self.ground.across_ramp(body.at, 2 * body.pitch):
                body.hindered_at = self.now  # it may see somebody in the other map
            if body.at != body.was:
                self.trails[body.name].append(body.at)
            if body.method == "tracked":
                self._check_tracked(body)
            elif body.crossing and self.agent(body).state != "crossing":  # an order has taken it off its link
                body.crossing = None
                motion.check_place(self.ground, body)
            elif body.at != body.was:
                self._check_move(body, arcs.get(body, ()))
                if (length := math.dist(body.was, body.at)) > _REST:
                    body.moved_at = self._stirred_at = self.now
                    farthest = max(farthest, length)
        self._pair_stride += farthest
        if self._pair_stride > _PAIR_STRIDE:
            self._pairs, self._pair_stride = motion.close_pairs(self.bodies, _PAIR_STRIDE + farthest), 0.0
        motion.check_gaps(self._pairs, self.now)

    def _check_tracked(self, body):
        if math.dist(body.at, body.player_at) > _REST:
            raise Foul(2, "a tracked body is not where the game has it", f"{body}.")
        if body.at != body.was:
            body.has_jumped, body.moved_at = True, self.now

    def _check_move(self, body, arcs):
        has_halted = body.is_paused and self.now - self.dt >= body.paused_at + body.way.halting_time(body)
        if has_halted and body.method == "steps":  # a step that somebody has held up is finished later
            has_halted = self.ground.cells_of(body).distances(body.was).min() < _REST
        stride = 0 if has_halted and not (body.cover or body.is_pushed) else self.stride(body)
        motion.check_move(self.ground, body, stride, arcs)
        if body.opens:
            passages.check_doors(self.ground, body)

    def _hear(self, body, kind):
        self._stirred_at = self.now
        if kind in passages.KINDS:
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
