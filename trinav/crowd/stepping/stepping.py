"""Stepping: the locomotion of an agent that steps."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from ..._core.arguments import Point, as_number, as_point
from ...path import Path, make_path
from ...scheduling.request import SearchOptions
from ...storage.plain_data import Record
from ..body import transitions
from ..body.body import Body
from ..ground import Ground
from ..locomotion import Listener, Locomotion, StateName, Target
from . import footing, pushing
from .board import Board
from .cells import Cells
from .footing import Stance
from .roster import Roster, grid_for, search_options_on
from .searches import Searches
from .states import Heeded, Mode, News
from .stepper import Stepper

_IDLE, _STEERED, _GOING, _QUEUED, _SETTLED = map(int, Mode)
_ENDED = int(News.ARRIVED | News.UNREACHABLE)
#: A goal that has moved by more than this many steps is a new goal.
_MOST_BEND = 4.0
#: The seconds between two looks for a free cell, by one that is buried because others have them all.
_RETRY = 0.25
#: One that others keep in forbidden terrain looks as often for a way out, and is stuck after this many looks.
_STUCK_TRIES = 12


class Stepping(Locomotion):
    """It turns a task's calls into the state of a `Stepper`, and that one's news into answers."""

    FITTED = frozenset(
        ["radius", "size", "terrain", "links", "opens", "cell_size", "diagonal", "avoidance", "layer"]
    )

    #: Where a save had it, if it could not stand there.
    _loaded: Stance
    #: When one that is buried looks for room again. An edit makes it look anyway.
    _retry_at = math.inf
    #: When it last looked for another way out of terrain, and how often in a row it has found none.
    _stranded = (-math.inf, 0)

    def __init__(self, roster: Roster, body: Body, options: dict[str, Any], listener: Listener) -> None:
        for name, value in options.items():
            _check_option(name, value)
        super().__init__(roster.ground, body, options, listener)
        transitions.drive(body)
        self._roster = roster
        self.stepper = Stepper(body, roster.traffic.moving)
        self._trip = self.stepper.trip
        self.searches = Searches(self, self.stepper, roster.traffic)

    @classmethod
    def search_options_in(cls, ground: Ground, options: dict[str, Any]) -> SearchOptions:
        return search_options_on(grid_for(ground, options), options)

    # Goals.

    def go_to(self, goal: Any, within: float = 0.0) -> None:
        self._start(_GOING)
        trip = self._trip
        trip.within = within
        if type(goal) is tuple:
            trip.aim_at(self.stepper.cells, *goal)
        else:
            self.searches.place = goal

    def move_goal(self, point: Point, within: float) -> bool:
        trip, cells = self._trip, self.stepper.cells
        if trip.mode != _GOING or trip.target is not None or self.searches.place is not None:
            return False
        if math.dist(point, (trip.x, trip.y)) > _MOST_BEND * cells.pitch:
            return False
        self._roster.take_up_edits()
        trip.within = within
        trip.aim_at(cells, *point)
        return True

    def go_straight(self, point: Point) -> None:
        self.go_to(point)
        cells = self._cells()
        if (end := cells.at(*point)) >= 0 and not self.stepper.forced:
            self._trip.take_line(cells, self.stepper.anchor(), end)

    def follow(self, target: Target, within: float) -> None:
        trip = self._trip
        if trip.target is target.body and trip.within == within:
            trip.resume(self._roster.traffic.time)
            trip.told = 0
        else:
            self.go_to(target.position, within)
            trip.target = target.body

    def steer(self, velocity: Point) -> None:
        self.halt()
        self._trip.mode = _STEERED
        if any(velocity):
            angle = math.atan2(velocity[1], velocity[0])
            self._trip.x, self._trip.y = math.cos(angle), math.sin(angle)

    def halt(self) -> None:
        stepper = self.stepper
        self._start(_IDLE)
        if stepper.exit >= 0:
            stepper.leave_link(stepper.cell)
            self.ground.bodies.disturb()

    def keep_place(self, target: Target) -> None:
        if self._trip.mode == _IDLE:
            self._trip.kept_for = target.body

    def _start(self, mode: int) -> None:
        if self.stepper.jam is not None:
            self.stepper.jam.cancel()
        self.searches.forget()
        self._trip.start(mode, self._roster.traffic.time)
        self.stepper.news &= News.AT_DOOR | News.AT_LINK
        self.body.pace = math.inf

    # Places.

    def place_at(self, point: Point) -> Point | None:
        cells = self._cells()
        return cells.centre(cell) if (cell := cells.place_at(point)) >= 0 else None

    def nearest_place(self, point: Point) -> Point | None:
        cells = self._cells()
        return cells.centre(cell) if (cell := cells.nearest_anywhere(point)) >= 0 else None

    def place_toward(self, start: Point, end: Point) -> Point:
        cells = self._cells()
        if (cell := cells.at(*start)) < 0:
            return start
        return cells.centre(cells.toward(cell, end[0] - start[0], end[1] - start[1]))

    def places_along(self, start: Point, end: Point) -> list[Point]:
        cells = self._cells()
        first, last = cells.at(*start), cells.at(*end)
        is_clear = min(first, last) >= 0 and cells.walk(first, last, False) < math.inf
        return [cells.centre(cell) for cell in cells.trail_from(first)] if is_clear else []

    def places_near(self, seeds: list[Point]) -> Iterator[Point]:
        cells = self._cells()
        for ring in cells.flood([cell for seed in seeds if (cell := cells.place_at(seed)) >= 0]):
            yield from map(cells.centre, ring)

    def line_cost(self, start: Point, end: Point) -> float:
        """The line's length, at the mean rate of the steps that keep to it."""
        cells = self._cells()
        first, last = cells.at(*start), cells.at(*end)
        if not (cells.is_open(first) and cells.is_open(last)):
            return math.inf
        rate = 1.0 if first == last else cells.walk(first, last, False) / cells.span(first, last)
        return rate * math.dist(start, end)

    def is_free(self, point: Point) -> bool:
        stepper = self.stepper
        cell = self._cells().at(*point)
        other = stepper.other_in(cell) if stepper.cells.is_open(cell) else None
        return (other is None or other.trip.mode == _GOING) and super().is_free(point)

    def touching_distance(self, target: Target) -> float:
        return max(super().touching_distance(target), 0.5 * self.width + target.body.radius + self.grain)

    @property
    def width(self) -> float:
        return self.grain * self.stepper.cells.breadth

    @property
    def spacing(self) -> float:
        return self.width

    def _cells(self) -> Cells:
        self._roster.take_up_edits()
        if not self.stepper.cells.is_built:
            self.stepper.cells.refresh(False)
        return self.stepper.cells

    # What the game does to the body.

    def fit(self, must_have_room: bool = True) -> None:
        self._roster.take_up_edits()
        stepper = self.stepper
        if stepper.number:
            self.refit(self._roster.stance(stepper), must_have_room and not stepper.is_buried)
            return
        cells, board = self._roster.cells_and_board(self)
        if not cells.is_built:
            self._wait(cells, board, Stance(self.position, self.position))
        elif not footing.stand_near(stepper, cells, board, self.position):
            self._bury(cells, board, must_have_room)
        self._note_footing()

    def refit(self, stance: Stance, must_have_room: bool = False, may_move: bool = True) -> bool:
        """Stands as it did, or if it `may_move`, as near to that as its cells now allow. Says whether it did."""
        stepper, trip = self.stepper, self._trip
        cells, board = self._roster.cells_and_board(self)
        was_placed = stepper.number > 0 and not stepper.is_buried
        is_same = was_placed and stepper.cells is cells and stepper.layout is cells.layout
        post = stepper.centre(trip.end) if trip.has_post else None
        anchor, push = stepper.anchor(), pushing.rest_of_push(stepper)
        if not cells.is_built:
            self._wait(cells, board, stance)
        elif footing.keep_stance(stepper, cells, board, stance, stepper.number == 0):
            if push is not None:
                pushing.go_on(stepper, *push)
        elif not may_move:
            return False
        elif not footing.get_out(stepper, cells, board, self.ground.scene, stance):
            self._bury(cells, board, must_have_room)
        if not is_same or stepper.anchor() != anchor or stepper.is_buried:
            self.searches.start_over()
            if post is not None and not stepper.is_buried and cells.is_open(cells.at(*post)):
                trip.take_post(cells, stepper.cell, cells.at(*post))
        self._note_footing()
        return True

    def _wait(self, cells: Cells, board: Board, stance: Stance) -> None:
        self.stepper.bury(cells, board, cells.at(*stance.cell))
        self._roster.waiting[self.stepper], self._retry_at = stance, math.inf

    def _bury(self, cells: Cells, board: Board, must_have_room: bool) -> None:
        if must_have_room:
            raise _no_cell(self.position)
        self.stepper.bury(cells, board, cells.at(*self.position))
        is_crowded_out = cells.nearest(self.position) >= 0
        self._retry_at = self._roster.traffic.time + _RETRY if is_crowded_out else math.inf

    def _note_footing(self) -> None:
        stepper, body, cells = self.stepper, self.body, self.stepper.cells
        is_new = self._roster.admit(stepper)
        self.grain = cells.layout.cell_size
        self.search_options = self._roster.search_options(cells, self.options)
        body.radius = self.options["radius"]
        body.size = body.radius or 0.25 * self.grain
        if is_new:
            self.is_ready = not stepper.is_buried
        if stepper.is_buried or not self.is_ready:
            self._roster.unready[stepper] = None
        if cells.is_built:
            self._roster.waiting.pop(stepper, None)
        self.ground.bodies.disturb()

    def put(self, point: Point) -> None:
        if self.stepper in self._roster.waiting:
            self.body.x, self.body.y = point
            self.refit(Stance(point, point))
            return
        cells, stepper = self._cells(), self.stepper
        if stepper.exit >= 0:  # an animation may carry it over anything
            self.body.x, self.body.y = point
            self.ground.bodies.disturb()
        elif point != self.position:
            if not footing.stand_near(stepper, cells, stepper.board, point):
                raise _no_cell(point)
            self.searches.start_over()
            self._note_footing()

    def push(self, offset: Point, seconds: float = 0.0) -> None:
        """By whole cells, as far as walls and others allow."""
        self._roster.take_up_edits()
        stepper = self.stepper
        if stepper.is_buried or stepper.exit >= 0:
            return
        if stepper.jam is not None:
            stepper.jam.cancel()
        if seconds:
            pushing.push_over_time(stepper, offset, seconds)
        elif pushing.push_at_once(stepper, offset, self._roster.others()):
            self.searches.start_over()
            self._note_footing()

    def cross(self) -> None:
        self._roster.take_up_edits()
        stepper = self.stepper
        if stepper.exit >= 0:
            stepper.leave_link(stepper.exit)
            self.ground.bodies.disturb()
            self._open_doors(stepper.cell)

    def remove(self) -> None:
        self._start(_IDLE)
        self.forget_task()
        self._roster.drop(self.stepper)
        self.searches.close()

    def set_option(self, name: str, value: Any) -> None:
        _check_option(name, value)
        super().set_option(name, value)

    def set_paused(self, is_paused: bool) -> None:
        super().set_paused(is_paused)
        self.stepper.is_paused = is_paused

    # Its answers.

    def answer(self) -> None:
        """Passes on its stepper's news."""
        stepper = self.stepper
        news, stepper.news = stepper.news, 0
        if news & News.AT_DOOR:
            self._open_doors(*stepper.door_step)
        if news & News.STRANDED and stepper.forced:
            self._find_other_way()
        if news & News.AT_LINK and stepper.exit >= 0:
            self.listener.report("link", stepper.cells.link(stepper.cell, stepper.wanted))
            if not self.options["wait_at_links"]:
                self.cross()
        if news & News.JAMMED and stepper.jam is None:
            self._roster.solve_jam(stepper)
        if news & News.UNREACHABLE:
            self._roster.take_up_edits()
            if self._trip.is_doubtful:
                self._trip.resume(self._roster.traffic.time)
                self._trip.told = 0
                return
        if news & _ENDED:
            self.searches.end_walk()
            self.listener.ended(bool(news & News.ARRIVED))
        elif news & News.STUCK:
            self.listener.stuck()

    def answer_readiness(self) -> None:
        if self.stepper.is_buried and self._roster.traffic.time >= self._retry_at:
            self.refit(self._roster.stance(self.stepper))
        if self.is_ready == self.stepper.is_buried:
            self.is_ready = not self.is_ready
            if self.is_ready:
                self.listener.ready()
            else:
                self._start(_IDLE)
                self.listener.interrupted()
        if not self.is_ready and self.stepper not in self._roster.waiting:
            self.listener.stranded()

    def _find_other_way(self) -> None:
        """Out of terrain. While there is none it waits, and is stuck after some tries."""
        now, (tried_at, tries) = self._roster.traffic.time, self._stranded
        if now >= tried_at + _RETRY:
            has_way = footing.find_other_way(self.stepper, self.ground.scene, self._is_barred)
            self._stranded = now, 0 if has_way or now > tried_at + _RETRY * _STUCK_TRIES else tries + 1
            if self._stranded[1] >= _STUCK_TRIES and self.is_going:
                self.listener.stuck()

    def _is_barred(self, cell: int, onward: int) -> bool:
        stepper, traffic = self.stepper, self._roster.traffic
        other = stepper.other_in(onward)
        if other is not None and traffic.detours.keeps_out(other, stepper):
            return True
        return traffic.others.bars_move(stepper, cell, stepper.cells.direction(cell, onward), Heeded.FIRM)

    def _open_doors(self, *way: int) -> None:
        cells, scene = self.stepper.cells, self.ground.scene
        for patch in (
            footing.doors_at(cells, scene, *way) if cells.has_keys and len(scene.closed_doors) else ()
        ):
            door = patch.owner()
            door.open()
            self.listener.report("door", None, door)

    # What can be read of it.

    @property
    def resting_place(self) -> Point:
        stepper = self.stepper
        if stepper.is_buried:
            return self.position
        return stepper.centre(stepper.forced[0] if stepper.forced else stepper.cell)

    @property
    def is_going(self) -> bool:
        return self._trip.mode in (_GOING, _QUEUED)

    @property
    def state(self) -> StateName:
        stepper = self.stepper
        if stepper.exit >= 0:
            return "crossing"
        if self._trip.mode == _STEERED:
            return "steered"
        if not self.is_going:
            return "idle" if self.is_ready else "waiting"
        is_between_steps = self.body.moved_x or self.body.moved_y
        return "moving" if stepper.origin >= 0 or is_between_steps else "waiting"

    @property
    def goal(self) -> Point | None:
        trip = self._trip
        if trip.target is not None:
            return (trip.target.x, trip.target.y)
        if not self.is_going:
            return None
        if self.searches.place is None:
            return (trip.x, trip.y)
        return None if trip.guide.is_empty else self.stepper.centre(trip.end)

    @property
    def path(self) -> Path | None:
        if not self.is_going or self._trip.guide.is_empty:
            return None
        if self.searches.path is None:
            points, length = self.waypoints, self.remaining
            return make_path(points if len(points) > 1 else 2 * points, length, length, True, None, None)
        return self.searches.path

    @property
    def waypoints(self) -> list[Point]:
        stepper = self.stepper
        cells = stepper.guide.cells() if self.is_going else []
        return [self.position, *map(stepper.centre, cells[stepper.origin < 0 and stepper.exit < 0 :])]

    @property
    def remaining(self) -> float:
        stepper, guide = self.stepper, self.stepper.guide
        if not self.is_going:
            return 0.0
        if guide.is_empty:
            return math.dist(self.position, self.goal or self.position)
        return guide.length(guide.head) + (stepper.origin >= 0) * (1.0 - stepper.share) * stepper.length

    @property
    def has_whole_path(self) -> bool:
        trip = self._trip
        return trip.is_complete and not (trip.guide.is_empty or trip.is_cut)

    @property
    def has_post(self) -> bool:
        return self._trip.has_post

    @property
    def cell(self) -> tuple[int, int] | None:
        cell = self.stepper.present_cell()
        return None if cell < 0 else self.stepper.tile(cell)

    # Saving.

    def save(self) -> dict[str, Any]:
        stance, record = self._roster.stance(self.stepper), super().save()
        record["cell"] = list(stance.cell)
        if self._trip.has_post and self._trip.is_complete:
            record["post"] = list(self.stepper.centre(self._trip.end))
        if stance.origin is not None:
            record["step"] = {"from": list(stance.origin), "share": stance.share}
        if stance.exit is not None:
            record["link_exit"] = list(stance.exit)
        record |= pushing.saved(self.stepper)
        return record

    def load_place(self, record: Record) -> None:
        self._roster.take_up_edits()
        # It must stand at once, to take up its saved motion.
        cells, _ = self._roster.cells_and_board(self)
        cells.refresh(False)
        stance = Stance(self.position, record.read("cell", as_point) if "cell" in record else self.position)
        if "link_exit" in record:
            stance = stance._replace(exit=record.read("link_exit", as_point))
        elif "step" in record:
            with record.record("step") as step:
                stance = stance._replace(
                    origin=step.read("from", as_point), share=step.read("share", as_number, 0)
                )
        if not self.refit(
            stance, may_move=False
        ):  # it looks for another cell once all the others have theirs
            self._bury(*self._roster.cells_and_board(self), must_have_room=False)
            self._note_footing()
            self._loaded = stance

    def load_motion(self, record: Record) -> None:
        super().load_motion(record)
        stepper = self.stepper
        if stepper.is_buried:
            self.refit(self._loaded)
        if "push" in record and not stepper.is_buried:
            with record.record("push") as push:
                pushing.load(stepper, push.read("offset", as_point), push.read("seconds", as_number, 0))
        if "post" in record:
            post = stepper.cells.at(*record.read("post", as_point))
            if self._trip.mode == _IDLE and self.is_ready and stepper.cells.is_open(post):
                self._trip.take_post(stepper.cells, stepper.cell, post)


def _check_option(name: str, value: Any) -> None:
    if name in ("acceleration", "turn_rate") and value is not None:
        raise ValueError(f'an agent with method="steps" cannot have a limit on its {name}; leave that None')


def _no_cell(point: Point) -> ValueError:
    return ValueError(
        f"there is no free cell for an agent that steps, at ({point[0]:g}, {point[1]:g}) "
        "or anywhere on that side of the walls"
    )
